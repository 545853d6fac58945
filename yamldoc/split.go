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
		// The file has a syntax error. Parse each block alone, so that the error breaks only its own block.
		if blocks, _ := f.separateBlocks(o, root); anyHasError(blocks) {
			return blocks
		}
	}
	switch whole := f.Whole().load(); {
	case whole.broken:
		return []*Block{f.Whole()}
	case whole.value.Kind() == root:
		return f.dependentBlocks(whole)
	case whole.value.Kind() == Null:
		empty := &fault{message: "the file is empty, and " + root.String() + " is expected", help: "restore its content"}
		return f.brokenBlock(f.errorAt(empty, layoutAt(0)))
	default:
		return f.brokenBlock(&Error{
			At:      f.LineAt(whole.value.Span().Start),
			Message: "the file holds " + whole.value.Kind().String() + ", and " + root.String() + " is expected",
			Help:    "check the start of this line for a missing or stray dash or colon",
		})
	}
}

func (f *File) brokenBlock(err *Error) []*Block {
	load := func() content { return content{broken: true, err: err} }
	return []*Block{{Span: f.Span(0, len(f.Text)), standalone: true, load: load}}
}

// separateBlocks returns blocks that are each parsed alone, except for the blocks with anchors or aliases.
// The result sure is false if a block's open quote or bracket may continue into the next block.
// Any block that exceeds a limit is found here, before other blocks are parsed.
func (f *File) separateBlocks(o outline, root Kind) (blocks []*Block, sure bool) {
	var linked []int
	runsOn := map[int]bool{}
	for i, s := range f.cache.summarize(f.Text, o) {
		start, end := o.block(i)
		if s.limit != nil {
			return f.brokenBlock(f.errorAt(s.limit, layoutAt(start))), true
		}
		// A deeply nested block is parsed at once, with the linked blocks, because only a parse shows whether it exceeds the depth limit.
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
		found := lineFault(block.Text(), 0, "invalid YAML: this is not one top-level item", "check the indentation of this line and those below")
		return content{broken: true, err: f.errorAt(found, where)}
	case root == List:
		c.value = c.value.child(c.value.n.items[0])
	default:
		c.key = c.value.child(c.value.n.items[0])
		c.value = c.value.child(c.value.n.items[1])
	}
	return c
}

// anyHasError reports whether any block has a syntax error. It first parses the blocks with an open quote or bracket, which are likeliest to fail.
func anyHasError(blocks []*Block) bool {
	hasError := func(b *Block) bool { return b.Err() != nil }
	runsOnWithError := func(b *Block) bool { return b.runsOn && hasError(b) }
	return slices.ContainsFunc(blocks, runsOnWithError) || slices.ContainsFunc(blocks, hasError)
}

// dependentBlocks returns the blocks of a file that had to be parsed as a whole.
func (f *File) dependentBlocks(whole content) []*Block {
	var contents []content
	for _, item := range whole.value.Items() {
		contents = append(contents, content{value: item})
	}
	for key, value := range whole.value.Fields() {
		contents = append(contents, content{key: key, value: value})
	}
	// Sort the fields into file order, because Fields lists a repeated or merged key out of place.
	slices.SortStableFunc(contents, func(a, b content) int { return a.key.Span().Start - b.key.Span().Start })
	starts := f.blockStarts(whole.value, contents)
	blocks := make([]*Block, len(contents))
	for i := range contents {
		blocks[i] = &Block{Span: f.Span(starts[i], starts[i+1]), load: func() content { return contents[i] }}
		if key := contents[i].key.n; key != nil {
			blocks[i].Name = key.text
		}
	}
	owners := map[Node]*Block{} // the block of each top-level key, including overwritten keys
	for _, block := range blocks {
		owners[block.Key()] = block
	}
	for _, duplicate := range slices.Backward(whole.duplicates) {
		if owner := owners[duplicate.Again]; owner != nil {
			owners[duplicate.First] = owner
			owner.shadowed = append(owner.shadowed, duplicate.First)
			continue
		}
		next := sort.SearchInts(starts[:len(contents)], duplicate.Again.Span().Start+1)
		if i := max(0, next-1); i < len(contents) {
			contents[i].duplicates = append(contents[i].duplicates, duplicate)
		}
	}
	for i, block := range blocks {
		slices.Reverse(block.shadowed)
		slices.Reverse(contents[i].duplicates)
	}
	return blocks
}

// blockStarts returns the start of each top-level item or field, followed by the end of the last item or field.
func (f *File) blockStarts(root Node, contents []content) []int {
	if root.Kind() == List && !root.IsFlow() {
		// Find the list's items by their dashes, because an item that is an alias has its anchor's position.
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

// dashLines returns the offsets of the lines that start the items of a block list.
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
