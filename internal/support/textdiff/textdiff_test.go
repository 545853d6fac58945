package textdiff

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

func TestHunksLeadFromOldToNew(t *testing.T) {
	lines := rapid.SliceOf(rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "\n"}))
	proptest.Check(t, func(t *rapid.T) {
		before := lines.Draw(t, "before")
		after := lines.Draw(t, "after")
		hunks := Hunks(before, after)
		got := slices.Clone(before)
		for _, h := range slices.Backward(hunks) {
			got = slices.Replace(got, h.OldStart, h.OldEnd, after[h.NewStart:h.NewEnd]...)
		}
		if !slices.Equal(got, after) {
			t.Fatalf("the hunks %v give %q", hunks, got)
		}
		for i, line := range before {
			if j, kept := MapLine(hunks, i); kept && after[j] != line {
				t.Fatalf("line %d maps to %d, which differs", i, j)
			}
		}
	})
}

func TestPatch(t *testing.T) {
	const want = "diff --git \"a/my file\" \"b/my file\"\n--- \"a/my file\"\n+++ \"b/my file\"\n@@ -1,2 +1,2 @@\n a\n-b\n\\ No newline at end of file\n+b\n"
	if got := Patch("my file", "a\nb", "a\nb\n", false); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
