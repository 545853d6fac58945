package yamldoc

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// maxCanonicalBytes is the length above which a canonical text is replaced by its digest, because a few aliases can expand to many megabytes.
const maxCanonicalBytes = 16 << 10

const digestPrefix = "#sha256:"

// Canonical returns a text that is equal for equal data, regardless of layout, key order, quoting, aliases,
// and whitespace at the end of a value. Use the text to compare values or as a map key.
// A text over 16 KiB is shortened with a digest, so do not search the result for words.
func (n Node) Canonical() string { return string(n.appendCanonical(nil)) }

func (n Node) appendCanonical(out []byte) []byte {
	start := len(out)
	switch n.Kind() {
	case List:
		out = append(out, '[')
		for i := range n.Len() {
			out = appendComma(out, i)
			out = n.Item(i).appendCanonical(out)
			out = shorten(out, start)
		}
		return append(out, ']')
	case Mapping:
		out = append(out, '{')
		for i, field := range n.sortedFields() {
			out = appendComma(out, i)
			out = append(out, field.key...)
			out = append(out, ": "...)
			out = field.value.appendCanonical(out)
			out = shorten(out, start)
		}
		return append(out, '}')
	case String, Date:
		text := strings.TrimRight(n.n.text, " \t\r\n")
		if len(text) > maxCanonicalBytes {
			out = append(out, '"')
			return shorten(append(out, text...), start)
		}
		return strconv.AppendQuote(out, text)
	case Bool:
		value, _ := n.Bool()
		return strconv.AppendBool(out, value)
	case Int, Float:
		return shorten(append(out, n.canonicalNumber()...), start)
	default:
		return append(out, "null"...)
	}
}

func (n Node) canonicalNumber() string {
	if value, ok := n.Int(); ok {
		return strconv.Itoa(value)
	}
	if value, ok := parseFloat(n.n.text); ok && n.Kind() == Float {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	// An integer that overflows int keeps its digits.
	return strings.TrimPrefix(strings.ReplaceAll(n.n.text, "_", ""), "+")
}

func appendComma(out []byte, index int) []byte {
	if index == 0 {
		return out
	}
	return append(out, ", "...)
}

// shorten replaces out[start:] with its digest if it is longer than maxCanonicalBytes.
func shorten(out []byte, start int) []byte {
	if len(out)-start <= maxCanonicalBytes {
		return out
	}
	digest := sha256.Sum256(out[start:])
	return hex.AppendEncode(append(out[:start], digestPrefix...), digest[:])
}

type canonicalField struct {
	key, written string
	value        Node
}

func (n Node) sortedFields() []canonicalField {
	fields := make([]canonicalField, 0, n.Len())
	for key, value := range n.Fields() {
		fields = append(fields, canonicalField{key.Canonical(), key.Text(), value})
	}
	slices.SortFunc(fields, func(a, b canonicalField) int {
		return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.written, b.written))
	})
	return fields
}

// allTexts joins the texts of all keys and scalars within the node. A value that several aliases refer to appears once.
func (n Node) allTexts() string {
	var out strings.Builder
	seen := map[*node]bool{}
	var walk func(*node)
	walk = func(at *node) {
		if !seen[at] {
			seen[at] = true
			out.WriteString(at.text)
			out.WriteByte(0)
			for _, item := range at.items {
				walk(item)
			}
		}
	}
	if n.n != nil {
		walk(n.n)
	}
	return out.String()
}

// Plain is like Canonical, but returns a string without quotes. It returns "" for an absent value and for null.
func (n Node) Plain() string {
	switch {
	case !n.IsSet():
		return ""
	case n.Kind() == String:
		return n.Text()
	}
	return n.Canonical()
}
