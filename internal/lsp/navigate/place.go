// Package navigate answers an editor's questions about a place in a file: what it
// points to, what points to it, what it starts, and what could be typed there.
package navigate

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Place is an offset in a file of the head, and the parts of the model that hold it. Those that do not are zero.
type Place struct {
	head      *sweep.Snapshot
	change    *diff.Change // nil without a base
	knowledge lint.Knowledge
	at        yamldoc.Span

	block  *yamldoc.Block
	config *sweep.Config
	row    *sweep.Row
	entry  *sweep.Entry

	// schema names the file's built-in schema, and path leads from its root to node.
	schema string
	path   []string
	// node is the innermost key or value, and onKey tells which.
	node  yamldoc.Node
	onKey bool
}

// At finds a place. The change may be nil.
func At(head *sweep.Snapshot, change *diff.Change, knowledge lint.Knowledge, file *yamldoc.File, offset int) *Place {
	p := &Place{head: head, change: change, knowledge: knowledge, at: file.Span(offset, offset)}
	switch {
	case file == head.Changelog:
		p.schema = schema.Changelog
		p.path = []string{""}
		p.block = blockAt(head.EntryBlocks(), offset)
		if p.block != nil && !p.block.Broken() {
			p.entry = head.Entry(p.block)
			p.descend(p.entry.Node)
		}
	case slices.Contains(head.Masters, file):
		p.schema = schema.Master
		p.block = blockAt(file.Blocks(yamldoc.Mapping), offset)
		if p.block != nil && !p.block.Broken() {
			p.enterConfig()
		}
	case file == head.RunnersFile:
		p.schema = schema.Runners
		p.descend(file.Whole().Value())
	}
	return p
}

// Knows reports whether a file is a master, the changelog, runners.yaml, or lies where recipes, defaults and scripts do.
func Knows(head *sweep.Snapshot, name string) bool {
	file := head.File(name)
	below := func(dir string) bool { return strings.HasPrefix(name, path.Join(head.Root, dir)+"/") }
	return file != nil && (file == head.Changelog || file == head.RunnersFile || slices.Contains(head.Masters, file) || below("benchmarks") || below(srt.DefaultsFolder))
}

func blockAt(blocks []*yamldoc.Block, offset int) *yamldoc.Block {
	for _, block := range slices.Backward(blocks) {
		if block.Start <= offset {
			return block
		}
	}
	return nil
}

func (p *Place) enterConfig() {
	p.path = []string{p.block.Name}
	p.onKey = p.touches(p.block.KeySpan())
	if p.onKey {
		p.node = p.block.Key()
	} else {
		p.descend(p.block.Value())
	}
	p.config = p.head.Config(p.block.Name)
	if p.config == nil {
		return
	}
	for _, row := range p.config.Rows {
		// The dash before a row, and a comment after it, count as the row's.
		at := row.Node.Span()
		if p.touches(at) || p.row == nil && p.touches(at.File.Span(at.File.LineAt(at.Start).Start, at.File.LineAt(at.End).End)) {
			p.row = row
		}
	}
}

// touches takes a span's end for a part of it, since that is where the cursor stands after typing.
func (p *Place) touches(span yamldoc.Span) bool {
	return span.File == p.at.File && span.Start <= p.at.Start && p.at.Start <= span.End
}

func (p *Place) descend(node yamldoc.Node) {
	p.node = node
	for key, value := range node.Fields() {
		p.onKey = p.touches(key.Span())
		if p.onKey {
			p.node = key
			p.path = append(p.path, key.Text())
			return
		}
		if p.touches(value.Span()) {
			p.path = append(p.path, key.Text())
			p.descend(value)
			return
		}
	}
	if i := slices.IndexFunc(node.Items(), func(item yamldoc.Node) bool { return p.touches(item.Span()) }); i >= 0 {
		p.path = append(p.path, "")
		p.descend(node.Item(i))
	}
}

// pattern returns the key or pattern of an entry that the place is on, or "".
func (p *Place) pattern() string {
	if p.entry == nil || !slices.Equal(p.path, []string{"", "config-keys", ""}) {
		return ""
	}
	return p.node.Text()
}

func (p *Place) onConfigKey() bool { return p.config != nil && p.onKey && len(p.path) == 1 }
