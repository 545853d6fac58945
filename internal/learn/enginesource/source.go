package enginesource

import (
	"path"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
)

// A source is the files of one commit, with what the readers note while they read those files.
type source struct {
	*pyindex.Index
	mentions *mentions
	// decoded are the names that some code passes to a JSON decoder.
	decoded map[string]bool
	// parser is what the validators need to know about the flags, beyond the vocabulary.
	parser compiler.Parser
	// unreadFlags are the starts of the flags' names that could not be read.
	unreadFlags []string
}

func newSource(prefixes []string) *source {
	parser := compiler.Parser{Defaults: map[string]validator.Value{}, JSONConverters: map[string]pyindex.Definition{}}
	return &source{Index: pyindex.New(), mentions: newMentions(prefixes), decoded: map[string]bool{}, parser: parser}
}

func (s *source) add(r reader, file string, text []byte) {
	s.mentions.add(text)
	if path.Ext(file) != ".py" {
		return
	}
	s.addDecoded(text)
	if r.defines(file, text) {
		s.Add(file, text)
	} else {
		s.Reserve(file, text)
	}
}
