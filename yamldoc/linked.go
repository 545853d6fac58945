package yamldoc

import (
	"sort"
	"strings"
)

// A layout maps offsets in a parsed text to offsets in the file. The text may be joined from several blocks.
type layout struct{ parts []part }

// A part is a contiguous range of a parsed text. It starts at the offset parsed in that text, and at the offset written in the file.
type part struct{ parsed, written int }

func layoutAt(offset int) *layout { return &layout{[]part{{0, offset}}} }

// partAt returns the index of the part that contains an offset of the parsed text.
func (l *layout) partAt(offset int) int {
	return max(0, sort.Search(len(l.parts), func(i int) bool { return l.parts[i].parsed > offset })-1)
}

// span converts a range of the parsed text to a range of the file. The range must lie within one part.
func (l *layout) span(f *File, start, end int) Span {
	p := l.parts[l.partAt(start)]
	return f.Span(start-p.parsed+p.written, end-p.parsed+p.written)
}

// link joins the blocks that have anchors or aliases, and parses the result as one text.
// It reports whether the parser divides the text into the same blocks, and returns an error if the text exceeds a limit.
func (f *File) link(blocks []*Block, root Kind) (divides bool, refused *Error) {
	if len(blocks) == 0 {
		return true, nil
	}
	where := &layout{}
	length := 0
	for _, block := range blocks {
		where.parts = append(where.parts, part{length, block.Start})
		length += block.End - block.Start
	}
	if length > maxPieceBytes {
		return false, f.errorAt(bytesFault(), where)
	}
	var joined strings.Builder
	joined.Grow(length)
	for _, block := range blocks {
		joined.WriteString(block.Text())
	}
	t := f.cache.parse(joined.String())
	if t.refused {
		return false, f.errorAt(t.fault(), where)
	}
	if t.fault != nil {
		f.assignFault(blocks, t.fault(), where)
		return true, nil
	}
	nodesEach := 1
	if root == Mapping {
		nodesEach = 2
	}
	if t.root.kind != root || len(t.written) != nodesEach*len(blocks) {
		return false, nil
	}
	all := f.place(t, where)
	contents := make([]content, len(blocks))
	for i, block := range blocks {
		contents[i].value = all.value.child(t.written[(i+1)*nodesEach-1])
		if root == Mapping {
			contents[i].key = all.value.child(t.written[2*i])
		}
		block.standalone = false
		block.load = func() content { return contents[i] }
	}
	for i, d := range t.duplicates {
		// Skip repeated top-level keys, because each of these keys has a block of its own.
		if c := &contents[where.partAt(int(d.in.start))]; d.in != t.root {
			c.duplicates = append(c.duplicates, all.duplicates[i])
		}
	}
	return true, nil
}

// assignFault marks all linked blocks as broken, and gives their fault to the block that contains the fault.
// Each other block is parsed alone, only to find errors of its own.
func (f *File) assignFault(blocks []*Block, found *fault, where *layout) {
	err := f.errorAt(found, where)
	faultyBlock := where.partAt(found.start)
	for i, block := range blocks {
		alone := block.load
		block.standalone = false
		block.load = func() content {
			if i == faultyBlock {
				return content{broken: true, err: err}
			}
			if c := alone(); c.err != nil && !c.err.cause.unknownAnchor {
				return c
			}
			return content{broken: true}
		}
	}
}
