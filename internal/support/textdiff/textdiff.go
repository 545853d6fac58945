// Package textdiff compares texts line by line.
package textdiff

import (
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// A Hunk replaces the lines [OldStart, OldEnd) with [NewStart, NewEnd), counted from 0.
type Hunk struct{ OldStart, OldEnd, NewStart, NewEnd int }

// Lines splits text after each line feed.
func Lines(text string) []string { return slices.Collect(strings.Lines(text)) }

// Hunks returns the differences between two lists of lines, in order.
func Hunks(before, after []string) []Hunk {
	// Appending lines is the most common change, and is recognised without the diff algorithm.
	if end := len(before); end < len(after) && slices.Equal(before, after[:end]) {
		return []Hunk{{end, end, end, len(after)}}
	}
	// go-diff compares characters, so each distinct line is encoded as one character.
	symbols := map[string]rune{}
	encode := func(lines []string) []rune {
		runes := make([]rune, len(lines))
		for i, line := range lines {
			if _, ok := symbols[line]; !ok {
				symbols[line] = firstSymbol + rune(len(symbols))
			}
			runes[i] = symbols[line]
		}
		return runes
	}
	oldRunes := encode(before)
	newRunes := encode(after)
	if len(symbols) > maxSymbols {
		return []Hunk{{0, len(before), 0, len(after)}}
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // with a time-out, the diff would depend on the machine's speed
	var hunks []Hunk
	oldAt := 0
	newAt := 0
	for _, diff := range differ.DiffMainRunes(oldRunes, newRunes, false) {
		hunk := Hunk{OldStart: oldAt, NewStart: newAt}
		length := len([]rune(diff.Text))
		if diff.Type != diffmatchpatch.DiffInsert {
			oldAt += length
		}
		if diff.Type != diffmatchpatch.DiffDelete {
			newAt += length
		}
		if diff.Type == diffmatchpatch.DiffEqual || length == 0 {
			continue
		}
		if last := len(hunks) - 1; last >= 0 && hunks[last].OldEnd == hunk.OldStart {
			hunk = hunks[last]
			hunks = hunks[:last]
		}
		hunk.OldEnd = oldAt
		hunk.NewEnd = newAt
		hunks = append(hunks, hunk)
	}
	return hunks
}

// The characters that encode lines lie above the surrogates and U+FFFD, which a conversion to a string would not preserve.
const (
	firstSymbol = 0x10000
	maxSymbols  = 0x100000
)

// MapLine returns the new index of an old line. For a line that was edited or deleted,
// it returns the index of the nearest new line and false.
func MapLine(hunks []Hunk, line int) (int, bool) {
	shift := 0
	for _, hunk := range hunks {
		if line < hunk.OldStart {
			break
		}
		if line < hunk.OldEnd {
			return hunk.NewStart, false
		}
		shift = hunk.NewEnd - hunk.OldEnd
	}
	return line + shift, true
}
