package merge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
	"github.com/sweeplint/sweeplint/sweep"
)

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
		shared, own := drawEntries(t, "shared", 10, 0), drawEntries(t, "own", 20, 1)
		target := appendAll(ancestor, slices.Concat(drawEntries(t, "main", 30, 1), shared)...) + rapid.SampledFrom([]string{"", "\n", "  \n"}).Draw(t, "tail")
		branch := appendAll(ancestor, slices.Concat(shared, own)...)
		for _, order := range [][2]string{{target, branch}, {branch, target}} {
			got, ok := Appended(ancestor, order[0], order[1], slices.Values([]string{ancestor, target}))
			if want := appendAll(target, own...); !ok || got != want {
				t.Fatalf("got %t:\n%s\nwant:\n%s", ok, got, want)
			}
		}
		if got, _ := Appended(ancestor, branch, target, slices.Values([]string{ancestor})); !strings.HasPrefix(got, branch) {
			t.Fatalf("where the target holds neither, the first side must lead:\n%s", got)
		}
	})
}

func TestAnythingElseIsRefused(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		history := proptest.History(t)
		ancestor, own := strings.Join(history, ""), drawEntries(t, "own", 20, 1)
		target := appendAll(ancestor, drawEntries(t, "main", 30, 1)...)
		branch := rapid.SampledFrom([]string{
			appendAll(strings.Join(history[1:], ""), own...),
			appendAll(strings.Replace(ancestor, "old0", "edited", 1), own...),
			appendAll(ancestor+"  evals-only: true\n", own...),
			own[0] + "\n" + ancestor,
			appendAll(ancestor, "- config-keys: [open\n"),
		}).Draw(t, "branch")
		if got, ok := Appended(ancestor, target, branch, slices.Values([]string{target})); ok {
			t.Fatalf("merged:\n%s", got)
		}
	})
}

// FuzzAppended checks that a merge keeps the first side's bytes and loses no entry of the second.
func FuzzAppended(f *testing.F) {
	const entry = "- config-keys: [a]\n  description: [One]\n  pr-link: XXX\n"
	f.Add(entry, "\n- config-keys: [b]\n", "# c\n- config-keys: [c]")
	f.Add("", entry, entry+"...\n")
	f.Fuzz(func(t *testing.T, ancestor, first, second string) {
		merged, ok := Appended(ancestor, ancestor+first, ancestor+second, slices.Values([]string(nil)))
		if !ok {
			return
		}
		a, b, result := sweep.LoadChangelog(ancestor+first, nil), sweep.LoadChangelog(ancestor+second, nil), sweep.LoadChangelog(merged, nil)
		if !strings.HasPrefix(merged, a.Changelog.Text[:a.Changelog.ContentEnd()]) {
			t.Fatalf("the first side's bytes are lost in %q", merged)
		}
		for _, want := range slices.Concat(a.Entries(a.EntryBlocks()), b.Entries(b.EntryBlocks())) {
			if !want.Block.Broken() && !slices.ContainsFunc(result.Entries(result.EntryBlocks()), func(e *sweep.Entry) bool { return e.Identity() == want.Identity() }) {
				t.Fatalf("%q is lost in %q", want.Block.Text(), merged)
			}
		}
	})
}
