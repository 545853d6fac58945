package yamldoc

import (
	"cmp"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A builder converts the parser's nodes to this package's nodes. It also detects what the parser accepts
// and PyYAML or our limits do not: repeated keys and anchors, recursive aliases, and aliases that expand too far.
type builder struct {
	*source
	tree
	failure *fault
	// moved lists every node if the parser read a rewritten text, because the nodes' offsets must then be mapped back.
	moved     []*node
	rewritten bool

	anchors map[string]*built // each anchor's value by name; nil while the value is being built
	// expanded is the total size of the values that the aliases so far refer to. merged counts the fields that merge keys have copied.
	expanded measure
	merged   int
	// excess is the fault for aliases that expand too far for the text's length. It is reported only if no simpler limit is exceeded.
	excess *fault
}

// A measure is the size of a value with its aliases expanded.
type measure struct{ nodes, bytes int }

func (m *measure) add(other measure) {
	m.nodes += other.nodes
	m.bytes += other.bytes
}

// A built is a node with the extra facts that are needed only while the tree is built.
type built struct {
	*node
	size    measure
	height  int
	written int32 // the offset in the text at which the node, or the alias to the node, ends
	role    role
}

// nodeBytes estimates the memory for one node, including the pointer to the node.
const nodeBytes = 96

func build(r rewritten, root *yaml.Node) *tree {
	b := &builder{source: newSource(r.text), rewritten: r.differs()}
	result := b.node(root, 0)
	b.checkValue(result)
	if failure := cmp.Or(b.failure, b.excess); failure != nil {
		return faulty(r.restore(failure))
	}
	for _, n := range b.moved {
		start, end := r.originalRange(int(n.start), int(n.end))
		n.start = int32(start)
		n.end = int32(end)
	}
	const duplicateBytes = 32
	return &tree{root: result.node, written: b.written, duplicates: b.duplicates, bytes: b.bytes + duplicateBytes*len(b.duplicates)}
}

func (b *builder) fail(f *fault) built {
	if b.failure == nil {
		b.failure = f
	}
	return built{node: &node{kind: Null}}
}

func (b *builder) failAt(n *node, message, help string) {
	b.fail(&fault{start: int(n.start), end: int(n.end), message: message, help: help})
}

func (b *builder) node(y *yaml.Node, depth int) built {
	at := b.offset(y)
	if depth > maxDepth {
		return b.fail(depthFault(at))
	}
	if y.Kind == yaml.AliasNode {
		return b.alias(y, at, depth)
	}
	start := at
	tagged := false
	if b.hasProperties(at, y) {
		start, tagged = b.skipProperties(at, y)
	}
	if y.Anchor != "" {
		b.openAnchor(y.Anchor, at)
	}
	result := built{node: &node{start: int32(start), end: int32(start)}, size: measure{1, len(y.Value)}}
	b.bytes += nodeBytes + len(y.Value)
	if b.rewritten {
		b.moved = append(b.moved, result.node)
	}
	if y.Kind == yaml.ScalarNode {
		b.scalar(y, result.node)
	} else {
		b.collection(y, &result, depth)
	}
	result.written = result.end
	// YAML infers the type of an unquoted scalar. With the bare tag "!", PyYAML infers the type of a quoted scalar too.
	infersType := result.style == 0 || tagged
	switch {
	case y.Style&yaml.TaggedStyle != 0:
		b.applyTag(y.Tag, at, &result)
	case y.Kind == yaml.ScalarNode && infersType:
		b.resolve(&result)
	}
	if y.Anchor != "" {
		b.anchors[y.Anchor] = new(result)
	}
	return result
}

func (b *builder) openAnchor(name string, at int) {
	if _, taken := b.anchors[name]; taken {
		at += max(0, strings.Index(b.text[at:], "&"+name))
		b.fail(&fault{start: at, end: min(at+1+len(name), len(b.text)),
			message: fmt.Sprintf("anchor &%s is defined a second time, so the file cannot be loaded", name),
			help:    fmt.Sprintf("give this one another name, or write *%s to repeat the first one's value", name)})
	}
	if b.anchors == nil {
		b.anchors = map[string]*built{}
	}
	b.anchors[name] = nil
}

func (b *builder) alias(y *yaml.Node, at, depth int) built {
	end := min(at+1+len(y.Value), len(b.text))
	target := b.anchors[y.Value]
	if target == nil {
		return b.fail(&fault{start: at, end: end,
			message: fmt.Sprintf("alias *%s is recursive: it stands inside the value that it names", y.Value),
			help:    "point it at an anchor that is complete before it, or write the value out"})
	}
	b.expanded.add(target.size)
	outgrowsText := b.expanded.nodes > spareNodes+len(b.text) || b.expanded.bytes > spareBytes+len(b.text)
	switch {
	case b.expanded.nodes > maxExpandedNodes:
		return b.fail(expandedNodesFault(at))
	case b.expanded.bytes > maxExpandedBytes:
		return b.fail(expandedBytesFault(at))
	case depth+target.height > maxDepth:
		return b.fail(depthFault(at))
	case b.excess == nil && outgrowsText:
		b.excess = expansionRatioFault(at)
	}
	result := *target
	result.written = int32(end)
	return result
}

func (b *builder) scalar(y *yaml.Node, n *node) {
	n.kind = String
	n.text = y.Value
	if b.rewritten {
		n.text = placeholderRemover.Replace(n.text)
	}
	switch start := int(n.start); {
	case start >= len(b.text):
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.style = b.text[start]
		n.end = int32(quotedEnd(b.text, start))
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.style = b.text[start]
		n.end = int32(b.blockScalarEnd(start, y.Value))
	default:
		n.end = int32(b.matchEnd(start, y.Value))
	}
}

func (b *builder) collection(y *yaml.Node, into *built, depth int) {
	into.kind = List
	if y.Kind == yaml.MappingNode {
		into.kind = Mapping
	}
	into.items = make([]*node, len(y.Content))
	var mergeKeys []int
	for i, content := range y.Content {
		item := b.node(content, depth+1)
		switch isKey := into.kind == Mapping && i%2 == 0; {
		case b.failure != nil:
			return
		case isKey && item.role == mergeKey:
			mergeKeys = append(mergeKeys, i)
		case !isKey:
			b.checkValue(item)
			if into.kind == Mapping && item.start == item.end && isBareScalar(content) {
				// The parser puts an empty value at the next token. Move the value to the end of its key.
				item.start = into.end
				item.end = into.end
				item.written = into.end
			}
		}
		into.items[i] = item.node
		into.end = max(into.end, item.written)
		into.size.add(item.size)
		into.height = max(into.height, item.height+1)
	}
	if y.Style&yaml.FlowStyle != 0 {
		b.closeFlow(into.node)
	}
	if depth == 0 {
		b.written = into.items
	}
	if into.kind == Mapping && b.failure == nil {
		into.items = b.resolveFields(into.node, mergeKeys)
		b.indexFields(into.node)
	}
}

// isBareScalar reports whether a parsed node is a scalar without an anchor, a tag or quotes.
func isBareScalar(y *yaml.Node) bool {
	return y.Kind == yaml.ScalarNode && y.Anchor == "" && y.Style == 0
}
