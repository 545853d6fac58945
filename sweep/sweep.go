package sweep

import "github.com/sweeplint/sweeplint/yamldoc"

// Text is a string field. Value is empty where the field is absent or is not text.
type Text struct {
	Value string
	Node  yamldoc.Node
}

// Span returns where the value stands.
func (t Text) Span() yamldoc.Span { return t.Node.Span() }

func textOf(node yamldoc.Node) Text {
	if node.Kind() != yamldoc.String {
		return Text{Node: node}
	}
	return Text{node.Text(), node}
}

// textsOf reads a list of strings, and reports whether node is one with at least one item.
func textsOf(node yamldoc.Node) (texts []Text, ok bool) {
	for _, item := range node.Items() {
		if item.Kind() == yamldoc.String {
			texts = append(texts, textOf(item))
		}
	}
	return texts, len(texts) > 0 && len(texts) == node.Len()
}

// An Edit replaces a range of a file with new text.
type Edit struct {
	At   yamldoc.Span
	Text string
}

// Insert returns the edit that puts text at an offset.
func Insert(file *yamldoc.File, offset int, text string) Edit {
	return Edit{file.Span(offset, offset), text}
}
