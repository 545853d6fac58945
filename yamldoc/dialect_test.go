package yamldoc

import (
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// The texts on which PyYAML and the Go parser differ. TestPyYAMLAgrees confirms each expected result with PyYAML.
var (
	loadable = map[string]string{
		`v: "a\/b"`:                   `"a/b"`,
		`v: "\ud83d\ude80 \\/"`:       `"🚀 \\/"`,
		`v: "\ud83d!"`:                "\"\uFFFD!\"",
		`v: 'a\/b'`:                   `"a\\/b"`,
		"v: \"a\tb\" # c\td\t":        `"a\tb"`,
		"v: |\n  a\tb\t\n  \tc":       `"a\tb\t\n\tc"`,
		"v: >\n   \ta\n   b\n   c":    `"\ta\nb c"`,
		"v: {a:[1], b:, c:d}":         `{"a": [1], "b": null, "c:d": null}`,
		"v: [?, a]":                   `[{null: null}, "a"]`,
		"v: {=: 1, '<<': 2}":          `{"<<": 2, "=": 1}`,
		"v: {1: a, '1': b, 01: c}":    `{"1": "b", 1: "c"}`,
		"v: [1:30.5, .inf, ! '12']":   `[90.5, +Inf, 12]`,
		"v: [2024-02-29, 2026-2-30]":  `["2024-02-29", "2026-2-30"]`,
		"v: a" + BOM + "b":            `"a\ufeffb"`,
		"%YAML 1.2\n%A b\n---\nv: on": "true",
	}
	unloadable = map[string]string{
		"a: 1\nv: x\t\n":               "2: this line ends in a tab",
		"a: 1\n\t\nv: x\n":             "2: this line ends in a tab",
		"# a\n\t# b\nv: x\n":           "2: a tab stands in place of a space",
		"v:\tx":                        "1: a tab stands in place of a space",
		"v: [a,\n\tb]":                 "2: a tab stands in place of a space",
		"v: a\tb":                      "1: a tab stands in unquoted text",
		"v:\n\ta: 1\n  b: 2\n":         "2: a tab indents this line",
		"a: &x 1\nv: &x 2":             "2: anchor &x is defined a second time",
		"v: &a.b 1":                    "1: & or * starts an anchor or alias here",
		"v: \"a\n  don\\'t\"":          `2: \' is no escape`,
		`v: "C:\dir"`:                  `1: \d is no escape`,
		`v: "\U00110000"`:              `1: \U is not followed by the hexadecimal code`,
		"v:\n- =":                      "2: a bare = has a special meaning",
		"v: <<":                        "1: a bare << has a special meaning",
		"v: 2026-02-30":                "1: 2026-02-30 is read as a date",
		"v: 2026-01-01 24:00:00":       "1: 2026-01-01 24:00:00 is read as a date",
		"v: 0x_":                       "1: 0x_ is read as an integer",
		"v: !!int many":                "1: the value does not fit its tag !!int",
		"v: !!str [a]":                 "1: the value does not fit its tag !!str",
		"v: |# c\n  a":                 "1: | starts a block of text",
		"v: @a":                        "1: a value starts with a character that YAML reserves",
		"a: 1\n# \x7f":                 "2: the invisible control character U+007F",
		"%YAML 2.0\n---\nv: 1":         "1: the %YAML directive names no version 1.x",
		"a: \"open\nv: \"a\tb\"\nw: 1": "1: a quote opened on this line is not closed",
		"a: \"open\nv: 'C:\\dir'\n":    "1: a quote opened on this line is not closed",
	}
)

func TestReadsWhatPyYAMLReads(t *testing.T) {
	for text, want := range loadable {
		block := NewFile("", text, nil).Whole()
		if got := block.Value().Get("v").Canonical(); got != want {
			t.Errorf("%q reads as %s (%v), want %s", text, got, block.Err(), want)
		}
	}
}

func TestRefusesWhatPyYAMLRefuses(t *testing.T) {
	for text, want := range unloadable {
		if err := NewFile("", text, nil).Whole().Err(); err == nil || !strings.HasPrefix(err.Error(), ":"+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func mended(text string) string {
	var out strings.Builder
	at := 0
	if err := NewFile("", text, nil).Whole().Err(); err != nil {
		for span, with := range err.Fix() {
			out.WriteString(text[at:span.Start] + with)
			at = span.End
		}
	}
	return out.String() + text[at:]
}

func TestTabsAreMendedWhereTheMeaningIsCertain(t *testing.T) {
	for text, want := range map[string]string{
		"a:\t[1,\t2]\t# c\td\n \t\nb: \"\t\" \t\r\n": "a: [1, 2] # c\td\n\nb: \"\t\"\r\n",
		"-\ta\n-\tb: 1\n-\tc: 1\n  d: 2\n":           "- a\n- b: 1\n- c: 1\n  d: 2\n",
		"a: |\t\n  x\t\n\t\n  y\n":                   "a: |\n  x\t\n\n  y\n",
		"a: x\ty\t\n":                                "a: x\ty\n",
	} {
		if got := mended(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"a:\n\tb: 1\n",
		"a:\n  \tb: 1\n",
		"-\ta:\n    b: 1\n",           // b may be a sibling or a child of a
		"a: |\n  x\n\t# y\n",          // the last line may be a comment, or part of the block scalar
		"a: \"open\nb: \"x\t\"\nc: 1", // the tab is meant to be inside quotes
	} {
		if got := mended(text); got != text {
			t.Errorf("%q becomes %q", text, got)
		}
	}
}

// The Go parser accepts most stray tabs, so its result shows what a text meant before the fix.
func TestMendingTabsKeepsTheMeaning(t *testing.T) {
	random := newRandom()
	sound := samples(t)
	compared := 0
	for range *mutants {
		text := pick(random, sound)
		for range 1 + random.IntN(4) {
			at := random.IntN(len(text))
			at += max(0, strings.IndexAny(text[at:], " \n"))
			text = text[:at] + "\t" + text[at:]
		}
		once := mended(text)
		if mended(once) != once || !reflect.DeepEqual(strings.Fields(once), strings.Fields(text)) {
			t.Fatalf("%q becomes %q, and then %q", text, once, mended(once))
		}
		var before, after any
		if once != text && yaml.Unmarshal([]byte(text), &before) == nil {
			compared++
			if yaml.Unmarshal([]byte(once), &after) != nil || !reflect.DeepEqual(before, after) {
				t.Fatalf("%q becomes %q, which means something else", text, once)
			}
		}
	}
	if compared < *mutants/10 {
		t.Errorf("only %d texts could be compared", compared)
	}
}
