package yamldoc

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A tree is the result of parsing one text.
type tree struct {
	root *node
	// written are the root's items, or its keys and values, including repeated keys.
	written    []*node
	duplicates []duplicate
	// fault is nil for a valid text. It is a function because locating a fault takes further parses, which are often not needed.
	fault func() *fault
	// malformed is set if the text has a grammar error, so that even its division into blocks is uncertain.
	malformed bool
	// refused is set if the text exceeds a limit.
	refused bool
	bytes   int // an estimate of the tree's memory
}

type duplicate struct {
	first, again, lost *node
	in                 *node // the mapping that has the repeated key
}

func faulty(f *fault) *tree {
	const editBytes = 48
	return &tree{fault: func() *fault { return f }, refused: f.limit, bytes: editBytes * len(f.fix)}
}

// parse reads text as PyYAML's safe_load does, in three steps: the lexer, the parser and the builder.
func parse(text string) *tree {
	if fault := encodingFault(text); fault != nil {
		return faulty(fault)
	}
	s := lex(text)
	if s.limit != nil {
		return faulty(s.limit)
	}
	if fault := unprintableFault(text); fault != nil {
		return faulty(fault)
	}
	r := rewrite(text, s.rewrites)
	first, second, failure := decode(r.text)
	switch {
	case failure != nil:
		t := &tree{malformed: true, bytes: len(text) + 100*len(s.rewrites)}
		t.fault = sync.OnceValue(func() *fault { return syntaxFault(text, s, r, failure) })
		return t
	case second != nil:
		start := newSource(r.text).offset(second)
		t := faulty(secondDocumentFault(text, r.original(start)))
		t.malformed = true
		return t
	case slices.ContainsFunc(s.tabs, strayTab.isIndenting), s.fault != nil:
		return faulty(s.firstFault(text))
	case len(s.tabs) > 0:
		return faulty(tabFault(text, s.tabs))
	case first == nil || len(first.Content) == 0:
		return &tree{root: &node{kind: Null}}
	}
	return build(r, first.Content[0])
}

// firstFault returns the lexer's fault or the first tab that indents a line, whichever comes first, or nil.
func (s lexResult) firstFault(text string) *fault {
	i := slices.IndexFunc(s.tabs, strayTab.isIndenting)
	if i < 0 {
		return s.fault
	}
	if s.fault == nil || s.tabs[i].start < s.fault.start {
		return s.tabs[i].fault(text)
	}
	return s.fault
}

// A parserError is the YAML parser's error for a text.
type parserError struct {
	// message may start with the line number of the enclosing construct, and ends with the problem.
	message string
	// read is the offset up to which the parser had read: the fault, or at most a few tokens further.
	read int
}

// decode reads the first two documents of text.
func decode(text string) (first, second *yaml.Node, _ *parserError) {
	input := &lineReader{text: text, at: bomLength(text)}
	decoder := yaml.NewDecoder(input)
	var documents [2]*yaml.Node
	for i := range documents {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, &parserError{strings.TrimPrefix(err.Error(), "yaml: "), input.at}
		}
		documents[i] = &document
	}
	return documents[0], documents[1], nil
}

// A lineReader gives the parser one line at a time, so that its offset shows how far the parser has read.
type lineReader struct {
	text string
	at   int
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	if r.at == len(r.text) {
		return 0, io.EOF
	}
	end := min(r.at+len(buffer), len(r.text))
	n := copy(buffer, r.text[r.at:nextLine(r.text[:end], r.at)])
	r.at += n
	return n, nil
}
