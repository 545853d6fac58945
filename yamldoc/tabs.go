package yamldoc

import (
	"slices"
	"strings"
)

// A strayTab is a run of blanks that holds a tab, outside quotes, comments and
// block scalars. The parser lets most of them through, and PyYAML none.
type strayTab struct {
	edit // puts spaces, or nothing, in the run's place
	role tabRole
}

type tabRole uint8

const (
	separating tabRole = iota
	trailing
	// The author's intent is not certain for the rest, so they have no fix.
	inText
	indenting
)

// noteTab records the blanks from start to the lexer's place.
func (l *lexer) noteTab(start int) {
	tab := strayTab{edit: edit{start, l.at, strings.ReplaceAll(l.text[start:l.at], "\t", " ")}}
	switch {
	case l.endsLine(l.at):
		tab.role = trailing
		tab.text = ""
	case start > l.line || l.brackets > 0:
	case l.text[l.at] != '#' || l.previous == '|' || l.previous == '>':
		// Below a block scalar, what looks like a comment may be meant as its next line.
		tab.role = indenting
	}
	l.rewrite(tab.start, tab.end, tab.text)
	if l.limit == nil {
		l.tabs = append(l.tabs, tab)
	}
}

// tabBefore returns the index of the stray tab that ends at an offset of the current line, or -1.
func (l *lexer) tabBefore(at int) int {
	for i := len(l.tabs) - 1; i >= 0 && l.tabs[i].end >= at; i-- {
		if l.tabs[i].end == at {
			return i
		}
	}
	return -1
}

func (t strayTab) isIndenting() bool { return t.role == indenting }

func (t strayTab) fault(text string) *fault {
	at := t.start + strings.IndexByte(text[t.start:], '\t')
	f := &fault{start: at, end: at + 1}
	switch t.role {
	case indenting:
		f = lineFault(text, at, "a tab indents this line, which YAML forbids", "indent with spaces")
	case inText:
		f.message = "a tab stands in unquoted text, so the file cannot be loaded"
		f.help = "write a space, or quote the text to keep the tab"
	case trailing:
		f.message = "this line ends in a tab, so the file cannot be loaded"
		f.help = "remove it"
	case separating:
		f.message = "a tab stands in place of a space, so the file cannot be loaded"
		f.help = "write a space"
	}
	return f
}

// tabFault reports the stray tabs of a text that parses without them. Those with a fix go first.
func tabFault(text string, tabs []strayTab) *fault {
	mendable := slices.DeleteFunc(slices.Clone(tabs), func(t strayTab) bool { return t.role >= inText })
	if len(mendable) == 0 {
		return tabs[0].fault(text)
	}
	f := mendable[0].fault(text)
	for _, tab := range mendable {
		f.fix = append(f.fix, tab.edit)
	}
	return f
}
