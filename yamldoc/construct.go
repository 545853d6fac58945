package yamldoc

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A role marks the two scalars that YAML 1.1 allows only as keys.
type role uint8

const (
	ordinary   role = iota
	mergeKey        // <<
	defaultKey      // =
)

func (b *builder) checkValue(value built) {
	if value.role != ordinary {
		b.failAt(value.node, fmt.Sprintf("a bare %s has a special meaning in YAML, and cannot be loaded as a value", shown(value.text)), "quote it")
	}
}

func shown(text string) string { return wording.Clip(text, 60) }

// resolve types a scalar by its looks, and refuses it where Python cannot make such a value.
func (b *builder) resolve(scalar *built) {
	text := strings.TrimSuffix(scalar.text, "\n")
	switch text {
	case "<<":
		scalar.role = mergeKey
	case "=":
		scalar.role = defaultKey
	}
	scalar.kind = plainKind(text)
	if scalar.kind == Null && scalar.text == "\n" {
		scalar.kind = String
	}
	switch {
	case scalar.kind == Date && !isDate(text):
		b.failAt(scalar.node, shown(text)+" is read as a date, and there is no such date or time", "correct it, or quote it if it is text")
	case scalar.kind == Int && !isInteger(text), scalar.kind == Bool && text != scalar.text:
		b.failAt(scalar.node, fmt.Sprintf("%s is read as %s, and cannot be loaded as one", shown(text), scalar.kind), "quote it if it is text")
	}
}

// applyTag gives a value the type that its tag, which starts at an offset, states.
func (b *builder) applyTag(tag string, at int, value *built) {
	isScalar := value.kind < List
	text := value.text
	kind := value.kind
	fits := true
	switch tag {
	case "!!str":
		kind = String
	case "!!binary":
		kind = String
		fits = isBase64(text)
	case "!!null":
		kind = Null
	case "!!bool":
		kind = Bool
		fits = slices.Contains([]string{"yes", "no", "true", "false", "on", "off"}, strings.ToLower(text))
	case "!!int":
		kind = Int
		fits = isInteger(text)
	case "!!float":
		_, fits = parseFloat(text)
		kind = Float
	case "!!timestamp":
		kind = Date
		fits = isDate(text)
	case "!!seq":
		kind = List
	case "!!omap", "!!pairs":
		kind, fits = List, !slices.ContainsFunc(value.items, func(item *node) bool { return item.kind != Mapping || len(item.items) != 2 })
	case "!!map", "!!set":
		kind = Mapping
	case "!!merge":
		value.role = mergeKey
	case "!!value":
		value.role = defaultKey
	default:
		b.fail(&fault{start: at, end: max(at, int(value.start)), message: shown(tag) + " is read as a type tag, which cannot be loaded",
			help: "quote a value that starts with !"})
	}
	if !fits || kind != value.kind && (!isScalar || kind >= List) {
		b.fail(&fault{start: at, end: max(at, int(value.end)), message: "the value does not fit its tag " + tag + ", so it cannot be loaded",
			help: "correct the value, or remove the tag"})
		return
	}
	value.kind = kind
}

var integerForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(0b[01]+|0x[\da-fA-F]+|0[oO][0-7]+|0[0-7]*|( *[-+]?\d+ *)(: *[-+]?\d+ *)*)\s*$`)
})

// isInteger reports whether Python makes an integer of text.
func isInteger(text string) bool {
	const maxDigits = 4300 // Python's own limit, for decimals
	text = strings.ReplaceAll(text, "_", "")
	unsigned := strings.TrimLeft(text, "+-")
	if first, _, _ := strings.Cut(unsigned, ":"); !strings.HasPrefix(first, "0") && len(first) > maxDigits {
		return false
	}
	if strings.HasPrefix(unsigned, "0") && len(text)-len(unsigned) < 2 && !strings.ContainsAny(text, "bxoO") {
		return strings.Trim(strings.TrimSpace(unsigned), "01234567") == ""
	}
	return text != "" && strings.Trim(text, digits) == "" || integerForm().MatchString(text)
}

var dateForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?:[ \t]*(?:Z|[-+](\d\d?)(?::(\d\d))?))?)?\n?$`)
})

// isDate reports whether text names a day, or a moment, that Python's calendar has.
func isDate(text string) bool {
	match := dateForm().FindStringSubmatch(text)
	if match == nil {
		return false
	}
	part := func(i int) int {
		value, _ := strconv.Atoi(match[i]) // 0 for a part that is left out
		return value
	}
	year := part(1)
	month := time.Month(part(2))
	day := part(3)
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return year > 0 && date.Month() == month && date.Day() == day &&
		part(4) < 24 && part(5) < 60 && part(6) < 60 && part(7)*60+part(8) < 24*60
}

// isBase64 is as lax as Python, which skips stray ASCII and stops at the padding.
func isBase64(text string) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '\x7f' }) {
		return false
	}
	pending := 0
	padding := 0
	for _, r := range text {
		switch {
		case r == '=' && pending >= 2:
			padding++
			if pending+padding == 4 {
				return true
			}
		case r == '+' || r == '/' || r != '_' && r != '-' && strings.ContainsRune(nameCharacters, r):
			pending = (pending + 1) % 4
			padding = 0
		}
	}
	return pending == 0
}
