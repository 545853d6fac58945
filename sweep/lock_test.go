package sweep_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func TestLockStaysSorted(t *testing.T) {
	line := func(name string) string { return "docker.io/acme/" + name + ":v1 " + sweeptest.OldPin + "\n" }
	const header = "# sweeplint.lock version 1\n"
	for name, want := range map[string]string{
		"a": line("a") + line("b") + line("d"),
		"c": line("b") + line("c") + line("d"),
		"e": line("b") + line("d") + line("e"),
	} {
		lock := header + line("b") + line("d")
		snapshot := sweeptest.Repo{"configs/nvidia-master.yaml": "demo: {image: 'acme/" + name + ":v1'}\n", sweep.LockPath: lock}.Load(t)
		edits := snapshot.Config("demo").Images()[0].PinInLock(sweeptest.OldPin)
		if got := afterEdits(lock, edits); len(edits) != 1 || got != header+want {
			t.Errorf("adding %s gives:\n%s", name, got)
		}
	}
}

func TestPinInLockKeepsTheRestOfTheFile(t *testing.T) {
	const header, name = "# sweeplint.lock version 1", "docker.io/acme/a:v1 "
	for lock, want := range map[string]string{
		"":              header + "\n" + name + sweeptest.NewPin + "\n",
		header:          header + "\n" + name + sweeptest.NewPin + "\n",
		header + "\r\n": header + "\r\n" + name + sweeptest.NewPin + "\r\n",

		header + "\n  acme/a:v1\t" + sweeptest.OldPin + " \n# end\n": header + "\n  acme/a:v1\t" + sweeptest.NewPin + " \n# end\n",
	} {
		side := sweeptest.Repo{"configs/a-master.yaml": "a: {image: 'acme/a:v1'}\n", sweep.LockPath: lock}.Load(t)
		if got := afterEdits(lock, side.Config("a").Images()[0].PinInLock(sweeptest.NewPin)); got != want {
			t.Errorf("%q becomes %q, want %q", lock, got, want)
		}
	}
}

func TestLockIsNotReadBeyondADamagedLine(t *testing.T) {
	const want = `sweeplint.lock:2: expected "IMAGE sha256:DIGEST"; correct or delete the line, and run sweeplint pin`
	for _, line := range []string{"a:v1", "a:v1 " + sweeptest.OldPin + " more", "A:v1 " + sweeptest.OldPin, "a:v1 sha256:11"} {
		side := sweeptest.Repo{sweep.LockPath: "# sweeplint.lock version 1\n" + line + "\nb:v1 " + sweeptest.OldPin + "\n"}.Load(t)
		later := side.Lock().Digest(imageref.Image{Repository: "b", Tag: "v1"})
		if err := side.Refusal(); later != "" || err == nil || err.Error() != want {
			t.Errorf("after %q, the next line gives %q and the refusal is %v", line, later, err)
		}
	}
}

// TestLockVersion1 pins the lock file's format, which every later release must read.
func TestLockVersion1(t *testing.T) {
	const header = "# sweeplint.lock version 1\n"
	one := sweeptest.OldPin
	other := sweeptest.NewPin
	line := "docker.io/acme/serve:v1 " + one + "\n"
	for text, problem := range map[string]string{
		header + "\n# a note\n" + line + line:    "",
		header + line + "acme/serve:v1 " + other: "sweeplint.lock:3: docker.io/acme/serve:v1 is listed with two digests",
		header + "<<<<<<< HEAD\n" + line:         "sweeplint.lock:2: expected",
		"# sweeplint.lock version 2\n" + line:    "sweeplint.lock:1: this lock file has a newer format",
		line:                                     "sweeplint.lock:1: the first line must be",
	} {
		side := sweeptest.Repo{sweep.LockPath: text}.Load(t)
		got := side.Lock().Digest(imageref.Image{Repository: "acme/serve", Tag: "v1"})
		err := side.Refusal()
		ok := err == nil && got == one
		if problem != "" {
			ok = err != nil && strings.HasPrefix(err.Error(), problem)
		}
		if !ok {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, problem)
		}
	}
}
