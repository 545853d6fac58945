package yamldoc

import (
	"iter"
	"strings"
)

// A Kind is the type of a node.
type Kind uint8

// The kinds of node. The zero Node is Absent, and a field without a value is Null.
// As in YAML 1.1, unquoted yes, no, on and off are Bool, and 1e3 is String.
const (
	Absent Kind = iota
	Null
	Bool
	Int
	Float
	Date
	String
	List
	Mapping
)

// String names the kind for a message, as in "a list".
func (k Kind) String() string {
	return [...]string{"nothing", "empty", "a boolean", "an integer", "a decimal number", "a date", "text", "a list", "a mapping"}[k]
}

// A node is a parsed value. Every file that contains the same block shares the block's nodes,
// so a node's offsets are relative to the parsed text, and not to a file.
type node struct {
	kind       Kind
	style      byte // the node's opening quote, bracket, | or >; 0 if there is none
	start, end int32
	text       string
	items      []*node  // a list's items, or a mapping's keys and values in turn, with merge keys resolved
	composed   *[]Field // the fields of a mapping that Compose made, which has no items
	// byName maps each key of a large mapping to its index in items, so that looking up every key does not take quadratic time.
	byName map[string]int
}

// A Node is a YAML value in a file. An alias, or a field that << merges in, has the position
// where the value was first written, which may be in another config.
// The zero Node is an absent value, and all methods accept the zero Node.
type Node struct {
	n      *node
	file   *File
	layout *layout
}

func (n Node) child(c *node) Node { return Node{c, n.file, n.layout} }

// Kind returns the node's type.
func (n Node) Kind() Kind {
	if n.n == nil {
		return Absent
	}
	return n.n.kind
}

// IsSet reports whether the node is present and not null.
func (n Node) IsSet() bool { return n.Kind() > Null }

// IsFlow reports whether the node is a collection in brackets or braces.
func (n Node) IsFlow() bool {
	if n.n == nil {
		return false
	}
	return n.n.style == '[' || n.n.style == '{'
}

func (n Node) isBlockScalar() bool { return n.n.style == '|' || n.n.style == '>' }

// Span returns the node's range, with its quotes or brackets, and without
// its anchor, tag or a comment after it. It is the zero Span for an absent node.
func (n Node) Span() Span {
	if n.n == nil || n.file == nil {
		return Span{}
	}
	return n.layout.span(n.file, int(n.n.start), int(n.n.end))
}

// Text returns a scalar's content, whatever its type, and "" for null or anything else.
// Quotes and escapes are resolved, and a number keeps its spelling.
func (n Node) Text() string {
	if !n.IsSet() {
		return ""
	}
	return n.n.text
}

// Find returns the range of a substring within a scalar. If escapes or line folding hide the substring in the source,
// Find returns false and the whole scalar's range, which is good enough for a finding, but not for a fix.
func (n Node) Find(part string) (Span, bool) {
	if n.Text() == "" {
		return n.Span(), false
	}
	span := n.Span()
	if n.isBlockScalar() {
		span.Start = min(n.file.NextLine(span.Start), span.End)
	}
	i := strings.Index(span.Text(), part)
	if i < 0 {
		return n.Span(), false
	}
	return n.file.Span(span.Start+i, span.Start+i+len(part)), true
}

// Len returns the number of items of a list or fields of a mapping.
func (n Node) Len() int {
	switch n.Kind() {
	case List:
		return len(n.n.items)
	case Mapping:
		if n.n.composed != nil {
			return len(*n.n.composed)
		}
		return len(n.n.items) / 2
	default:
		return 0
	}
}

// Items returns a list's items, and nil for anything else.
func (n Node) Items() []Node {
	if n.Kind() != List {
		return nil
	}
	items := make([]Node, len(n.n.items))
	for i, item := range n.n.items {
		items[i] = n.child(item)
	}
	return items
}

// Item returns a list's item at an index, or an absent node if the index is out of range.
func (n Node) Item(index int) Node {
	if n.Kind() != List || index < 0 || index >= len(n.n.items) {
		return Node{}
	}
	return n.child(n.n.items[index])
}

// Fields yields a mapping's keys and values in their written order, followed by the fields that << merges in.
// A repeated key has its last value.
func (n Node) Fields() iter.Seq2[Node, Node] {
	return func(yield func(key, value Node) bool) {
		if n.Kind() != Mapping {
			return
		}
		if n.n.composed != nil {
			for _, field := range *n.n.composed {
				if !yield(field.Key, field.Value) {
					return
				}
			}
		}
		for i := 0; i < len(n.n.items); i += 2 {
			if !yield(n.child(n.n.items[i]), n.child(n.n.items[i+1])) {
				return
			}
		}
	}
}

// Field returns the key and value of a mapping's field. Both nodes are absent if there is no such field.
func (n Node) Field(name string) (key, value Node) {
	if n.n != nil && n.n.byName != nil {
		if i, ok := n.n.byName[name]; ok {
			return n.child(n.n.items[i]), n.child(n.n.items[i+1])
		}
		return Node{}, Node{}
	}
	for key, value := range n.Fields() {
		if key.n.text == name {
			return key, value
		}
	}
	return Node{}, Node{}
}

// Get follows a path of field names. The result is absent if any field on the path is missing.
func (n Node) Get(path ...string) Node {
	for _, name := range path {
		_, n = n.Field(name)
	}
	return n
}

// EachScalar calls visit for each non-empty scalar within the node. It passes the keys that lead to the scalar,
// and the mapping or list that contains the scalar. The path's memory is reused between calls.
func (n Node) EachScalar(visit func(path []string, parent, value Node)) {
	var walk func(path []string, parent, node Node)
	walk = func(path []string, parent, node Node) {
		if node.Text() != "" {
			visit(path, parent, node)
		}
		for _, item := range node.Items() {
			walk(path, node, item)
		}
		for key, value := range node.Fields() {
			walk(append(path, key.Text()), node, value)
		}
	}
	walk(make([]string, 0, 16), Node{}, n)
}
