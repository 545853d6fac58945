package engine_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

func TestAFlagIsFoundUnderTheSpellingsOfItsParser(t *testing.T) {
	for parser, c := range map[string]struct {
		vocabulary engine.Vocabulary
		// found has the usual name for each spelling, or nothing if the parser refuses it.
		found map[string]string
	}{
		"strict": {engine.Vocabulary{}, map[string]string{
			"--max-len": "--max-len", "-m-l": "--max-len", "--tp_size": "--tp_size", "--max-le": "", "--max_len": "", "--tp-size": "", "--max-len.key": "",
		}},
		"abbreviations": {engine.Vocabulary{Abbreviations: true}, map[string]string{
			"--max-len": "--max-len", "--max-len-": "--max-len-cap", "--t": "--tp_size", "--max": "", "-m": "", "--tp_sizes": "",
		}},
		"underscores": {engine.Vocabulary{Underscores: true}, map[string]string{
			"--max_len": "--max-len", "--tp-size": "--tp_size", "--tp_size": "--tp_size", "-m_l": "", "--tpxsize": "", "--max-l-n": "",
		}},
		"dotted keys": {engine.Vocabulary{DottedKeys: true}, map[string]string{"--max-len.a.b": "--max-len", "--max-len+": "--max-len", "--max.len": ""}},
	} {
		c.vocabulary.Flags = []engine.Flag{okFlag("--max-len-cap"), okFlag("--max-len", "-m-l"), okFlag("--tp_size", "--tensors")}
		for name, want := range c.found {
			var got string
			if flag, found := c.vocabulary.Flag(name); found {
				got = flag.Names[0]
			}
			if got != want {
				t.Errorf("%s: %s is taken for %q, want %q", parser, name, got, want)
			}
		}
	}
}

func TestTwoDashesAbbreviateNoFlag(t *testing.T) {
	vocabulary := engine.Vocabulary{Abbreviations: true, Flags: []engine.Flag{okFlag("--only")}}
	if flag, found := vocabulary.Flag("--"); found {
		t.Errorf("got %+v", flag)
	}
}

func TestAKeyIsFoundByItsPath(t *testing.T) {
	vocabulary := engine.Vocabulary{
		Config: "File", Flags: []engine.Flag{{Names: []string{"--cache"}, Section: "Cache"}},
		Sections: map[string]engine.Section{
			"File":  {Keys: []engine.Key{{Names: []string{"cache"}, Section: "Cache"}}},
			"Cache": {Keys: []engine.Key{{Names: []string{"dtype"}}, {Names: []string{"size", "blocks"}}}},
		},
	}
	for written, want := range map[string]string{
		".cache": "cache", ".cache.dtype": "dtype", "--cache.blocks": "size",
		"--cache": "", "--cache.cache": "", "--other.cache": "", ".dtype": "", ".cache.dtype.size": "",
	} {
		var got string
		parts := strings.Split(written, ".")
		if key, found := vocabulary.Key(parts[0], parts[1:]...); found {
			got = key.Names[0]
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}
