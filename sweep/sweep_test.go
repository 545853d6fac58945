package sweep_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"a-*-c", "a-b-c", true}, {"a*", "a", true}, {"*", "", true}, {"a*a", "a", false}, {"*b", "abc", false}, {"a?", "ab", false}, {"a.c", "abc", false},
		// Backtracking would never end here.
		{strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 10_000), false},
	} {
		if got := wildcard.Match(c.pattern, c.name); got != c.want {
			t.Errorf("Match(%.20q, %.20q) = %t", c.pattern, c.name, got)
		}
	}
}

func TestDiscovery(t *testing.T) {
	for want, names := range map[string][]string{
		". configs/a-master.yaml":                 {"perf-changelog.yaml", "configs/a-master.yaml", "configs/deprecated/b-master.yaml", "other/perf-changelog.yaml"},
		". .github/configs/a-master.yaml":         {"perf-changelog.yaml", ".github/configs/a-master.yaml"},
		"my tree my tree/configs/a-master.yaml":   {"my tree/perf-changelog.yaml", "my tree/configs/a-master.yaml", "docs/perf-changelog.yaml"},
		"e2e e2e/configs/a-master.yaml":           {"e2e/configs/a-master.yaml"},
		"both a/ and b/ look like the project's ": {"a/perf-changelog.yaml", "b/perf-changelog.yaml"},
	} {
		texts := map[string]string{}
		for _, name := range names {
			texts[name] = "{}"
		}
		side, err := sweep.Load(filetree.Memory(texts), sweep.Layout{}, nil)
		if err != nil {
			if !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%v: %v", names, err)
			}
		} else if len(side.Masters) != 1 || side.Root+" "+side.Masters[0].Path != want {
			t.Errorf("%v: the root is %s with %d masters, want %s", names, side.Root, len(side.Masters), want)
		}
	}
}

// TestLockVersion1 holds the stored format, which every later release must read.
func TestLockVersion1(t *testing.T) {
	const header = "# sweeplint.lock version 1\n"
	one := oldPin
	other := newPin
	line := "docker.io/acme/serve:v1 " + one + "\n"
	for text, problem := range map[string]string{
		header + "\n# a note\n" + line + line:    "",
		header + line + "acme/serve:v1 " + other: "sweeplint.lock:3: docker.io/acme/serve:v1 is listed with two digests",
		header + "<<<<<<< HEAD\n" + line:         "sweeplint.lock:2: expected",
		"# sweeplint.lock version 2\n" + line:    "sweeplint.lock:1: this lock file has a newer format",
		line:                                     "sweeplint.lock:1: the first line must be",
	} {
		side := testRepo{sweep.LockPath: text}.load(t)
		got := side.Lock().Digest(imageref.Image{Repository: "acme/serve", Tag: "v1"})
		if err := side.Refusal(); problem == "" && (err != nil || got != one) || problem != "" && (err == nil || !strings.HasPrefix(err.Error(), problem)) {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, problem)
		}
	}
}
