package yamldoc

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// A slip is a typing mistake that corrupts one line. A line to which the mistake does not apply stays unchanged.
type slip struct {
	name    string
	corrupt func(line string) string
}

func replacing(pattern, with string) func(string) string {
	form := regexp.MustCompile(pattern)
	return func(line string) string { return form.ReplaceAllString(line, with) }
}

var slips = []slip{
	{"missing colon", replacing(`^( *(?:- )?[\w.-]+):( |$)`, "$1$2")},
	{"no space after a colon", replacing(`^( *(?:- )?[\w.-]+): (\S)`, "$1:$2")},
	{"dedent by 1", replacing(`^ `, "")},
	{"dedent by 2", replacing(`^  `, "")},
	{"indent by 1", replacing(`^`, " ")},
	{"indent by 2", replacing(`^`, "  ")},
	{"missing dash", replacing(`^( *)- `, "$1  ")},
	{"open quote", replacing(`^(.*["'].*)["']$`, "$1")},
	{"quote inside quotes", replacing(`^(.*?"\w+) `, `$1" `)},
	{"open bracket", replacing(`[\]}]$`, "")},
	{"missing comma", replacing(`^(.*?[\[{].*?),`, "$1")},
	{"colon in text", replacing(`^(.*: \w.*)$`, "$1: more")},
	{"tab as indentation", replacing(`^  `, "\t")},
}

// A score counts, for each method of locating errors, how many errors the method reports on the corrupted line.
type score struct{ cases, searched, reported int }

func (s *score) add(text string, line int) {
	r := rewrite(text, lex(text).rewrites)
	_, _, refused := decode(r.text)
	if refused == nil {
		return
	}
	count := func(hits *int, at int) {
		if at >= 0 && lineStart(text, at) == line {
			*hits++
		}
	}
	s.cases++
	count(&s.searched, r.original(firstRefusedLine(r.text, refused)))
	count(&s.reported, parse(text).fault().start)
}

// TestFaultsArePlaced prints, with -v, how often each kind of corruption is blamed on the right line.
func TestFaultsArePlaced(t *testing.T) {
	random := newRandom()
	sound := samples(t)
	var total score
	report := func(name string, s score) {
		percent := func(hits int) string { return fmt.Sprintf("%.0f%%", 100*float64(hits)/float64(max(s.cases, 1))) }
		t.Logf("| %s | %d | %s | %s |", name, s.cases, percent(s.searched), percent(s.reported))
	}
	for _, slip := range slips {
		var s score
		for tries := 0; s.cases < *mutants/len(slips) && tries < 10**mutants; tries++ {
			text := pick(random, sound)
			file := NewFile("", text, nil)
			line := file.LineAt(pick(random, file.lineStarts()))
			if corrupted := slip.corrupt(line.Text()); corrupted != line.Text() && !isCommentLine(line.Text()) {
				s.add(text[:line.Start]+corrupted+text[line.End:], line.Start)
			}
		}
		report(slip.name, s)
		if s.cases == 0 {
			t.Errorf("no sample is broken by a %s", slip.name)
		}
		total = score{total.cases + s.cases, total.searched + s.searched, total.reported + s.reported}
	}
	report("all", total)
	if total.reported <= total.searched {
		t.Errorf("the reported line is right no more often than the search alone: %+v", total)
	}
}

func TestRunOnTextIsBlamedWhereItBegins(t *testing.T) {
	// The reported line must not depend on the text's size, a byte order mark or CRLF.
	for _, above := range []string{"", BOM + "# x\r\n# y\r\n", strings.Repeat("# é\n", 20_000)} {
		text := above + "a:\n  b 1\n  c: 2\n"
		if at := parse(text).fault().start; at != len(above)+5 {
			t.Errorf("after %d bytes, offset %d is blamed, want %d", len(above), at, len(above)+5)
		}
	}
}
