package yamldoc

import (
	"container/list"
	"strings"
	"sync"
)

// cacheBytes holds upstream's masters and changelog, all parsed, several times over.
const cacheBytes = 24 << 20

// A Cache lets files share parsed blocks: two revisions of a file differ in few of them.
// It keeps about 24 MiB, and forgets first what was used longest ago; nodes
// that were handed out stay valid. The zero Cache is ready, and safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	byText  map[string]*list.Element
	recency list.List // of *cached, the last used first
	bytes   int
	// summaries are kept by the hash of a block's text, so that they keep no file alive.
	summaries map[uint64]*summary
}

type cached struct {
	text  string
	tree  func() *tree
	bytes int // 0 until it is parsed
}

func (c *Cache) parse(text string) *tree {
	if c == nil || len(text) > maxPieceBytes {
		return parse(text)
	}
	return c.entry(text).tree()
}

func (c *Cache) entry(text string) *cached {
	c.mu.Lock()
	defer c.mu.Unlock()
	if element := c.byText[text]; element != nil {
		c.recency.MoveToFront(element)
		return element.Value.(*cached)
	}
	// A copy, so that one block does not keep its whole file alive.
	entry := &cached{text: strings.Clone(text)}
	element := c.recency.PushFront(entry)
	entry.tree = sync.OnceValue(func() *tree {
		t := parse(entry.text)
		c.charge(element, t)
		return t
	})
	if c.byText == nil {
		c.byText = map[string]*list.Element{}
	}
	c.byText[entry.text] = element
	return entry
}

// charge counts an entry that has been parsed, and makes room for it.
func (c *Cache) charge(element *list.Element, t *tree) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry := element.Value.(*cached)
	if c.byText[entry.text] != element {
		return // it was dropped while it was parsed
	}
	const bookkeeping = 400
	entry.bytes = bookkeeping + len(entry.text) + t.bytes
	c.bytes += entry.bytes
	if entry.bytes > cacheBytes {
		c.drop(element)
	}
	for c.bytes > cacheBytes {
		c.drop(c.recency.Back())
	}
}

func (c *Cache) drop(element *list.Element) {
	entry := c.recency.Remove(element).(*cached)
	delete(c.byText, entry.text)
	c.bytes -= entry.bytes
}
