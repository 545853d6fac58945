package yamldoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A role marks the scalars << and =, which YAML 1.1 allows only as keys.
type role uint8

const (
	ordinary   role = iota
	mergeKey        // the merge key, <<
	defaultKey      // the default key, =
)

func (b *builder) checkValue(value built) {
	if value.role != ordinary {
		b.failAt(value.node, fmt.Sprintf("a bare %s has a special meaning in YAML, and cannot be loaded as a value", clipped(value.text)), "quote it")
	}
}

func clipped(text string) string { return wording.Clip(text, 60) }

// resolve infers a scalar's type from its text. It fails if Python cannot build such a value, as for the date 2026-02-30.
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
		b.failAt(scalar.node, clipped(text)+" is read as a date, and there is no such date or time", "correct it, or quote it if it is text")
	case scalar.kind == Int && !isInteger(text), scalar.kind == Bool && text != scalar.text:
		b.failAt(scalar.node, fmt.Sprintf("%s is read as %s, and cannot be loaded as one", clipped(text), scalar.kind), "quote it if it is text")
	}
}

// applyTag gives a value the type that its tag states. The tag starts at the offset at.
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
		kind = List
		isNotPair := func(item *node) bool { return item.kind != Mapping || len(item.items) != 2 }
		fits = !slices.ContainsFunc(value.items, isNotPair)
	case "!!map", "!!set":
		kind = Mapping
	case "!!merge":
		value.role = mergeKey
	case "!!value":
		value.role = defaultKey
	default:
		b.fail(&fault{start: at, end: max(at, int(value.start)), message: clipped(tag) + " is read as a type tag, which cannot be loaded",
			help: "quote a value that starts with !"})
	}
	// A tag can convert a scalar to another type of scalar, but cannot convert to or from a collection.
	involvesCollection := !isScalar || kind >= List
	changesShape := kind != value.kind && involvesCollection
	if !fits || changesShape {
		b.fail(&fault{start: at, end: max(at, int(value.end)), message: "the value does not fit its tag " + tag + ", so it cannot be loaded",
			help: "correct the value, or remove the tag"})
		return
	}
	value.kind = kind
}

var integerForm = memo.Regexp(`^[-+]?(0b[01]+|0x[\da-fA-F]+|0[oO][0-7]+|0[0-7]*|( *[-+]?\d+ *)(: *[-+]?\d+ *)*)\s*$`)

// isInteger reports whether PyYAML can convert text to an integer.
func isInteger(text string) bool {
	const maxDigits = 4300 // Python's limit on the length of a decimal integer
	text = strings.ReplaceAll(text, "_", "")
	unsigned := strings.TrimLeft(text, "+-")
	if first, _, _ := strings.Cut(unsigned, ":"); !strings.HasPrefix(first, "0") && len(first) > maxDigits {
		return false
	}
	if strings.HasPrefix(unsigned, "0") && len(text)-len(unsigned) < 2 && !strings.ContainsAny(text, "bxoO") {
		return strings.Trim(strings.TrimSpace(unsigned), "01234567") == ""
	}
	isDigitsOnly := text != "" && strings.Trim(text, digits) == ""
	return isDigitsOnly || integerForm().MatchString(text)
}

var dateForm = memo.Regexp(`^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.\d*)?(?:[ \t]*(?:Z|[-+](\d\d?)(?::(\d\d))?))?)?\n?$`)

// isDate reports whether text is a date, or a date and time, that exists in Python's calendar.
func isDate(text string) bool {
	match := dateForm().FindStringSubmatch(text)
	if match == nil {
		return false
	}
	part := func(i int) int {
		value, _ := strconv.Atoi(match[i]) // a missing part of the date is 0
		return value
	}
	year := part(1)
	month := time.Month(part(2))
	day := part(3)
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	dayExists := year > 0 && date.Month() == month && date.Day() == day
	timeExists := part(4) < 24 && part(5) < 60 && part(6) < 60
	zoneMinutes := part(7)*60 + part(8)
	return dayExists && timeExists && zoneMinutes < 24*60
}

// isBase64 reports whether Python can decode text as base64. Python skips other ASCII characters, and stops at the padding.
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
		case r == '+', r == '/', strings.ContainsRune(wording.Alphanumeric, r):
			pending = (pending + 1) % 4
			padding = 0
		}
	}
	return pending == 0
}
