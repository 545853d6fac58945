package yamldoc

import (
	"slices"
	"strings"
)

// A strayTab is a run of blanks that contains a tab, outside quotes, comments and block scalars.
// The parser accepts most such tabs, and PyYAML accepts none.
type strayTab struct {
	edit // the edit that replaces the blanks with spaces, or deletes trailing blanks
	role tabRole
}

type tabRole uint8

const (
	separating tabRole = iota
	trailing
	// A tab inside text, or a tab that indents, has no fix, because the author's intent is uncertain.
	inText
	indenting
)

// noteTab records the blanks from start to the current offset as a stray tab.
func (l *lexer) noteTab(start int) {
	tab := strayTab{edit: edit{start, l.at, strings.ReplaceAll(l.text[start:l.at], "\t", " ")}}
	switch {
	case l.endsLine(l.at):
		tab.role = trailing
		tab.text = ""
	case start > l.line || l.brackets > 0:
	case l.text[l.at] != '#' || l.previous == '|' || l.previous == '>':
		// A tab before a comment counts as indentation only below a block scalar, where the comment may be meant as the scalar's next line.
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

// tabFault returns the fault for a text whose only errors are stray tabs. It points at a tab that can be fixed, if there is such a tab.
func tabFault(text string, tabs []strayTab) *fault {
	fixable := slices.DeleteFunc(slices.Clone(tabs), func(t strayTab) bool { return t.role >= inText })
	if len(fixable) == 0 {
		return tabs[0].fault(text)
	}
	f := fixable[0].fault(text)
	for _, tab := range fixable {
		f.fix = append(f.fix, tab.edit)
	}
	return f
}
