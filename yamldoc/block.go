package yamldoc

import (
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
)

// A Block is a top-level item or field of a file, with the comments and empty lines that follow.
// A block is parsed on first use, so a syntax error in one block does not affect other blocks.
// The exception is blocks with anchors or aliases: such blocks are parsed together, and an error in any of them breaks all.
type Block struct {
	Span
	// Name is the key of a top-level field. It is known even if the block does not parse.
	Name string

	standalone bool
	runsOn     bool // the block ends inside quotes or brackets
	shadowed   []Node
	load       func() content

	fingerprintOnce sync.Once
	fingerprint     string
}

type content struct {
	key, value Node
	duplicates []Duplicate
	broken     bool
	err        *Error
}

// A Duplicate is a key that repeats in one mapping, with the earlier value that the repeat overwrites.
type Duplicate struct {
	First, Again Node // the first and the repeated key
	Lost         Node // the overwritten value of the first key
}

// Key returns the key of a top-level field. The node is absent for a list item, or if the block is broken.
func (b *Block) Key() Node { return b.load().key }

// KeySpan returns the position of a top-level field's key, or the block's first line if the block does not parse.
func (b *Block) KeySpan() Span {
	if b.Broken() {
		return b.FirstLine()
	}
	return b.Key().Span()
}

// Shadowed returns earlier top-level keys that this block's key overwrites, and that have no block of their own.
// Only a file that is parsed as a whole has such keys.
func (b *Block) Shadowed() []Node { return b.shadowed }

// Standalone reports whether the block's text alone determines its content, and no other block depends on the block.
// It is false if the block has an anchor or an alias, or if the file is parsed as a whole.
func (b *Block) Standalone() bool { return b.standalone }

// Value returns the block's item or the value of its field; it is absent if the block is broken.
func (b *Block) Value() Node { return b.load().value }

// Broken reports whether the block could not be read.
func (b *Block) Broken() bool { return b.load().broken }

// Err returns the block's syntax error. It is nil for a broken block if the error is in another block that is parsed together with this block.
func (b *Block) Err() *Error { return b.load().err }

// Duplicates returns the keys that repeat within the block.
func (b *Block) Duplicates() []Duplicate { return b.load().duplicates }

// Fingerprint returns a text that is equal for blocks with the same source and content. Only a block that is not Standalone is parsed for it.
// The fingerprint contains the block's source and the values of its aliases, so searching the fingerprint can rule out a block cheaply.
func (b *Block) Fingerprint() string {
	if b.standalone {
		return b.Text()
	}
	b.fingerprintOnce.Do(func() {
		meaning := b.Value().Canonical()
		if err := b.Err(); err != nil {
			meaning = err.Message
		} else if strings.Contains(meaning, digestPrefix) {
			meaning += b.Value().allTexts()
		}
		b.fingerprint = b.Text() + "\x00" + meaning
	})
	return b.fingerprint
}

// Whole returns the entire file as one block, whose Value is the root. Use Whole for
// small files such as recipes, and Blocks for a master or the changelog.
func (f *File) Whole() *Block {
	f.wholeOnce.Do(func() {
		f.whole = &Block{Span: f.Span(0, len(f.Text)), standalone: true}
		f.whole.load = sync.OnceValue(func() content { return f.place(f.wholeTree(), layoutAt(0)) })
	})
	return f.whole
}

func (f *File) wholeTree() *tree {
	f.treeOnce.Do(func() { f.tree = f.cache.parse(f.Text) })
	return f.tree
}

// Blocks returns the file's top-level items (if root is List) or fields (if root is Mapping). A file that cannot be divided
// is one broken block. Later calls return the result of the first call, whatever root they pass.
func (f *File) Blocks(root Kind) []*Block {
	f.splitOnce.Do(func() { f.blocks = f.split(root) })
	return f.blocks
}

// ContentEnd returns the offset at which new blocks should be appended: before a closing "..." line, or else the end of the file.
// Call Blocks first.
func (f *File) ContentEnd() int { return f.end }

// place converts a parsed tree to nodes that have positions in this file.
func (f *File) place(t *tree, where *layout) content {
	if t.fault != nil {
		return content{broken: true, err: f.errorAt(t.fault(), where)}
	}
	c := content{value: Node{t.root, f, where}}
	for _, d := range t.duplicates {
		c.duplicates = append(c.duplicates, Duplicate{
			First: c.value.child(d.first),
			Again: c.value.child(d.again),
			Lost:  c.value.child(d.lost),
		})
	}
	return c
}

// errorAt converts a fault to an Error in this file. If the fault is an exceeded limit, it also becomes the file's Refusal.
func (f *File) errorAt(found *fault, where *layout) *Error {
	err := &Error{At: where.span(f, found.start, found.end), Message: found.message, Help: found.help, cause: found, layout: where}
	if found.limit {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.refusal = err
	}
	return err
}

// Load parses blocks concurrently. Calling Load is optional, and only saves time when many blocks are about to be used.
func Load(blocks []*Block) { parallel.Map(blocks, (*Block).Broken) }
