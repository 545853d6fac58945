package yamldoc

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// maxSpelled is the length beyond which a canonical text gives way to its
// digest. A few aliases can stand for many megabytes.
const maxSpelled = 16 << 10

const digestPrefix = "#sha256:"

// Canonical returns a text that is equal for equal data, whatever its layout,
// key order, quoting, aliases, or whitespace at the end of a value. Use it to
// compare values or as a map key. Data that spells out to more than 16 KiB is
// shortened with a digest, so do not search the result for words.
func (n Node) Canonical() string { return string(n.appendCanonical(nil)) }

func (n Node) appendCanonical(out []byte) []byte {
	start := len(out)
	switch n.Kind() {
	case List:
		out = append(out, '[')
		for i := range n.Len() {
			out = shorten(n.Item(i).appendCanonical(appendComma(out, i)), start)
		}
		return append(out, ']')
	case Mapping:
		out = append(out, '{')
		for i, field := range n.sortedFields() {
			out = append(append(appendComma(out, i), field.key...), ": "...)
			out = shorten(field.value.appendCanonical(out), start)
		}
		return append(out, '}')
	case String, Date:
		text := strings.TrimRight(n.n.text, " \t\r\n")
		if len(text) > maxSpelled {
			return shorten(append(append(out, '"'), text...), start)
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
	// An integer that is too large to count with.
	return strings.TrimPrefix(strings.ReplaceAll(n.n.text, "_", ""), "+")
}

func appendComma(out []byte, index int) []byte {
	if index == 0 {
		return out
	}
	return append(out, ", "...)
}

// shorten replaces what out holds from start on by its digest, if that is long.
func shorten(out []byte, start int) []byte {
	if len(out)-start <= maxSpelled {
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

// words returns each text that the node holds at any depth, once, in the order of their first use.
func (n Node) words() string {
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

// Plain is Canonical without the quotes around text. It is empty for an absent value and for null.
func (n Node) Plain() string {
	switch {
	case !n.IsSet():
		return ""
	case n.Kind() == String:
		return n.Text()
	}
	return n.Canonical()
}
