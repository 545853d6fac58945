package e2e_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

// TestNoWordIsLost edits a branch's changelog at random, and then runs --fix or entry.
// Whether the command succeeds or refuses, every word that was in the changelog must still be there.
func TestNoWordIsLost(t *testing.T) {
	const changelog, master = "perf-changelog.yaml", "configs/nvidia-master.yaml"
	base := folder{t, t.TempDir()}
	head := folder{t, t.TempDir()}
	flat := folder{t, "testdata/flat/base"}
	config := strings.Replace(flat.read(master), "demo-fp8-h200-vllm", "demo", 1)
	base.write(master, config)
	wrote := map[string]int{}
	proptest.Check(t, func(rt *rapid.T) {
		var author proptest.Author
		entries := proptest.History(rt)
		base.write(changelog, strings.Join(entries, ""))
		for range rapid.IntRange(0, 2).Draw(rt, "new entries") {
			entry := author.Entry(rt, rapid.SampledFrom([]string{"42", "XXX", "PENDING", "7"}).Draw(rt, "link"))
			entries = slices.Insert(entries, rapid.IntRange(0, len(entries)).Draw(rt, "place"), "\n"+entry)
		}
		head.write(changelog, strings.Join(entries, ""))
		for range rapid.IntRange(1, 3).Draw(rt, "rounds") {
			head.write(master, strings.Replace(config, "conc-end: 128", "conc-end: "+rapid.SampledFrom([]string{"64", "128", "256"}).Draw(rt, "end"), 1))
			text := head.read(changelog)
			// Authors also append their own words to the bullets that sweeplint entry has drafted.
			text = regexp.MustCompile(`(-> [\d.]+)(["']?\n)`).ReplaceAllString(text, "$1 "+author.Word()+"$2")
			for range rapid.IntRange(0, 2).Draw(rt, "edits") {
				text = author.Edit(rt, text+"\n")
			}
			text = proptest.Respace(rt, text)
			head.write(changelog, text)
			command := rapid.SampledFrom([]string{"--fix", "--fix --pr 42", "entry", "entry --pr 42"}).Draw(rt, "command")
			_, stdout, stderr := head.run(append(strings.Fields(command), "--base-dir", base.dir)...)
			after := head.read(changelog)
			if lost := proptest.Lost(text, after); len(lost) > 0 || strings.Contains(stderr, "panicked") {
				rt.Fatalf("%s lost %q from:\n%s\nand left:\n%s\n%s%s", command, lost, text, after, stdout, stderr)
			}
			if after != text {
				wrote[strings.Fields(command)[0]]++
			}
		}
	})
	if wrote["--fix"] == 0 || wrote["entry"] == 0 {
		t.Errorf("the property holds only because nothing was written: %v", wrote)
	}
}
