package navigate

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// typings gives, for the text before a cursor, the path, the key and the typed text, or "none".
var typings = map[string]string{
	"":                                   "||",
	"a:\n  b: c\n  ":                     "a||",
	"a:\n  b: c\n  d":                    "a||d",
	"a:\n  b:\n    ":                     "a/b||",
	"a:\n  b: ":                          "a|b|",
	"a:\n  b: cluster:h2":                "a|b|cluster:h2",
	"a:\n  b:":                           "a||b:",
	"a:\n- b: 1\n- c: 1\n  d":            "a/||d",
	"a:\n  b:\n  - c: 1\n  d":            "a||d",
	"a:\n  - - b: ":                      "a//|b|",
	"- a: 1\n- b:\n    - x\n    - ":      "/b/||",
	"- a: [x,\n    \"y":                  "/a/||y",
	"a: 'x y":                            "|a|x y",
	"a:\n  - { b: [1, 2], c":             "a/||c",
	"a:\n  - { b: 1,\n      c: { d: ":    "a//c|d|",
	"a:\n  - { b: \"}\", c: r.yaml:":     "a/|c|r.yaml:",
	"a: {\n  b: [\n],\n  c":              "a||c",
	"a:\n  b: { c: 1\n  d: ":             "a|d|",
	"a: \"open\nb:\n  c":                 "b||c",
	"a:\n  b: |\n    c:\n      - [\n  d": "a||d",
	"a: &x\n  <<: *y\n  \"b\": !!str ":   "a|b|",
	"é:\n  - 更新: 1\n    b":               "é/||b",
	"\uFEFFa:\r\n  # c\r\n  b:\r\n    c": "a/b||c",
	"a:\n  b: 1 # c: ":                   "none",
	"a:\n  b: |\n    c: ":                "none",
	"a:\n  b: x\n    y":                  "none",
	"a:\n  b: \"x\n    y":                "none",
	"a:\n  b: \"x\n    ":                 "none",
	"a:\n  b: [1] ":                      "none",
	"a:\n  b: *x":                        "none",
	"a:\n  b: &x":                        "none",
}

func TestScalarAt(t *testing.T) {
	for text, want := range typings {
		got := "none"
		if found, ok := scalarAt(text); ok {
			got = fmt.Sprintf("%s|%s|%s", strings.Join(found.path, "/"), found.key, found.typed)
		}
		if got != want {
			t.Errorf("after %q: got %s, want %s", text, got, want)
		}
	}
}

// FuzzScalarAt checks that no text crashes the lexer, and that a completion replaces only text on the cursor's line.
func FuzzScalarAt(f *testing.F) {
	for text := range typings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		found, ok := scalarAt(text)
		isOnLine := strings.HasSuffix(text, found.typed) && !strings.ContainsAny(found.typed, "\r\n")
		if ok && !isOnLine {
			t.Errorf("after %q, the typed text is %q", text, found.typed)
		}
	})
}

var yamlFolder = flag.String("yaml", "../../../testdata", "the folder whose YAML files TestPathsAgreeWithTheParser reads")

func TestPathsAgreeWithTheParser(t *testing.T) {
	places := 0
	err := filepath.WalkDir(*yamlFolder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".yaml" {
			return err
		}
		text, err := os.ReadFile(name)
		c := comparison{t: t, file: yamldoc.NewFile(name, string(text), nil)}
		c.visit(c.file.Whole().Value(), nil, "")
		places += c.places
		return err
	})
	if err != nil || places == 0 {
		t.Fatalf("%d places were compared: %v", places, err)
	}
	t.Logf("%d places were compared", places)
}

// A comparison puts the cursor into each one-word key and value of a parsed file, and expects the parser's path there.
type comparison struct {
	t      *testing.T
	file   *yamldoc.File
	places int
	// end is the offset of the last compared place. An alias leads back before that offset, and is skipped.
	end int
}

func (c *comparison) visit(node yamldoc.Node, parent []string, key string) {
	path := slices.Clone(parent)
	if key != "" {
		path = append(path, key)
	}
	for name, value := range node.Fields() {
		c.expect(name, path, "")
		c.visit(value, path, name.Text())
	}
	for _, item := range node.Items() {
		c.visit(item, append(path, ""), "")
	}
	if node.Len() == 0 {
		c.expect(node, parent, key)
	}
}

func (c *comparison) expect(scalar yamldoc.Node, path []string, key string) {
	at := scalar.Span()
	word := typing{typed: scalar.Text()}
	if at.Start < c.end || word.typed == "" || !word.isWord() || strings.Trim(at.Text(), `"'`) != word.typed {
		return
	}
	c.end = at.End
	start := at.Start + strings.Index(at.Text(), word.typed)
	line := c.file.Text[c.file.LineAt(at.Start).Start:at.Start]
	if key != "" && strings.TrimSpace(line) == "" {
		// A value on a line of its own looks the same as the first key of a mapping.
		path = append(slices.Clone(path), key)
		key = ""
	}
	for _, typed := range []string{"", word.typed} {
		c.places++
		got, ok := typingAt(c.file.Text[:start+len(typed)])
		if !ok || !slices.Equal(got.path, path) || got.key != key || got.typed != typed {
			c.t.Errorf("%s:%d: got %+v, %t; want %q, key %q, typed %q", c.file.Path, at.Line(), got, ok, path, key, typed)
		}
	}
}
