package srt

import (
	"strconv"
	"strings"
	"unicode"
)

const (
	overridePrefix = "override_"
	zipPrefix      = "zip_override_"
)

// A SelectorError reports that a selector matches no variant of a recipe file.
type SelectorError struct {
	Selector string
	Variants []string
	// Illegal is set if the selector is malformed, so that no file could have such a variant.
	Illegal bool
}

func (e *SelectorError) Error() string {
	if e.Illegal {
		return e.Selector + " is not a selector"
	}
	return "the file has no variant " + e.Selector
}

// isSelector reports whether text is a well-formed selector: empty, an override block's name, a zip block's name with an index, or a pattern.
func isSelector(text string) bool {
	block, index := splitIndex(text)
	name, zipped := strings.CutPrefix(block, zipPrefix)
	if !zipped {
		name = strings.TrimPrefix(block, overridePrefix)
	}
	isStray := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-*?", r)
	}
	if name == block || name == "" || strings.ContainsFunc(name, isStray) {
		return text == ""
	}
	needsIndex := zipped && !strings.ContainsAny(name, "*?")
	return needsIndex == (index >= 0)
}

// splitIndex splits a selector of the form NAME[N]. The index is negative if the selector has none.
func splitIndex(selector string) (name string, index int) {
	name, rest, _ := strings.Cut(selector, "[")
	digits, closed := strings.CutSuffix(rest, "]")
	if number, err := strconv.ParseUint(digits, 10, 31); closed && err == nil {
		return name, int(number)
	}
	return selector, -1
}

// matchesBlock reports whether a block's name matches a pattern, in which * matches any text and ? any one character.
func matchesBlock(pattern, name string) bool {
	wanted := []rune(pattern)
	text := []rune(name)
	star := -1
	resume := 0
	at := 0
	next := 0
	for at < len(text) || next < len(wanted) {
		bothRemain := at < len(text) && next < len(wanted)
		switch {
		case next < len(wanted) && wanted[next] == '*':
			star = next
			resume = at
			next++
		case bothRemain && wanted[next] == '?', bothRemain && wanted[next] == text[at]:
			at++
			next++
		case star >= 0 && resume < len(text):
			resume++
			at = resume
			next = star + 1
		default:
			return false
		}
	}
	return true
}
