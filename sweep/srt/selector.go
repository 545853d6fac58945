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

// A SelectorError says that a recipe file has no variant of that name.
type SelectorError struct {
	Selector string
	Variants []string
	// Illegal is set where no file could have it, since it has none of the allowed forms.
	Illegal bool
}

func (e *SelectorError) Error() string {
	if e.Illegal {
		return e.Selector + " is not a selector"
	}
	return "the file has no variant " + e.Selector
}

// isSelector reports whether text is empty, a block with the index that a zip block needs, or a pattern.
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
	return (index >= 0) == (zipped && !strings.ContainsAny(name, "*?"))
}

// splitIndex reads NAME[N]. The index is negative where there is none.
func splitIndex(selector string) (name string, index int) {
	name, rest, _ := strings.Cut(selector, "[")
	digits, closed := strings.CutSuffix(rest, "]")
	if number, err := strconv.ParseUint(digits, 10, 31); closed && err == nil {
		return name, int(number)
	}
	return selector, -1
}

// matchesBlock is Match with ? for any one character.
func matchesBlock(pattern, name string) bool {
	wanted := []rune(pattern)
	text := []rune(name)
	star := -1
	resume := 0
	for at, next := 0, 0; at < len(text) || next < len(wanted); {
		switch {
		case next < len(wanted) && wanted[next] == '*':
			star = next
			resume = at
			next = next + 1
		case at < len(text) && next < len(wanted) && (wanted[next] == '?' || wanted[next] == text[at]):
			at = at + 1
			next = next + 1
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
