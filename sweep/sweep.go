package sweep

import "github.com/sweeplint/sweeplint/yamldoc"

type (
	// A File is the text of one file on one side of a change.
	File = yamldoc.File
	// A Span is a half-open byte range of a File.
	Span = yamldoc.Span
	// A Node is a YAML value, for fields that the model does not name. Package yamldoc has its methods and its kinds.
	Node = yamldoc.Node
	// A Block is a top-level item or field of a File.
	Block = yamldoc.Block
	// A Cache lets snapshots share what they have parsed.
	Cache = yamldoc.Cache
)

// Text is a string field. Value is empty where the field is absent or is not text.
type Text struct {
	Value string
	Node  Node
}

// Span returns where the value stands.
func (t Text) Span() Span { return t.Node.Span() }

func textOf(node Node) Text {
	if node.Kind() != yamldoc.String {
		return Text{Node: node}
	}
	return Text{node.Text(), node}
}

// textsOf reads a list of strings, and reports whether node is one with at least one item.
func textsOf(node Node) (texts []Text, ok bool) {
	for _, item := range node.Items() {
		if item.Kind() == yamldoc.String {
			texts = append(texts, textOf(item))
		}
	}
	return texts, len(texts) > 0 && len(texts) == node.Len()
}

func flag(node Node) bool {
	value, _ := node.Bool()
	return value
}

// An Edit replaces a range of a file with new text.
type Edit struct {
	At   Span
	Text string
}

// Insert returns the edit that puts text at an offset.
func Insert(file *File, offset int, text string) Edit {
	return Edit{file.Span(offset, offset), text}
}
