package merge

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/gittest"
)

var styles = []string{"", "--diff3", "--zdiff3"}

// conflicted returns a conflict and the text that git writes for the conflict. It returns false if git merges cleanly.
func conflicted(t interface{ Fatal(...any) }, v Versions, style string) (*Conflict, string, bool) {
	marked, clean, err := v.mergeLines(runGit(style))
	if err != nil {
		t.Fatal(err)
	}
	return &Conflict{v, "log.yaml", runGit(""), marked}, marked, !clean
}

func TestEditsBetweenMarkers(t *testing.T) {
	relinked := strings.NewReplacer("pull/1", "pull/7", "XXX", "2").Replace(oldEntries)
	for name, c := range map[string]struct {
		from, to string
		carried  bool
	}{
		"none":                   {"", "", true},
		"a word":                 {"Mine", "Mine, reworded", true},
		"a deleted line":         {"    - More\n", "", true},
		"reordered lines":        {"- Mine\n    - More", "- More\n    - Mine", true},
		"a reused line":          {"    - More\n", "    - More\n    - First\n", true},
		"the target's entry":     {"Theirs", "Mine", false},
		"an old entry":           {"First", "Second", false},
		"a deleted old line":     {"    - First\n", "", false},
		"a deleted marker":       {"=======\n", "", false},
		"a word on a marker":     {">>>>>>> theirs", ">>>>>>> theirs, ask first", false},
		"a word after the last":  {">>>>>>> theirs\n", ">>>>>>> theirs\n# later\n", false},
		"a word in the ancestor": {"=======\n", "||||||| base\n# ask first\n=======\n", false},
		"a broken entry":         {"- Mine", "- [Mine", false},
	} {
		t.Run(name, func(t *testing.T) {
			for _, target := range []string{oldEntries + mainEntry, relinked + mainEntry} {
				for i, style := range styles {
					orders := []Versions{{oldEntries, target, oldEntries + ownEntry}, {oldEntries, oldEntries + ownEntry, target}}
					conflict, marked, _ := conflicted(t, orders[i%2], style)
					want := ""
					if c.carried {
						want = target + swap(ownEntry, c.from, c.to)
					}
					got, err := conflict.Resolve(swap(marked, c.from, c.to), slices.Values([]string{target}))
					if got != want || c.carried != (err == nil) {
						t.Errorf("got %q, %v for\n%s", got, err, swap(marked, c.from, c.to))
					}
				}
			}
		})
	}
}

