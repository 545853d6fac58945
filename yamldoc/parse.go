package yamldoc

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// A tree is the outcome of parsing one text.
type tree struct {
	root *node
	// written are the root's items, or its keys and values, with repeated keys still in.
	written    []*node
	duplicates []duplicate
	// fault is nil for a sound text. Finding a fault's line takes further parses, so it waits until asked for.
	fault func() *fault
	// malformed is set if the fault is one of grammar, so that even the text's outline is in doubt.
	malformed bool
	// refused is set if the fault is that the text exceeds a limit.
	refused bool
	bytes   int // roughly, of memory
}

type duplicate struct {
	first, again, lost *node
	in                 *node // their mapping
}

func faulty(f *fault) *tree {
	const editBytes = 48
	return &tree{fault: func() *fault { return f }, refused: f.limit, bytes: editBytes * len(f.fix)}
}

// parse reads text as PyYAML's safe_load does. The parser is a port of libyaml,
// which differs from it both ways: the lexer finds what only PyYAML refuses and
// rewrites what only the parser refuses, and the builder stands in for PyYAML's constructor.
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
	first, second, refusal := decode(r.text)
	switch {
	case refusal != nil:
		t := &tree{malformed: true, bytes: len(text) + 100*len(s.rewrites)}
		t.fault = sync.OnceValue(func() *fault { return syntaxFault(text, s, r, refusal) })
		return t
	case second != nil:
		t := faulty(secondDocumentFault(text, r.original(newSource(r.text).offset(second))))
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

// firstFault returns the earlier of the lexer's fault and a tab that indents, or nil.
func (s lexResult) firstFault(text string) *fault {
	if i := slices.IndexFunc(s.tabs, strayTab.isIndenting); i >= 0 && (s.fault == nil || s.tabs[i].start < s.fault.start) {
		return s.tabs[i].fault(text)
	}
	return s.fault
}

// A refusal is the parser's complaint about a text.
type refusal struct {
	// complaint ends in the problem, and may start with the line where the enclosing construct began.
	complaint string
	// read is how far the parser had read: to the fault, and at most a few tokens further.
	read int
}

// decode reads the first two documents of text.
func decode(text string) (first, second *yaml.Node, _ *refusal) {
	input := &lineReader{text: text, at: bomLength(text)}
	decoder := yaml.NewDecoder(input)
	var documents [2]*yaml.Node
	for i := range documents {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, &refusal{strings.TrimPrefix(err.Error(), "yaml: "), input.at}
		}
		documents[i] = &document
	}
	return documents[0], documents[1], nil
}

// A lineReader hands out one line at a time, and so knows how far the parser has come.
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
