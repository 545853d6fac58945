package yamldoc

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

type numberForms struct{ integer, float, date *regexp.Regexp }

var forms = sync.OnceValue(func() numberForms {
	return numberForms{
		regexp.MustCompile(`^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`),
		regexp.MustCompile(`^(([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`),
		regexp.MustCompile(`^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?$)`),
	}
})

// plainKind returns the type of an unquoted scalar by the rules of YAML 1.1.
func plainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON",
		"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return Bool
	}
	switch {
	case !strings.ContainsAny(text[:1], "0123456789+-."):
		return String
	case text[0] != '0' && strings.Trim(text, digits) == "", forms().integer.MatchString(text):
		return Int
	case forms().float.MatchString(text):
		return Float
	case forms().date.MatchString(text):
		return Date
	}
	return String
}

// Int returns the node as an integer. Like upstream's validator, it also accepts
// "8", 8.0 and true. Check Kind to accept only real integers.
func (n Node) Int() (int, bool) {
	text := n.numberText()
	switch n.Kind() {
	case Int:
		return parseInt(text)
	case Bool:
		if n.IsTrue() {
			return 1, true
		}
		return 0, true
	case Float:
		value, ok := parseFloat(text)
		if !ok || value != math.Trunc(value) || math.Abs(value) >= math.MaxInt {
			return 0, false
		}
		return int(value), true
	case String:
		if whole, fraction, ok := strings.Cut(text, "."); ok && strings.Trim(fraction, "0") == "" {
			text = whole
		}
		value, err := strconv.Atoi(text)
		return value, err == nil
	default:
		return 0, false
	}
}

// shortText is like Text, but returns "" for a string too long to be a number. A failed strconv call would copy the whole string.
func (n Node) shortText() string {
	const longest = 400
	if n.Kind() == String && len(n.n.text) > longest {
		return ""
	}
	return n.Text()
}

func parseInt(text string) (int, bool) {
	if !strings.Contains(text, ":") {
		value, err := strconv.ParseInt(text, 0, 0)
		return int(value), err == nil
	}
	total := 0
	for part := range strings.SplitSeq(strings.TrimLeft(text, "+-"), ":") {
		digit, err := strconv.Atoi(part)
		if err != nil || total > (math.MaxInt-digit)/60 {
			return 0, false
		}
		total = total*60 + digit
	}
	if text[0] == '-' {
		total = -total
	}
	return total, true
}

// Float returns the node as a finite number. It also accepts any string that Python's float accepts.
func (n Node) Float() (float64, bool) {
	if value, ok := n.Int(); ok {
		return float64(value), true
	}
	if n.Kind() != Float && n.Kind() != String && n.Kind() != Int {
		return 0, false
	}
	value, ok := parseFloat(n.numberText())
	if !ok || math.IsInf(value, 0) || math.IsNaN(value) {
		return 0, false
	}
	return value, true
}

// parseFloat reads a number as PyYAML does, including base 60: 1:30.5 is 90.5.
func parseFloat(text string) (float64, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	text, negative := strings.CutPrefix(text, "-")
	total := 0.0
	text = strings.TrimPrefix(text, "+")
	switch text {
	case ".nan":
		return math.NaN(), true
	case ".inf":
		text = "inf"
	}
	for part := range strings.SplitSeq(text, ":") {
		digit, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if errors.Is(err, strconv.ErrSyntax) || strings.Contains(part, "x") {
			return 0, false
		}
		total = total*60 + digit
	}
	if negative {
		total = -total
	}
	return total, true
}

// Bool returns the node as a boolean. Like upstream's validator, it also accepts
// "true" and 1. Check Kind to accept only real booleans.
func (n Node) Bool() (value, ok bool) {
	switch strings.ToLower(n.shortText()) {
	case "true", "yes", "on", "t", "y", "1":
		return true, true
	case "false", "no", "off", "f", "n", "0":
		return false, true
	}
	number, err := strconv.ParseFloat(n.shortText(), 64)
	if n.Kind() != Float || err != nil {
		return false, false
	}
	return number == 1, number == 0 || number == 1
}

// Quote returns text as a double-quoted YAML scalar on one line.
func Quote(text string) string {
	// Go's escapes are valid in YAML, except \x for a byte of invalid UTF-8, so replace such bytes first.
	return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD"))
}

// Scalar returns text as a YAML scalar that reads back as the same string in any context. It adds quotes only where needed.
func Scalar(text string) string {
	const safe = wording.Alphanumeric + "_./-:#@*"
	if strings.Trim(text, safe) != "" || plainKind(text) != String {
		return Quote(text)
	}
	if strings.ContainsAny(text[:1], "-:#@*.") || strings.HasSuffix(text, ":") {
		return Quote(text)
	}
	return text
}

// IsTrue reports whether Bool reads the node as true.
func (n Node) IsTrue() bool {
	value, _ := n.Bool()
	return value
}
