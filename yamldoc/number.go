package yamldoc

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// PyYAML drops every underscore from what it takes for a number. Text is converted later, by Python's
// int and float, which take an underscore only between two digits, and know no other base.

var pythonNumber = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\d(_?\d)*`
	return regexp.MustCompile(`^[-+]?(` + digits + `(\.(` + digits + `)?)?|\.` + digits + `)([eE][-+]?` + digits + `)?$`)
})

// numberText returns a scalar's text without spaces and underscores. It is "" for text that Python's float refuses or does not find finite.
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

// asciiDigit turns the decimal digit of any script, such as a full-width one, into ASCII, as Python does.
func asciiDigit(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	// Unicode keeps digits in runs of ten, some of which follow each other.
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}
