package yamldoc

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

var seeds = []string{
	"a:\n  image: x # it's\nb: [1,\n2]\n",
	"a: &x {tp: 4}\nb:\n  <<: *x\n",
	"a: \"one\nb: two\"\nc: 3\n",
	"---\n- a: |\n    \"open\n- b: 'it''s'\n...\n",
	BOM + "\"a b\": 1\r\n'c': >-\r\n  更新\r\n",
	"- it's\n  \"plain\n- [a, b: c, {d: }]\n",
	"? a\n: b\n!!str c: d\n",
}

// agree fails unless a file's blocks say what the file says as a whole.
func agree(t interface{ Fatalf(string, ...any) }, text string, kind Kind) {
	whole := NewFile("test.yaml", text, nil).Whole()
	var parts []string
	fields := map[string]string{}
	faults, end := 0, 0
	for _, block := range NewFile("test.yaml", text, nil).Blocks(kind) {
		if block.Start < end || block.End < block.Start {
			t.Fatalf("the blocks of %q overlap", text)
		}
		if end = block.End; block.Err() != nil {
			faults++
		} else if kind == List {
			parts = append(parts, block.Value().Canonical())
		} else if fields[block.Name] = block.Value().Canonical(); !block.Broken() && block.Key().n.text != block.Name {
			t.Fatalf("in %q, the block named %q has the key %q", text, block.Name, block.Key().n.text)
		}
	}
	if sound := whole.Value().Kind() == kind; sound != (faults == 0) {
		t.Fatalf("%q has %d broken blocks, and as a whole gives %v", text, faults, whole.Err())
	} else if !sound {
		return
	}
	if got := "[" + strings.Join(parts, ", ") + "]"; kind == List && got != whole.Value().Canonical() {
		t.Fatalf("%q is %s in blocks, and %s as a whole", text, got, whole.Value().Canonical())
	}
	for key, value := range whole.Value().Fields() {
		if fields[key.n.text] != value.Canonical() || len(fields) != whole.Value().Len() {
			t.Fatalf("%q is %v in blocks, and %s as a whole", text, fields, whole.Value().Canonical())
		}
	}
}

func TestBlocksAgreeWithWholeFile(t *testing.T) {
	values := []string{
		"1", "it's", `"a # b"`, "&x [1]", "*x", "[1,\n2]", "[1,\n  2]", "{a: \"}\"}", "\"one\nk9: two\"", "\"one\n- two\"", "'open",
		"|\n    \"quoted\n    # text", "plain\n    \"more", "\n  - a\n  - {<<: {b: 1}}", "a: b", "更新 # 注", "",
	}
	proptest.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]Kind{List, Mapping}).Draw(t, "root")
		text := rapid.SampledFrom([]string{"", BOM, "---\n", "# head\n\n"}).Draw(t, "start")
		for i, value := range rapid.SliceOfN(rapid.SampledFrom(values), 1, 5).Draw(t, "values") {
			if kind == List {
				text += "- "
			}
			text += fmt.Sprintf("k%d: %s\n", i, value) + rapid.SampledFrom([]string{"", "\n", "# it's\n"}).Draw(t, "gap")
		}
		text += rapid.SampledFrom([]string{"", "...\n", "---\n"}).Draw(t, "end")
		if rapid.Bool().Draw(t, "crlf") {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		agree(t, text, kind)
	})
}

func FuzzBlocks(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		agree(t, text, List)
		agree(t, text, Mapping)
		Comments(NewFile("test.yaml", text, nil).Blocks(Mapping), "i")
	})
}

func TestEqualBlocksAreParsedOnce(t *testing.T) {
	var cache Cache
	before := NewFile("a.yaml", "a: 1\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	after := NewFile("a.yaml", "a: 1000\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	if before.n != after.n || len(cache.trees.Values()) != 1 {
		t.Errorf("%d blocks were parsed, want only the shared one", len(cache.trees.Values()))
	}
	if at := after.Get("c").Span(); at.Text() != "2" {
		t.Errorf("the shared node stands at %q", at.Text())
	}
}
