// Package navigate answers an editor's requests for a position in a file: go to definition,
// find references, hover and completion. It knows nothing of the language server protocol.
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

// A Place is an offset in a file of the head, with the config, row or changelog entry that contains the offset.
type Place struct {
	head      *sweep.Snapshot
	change    *diff.Change // the change being edited; nil if there is no base to compare with
	knowledge lint.Knowledge
	at        yamldoc.Span

	block  *yamldoc.Block
	config *sweep.Config
	row    *sweep.Row
	entry  *sweep.Entry

	// schema names the file's built-in schema, and path leads from the file's root to the node at the offset.
	schema string
	path   []string
	// node is the innermost YAML key or value at the offset. onKey is set if the node is a key.
	node  yamldoc.Node
	onKey bool
}

// At returns the place at an offset in a file of the head. The change may be nil.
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

// Knows reports whether a file is a master, the changelog, runners.yaml, or is in a folder of recipes, shared defaults or scripts.
func Knows(head *sweep.Snapshot, name string) bool {
	file := head.File(name)
	below := func(dir string) bool { return strings.HasPrefix(name, path.Join(head.Root, dir)+"/") }
	if file == nil {
		return false
	}
	isMainFile := file == head.Changelog || file == head.RunnersFile || slices.Contains(head.Masters, file)
	return isMainFile || below("benchmarks") || below(srt.DefaultsFolder)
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
		at := row.Node.Span()
		// The dash before a row and a comment after the row count as part of the row.
		wholeLines := at.File.Span(at.File.LineAt(at.Start).Start, at.File.LineAt(at.End).End)
		isBesideRow := p.row == nil && p.touches(wholeLines)
		if p.touches(at) || isBesideRow {
			p.row = row
		}
	}
}

// touches reports whether the place is within a span. The span's end counts too, since the cursor is there after typing.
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

// configKeyPath leads from the changelog's root to an item of an entry's config-keys.
var configKeyPath = []string{"", "config-keys", ""}

// pattern returns the config key or * pattern at the place, if the place is in an entry's config-keys, and otherwise "".
func (p *Place) pattern() string {
	if p.entry == nil || !slices.Equal(p.path, configKeyPath) {
		return ""
	}
	return p.node.Text()
}

func (p *Place) onConfigKey() bool { return p.config != nil && p.onKey && len(p.path) == 1 }
