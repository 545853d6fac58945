package filetree

import "github.com/sweeplint/sweeplint/internal/support/memo"

// Steady returns the same files, each of which keeps the text that it had when it was first read.
// A writer needs that: if it read a file again, it would take another writer's text for the one that it has edited.
func (t *Tree) Steady() *Tree { return newTree(&steady{source: t.source}, t.root.ID) }

type steady struct {
	source
	readings memo.Map[string, reading]
}

type reading struct {
	text string
	err  error
}

func (s *steady) read(name string, self entry) (string, error) {
	first := s.readings.Get(name, func() (r reading) {
		r.text, r.err = s.source.read(name, self)
		return r
	})
	return first.text, first.err
}
