package merge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
	"github.com/sweeplint/sweeplint/sweep"
)

// runGit runs git outside any repository, with the given conflict style.
func runGit(style string) Git {
	return func(args ...string) (string, error) {
		args = slices.Concat([]string{"-c", "merge.conflictStyle=merge", args[0]}, strings.Fields(style), args[1:])
		return git.Command(context.Background(), os.TempDir(), "", args...)
	}
}

// joined merges two changelogs as Merge does, but without the fallback to git's ordinary merge.
func joined(v Versions, targets ...string) (string, bool) {
	p, err := v.read().pair(slices.Values(targets))
	if err != nil {
		return "", false
	}
	text, err := join(p.target, p.branch)
	return text, err == nil
}

func appendAll(text string, entries ...string) string {
	for _, entry := range entries {
		text += entrylines.Separator(text, "\n") + entry
	}
	return text
}

func drawEntries(t *rapid.T, id string, firstLink, least int) []string {
	entries := make([]string, rapid.IntRange(least, 2).Draw(t, id))
	for i := range entries {
		comment := rapid.SampledFrom([]string{"", fmt.Sprintf("# about %s%d\n", id, i)}).Draw(t, "comment")
		entries[i] = comment + proptest.Entry(t, fmt.Sprint(id, i), fmt.Sprint(firstLink+i))
	}
	return entries
}

func TestTargetComesFirstByteForByte(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		ancestor := strings.Join(proptest.History(t), "")
		shared := drawEntries(t, "shared", 10, 0)
		own := drawEntries(t, "own", 20, 1)
		target := appendAll(proptest.Respace(t, ancestor), slices.Concat(drawEntries(t, "main", 30, 1), shared)...)
		target += rapid.SampledFrom([]string{"", "\n", "  \n"}).Draw(t, "tail")
		branch := appendAll(proptest.Respace(t, ancestor), slices.Concat(shared, own)...)
		for _, order := range [][2]string{{target, branch}, {branch, target}} {
			got, ok := joined(Versions{ancestor, order[0], order[1]}, ancestor, target)
			if want := appendAll(target, own...); !ok || got != want {
				t.Fatalf("got %t:\n%s\nwant:\n%s", ok, got, want)
			}
		}
		if got, _ := joined(Versions{ancestor, branch, target}, ancestor); !strings.HasPrefix(got, branch) {
			t.Fatalf("where the target holds neither, the first side must lead:\n%s", got)
		}
	})
}

func TestAnythingElseIsRefused(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		history := proptest.History(t)
		ancestor := strings.Join(history, "")
		own := drawEntries(t, "own", 20, 1)
		target := appendAll(ancestor, drawEntries(t, "main", 30, 1)...)
		branch := rapid.SampledFrom([]string{
			appendAll(strings.Join(history[1:], ""), own...),
			appendAll(strings.Replace(ancestor, "old0", "edited", 1), own...),
			appendAll(ancestor+"  evals-only: true\n", own...),
			appendAll("# a new comment\n"+ancestor, own...),
			own[0] + "\n" + ancestor,
			appendAll(ancestor, "- config-keys: [open\n"),
		}).Draw(t, "branch")
		if got, ok := joined(Versions{ancestor, target, branch}, target); ok {
			t.Fatalf("merged:\n%s", got)
		}
	})
}

func entry(key, bullet, link string) string {
	return fmt.Sprintf("- config-keys:\n    - %s\n  description:\n    - %s\n  pr-link: https://github.com/acme/bench/pull/%s\n", key, bullet, link)
}

var (
	oldEntries = entry("a", "First", "1") + "  \n" + entry("a", "Second", "XXX")
	mainEntry  = "\n" + entry("b", "Theirs", "42")
	ownEntry   = "\n" + entry("c", "Mine\n    - More", "50")
)

