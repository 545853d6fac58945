package sweep_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func TestLockStaysSorted(t *testing.T) {
	line := func(name string) string { return "docker.io/acme/" + name + ":v1 " + oldPin + "\n" }
	const header = "# sweeplint.lock version 1\n"
	for name, want := range map[string]string{
		"a": line("a") + line("b") + line("d"),
		"c": line("b") + line("c") + line("d"),
		"e": line("b") + line("d") + line("e"),
	} {
		lock := header + line("b") + line("d")
		snapshot := testRepo{"configs/nvidia-master.yaml": "demo: {image: 'acme/" + name + ":v1'}\n", sweep.LockPath: lock}.load(t)
		edits := snapshot.Config("demo").Images()[0].PinInLock(oldPin)
		if got := afterEdits(lock, edits); len(edits) != 1 || got != header+want {
			t.Errorf("adding %s gives:\n%s", name, got)
		}
	}
}

func TestPinInLockKeepsTheRestOfTheFile(t *testing.T) {
	const header, name = "# sweeplint.lock version 1", "docker.io/acme/a:v1 "
	for lock, want := range map[string]string{
		"":              header + "\n" + name + newPin + "\n",
		header:          header + "\n" + name + newPin + "\n",
		header + "\r\n": header + "\r\n" + name + newPin + "\r\n",

		header + "\n  acme/a:v1\t" + oldPin + " \n# end\n": header + "\n  acme/a:v1\t" + newPin + " \n# end\n",
	} {
		side := testRepo{"configs/a-master.yaml": "a: {image: 'acme/a:v1'}\n", sweep.LockPath: lock}.load(t)
		if got := afterEdits(lock, side.Config("a").Images()[0].PinInLock(newPin)); got != want {
			t.Errorf("%q becomes %q, want %q", lock, got, want)
		}
	}
}

func TestLockIsNotReadBeyondADamagedLine(t *testing.T) {
	const want = `sweeplint.lock:2: expected "IMAGE sha256:DIGEST"; correct or delete the line, and run sweeplint pin`
	for _, line := range []string{"a:v1", "a:v1 " + oldPin + " more", "A:v1 " + oldPin, "a:v1 sha256:11"} {
		side := testRepo{sweep.LockPath: "# sweeplint.lock version 1\n" + line + "\nb:v1 " + oldPin + "\n"}.load(t)
		later := side.Lock().Digest(imageref.Image{Repository: "b", Tag: "v1"})
		if err := side.Refusal(); later != "" || err == nil || err.Error() != want {
			t.Errorf("after %q, the next line gives %q and the refusal is %v", line, later, err)
		}
	}
}
