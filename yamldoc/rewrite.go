package yamldoc

import (
	"sort"
	"strings"
)

// An edit replaces the byte range [start, end) with text.
type edit struct {
	start, end int
	text       string
}

// A rewritten text is the parser's input: the author's text with the edits that make the parser agree with PyYAML.
type rewritten struct {
	text     string
	edits    []edit
	hidesBOM bool
	ends     []int // the offset in the rewritten text at which each edit ends
}

// Placeholders in a rewritten text. Both are noncharacters, which Unicode reserves for a program's internal use.
const (
	// hiddenBOM replaces a byte order mark inside a text, which the parser would mistake for the mark at the text's start.
	hiddenBOM = "\uFDD0"
	// rulerLine is inserted before the first line of a block scalar, to show the parser the scalar's indentation.
	rulerLine = "\uFDD1\n"
)

var placeholderRemover = strings.NewReplacer(hiddenBOM, BOM, rulerLine, "")

func rewrite(text string, edits []edit) rewritten {
	r := rewritten{text: text, edits: edits}
	if len(edits) > 0 {
		var out strings.Builder
		at := 0
		for _, e := range edits {
			out.WriteString(text[at:e.start])
			out.WriteString(e.text)
			at = e.end
			r.ends = append(r.ends, out.Len())
		}
		out.WriteString(text[at:])
		r.text = out.String()
	}
	r.hidesBOM = hasInnerBOM(text)
	if r.hidesBOM {
		first := bomLength(text)
		r.text = r.text[:first] + strings.ReplaceAll(r.text[first:], BOM, hiddenBOM)
	}
	return r
}

func (r rewritten) differs() bool { return r.hidesBOM || len(r.edits) > 0 }

func hasInnerBOM(text string) bool { return strings.Contains(text[bomLength(text):], BOM) }

// original converts an offset in the rewritten text to an offset in the author's text.
func (r rewritten) original(offset int) int {
	next := sort.SearchInts(r.ends, offset+1)
	if next < len(r.edits) && offset >= r.ends[next]-len(r.edits[next].text) {
		return r.edits[next].start
	}
	if next == 0 {
		return offset
	}
	return offset - r.ends[next-1] + r.edits[next-1].end
}

func (r rewritten) originalRange(start, end int) (int, int) {
	first := r.original(start)
	// If text was deleted right after the range, do not extend the range over the deleted text.
	if i := sort.SearchInts(r.ends, end); i < len(r.ends) && r.ends[i] == end && r.edits[i].text == "" {
		return first, max(first, r.edits[i].start)
	}
	return first, r.original(end)
}

// restore converts a fault's range from the rewritten text to the author's text.
func (r rewritten) restore(f *fault) *fault {
	f.start, f.end = r.originalRange(f.start, f.end)
	return f
}
