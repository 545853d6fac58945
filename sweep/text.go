package sweep

import "github.com/sweeplint/sweeplint/yamldoc"

// Text is a YAML field that should be a string. Value is empty if the field is absent or has another type.
type Text struct {
	Value string
	Node  yamldoc.Node
}

// Span returns the position of the field's value.
func (t Text) Span() yamldoc.Span { return t.Node.Span() }

func textOf(node yamldoc.Node) Text {
	if node.Kind() != yamldoc.String {
		return Text{Node: node}
	}
	return Text{node.Text(), node}
}

// textsOf returns the strings in a list, and whether the node is a non-empty list of only strings.
func textsOf(node yamldoc.Node) (texts []Text, ok bool) {
	for _, item := range node.Items() {
		if item.Kind() == yamldoc.String {
			texts = append(texts, textOf(item))
		}
	}
	return texts, len(texts) > 0 && len(texts) == node.Len()
}

// ValuesOf returns the value of each text. The result is never nil.
func ValuesOf(texts []Text) []string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Value
	}
	return values
}
