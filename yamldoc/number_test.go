package yamldoc

import (
	"strconv"
	"strings"
	"testing"
)

// describeConversions writes what Int and Float make of a scalar, as testdata/pyyaml.py does.
func describeConversions(n Node) string {
	integer := "none"
	float := "none"
	if value, ok := n.Int(); ok {
		integer = strconv.Itoa(value)
	}
	if value, ok := n.Float(); ok {
		float = describeNumber(value)
	}
	return integer + " " + float
}

func TestTextIsConvertedAsByPython(t *testing.T) {
	for text, want := range map[string]int{"'1_28'": 128, "' +128 '": 128, "'0128'": 128, "'128.0'": 128, "１２８": 128, "1__28": 128, "128_": 128} {
		if got, ok := root("v: " + text).Get("v").Int(); !ok || got != want {
			t.Errorf("%s is the integer %d (%v), want %d", text, got, ok, want)
		}
	}
	for _, text := range []string{"_128", "'128_'", "'1__28'", "+_128", "_1.5", "'1._5'", "'0x80'", "'1:30'", "--1.5", "1_e3", "inf"} {
		if got := describeConversions(root("v: " + text).Get("v")); got != "none none" {
			t.Errorf("%s is converted to %s, but Python refuses it", text, got)
		}
	}
}

// numberLikeTexts joins random parts of numbers into scalars, with and without quotes.
func numberLikeTexts(count int) (texts []string) {
	parts := strings.Split("0|0|1|1|2|7|8|9|00|10|128|_|_|_|.|.|.0|-|+|e|E|e+|e-|:|0x|0b|0o|f| |inf|nan|８|٣", "|")
	random := newRandom()
	for range count {
		text := ""
		for range 1 + random.IntN(5) {
			text += pick(random, parts)
		}
		texts = append(texts, "v: "+pick(random, []string{text, text, Quote(text)}))
	}
	return texts
}

func TestPyYAMLAgreesOnNumbers(t *testing.T) {
	texts := numberLikeTexts(10 * *mutants)
	compareWithPyYAML(t, texts)
	converted := 0
	for i, theirs := range askPyYAML(t, texts, "conversions") {
		ours := describeConversions(root(texts[i]).Get("v"))
		if ours != theirs {
			t.Errorf("%q is converted to %s, and by Python to %s", texts[i], ours, theirs)
		} else if ours != "none none" {
			converted++
		}
	}
	t.Logf("%d scalars, %d of them converted to a number", len(texts), converted)
}