func TestUnmergedWithoutMarkers(t *testing.T) {
	target := oldEntries + mainEntry
	both := oldEntries + mainEntry + ownEntry
	for name, c := range map[string]struct {
		theirs, text string
		hadMarkers   bool
		lacks, want  string
		fails        bool
	}{
		"the driver did not run":   {theirs: oldEntries + ownEntry, text: target, lacks: "pull request 50", want: both},
		"in a converted checkout":  {theirs: oldEntries + ownEntry, text: crlf(target), lacks: "pull request 50", want: both},
		"edited since":             {theirs: oldEntries + ownEntry, text: target + "# mine\n", lacks: "pull request 50", fails: true},
		"a true conflict":          {theirs: swap(oldEntries, "First", "1st") + ownEntry, text: target, lacks: "pull request 50", fails: true},
		"an edit without an entry": {theirs: swap(oldEntries, "First", "1st"), text: target, lacks: "other side's changes", want: swap(target, "First", "1st")},
		"nothing new":              {theirs: swap(target, "42", "XXX"), text: target},
		"resolved by hand":         {theirs: oldEntries + ownEntry, text: oldEntries + ownEntry + mainEntry},
		"reworded and relinked":    {theirs: oldEntries + ownEntry, text: target + "\n" + entry("c", "Other words", "51")},
		"fused by hand":            {theirs: oldEntries + ownEntry, text: target + swap(ownEntry, "\n- config", "  config")},
		"one side taken by hand":   {theirs: oldEntries + ownEntry, text: target, hadMarkers: true, lacks: "pull request 50"},
		"a namesake is no match":   {theirs: oldEntries + "\n" + entry("b", "Mine", "50"), text: swap(target, "Theirs", "Reworded"), lacks: "pull request 50", fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			conflict := &Conflict{Versions: Versions{oldEntries, target, c.theirs}, path: "log.yaml", run: runGit("")}
			if c.hadMarkers {
				conflict.gitText = "=======\n"
			}
			shortfall := conflict.Shortfall(c.text)
			isExpected := shortfall == nil
			if c.lacks != "" {
				isExpected = shortfall != nil && strings.Contains(shortfall.String(), c.lacks) && shortfall.ByHand == c.hadMarkers
			}
			if !isExpected {
				t.Errorf("the shortfall is %v", shortfall)
			}
			if got, err := conflict.Resolve(c.text, slices.Values([]string{target})); got != c.want || (err != nil) != c.fails {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestMarkersWithoutGitsMemory(t *testing.T) {
	relinked := swap(oldEntries, "pull/1", "pull/7")
	for name, c := range map[string]struct{ ancestor, target, branch, want string }{
		"both append":              {oldEntries, oldEntries + mainEntry, oldEntries + ownEntry, oldEntries + mainEntry + ownEntry},
		"the target also corrects": {oldEntries, relinked + mainEntry, oldEntries + ownEntry, relinked + mainEntry + ownEntry},
		"only white space clashes": {oldEntries, swap(oldEntries, "  \n", "\n"), swap(oldEntries, "  \n", "") + ownEntry, swap(oldEntries, "  \n", "\n") + ownEntry},
		"CRLF is committed":        {crlf(oldEntries), crlf(oldEntries + mainEntry), crlf(oldEntries + ownEntry), crlf(oldEntries + mainEntry + ownEntry)},
	} {
		for _, style := range append([]string{"--marker-size=12"}, styles...) {
			conflict, marked, ok := conflicted(t, Versions{c.ancestor, c.branch, c.target}, style)
			conflict.gitText = ""
			if got, err := conflict.Resolve(marked, slices.Values([]string{c.target})); !ok || got != c.want {
				t.Errorf("%s: got %q, %v for\n%s", name, got, err, marked)
			}
		}
	}
}

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func TestConflictIsFoundWhileGitHasStopped(t *testing.T) {
	dir := t.TempDir()
	run := func(commands ...string) (err error) {
		for _, command := range commands {
			_, err = git.Command(t.Context(), dir, "", strings.Fields("-c user.name=test -c user.email=test@example.com "+command)...)
		}
		return err
	}
	commit := func(first, text string) {
		if err := errors.Join(run(first), os.WriteFile(filepath.Join(dir, "log.yaml"), []byte(text), 0o644), run("add .", "commit -qm log")); err != nil {
			t.Fatal(err)
		}
	}
	commit("init -qb main", oldEntries)
	commit("checkout -qb work", oldEntries+ownEntry)
	commit("checkout -q main", oldEntries+mainEntry)
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	commands := []string{
		"merge work", "merge --squash work", "rebase work", "rebase --apply work", "cherry-pick work", "cherry-pick -n work", "revert work",
	}
	for _, command := range commands {
		for _, stopped := range []bool{false, true} {
			if stopped && run(command) == nil {
				t.Fatalf("git %s did not stop", command)
			}
			if conflict, err := FindConflict(repo, "log.yaml"); err != nil || (conflict != nil) != stopped || InProgress(repo) != stopped {
				t.Errorf("git %s, stopped %t: got %v, %v and in progress %t", command, stopped, conflict, err, InProgress(repo))
			}
		}
		if err := run("rebase --abort", "reset --hard"); err != nil {
			t.Fatal(err)
		}
	}
}
