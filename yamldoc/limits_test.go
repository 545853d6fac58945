package yamldoc

import (
	"fmt"
	"strings"
	"testing"
)

// aliasLevels returns YAML lists, each of which repeats the previous list through aliases.
func aliasLevels(leaf string, levels, width int) string {
	text := "a0: &a0 " + leaf + "\n"
	for i := 1; i <= levels; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), width))
	}
	return text
}

func numbered(form string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, form, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	nested := func(open, inner, shut string, levels int) string {
		return "a: 1\nb: " + strings.Repeat(open, levels) + inner + strings.Repeat(shut, levels) + "\n"
	}
	long := strings.Repeat("x", 2000)
	for name, c := range map[string]struct{ text, want string }{
		"deep":                      {nested("[", "", "]", 200), ""},
		"too deep":                  {nested("[", "", "]", 201), "200 levels"},
		"far too deep":              {nested("[", "", "]", 20_000), "200 levels"},
		"too deep in pairs":         {nested("[k: ", "1", "]", 101), "200 levels"},
		"too deep in aliases":       {aliasLevels("[x]", 300, 1), "200 levels"},
		"many nodes":                {aliasLevels("[x]", 5, 9), ""},
		"too many nodes":            {aliasLevels("[x]", 30, 9), "1,000,000 nodes"},
		"much text":                 {aliasLevels(long, 4, 9), ""},
		"much text for its length":  {aliasLevels(long, 4, 10), "so short a text"},
		"many nodes for its length": {aliasLevels("[x]", 6, 8), "so short a text"},
		"many nodes in a long text": {aliasLevels("[x]", 6, 8) + strings.Repeat("# "+long+"\n", 300), ""},
		"too much text":             {aliasLevels(long, 5, 10), "64 MiB of text"},
		"merged aliases":            {strings.NewReplacer(" [*", " {<<: [*", ", ]", "]}").Replace(aliasLevels("{k: v}", 30, 9)), "1,000,000 nodes"},
		"merges in merges":          {nested("{<<: ", "{"+numbered("k%d: 1, ", 12_000)+"}", "}", 150), "500,000 fields"},
		"huge block":                {"a: 1\nb: " + strings.Repeat("x", maxPieceBytes), "8 MiB"},
		"huge linked blocks":        {numbered("k%d: &a%[1]d "+strings.Repeat("x", 1<<20)+"\n", 9), "8 MiB"},
		"dense block":               {"a: 1\nb: [" + strings.Repeat("x,", maxPieceTokens/2) + "]", "1,000,000 tokens"},
	} {
		divided := NewFile("test.yaml", c.text, nil)
		whole := NewFile("test.yaml", c.text, nil)
		divided.Blocks(Mapping) // Blocks alone parses no block
		whole.Whole().Value()
		for _, err := range []error{divided.Refusal(), whole.Refusal()} {
			hasOtherMessage := err != nil && !strings.Contains(err.Error(), c.want)
			if (err == nil) != (c.want == "") || hasOtherMessage {
				t.Errorf("%s: got %v, want %q", name, err, c.want)
			}
		}
	}
}

func TestLimitsOfAFileThatDivides(t *testing.T) {
	sound := numbered("k%d: "+strings.Repeat("x", 1<<20)+"\n", 9)
	for _, c := range []struct{ text, want string }{
		{sound + "a: &x 1\nb: *x\n", "<nil>"},
		{sound + aliasLevels("[x]", 30, 9), "test.yaml:16: aliases expand"},
		{strings.Repeat("k: 1\n", maxBlocks+1), "test.yaml:250001: the file has more than the limit of 250,000"},
	} {
		var cache Cache
		file := NewFile("test.yaml", c.text, &cache)
		file.Blocks(Mapping)
		if !strings.HasPrefix(fmt.Sprint(file.Refusal()), c.want) || cache.treeBytes() > 1<<20 {
			t.Errorf("got %v after parsing %d bytes, want %q", file.Refusal(), cache.treeBytes(), c.want)
		}
	}
}

func TestFaultOfLinkedBlocksLiftsNoLimit(t *testing.T) {
	for _, block := range NewFile("test.yaml", "a: [&x 1, *x]\nb: &y 2\t\n", nil).Blocks(Mapping) {
		if !block.Broken() {
			t.Errorf("%s has content, although its aliases were not counted with the others", block.Name)
		}
	}
}

func TestExpandedAliasesStayShort(t *testing.T) {
	last := func(leaf string) *Block {
		return NewFile("test.yaml", aliasLevels(strings.Repeat("x", 500)+leaf, 4, 10), nil).Blocks(Mapping)[4]
	}
	one := last("one")
	same := last("one # with a comment")
	other := last("other")
	if got := one.Value().Canonical(); len(got) > maxCanonicalBytes+1 || got != same.Value().Canonical() || got == other.Value().Canonical() {
		t.Errorf("the canonical text is %.100s, of %d bytes", got, len(got))
	}
	if got := one.Fingerprint(); len(got) > 2*maxCanonicalBytes || got == other.Fingerprint() || !strings.Contains(got, "xone") {
		t.Errorf("the fingerprint is %.100q, of %d bytes", got, len(got))
	}
}

func TestFaultInALargeTextIsPlacedClosely(t *testing.T) {
	sound := numbered("  k%d: "+strings.Repeat("x", 1000)+"\n", 2500)
	err := NewFile("test.yaml", "a:\n"+sound+" b: 1\n"+sound, nil).Whole().Err()
	if line := err.At.Line(); line < 2502 || line > 2505 {
		t.Errorf("the fault on line 2502 is placed on line %d", line)
	}
}
