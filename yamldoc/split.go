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
	o := scan(f.Text, root)
	f.end = o.end
	if len(o.starts) > maxBlocks {
		return f.brokenBlock(f.errorAt(blocksFault(0), layoutAt(o.starts[maxBlocks])))
	}
	if o.regular {
		if blocks, sure := f.separateBlocks(o, root); sure {
			return blocks
		}
	}
	if t := f.wholeTree(); t.malformed && len(o.starts) > 0 && !o.strayContent {
		// Each block is read alone, so that one fault hides no more than its block.
		if blocks, _ := f.separateBlocks(o, root); isExplained(blocks) {
			return blocks
		}
	}
	switch whole := f.Whole().load(); {
	case whole.broken:
		return []*Block{f.Whole()}
	case whole.value.Kind() == root:
		return f.dependentBlocks(whole)
	case whole.value.Kind() == Null:
		return f.brokenBlock(f.errorAt(&fault{message: "the file is empty, and " + root.String() + " is expected", help: "restore its content"}, layoutAt(0)))
	default:
		return f.brokenBlock(&Error{At: f.LineAt(whole.value.Span().Start), Message: "the file holds " + whole.value.Kind().String() + ", and " + root.String() + " is expected",
			Help: "check the start of this line for a missing or stray dash or colon"})
	}
}

func (f *File) brokenBlock(err *Error) []*Block {
	return []*Block{{Span: f.Span(0, len(f.Text)), standalone: true, load: func() content { return content{broken: true, err: err} }}}
}

// separateBlocks makes blocks that are each parsed alone, except for those with anchors or aliases.
// It reports the division as uncertain if a block's quote or bracket may run on into the next.
// A limit that any block exceeds is found here, before the others are parsed.
func (f *File) separateBlocks(o outline, root Kind) (blocks []*Block, sure bool) {
	var linked []int
	runsOn := map[int]bool{}
	for i, s := range f.cache.summarize(f.Text, o) {
		start, end := o.block(i)
		if s.limit != nil {
			return f.brokenBlock(f.errorAt(s.limit, layoutAt(start))), true
		}
		// Only a parse tells whether a block that is nested this deep is within the limit.
		if s.linked || s.depth > maxDepth/2 {
			linked = append(linked, i)
		}
		if s.runsOn && end < o.end {
			runsOn[i] = true
		}
	}
	blocks = make([]*Block, len(o.starts))
	for i := range blocks {
		block := &Block{Span: f.Span(o.block(i)), standalone: true, runsOn: runsOn[i]}
		if root == Mapping {
			block.Name = keyName(block.Text())
		}
		block.load = sync.OnceValue(func() content { return f.parseBlock(block, root) })
		blocks[i] = block
	}
	together := make([]*Block, len(linked))
	for i, index := range linked {
		together[i] = blocks[index]
	}
	sure, refused := f.link(together, root)
	if refused != nil {
		return f.brokenBlock(refused), true
	}
	return blocks, sure && len(runsOn) == 0
}

func (f *File) parseBlock(block *Block, root Kind) content {
	where := layoutAt(block.Start)
	t := f.cache.parse(block.Text())
	c := f.place(t, where)
	switch {
	case c.broken:
	case c.value.Kind() != root || c.value.Len() != 1:
		return content{broken: true, err: f.errorAt(lineFault(block.Text(), 0, "invalid YAML: this is not one top-level item", "check the indentation of this line and those below"), where)}
	case root == List:
		c.value = c.value.child(c.value.n.items[0])
	default:
		c.key, c.value = c.value.child(c.value.n.items[0]), c.value.child(c.value.n.items[1])
	}
	return c
}

// isExplained reports whether any block has a fault of its own, and tries the likely ones first.
func isExplained(blocks []*Block) bool {
	return slices.ContainsFunc(blocks, func(b *Block) bool { return b.runsOn && b.Err() != nil }) ||
		slices.ContainsFunc(blocks, func(b *Block) bool { return b.Err() != nil })
}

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
		blocks[i] = &Block{Span: f.Span(starts[i], starts[i+1]), load: func() content { return contents[i] }}
		if key := contents[i].key.n; key != nil {
			blocks[i].Name = key.text
		}
	}
	owners := map[Node]*Block{} // by each top-level key, shadowed or not
	for _, block := range blocks {
		owners[block.Key()] = block
	}
	for _, duplicate := range slices.Backward(whole.duplicates) {
		if owner := owners[duplicate.Again]; owner != nil {
			owners[duplicate.First] = owner
			owner.shadowed = append(owner.shadowed, duplicate.First)
		} else if i := max(0, sort.SearchInts(starts[:len(contents)], duplicate.Again.Span().Start+1)-1); i < len(contents) {
			contents[i].duplicates = append(contents[i].duplicates, duplicate)
		}
	}
	for i, block := range blocks {
		slices.Reverse(block.shadowed)
		slices.Reverse(contents[i].duplicates)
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
