package lsp

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

// However lines end, the edits give the new text. None starts below a last line that keeps its line end, where Neovim would add one.
func TestEditsGiveTheText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		part := rapid.SampledFrom([]string{"a", "界", "😀", "\n", "\n", "\r\n", "\rb"})
		text := rapid.Map(rapid.SliceOfN(part, 0, 12), func(parts []string) string { return strings.Join(parts, "") })
		before := text.Draw(t, "before")
		after := text.Draw(t, "after")
		got := before
		for _, edit := range slices.Backward(editsBetween(before, after, "\n")) {
			start := offsetOf(before, edit.Range.Start)
			end := offsetOf(before, edit.Range.End)
			if start == len(before) && !strings.Contains(before+after, "\r") && strings.HasSuffix(before, "\n") && strings.HasSuffix(after, "\n") {
				t.Errorf("%+v starts below the last line", edit)
			}
			got = got[:start] + edit.NewText + got[end:]
		}
		if got != after {
			t.Errorf("got %q", got)
		}
	})
}
