package sides_test

import (
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

// A clone is a repository in which each commit adds one file, named as its message, so that files show which commits a side holds.
type clone struct {
	*testing.T
	dir string
}

// newClone has the commit root on main.
func newClone(t *testing.T) clone {
	c := clone{t, t.TempDir()}
	c.sh("git init -qb main; add root")
	return c
}

// The commands that scripts have. A landed commit looks as GitHub's merge of a pull request does.
const shellCommands = `
add() { for name; do echo "$name" >"$name"; git add "$name"; git commit -qm "$name"; done; }
land() { echo "$1" >"$1"; git add "$1"; GIT_COMMITTER_EMAIL=noreply@github.com git commit -qm "$1 (#7)"; }
branch() { git checkout -qb "$@"; }
on() { git checkout -q "$@"; }
merge() { git merge -q --no-ff -m merge "$@"; }
remote() { git update-ref "refs/remotes/$1" "${2:-HEAD}"; }
origin_head() { git symbolic-ref refs/remotes/origin/HEAD "refs/remotes/origin/$1"; }
`

func (c clone) sh(script string) string {
	c.Helper()
	cmd := exec.Command("sh", "-ec", shellCommands+script)
	cmd.Dir = c.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		c.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (c clone) id(revision string) string { return c.sh("git rev-parse " + revision) }

// cloned makes a clone of c with the given flags.
func (c clone) cloned(flags string) clone {
	other := clone{c.T, c.TempDir()}
	other.sh("git clone -q " + flags + " 'file://" + filepath.ToSlash(c.dir) + "' .")
	return other
}

func (c clone) open() *git.Repo {
	repo, err := sides.OpenRepository(c.Context(), sides.Options{Dir: c.dir})
	if err != nil {
		c.Fatal(err)
	}
	c.Cleanup(repo.Close)
	return repo
}

func choose(repo *git.Repo, options sides.Options, targetBranch string) (*sides.Sides, error) {
	s, err := sides.ChooseHead(repo, options)
	if err != nil {
		return nil, err
	}
	return s, s.ChooseBase(sides.Project{TargetBranch: targetBranch})
}

// An outcome is what a test expects. Lists are sorted, with spaces between.
type outcome struct {
	// own lists the files that the head has and the base lacks. The change's commits are expected to have the same names.
	own string
	// commits lists the change's commits, if their names differ from the added files.
	commits *string
	cutOff  bool
	// against is the expected start of the base's name.
	against string
	// note is text that the only note must contain, and failure is text that the error must contain.
	note, failure string
}

func (c clone) expect(options sides.Options, want outcome) *sides.Sides {
	c.Helper()
	s, err := choose(c.open(), options, "")
	c.compare(s, err, want)
	return s
}

func (c clone) compare(s *sides.Sides, err error, want outcome) {
	c.Helper()
	if err != nil || want.failure != "" {
		if err == nil || want.failure == "" || !strings.Contains(err.Error(), want.failure) || errors.Is(err, sides.ErrNothingToCheck) {
			c.Fatalf("got the error %v, want %q", err, want.failure)
		}
		return
	}
	head := c.files(s.Head.Files)
	base := c.files(s.Base.Files)
	own := without(head, base)
	lost := without(base, head)
	if own != want.own || lost != "" {
		c.Errorf("against %s the change adds %q and deletes %q, want it to add %q", s.BaseName, own, lost, want.own)
	}
	commits, err := s.Commits()
	var names []string
	for _, message := range commits.Messages {
		names = append(names, strings.Fields(message)[0])
	}
	if want.commits == nil {
		want.commits = &want.own
	}
	if got := without(names, []string{"merge"}); err != nil || got != *want.commits || commits.CutOff != want.cutOff {
		c.Errorf("the commits are %q (cut off: %v, error: %v), want %q (%v)", got, commits.CutOff, err, *want.commits, want.cutOff)
	}
	if !strings.HasPrefix(s.BaseName, want.against) {
		c.Errorf("the base is called %q, want %q", s.BaseName, want.against)
	}
	if notes := strings.Join(s.Notes, "\n"); len(s.Notes) != min(len(want.note), 1) || !strings.Contains(notes, want.note) {
		c.Errorf("the notes are %q, want %q", s.Notes, want.note)
	}
}

func (c clone) files(files sweep.Files) (names []string) {
	c.Helper()
	entries, err := files.List(".")
	if err != nil {
		c.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

// read returns "absent" for a file that is.
func (c clone) read(files sweep.Files, name string) string {
	c.Helper()
	text, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "absent"
	} else if err != nil {
		c.Fatal(err)
	}
	return text
}

func without(names, others []string) string {
	rest := slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool { return slices.Contains(others, name) })
	return strings.Join(rest, " ")
}
