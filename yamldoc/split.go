package yamldoc

import (
	"slices"
	"sort"
	"strings"
	"sync"
)

func (f *File) split(root Kind) []*Block {
	if encodingFault(f.Text) != nil {
		return []*Block{f.Whole()}
	}
	outline := scan(f.Text, root)
	f.end = outline.end
	if outline.independent && len(outline.starts) > 0 {
		return f.separateBlocks(outline, root)
	}
	whole := f.Whole().load()
	switch {
	case whole.value.Kind() == root:
		return f.dependentBlocks(whole)
	case whole.value.Kind() == Null:
		return f.brokenBlock(&Error{f.Span(0, 0), "the file is empty, and " + root.String() + " is expected", "restore its content"})
	case !whole.broken:
		return f.brokenBlock(&Error{f.LineAt(whole.value.Span().Start), "the file holds " + whole.value.Kind().String() + ", and " + root.String() + " is expected", "check the start of this line for a missing or stray dash or colon"})
	case f.Refusal() != nil || len(outline.starts) == 0:
		return []*Block{f.Whole()}
	}
	return f.salvagedBlocks(outline, root)
}

func (f *File) brokenBlock(err *Error) []*Block {
	return []*Block{{Span: f.Span(0, len(f.Text)), standalone: true, load: func() content { return content{broken: true, err: err} }}}
}

// separateBlocks makes blocks that are parsed each by itself.
func (f *File) separateBlocks(o outline, root Kind) []*Block {
	blocks := make([]*Block, len(o.starts))
	for i, start := range o.starts {
		end := o.end
		if i+1 < len(o.starts) {
			end = o.starts[i+1]
		}
		block := &Block{Span: f.Span(start, end), standalone: true}
		if root == Mapping {
			block.Name = keyName(block.Text())
		}
		block.load = sync.OnceValue(func() content { return f.parseBlock(block, root) })
		blocks[i] = block
	}
	return blocks
}

func (f *File) parseBlock(block *Block, root Kind) content {
	c := f.place(f.cache.parse(block.Text()), block.Start)
	switch {
	case c.broken:
	case c.value.Kind() != root || c.value.Len() != 1:
		return content{broken: true, err: &Error{f.LineAt(block.Start), "invalid YAML: this is not one top-level item", "check the indentation of this line and those below"}}
	case root == List:
		c.value = c.value.child(c.value.n.items[0])
	default:
		c.key, c.value = c.value.child(c.value.n.items[0]), c.value.child(c.value.n.items[1])
	}
	return c
}

// salvagedBlocks reads what it can of a file that does not parse as a whole.
func (f *File) salvagedBlocks(o outline, root Kind) []*Block {
	blocks := f.separateBlocks(o, root)
	Load(blocks)
	explained := false
	for _, block := range blocks {
		if c := block.load(); c.broken && f.cache.parse(block.Text()).needsOtherBlocks() {
			block.load = func() content { return content{broken: true} }
		} else if c.broken {
			explained = true
		}
	}
	if !explained || o.strayContent {
		return []*Block{f.Whole()}
	}
	return blocks
}

func (t *tree) needsOtherBlocks() bool { return t.fault != nil && t.fault.unknownAnchor }

// dependentBlocks divides a file that had to be parsed as a whole.
func (f *File) dependentBlocks(whole content) []*Block {
	var contents []content
	for _, item := range whole.value.Items() {
		contents = append(contents, content{value: item})
	}
	for key, value := range whole.value.Fields() {
		contents = append(contents, content{key: key, value: value})
	}
	// A repeated or merged key is listed out of its place.
	slices.SortStableFunc(contents, func(a, b content) int { return a.key.Span().Start - b.key.Span().Start })
	starts := f.blockStarts(whole.value, contents)
	blocks := make([]*Block, len(contents))
	for i := range contents {
		blocks[i] = &Block{Span: f.Span(starts[i], starts[i+1]), Name: contents[i].key.Text(), load: func() content { return contents[i] }}
	}
	for _, duplicate := range slices.Backward(whole.duplicates) {
		i := max(0, sort.SearchInts(starts[:len(contents)], duplicate.Again.Span().Start+1)-1)
		if top := slices.IndexFunc(blocks, func(b *Block) bool { return b.Key() == duplicate.Again || slices.Contains(b.shadowed, duplicate.Again) }); top >= 0 {
			blocks[top].shadowed = slices.Insert(blocks[top].shadowed, 0, duplicate.First)
		} else {
			contents[i].duplicates = slices.Insert(contents[i].duplicates, 0, duplicate)
		}
	}
	return blocks
}

// blockStarts returns where each of a root's children starts, and then where the last one ends.
func (f *File) blockStarts(root Node, contents []content) []int {
	if root.Kind() == List && !root.IsFlow() {
		// An item may be an alias, whose node lies elsewhere, so look for the dashes.
		if starts := dashLines(f.Text, root.Span()); len(starts) == len(contents) {
			return append(starts, max(f.end, root.Span().End))
		}
	}
	starts := make([]int, len(contents)+1)
	starts[len(contents)] = max(f.end, root.Span().End)
	for i, c := range slices.Backward(contents) {
		start := c.value.Span().Start
		if c.key.Kind() != Absent {
			start = c.key.Span().Start
		}
		if !root.IsFlow() {
			start = f.LineAt(start).Start
		}
		starts[i] = min(start, starts[i+1])
	}
	return starts
}

// dashLines returns the lines of a block list that start an item.
func dashLines(text string, list Span) []int {
	first := list.File.LineAt(list.Start).Start
	indent := text[first:max(first, list.Start)]
	var starts []int
	for at := first; at < list.End; at = nextLine(text, at) {
		if rest, ok := strings.CutPrefix(text[at:], indent); ok && isIndicator(rest, '-') {
			starts = append(starts, at)
		}
	}
	return starts
}
