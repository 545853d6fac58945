package srt_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
)

func TestSpanOfFallsBackToTheNearestKey(t *testing.T) {
	recipe := sweeptest.PlainRecipe(t, "name: r\nouter:\n  text: word\n  list: [1]\n  mapping: {a: 1}\n  unset: null\n  long: |\n    one\n    two\n")
	for field, want := range map[string]string{
		"outer.text": "word", "outer.list": "list", "outer.mapping": "mapping", "outer.unset": "unset", "outer.long": "|",
		"outer.absent": "outer", "outer.mapping.absent.deeper": "mapping", "absent": "name: r",
	} {
		if got := recipe.SpanOf(strings.Split(field, ".")...).Text(); got != want {
			t.Errorf("%s stands at %q, want %q", field, got, want)
		}
	}
}
