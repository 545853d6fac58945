package yamldoc

import (
	"fmt"
	"strings"
	"testing"
)

func root(text string) Node { return NewFile("test.yaml", text, nil).Whole().Value() }

func TestSpans(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		at               Position
	}{
		{"after Chinese text", `{a: "更新镜像", v: TBD}`, "TBD", Position{1, 16}},
		{"after an astral character", `{a: "🚀", v: TBD}`, "TBD", Position{1, 13}},
		{"after comments", "# x\n# y\nv: TBD\n", "TBD", Position{3, 4}},
		{"after CRLF", "# a\r\n# b\r\nv: TBD\r\n", "TBD", Position{3, 4}},
		{"after a byte order mark", BOM + "v: TBD", "TBD", Position{1, 4}},
		{"after a break that git does not count", "a: \"x\u2028 y\"\nv: TBD\n", "TBD", Position{2, 4}},
		{"with a hash", "v: nvcr.io#a/b # c\n", "nvcr.io#a/b", Position{1, 4}},
		{"double quotes", `v: "a \" b\\" # "c"`, `"a \" b\\"`, Position{1, 4}},
		{"single quotes", "v: 'it''s' # 'c'", "'it''s'", Position{1, 4}},
		{"folded plain", "v: a\n  b\nw: c\n", "a\n  b", Position{1, 4}},
		{"block scalar", "v: |- # c\n  a\n\n  # b\n# d\nw: c\n", "|- # c\n  a\n\n  # b", Position{1, 4}},
		{"anchor and tag", "v: &x !!str 12\n", "12", Position{1, 13}},
		{"flow with a comment", "v: [a, {b: c}, # ]\n  ] # d\n", "[a, {b: c}, # ]\n  ]", Position{1, 4}},
		{"block list", "v:\n- a\n- b\n\nw: c\n", "- a\n- b", Position{2, 1}},
		{"after escapes that the parser lacks", `{a: "\/\ud83d\ude80", v: "\/"}`, `"\/"`, Position{1, 26}},
		{"right after a colon", "{a:[1], v:[2]}", "[2]", Position{1, 11}},
		{"after a directive", "%FOO bar\n---\nv: TBD", "TBD", Position{3, 4}},
		{"block scalar that starts with a tab", "v: |\n  \ta\nw: c\n", "|\n  \ta", Position{1, 4}},
		{"alias", "a: &x TBD\nv: *x\n", "TBD", Position{1, 7}},
	} {
		span := root(c.text).Get("v").Span()
		if span.File == nil || span.Text() != c.want || span.File.Position(span.Start) != c.at {
			t.Errorf("%s: got %+v, want %q at %v", c.name, span, c.want, c.at)
		}
	}
}

func TestScalarsAreYAML11(t *testing.T) {
	for text, want := range map[string]string{
		"1_998_848": "1998848", "0x10": "16", "010": "8", "1:30": "90", "-4": "-4", "8.0": "8", "0.80": "0.8",
		"yes": "true", "Off": "false", "~": "null",
		"0.3.14": `"0.3.14"`, "1e3": `"1e3"`, "08": `"08"`, "0o10": `"0o10"`, "y": `"y"`, "'8'": `"8"`, "!!str 8": `"8"`,
	} {
		if got := root("v: " + text).Get("v").Canonical(); got != want {
			t.Errorf("%s reads as %s, want %s", text, got, want)
		}
	}
	if kind := root("2026-08-22").Kind(); kind != Date {
		t.Errorf("a date reads as %s", kind)
	}
}

func TestMergeKeys(t *testing.T) {
	got := root("a: &a {tp: 4, pp: 2}\nc: &c {ep: 1, pp: 3}\nb:\n  <<: *a\n  <<: *c\n  tp: 8\nd: {<<: [*a, *c]}\n")
	for key, want := range map[string]string{"b": `{"ep": 1, "pp": 3, "tp": 8}`, "d": `{"ep": 1, "pp": 2, "tp": 4}`} {
		if merged := got.Get(key).Canonical(); merged != want {
			t.Errorf("%s is %s, want %s", key, merged, want)
		}
	}
}

