package filetree

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestUnchangedFoldersHaveGitsIDs(t *testing.T) {
	dir := t.TempDir()
	run := func(script string) string {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = dir
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return strings.TrimSpace(string(out))
	}
	// Git sorts a folder as if its name ended in a slash, so a.b comes before a.
	want := run(`git init -q; mkdir -p same/a edited; echo 1 >same/a/x; echo 2 >same/a.b; echo 3 >same/run; chmod +x same/run; ln -s a.b same/link
		echo 4 >edited/x; git add .; git rev-parse "$(git write-tree):same"; echo 55 >edited/x`)
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	tree, err := Worktree(repo, true)
	if err != nil {
		t.Fatal(err)
	}
	entries, err := tree.List(".")
	if err != nil || !slices.Equal(entries, []sweep.DirEntry{{Name: "edited", Dir: true}, {Name: "same", Dir: true, ID: want}}) {
		t.Errorf("got %+v, %v; want %s", entries, err, want)
	}
}
