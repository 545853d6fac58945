package yamldoc

import (
	"fmt"
	"maps"
	"slices"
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

// agree fails the test unless parsing a file block by block gives the same result as parsing the whole file.
func agree(t interface{ Fatalf(string, ...any) }, text string, kind Kind) {
	whole := NewFile("test.yaml", text, nil).Whole()
	var parts []string
	fields := map[keyIdentity]string{}
	faults := 0
	end := 0
	var places []string
	for _, block := range NewFile("test.yaml", text, nil).Blocks(kind) {
		if block.Start < end || block.End < block.Start {
			t.Fatalf("the blocks of %q overlap", text)
		}
		places = appendPlaces(places, block.Value())
		end = block.End
		switch {
		case block.Err() != nil:
			faults++
		case kind == List:
			parts = append(parts, block.Value().Canonical())
		case !block.Broken():
			fields[identify(block.Key().n)] = block.Value().Canonical()
			if block.Key().n.text != block.Name {
				t.Fatalf("in %q, the block named %q has the key %q", text, block.Name, block.Key().n.text)
			}
		}
	}
	if sound := whole.Value().Kind() == kind; sound != (faults == 0) {
		t.Fatalf("%q has %d broken blocks, and as a whole gives %v", text, faults, whole.Err())
	} else if !sound {
		return
	}
	for _, place := range appendPlaces(nil, whole.Value())[1:] {
		if !slices.Contains(places, place) {
			t.Fatalf("in %q, the blocks have no value at %s", text, place)
		}
	}
	if got := "[" + strings.Join(parts, ", ") + "]"; kind == List && got != whole.Value().Canonical() {
		t.Fatalf("%q is %s in blocks, and %s as a whole", text, got, whole.Value().Canonical())
	}
	wanted := map[keyIdentity]string{}
	for key, value := range whole.Value().Fields() {
		wanted[identify(key.n)] = value.Canonical()
	}
	if kind == Mapping && !maps.Equal(fields, wanted) {
		t.Fatalf("%q is %v in blocks, and %s as a whole", text, fields, whole.Value().Canonical())
	}
}

// appendPlaces appends the byte ranges of a value and of all nested values.
func appendPlaces(places []string, n Node) []string {
	places = append(places, fmt.Sprint(n.Span().Start, "-", n.Span().End))
	for _, item := range n.Items() {
		places = appendPlaces(places, item)
	}
	for _, value := range n.Fields() {
		places = appendPlaces(places, value)
	}
	return places
}

func TestBlocksAgreeWithWholeFile(t *testing.T) {
	values := []string{
		"1", "it's", `"a # b"`, "&x [1]", "*x", "[1,\n2]", "[1,\n  2]", "{a: \"}\"}", "\"one\nk9: two\"", "\"one\n- two\"", "'open",
		"|\n    \"quoted\n    # text", "plain\n    \"more", "\n  - a\n  - {<<: {b: 1}}", "a: b", "更新 # 注", "",
		"&y {b: *x}", "\n  <<: *y", "[*x, *y]", "{c: 1, c: &z 2}", "1\t", "[*x,\t2]", "\"\t\\/\"", "=", "!!str 1", "1\n&k b: 2", "1\n<<: *y",
	}
	proptest.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]Kind{List, Mapping}).Draw(t, "root")
		text := rapid.SampledFrom([]string{"", BOM, "---\n", "# head\n\n", "", "# head\n\t\n"}).Draw(t, "start")
		for i, value := range rapid.SliceOfN(rapid.SampledFrom(values), 1, 5).Draw(t, "values") {
			if kind == List {
				text += "- "
			}
			text += fmt.Sprintf("k%d: %s\n", i, value) + rapid.SampledFrom([]string{"", "\n", "# it's\n"}).Draw(t, "gap")
		}
		text += rapid.SampledFrom([]string{"", "", "", "...\n", "---\n", "...\n\t# tail\n"}).Draw(t, "end")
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

func TestBlocksOfMutantsAgreeWithWholeFile(t *testing.T) {
	for _, text := range mutatedTexts(t) {
		agree(t, text, List)
		agree(t, text, Mapping)
	}
}

func TestOnlyBlocksWithAnchorsAreParsedTogether(t *testing.T) {
	var cache Cache
	const form = "a: &x {tp: %d}\nb: %d\nc:\n  <<: *x\n  ep: 1\n  ep: 2\nd: '*x'\n"
	revision := func(tp, b int) []*Block { return NewFile("a.yaml", fmt.Sprintf(form, tp, b), &cache).Blocks(Mapping) }
	blocks := revision(4, 1)
	if cache.treeCount() != 1 || blocks[0].Standalone() || !blocks[1].Standalone() || blocks[2].Standalone() || !blocks[3].Standalone() {
		t.Errorf("%d texts were parsed", cache.treeCount())
	}
	if repeated := blocks[2].Duplicates(); len(repeated) != 1 || repeated[0].Again.Span().Line() != 6 {
		t.Errorf("the repeated keys are %v", repeated)
	}
	moved := revision(4, 1000)[2]
	if cache.treeCount() != 1 || moved.Fingerprint() != blocks[2].Fingerprint() || moved.Value().Get("ep").Span().Text() != "2" {
		t.Error("an edit between linked blocks has affected them")
	}
	if revision(8, 1)[2].Fingerprint() == blocks[2].Fingerprint() {
		t.Error("an edit of an anchor's value has not affected its alias")
	}
}

func TestFaultOfLinkedBlocksStandsInItsBlock(t *testing.T) {
	for text, want := range map[string]string{
		"a: &x 1\nb: 2\nc: &x 3\nd: 4\n":      "c:3",
		"a: &x 1\nb: 2\nc: *y\nd: 4\n":        "c:3",
		"a: &x 1\nb: 2\nc: *x\t\nd: *x\n":     "c:3",
		"a: &x 1\nb: =\nc: [*x\nd: &y a: b\n": "b:2 c:3 d:4",
	} {
		var got []string
		for _, block := range NewFile("a.yaml", text, nil).Blocks(Mapping) {
			if err := block.Err(); err != nil {
				got = append(got, fmt.Sprint(block.Name, ":", err.At.Line()))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has faults at %v, want %s", text, got, want)
		}
	}
}

// BenchmarkEdit reads a master of 500 kB again after an edit of one config.
func BenchmarkEdit(b *testing.B) {
	for name, anchors := range map[string]string{"plain": "", "anchored": "first: &shared {tp: 8}\nlast: *shared\n"} {
		b.Run(name, func(b *testing.B) {
			var cache Cache
			master := generatedMaster(b, 500_000) + anchors
			edit := 0
			for b.Loop() {
				edit++
				blocks := NewFile("a.yaml", fmt.Sprintf("edited: {tp: %d}\n%s", edit, master), &cache).Blocks(Mapping)
				for _, block := range blocks {
					block.Fingerprint()
				}
				blocks[0].Value()
			}
		})
	}
}