func TestFieldsOfALargeMapping(t *testing.T) {
	large := root(numbered("k%d: %[1]d\n", 300) + "k7: again\n<<: {merged: 1}\n")
	for name, want := range map[string]string{"k0": "0", "k299": "299", "k7": "again", "merged": "1", "absent": ""} {
		if got := large.Get(name).Text(); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}

func TestEncodingsGetOneMessage(t *testing.T) {
	for text, want := range map[string]string{
		"\xff\xfea\x00:\x00":    "test.yaml:1: the file is saved as UTF-16",
		"a\x00:\x00 \x001\x00":  "test.yaml:1: the file is saved as UTF-16",
		"a: 1\nb: caf\xe9\n":    "test.yaml:2: byte 0xE9 is not valid UTF-8",
		"":                      "test.yaml:1: the file is empty",
		"a: 1\n---\nb: 2\n":     "test.yaml:2: a second YAML document",
		"a: 1\nb: \"x\x1by\"\n": "test.yaml:2: the invisible control character U+001B",
	} {
		var errs []string
		for _, block := range NewFile("test.yaml", text, nil).Blocks(Mapping) {
			if err := block.Err(); err != nil {
				errs = append(errs, err.Error())
			}
		}
		if len(errs) != 1 || !strings.HasPrefix(errs[0], want) {
			t.Errorf("%q gives %q, want one error that starts %q", text, errs, want)
		}
	}
}

// FuzzPositions checks that each scalar's byte range contains the scalar's source.
func FuzzPositions(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(checkPositions)
}

func TestPositionsOfMutants(t *testing.T) {
	for _, text := range mutatedTexts(t) {
		checkPositions(t, text)
	}
}

func checkPositions(t *testing.T, text string) {
	block := NewFile("test.yaml", text, nil).Whole()
	if err := block.Err(); err != nil {
		_ = err.Error() + err.At.Text()
		if err.Message == "" || err.Help == "" {
			t.Fatalf("%q gives no message, or no remedy", text)
		}
		return
	}
	var walk func(Node)
	walk = func(n Node) {
		holds := true
		switch written := n.Span().Text(); {
		case n.n.style == '"' || n.n.style == '\'':
			holds = root("- "+written).Item(0).n.text == n.n.text
		case n.IsFlow():
			holds = written[0] == n.n.style && strings.ContainsAny(written[len(written)-1:], "]}")
		case n.n.style == 0 && n.Kind() < List:
			holds = strings.ContainsAny(written, spaces[2:]) || written == n.n.text
		case n.Kind() < List:
			holds = written[0] == n.n.style && strings.HasSuffix(strings.Join(strings.Fields(written), ""), strings.Join(strings.Fields(n.n.text), ""))
		}
		if !holds {
			t.Fatalf("in %q, the range of %q holds %q", text, n.n.text, n.Span().Text())
		}
		for _, item := range n.n.items {
			walk(n.child(item))
		}
	}
	if block.Value().IsSet() {
		walk(block.Value())
	}
}

// FuzzScalar checks that written text reads back as it was, in a block and in a flow list.
func FuzzScalar(f *testing.F) {
	for _, seed := range []string{"demo-*", "*-vllm", "a: b", "yes", "1.5", "更新\t\x1b", "nvcr.io#a/b:1", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, form := range []string{"- %s\n", "[%s]"} {
			got := root(fmt.Sprintf(form, Scalar(text))).Item(0)
			if got.Kind() != String || got.Text() != strings.ToValidUTF8(text, "\uFFFD") {
				t.Fatalf("%q is written %s and reads back as %s", text, Scalar(text), got.Canonical())
			}
		}
	})
}
