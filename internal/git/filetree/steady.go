package filetree

import "github.com/sweeplint/sweeplint/internal/support/memo"

// Steady returns a copy of the tree in which each file keeps the text that it had when it was first read.
// A command that edits files needs this: after reading a file again, it would mistake another program's edit for the text that it edited.
func (t *Tree) Steady() *Tree {
	if t.ID() != "" {
		return t // a commit's files never change
	}
	return newTree(&steadySource{source: t.source}, "")
}

type steadySource struct {
	source
	firstReads memo.Map[string, readResult]
}

type readResult struct {
	text string
	err  error
}

func (s *steadySource) read(name string, self entry) (string, error) {
	first := s.firstReads.Get(name, func() readResult {
		text, err := s.source.read(name, self)
		return readResult{text, err}
	})
	return first.text, first.err
}
