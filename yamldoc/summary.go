package yamldoc

import (
	"hash/maphash"
	"sync"
)

// A summary is what the lexer found in one block, as far as needed to divide a file. Summaries are cached because lexing dominates that work.
type summary struct {
	once           sync.Once
	limit          *fault
	runsOn, linked bool
	depth          int
}

func (s *summary) of(text string) *summary {
	s.once.Do(func() {
		lexed := lex(text)
		s.limit = lexed.limit
		s.runsOn = lexed.runsOn
		s.linked = lexed.linked
		s.depth = lexed.depth
	})
	return s
}

// maxSummaries is enough for the blocks of several revisions of files ten times the size of upstream's.
const maxSummaries = 1 << 16

var summarySeed = maphash.MakeSeed()

// summarize returns the summaries of a file's blocks, up to the first block that exceeds a limit. Two revisions that
// are divided concurrently share the work: each goroutine first skips the blocks that the other goroutine has started.
func (c *Cache) summarize(text string, o outline) []*summary {
	all := make([]*summary, 0, len(o.starts))
	for i := range o.starts {
		start, end := o.block(i)
		s, isNew := c.summaryFor(text[start:end])
		all = append(all, s)
		if isNew && s.of(text[start:end]).limit != nil {
			break
		}
	}
	for i, s := range all {
		start, end := o.block(i)
		s.of(text[start:end])
	}
	return all
}

func (c *Cache) summaryFor(block string) (s *summary, isNew bool) {
	if c == nil {
		return &summary{}, true
	}
	c.setLimits()
	s = c.summaries.Get(maphash.String(summarySeed, block), func() *summary {
		isNew = true
		return &summary{}
	})
	return s, isNew
}
