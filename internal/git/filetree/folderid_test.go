package filetree

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/sweep"
)

// newRepo runs a shell script in a new repository, and returns the open repository and the script's output.
func newRepo(t *testing.T, script string) (*git.Repo, string) {
	cmd := exec.Command("sh", "-ec", "git init -q; "+script)
	cmd.Dir = t.TempDir()
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, gittest.Settings...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	repo, err := git.Open(t.Context(), cmd.Dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo, strings.TrimSpace(string(out))
}

func TestUnchangedFoldersHaveGitsIDs(t *testing.T) {
	// Git sorts a folder as if its name ended in a slash, so a.b comes before a.
	repo, want := newRepo(t, `mkdir -p same/a edited; echo 1 >same/a/x; echo 2 >same/a.b; echo 3 >same/run; chmod +x same/run; ln -s a.b same/link
		echo 4 >edited/x; git add .; git rev-parse "$(git write-tree):same"; echo 55 >edited/x`)
	tree, err := Worktree(repo, true)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := tree.List(".")
	if err != nil || !slices.Equal(entries, []sweep.DirEntry{{Name: "edited", Dir: true}, {Name: "same", Dir: true, ID: want}}) {
		t.Errorf("got %+v, %v; want %s", entries, err, want)
	}
}
