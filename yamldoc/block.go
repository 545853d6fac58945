package yamldoc

import (
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
)

// A Block is a top-level item or field of a file, with the comments and empty
// lines after it. It is parsed when first asked for its content, so a fault in
// one block hides nothing in the others. Blocks that hold anchors or aliases are
// the exception: they are parsed together, and a fault in one breaks them all.
type Block struct {
	Span
	// Name is a field's key, known even where the block does not parse.
	Name string

	standalone bool
	runsOn     bool // it ends inside quotes or brackets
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

// A Duplicate is a key that repeats in one mapping, and the value that is lost by it.
type Duplicate struct {
	First, Again Node // the two keys
	Lost         Node // the value of First
}

// Key returns the key of a top-level field. It is absent for an item, or if the block is broken.
func (b *Block) Key() Node { return b.load().key }

// KeySpan returns where a field's key stands, or its first line if it does not parse.
func (b *Block) KeySpan() Span {
	if b.Broken() {
		return b.FirstLine()
	}
	return b.Key().Span()
}

// Shadowed returns the earlier keys of the same name that have no block of
// their own, as happens in a file that is parsed as a whole.
func (b *Block) Shadowed() []Node { return b.shadowed }

// Standalone reports whether the block's text alone decides its content, and
// nothing depends on it. That is not so if it holds an anchor or an alias, or if the file is parsed as a whole.
func (b *Block) Standalone() bool { return b.standalone }

// Value returns the block's item or the value of its field; it is absent if the block is broken.
func (b *Block) Value() Node { return b.load().value }

// Broken reports whether the block could not be read.
func (b *Block) Broken() bool { return b.load().broken }

// Err returns the block's fault. A broken block has none if the fault lies in another block.
func (b *Block) Err() *Error { return b.load().err }

// Duplicates returns the keys that repeat within the block.
func (b *Block) Duplicates() []Duplicate { return b.load().duplicates }

// Fingerprint is equal for blocks with the same text and content. It seldom needs a parse.
// It holds the block's text and the words that its aliases bring in, so a
// search in it can rule a block out before it is parsed.
func (b *Block) Fingerprint() string {
	if b.standalone {
		return b.Text()
	}
	b.fingerprintOnce.Do(func() {
		meaning := b.Value().Canonical()
		if err := b.Err(); err != nil {
			meaning = err.Message
		} else if strings.Contains(meaning, digestPrefix) {
			meaning += b.Value().words()
		}
		b.fingerprint = b.Text() + "\x00" + meaning
	})
	return b.fingerprint
}

// Whole returns the entire file as one block, whose Value is the root. It suits
// small files such as recipes; for a master or the changelog, use Blocks.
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

// Blocks returns the items (root is List) or fields (root is Mapping) of the
// file. A file that cannot be divided is one broken block. The first call's
// root holds for later ones.
func (f *File) Blocks(root Kind) []*Block {
	f.splitOnce.Do(func() { f.blocks = f.split(root) })
	return f.blocks
}

// ContentEnd returns where more blocks would go: before a closing "..." line,
// else at the end. It is meaningful after Blocks.
func (f *File) ContentEnd() int { return f.end }

// place ties a tree to the file that it was parsed from.
func (f *File) place(t *tree, where *layout) content {
	if t.fault != nil {
		return content{broken: true, err: f.errorAt(t.fault(), where)}
	}
	c := content{value: Node{t.root, f, where}}
	for _, d := range t.duplicates {
		c.duplicates = append(c.duplicates, Duplicate{c.value.child(d.first), c.value.child(d.again), c.value.child(d.lost)})
	}
	return c
}

// errorAt ties a fault to the file, which is refused from then on if the fault is a limit.
func (f *File) errorAt(found *fault, where *layout) *Error {
	err := &Error{At: where.span(f, found.start, found.end), Message: found.message, Help: found.help, cause: found, layout: where}
	if found.limit {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.refusal = err
	}
	return err
}

// Load parses blocks on all cores. It only saves time before many of them are used.
func Load(blocks []*Block) { parallel.Map(blocks, (*Block).Broken) }
