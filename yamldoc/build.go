package yamldoc

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	maxDepth    = 200
	maxExpanded = 1_000_000
)

// A builder turns the parser's nodes into ours. The parser lets duplicate
// keys, recursive aliases and alias bombs through, so they are caught here.
type builder struct {
	*source
	tree
	anchors  map[*yaml.Node]built // complete ones only: an alias to any other is recursive
	expanded int
}

// built is a node with the measures that it has once aliases are expanded.
type built struct {
	*node
	size, height int
	written      int32 // where the node, or the alias to it, ends in the text
}

func build(text string, root *yaml.Node) *tree {
	b := &builder{source: newSource(text)}
	result := b.node(root, 0)
	if b.fault != nil {
		return &tree{fault: b.fault}
	}
	return &tree{root: result.node, duplicates: b.duplicates}
}

func (b *builder) fail(f *fault) built {
	if b.fault == nil {
		b.fault = f
	}
	return built{node: &node{kind: Null}}
}

func (b *builder) node(y *yaml.Node, depth int) built {
	at := b.offset(y)
	if b.fault != nil || depth > maxDepth {
		return b.fail(depthFault(at))
	}
	if y.Kind == yaml.AliasNode {
		return b.alias(y, at, depth)
	}
	// The parser does not record a bare ! as a tag.
	bareTag := y.Kind == yaml.ScalarNode && (y.Value != "" || y.Style != 0) && strings.HasPrefix(b.text[at:], "!")
	if y.Anchor != "" || y.Style&yaml.TaggedStyle != 0 || bareTag {
		at = b.skipProperties(at, y)
	}
	result := built{node: &node{start: int32(at), end: int32(at)}, size: 1}
	if y.Kind == yaml.ScalarNode {
		b.scalar(y, result.node)
	} else {
		b.collection(y, &result, depth)
	}
	result.written = result.end
	if y.Style&yaml.TaggedStyle != 0 {
		b.applyTag(y, result.node)
	}
	if y.Anchor != "" {
		if b.anchors == nil {
			b.anchors = map[*yaml.Node]built{}
		}
		b.anchors[y] = result
	}
	return result
}

func (b *builder) alias(y *yaml.Node, at, depth int) built {
	end := min(at+1+len(y.Value), len(b.text))
	target, complete := b.anchors[y.Alias]
	b.expanded += target.size
	switch {
	case !complete:
		return b.fail(&fault{start: at, end: end,
			message: fmt.Sprintf("alias *%s is recursive: it stands inside the value that it names", y.Value),
			help:    "point it at an anchor that is complete before it, or write the value out"})
	case b.expanded > maxExpanded:
		return b.fail(&fault{start: at, end: end, limit: true,
			message: "aliases expand to more than the limit of 1,000,000 nodes", help: "nest fewer aliases inside one another"})
	case depth+target.height > maxDepth:
		return b.fail(depthFault(at))
	}
	target.written = int32(end)
	return target
}

func (b *builder) scalar(y *yaml.Node, n *node) {
	n.kind, n.text = String, y.Value
	start := int(n.start)
	switch {
	case start >= len(b.text):
		n.kind = plainKind(y.Value)
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		n.style, n.end = b.text[start], int32(quotedEnd(b.text, start))
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		n.style, n.end = b.text[start], int32(b.blockScalarEnd(start, y.Value))
	default:
		n.kind, n.end = plainKind(y.Value), int32(b.matchEnd(start, y.Value))
	}
}

func (b *builder) collection(y *yaml.Node, into *built, depth int) {
	into.kind = List
	if y.Kind == yaml.MappingNode {
		into.kind = Mapping
	}
	into.items = make([]*node, len(y.Content))
	for i, content := range y.Content {
		item := b.node(content, depth+1)
		if content.Kind == yaml.ScalarNode && item.start == item.end && i%2 == 1 && into.kind == Mapping {
			// The parser places an empty value at whatever follows it.
			item.start, item.end, item.written = into.end, into.end, into.end
		}
		into.items[i] = item.node
		into.end = max(into.end, item.written)
		into.size = min(into.size+item.size, maxExpanded+1)
		into.height = max(into.height, item.height+1)
	}
	if y.Style&yaml.FlowStyle != 0 {
		b.closeFlow(into.node)
	}
	if into.kind == Mapping && b.fault == nil {
		into.items = b.resolveFields(into.items)
	}
}

// resolveFields records repeated keys and folds merge keys in.
func (b *builder) resolveFields(items []*node) []*node {
	var merged []*node
	fields := make([]*node, 0, len(items))
	index := make(map[string]int, len(items)/2)
	for pair := range slices.Chunk(items, 2) {
		key, value := pair[0], pair[1]
		i, repeated := index[key.text]
		switch {
		case key.kind >= List:
			b.fail(&fault{start: int(key.start), end: int(key.end), message: "a key is " + key.kind.String() + ", which cannot be loaded",
				help: "quote the text if its brackets are meant literally"})
		case key.text == "<<" && key.style == 0 && value.kind == List:
			merged = append(slices.Clone(value.items), merged...)
		case key.text == "<<" && key.style == 0:
			merged = slices.Insert(merged, 0, value)
		case repeated:
			b.duplicates = append(b.duplicates, duplicate{fields[i], key, fields[i+1]})
			fields[i], fields[i+1] = key, value
		default:
			index[key.text] = len(fields)
			fields = append(fields, key, value)
		}
	}
	for _, mapping := range merged {
		if mapping.kind != Mapping {
			b.fail(&fault{start: int(mapping.start), end: int(mapping.end), message: "<< merges " + mapping.kind.String() + ", which cannot be loaded",
				help: "give << an alias to a mapping, or a list of them"})
			break
		}
		for pair := range slices.Chunk(mapping.items, 2) {
			if _, overridden := index[pair[0].text]; !overridden {
				index[pair[0].text] = len(fields)
				fields = append(fields, pair...)
			}
		}
	}
	return fields
}

func (b *builder) applyTag(y *yaml.Node, n *node) {
	switch y.Tag {
	case "!!str", "!!binary":
		if n.kind < List {
			n.kind = String
		}
	case "!!int", "!!float", "!!bool", "!!null", "!!timestamp":
		if n.kind < List {
			n.kind = plainKind(n.text)
		}
	case "!!seq", "!!map", "!!merge", "!!set", "!!omap", "!!pairs":
	default:
		at := b.offset(y)
		b.fail(&fault{start: at, end: max(at, int(n.start)), message: fmt.Sprintf("%s is read as a type tag, which cannot be loaded", y.Tag),
			help: "quote a value that starts with !"})
	}
}
