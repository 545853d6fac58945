package yamldoc

import (
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

const (
	// cacheBytes is several times what the masters and the changelog of InferenceX take when parsed.
	cacheBytes = 24 << 20
	// entryBytes is roughly the memory that a cache entry takes besides its text and tree.
	entryBytes = 400
)

// A Cache lets files share parsed blocks, since two revisions of a file differ in few blocks.
// It keeps about 24 MiB, and evicts the least recently used blocks first. The nodes of an evicted
// block stay valid. The zero Cache is ready, and safe for concurrent use.
type Cache struct {
	limitsOnce sync.Once
	trees      memo.Map[string, *tree] // the parsed trees, by their text
	// summaries are keyed by the hash of a block's text, so that a key keeps no file in memory.
	summaries memo.Map[uint64, *summary]
}

// setLimits prepares the zero Cache, and must be called before each use of its maps.
func (c *Cache) setLimits() {
	c.limitsOnce.Do(func() {
		c.trees.Limit = cacheBytes
		c.trees.Cost = func(text string, t *tree) int { return entryBytes + len(text) + t.bytes }
		c.summaries.Limit = maxSummaries
	})
}

func (c *Cache) parse(text string) *tree {
	if c == nil || len(text) > maxPieceBytes {
		return parse(text)
	}
	c.setLimits()
	if t, found := c.trees.Lookup(text); found {
		return t
	}
	// The block's text is copied, so that the cache does not keep the whole file in memory.
	text = strings.Clone(text)
	return c.trees.Get(text, func() *tree { return parse(text) })
}
