package yamldoc

import (
	"hash/maphash"
	"sync"
)

// A summary is what dividing a file needs to know of one block. It takes the lexer, which is most of the time that dividing takes.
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

// maxSummaries holds the blocks of files ten times the size of upstream's, several times over.
const maxSummaries = 1 << 16

var summarySeed = maphash.MakeSeed()

// summarize returns the summaries of a file's blocks, up to the first that exceeds a limit. Two revisions that
// are divided at the same time share the work: each passes over the blocks that the other has begun.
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
