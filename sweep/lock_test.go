package sweep_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestLockStaysSorted(t *testing.T) {
	digest := "sha256:" + strings.Repeat("1", 64)
	line := func(name string) string { return "docker.io/acme/" + name + ":v1 " + digest + "\n" }
	const header = "# sweeplint.lock version 1\n"
	for name, want := range map[string]string{
		"a": line("a") + line("b") + line("d"),
		"c": line("b") + line("c") + line("d"),
		"e": line("b") + line("d") + line("e"),
	} {
		lock := header + line("b") + line("d")
		files := filetree.Memory(map[string]string{"configs/nvidia-master.yaml": "demo: {image: 'acme/" + name + ":v1'}\n", sweep.LockPath: lock})
		snapshot, err := sweep.Load(files, sweep.Layout{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		edits := snapshot.Config("demo").Images()[0].PinInLock(digest)
		if got := lock[:edits[0].At.Start] + edits[0].Text + lock[edits[0].At.End:]; len(edits) != 1 || got != header+want {
			t.Errorf("adding %s gives:\n%s", name, got)
		}
	}
}
