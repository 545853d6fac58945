package workspace_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func TestRetyped(t *testing.T) {
	const master = "configs/a-master.yaml"
	dir := t.TempDir()
	shell := func(script string) {
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	configs := func(keys ...string) string {
		return strings.Join(append(keys, ""), ": {scenarios: {agentic-coding: [{search-space: [{tp: 1}]}]}}\n")
	}
	shell("git init -qb main; mkdir configs; printf '" + configs("a") + "' >" + master + "; git add .; git commit -qm a")
	w, err := workspace.Open(t.Context(), workspace.Options{Options: sides.Options{Dir: dir, Base: "HEAD"}})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	view, err := w.View(workspace.Texts{master: configs("a", "typed")})
	retype := func(texts workspace.Texts, want ...string) {
		t.Helper()
		if err == nil {
			view, err = view.Retyped(texts)
		}
		if err != nil {
			t.Fatal(err)
		}
		changed, _ := workspace.Read(view, func(_ *sweep.Snapshot, change *diff.Change) (keys []string, _ error) {
			for _, config := range change.Configs() {
				keys = append(keys, config.Key())
			}
			return keys, nil
		})
		if !slices.Equal(changed, want) {
			t.Errorf("the changed configs are %q, and should be %q", changed, want)
		}
	}
	retype(workspace.Texts{master: configs("a", "b")}, "b")
	retype(nil)
	if err := os.WriteFile(dir+"/"+master, []byte(configs("a", "b")), 0o644); err != nil {
		t.Fatal(err)
	}
	shell("git commit -qam b")
	retype(workspace.Texts{master: configs("a", "b", "c")}, "c")
}
