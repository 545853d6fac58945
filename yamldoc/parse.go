package yamldoc

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// A tree is the outcome of parsing one text.
type tree struct {
	root       *node
	duplicates []duplicate
	fault      *fault
}

type duplicate struct{ first, again, lost *node }

// A Cache lets files share parsed blocks: two revisions of a file differ in few of them.
// The zero Cache is ready, and safe for concurrent use.
type Cache struct{ trees memo.Map[string, *tree] }

func (c *Cache) parse(text string) *tree {
	if c == nil {
		return parse(text)
	}
	// A copy, so that one block does not keep its whole file alive.
	own := strings.Clone(text)
	return c.trees.Get(own, func() *tree { return parse(own) })
}

func parse(text string) *tree {
	if fault := encodingFault(text); fault != nil {
		return &tree{fault: fault}
	}
	first, second, err := decode(text)
	switch {
	case err != nil:
		return &tree{fault: syntaxFault(text, err)}
	case second != nil:
		return &tree{fault: secondDocumentFault(text, newSource(text).offset(second))}
	case first == nil || len(first.Content) == 0:
		return &tree{root: &node{kind: Null}}
	}
	return build(text, first.Content[0])
}

// decode reads the first two documents of text.
func decode(text string) (first, second *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var documents [2]*yaml.Node
	for i := range documents {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, nil, err
		}
		documents[i] = &document
	}
	return documents[0], documents[1], nil
}
