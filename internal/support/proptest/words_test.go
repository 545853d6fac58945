package proptest

import (
	"slices"
	"testing"
)

func TestLostTellsWordsApart(t *testing.T) {
	var author Author
	words := make([]string, 11)
	for i := range words {
		words[i] = author.Word()
	}
	before := "- " + words[0] + " # " + words[1] + "\n- '" + words[10] + "' PENDING\n"
	if got := Lost(before, words[10]+words[1]); !slices.Equal(got, words[:1]) {
		t.Errorf("got %q, want %q", got, words[:1])
	}
}
