package yamldoc

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// pythonNumber matches the strings that Python's float converts. Unlike an unquoted YAML number, from which PyYAML
// drops every underscore, such a string must be decimal, and may have an underscore only between two digits.
var pythonNumber = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\d(_?\d)*`
	return regexp.MustCompile(`^[-+]?(` + digits + `(\.(` + digits + `)?)?|\.` + digits + `)([eE][-+]?` + digits + `)?$`)
})

// numberText returns a scalar's text without spaces and underscores. It returns "" for a string that is not a finite number in Python.
func (n Node) numberText() string {
	text := strings.TrimSpace(n.shortText())
	if n.Kind() == String && strings.Trim(text, digits) != "" {
		text = strings.Map(asciiDigit, text)
		if strings.IndexAny(text, digits+"+-.") != 0 || !pythonNumber().MatchString(text) {
			return ""
		}
	}
	return strings.ReplaceAll(text, "_", "")
}

// asciiDigit converts a decimal digit of any script, such as a full-width digit, to ASCII, as Python does.
func asciiDigit(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	// Unicode stores each script's digits as a run of ten, and some runs are adjacent.
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}