func swap(text, from, to string) string { return strings.Replace(text, from, to, 1) }

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func TestMerge(t *testing.T) {
	trimmed := swap(oldEntries, "  \n", "\n")
	relinked := swap(oldEntries, "XXX", "2")
	for name, c := range map[string]struct {
		ancestor, target, branch, want string
		conflict                       error
	}{
		"the target corrects a link":          {oldEntries, relinked + mainEntry, oldEntries + ownEntry, relinked + mainEntry + ownEntry, nil},
		"the target only trims":               {oldEntries, trimmed, oldEntries + ownEntry, trimmed + ownEntry, nil},
		"the branch only trims, and means it": {oldEntries, oldEntries + mainEntry, trimmed, trimmed + mainEntry, nil},
		"the branch only ends its last line":  {strings.TrimSpace(oldEntries), oldEntries + mainEntry, oldEntries, oldEntries + mainEntry, nil},
		"the branch was saved on Windows":     {oldEntries, oldEntries + mainEntry, "\ufeff" + crlf(oldEntries+ownEntry), oldEntries + mainEntry + ownEntry, nil},
		"a stand-in is filled in":             {oldEntries, oldEntries + mainEntry, oldEntries + swap(mainEntry, "42", "XXX"), oldEntries + mainEntry, nil},
		"words are no stand-in":               {oldEntries, oldEntries + mainEntry, oldEntries + swap(mainEntry, "42", "XXX ask"), oldEntries + mainEntry + swap(mainEntry, "42", "XXX ask"), nil},
		"both create the file":                {"", mainEntry, ownEntry, mainEntry + ownEntry, nil},
		"a comment that old lines also have":  {"# todo\n" + oldEntries, "# todo\n" + oldEntries + mainEntry, "# todo\n" + oldEntries + "# todo\n", "# todo\n" + oldEntries + mainEntry + "\n# todo\n", nil},
		"the last old comment grows":          {oldEntries + "# note\n", oldEntries + "# note\n" + mainEntry, oldEntries + "# note, kept\n" + ownEntry, "note, kept", errNotAppended},
		"a comment after the document":        {oldEntries + "...\n", oldEntries + mainEntry + "...\n", oldEntries + ownEntry + "...\n# kept\n", "# kept", errNotAppended},
		"a comment in a shared entry":         {oldEntries, oldEntries + mainEntry, oldEntries + swap(mainEntry, "Theirs", "Theirs # kept"), "# kept", errCommentsDiffer},
		"the target indents its list":         {"- a: 1\n", "  - a: 1\n  - b: 2\n", "- a: 1\n- c: 3\n", "c: 3", errUnreadable},
		"an entry would become a bullet":      {"  - a: 1\n", "- a: 1\n- b:\n  - 2\n", "  - a: 1\n  - c: 3\n", "c: 3", errUnreadable},
	} {
		t.Run(name, func(t *testing.T) {
			for _, v := range []Versions{{c.ancestor, c.target, c.branch}, {c.ancestor, c.branch, c.target}} {
				got, err := v.Merge(runGit(""), slices.Values([]string{c.target}))
				right := got.Text == c.want
				if c.conflict != nil {
					right = strings.Contains(got.Text, c.want) && len(markers(got.Text)) > 0
				}
				if err != nil || !errors.Is(got.Conflict, c.conflict) || !right {
					t.Errorf("got %v, %v:\n%s", err, got.Conflict, got.Text)
				}
			}
		})
	}
}

// FuzzJoin checks that a merge keeps the first side's bytes and loses no entry of the second side.
func FuzzJoin(f *testing.F) {
	const entry = "- config-keys: [a]\n  description: [One]\n  pr-link: XXX\n"
	f.Add(entry, "\n- config-keys: [b]\n", "# c\n- config-keys: [c]")
	f.Add("", entry, entry+"...\n")
	f.Fuzz(func(t *testing.T, ancestor, first, second string) {
		merged, ok := joined(Versions{ancestor, ancestor + first, ancestor + second})
		if !ok {
			return
		}
		a := sweep.LoadChangelog(ancestor+first, nil)
		b := sweep.LoadChangelog(ancestor+second, nil)
		result := sweep.LoadChangelog(merged, nil)
		if !strings.HasPrefix(merged, a.Changelog.Text[:a.Changelog.ContentEnd()]) {
			t.Fatalf("the first side's bytes are lost in %q", merged)
		}
		for _, want := range slices.Concat(a.Entries(a.EntryBlocks()), b.Entries(b.EntryBlocks())) {
			isWanted := func(e *sweep.Entry) bool { return e.Identity() == want.Identity() }
			if !want.Block.Broken() && !slices.ContainsFunc(result.Entries(result.EntryBlocks()), isWanted) {
				t.Fatalf("%q is lost in %q", want.Block.Text(), merged)
			}
		}
	})
}
