package schema

import (
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// Upstream's validator converts the values of these fields, so that "8" is a valid tp.
// The schemas still declare the strict types, because an editor should suggest those types.
var (
	laxIntegers = []string{
		"isl", "osl", "tp", "ep", "num-worker", "conc-start", "conc-end", "conc-list", "eval-min-prefill-ep", "gpus-per-node", "available-cpu-dram-mib",
	}
	laxBooleans = []string{"multinode", "disagg", "dp-attn", "evals-only", "all-evals", "no-evals", "append-only", "retired"}
	laxNumbers  = []string{"dram-utilization"}
)

// instance converts a YAML node, the value of the given field, to JSON for the validator. With lax, it converts types as upstream does.
func instance(field string, node yamldoc.Node, lax bool) jsonValue {
	if !lax {
		field = ""
	}
	switch kind := node.Kind(); kind {
	case yamldoc.Absent, yamldoc.Null:
		return nil
	case yamldoc.List:
		items := []jsonValue{}
		for _, item := range node.Items() {
			items = append(items, instance(field, item, lax))
		}
		return items
	case yamldoc.Mapping:
		fields := make(map[string]jsonValue, node.Len())
		for key, value := range node.Fields() {
			fields[key.Text()] = instance(key.Text(), value, lax)
		}
		return fields
	default:
		return scalarInstance(field, node)
	}
}

func scalarInstance(field string, node yamldoc.Node) jsonValue {
	kind := node.Kind()
	if value, ok := node.Int(); ok && slices.Contains(laxIntegers, field) {
		return value
	}
	readAsBool := kind == yamldoc.Bool || slices.Contains(laxBooleans, field)
	if value, ok := node.Bool(); ok && readAsBool {
		return value
	}
	if value, ok := node.Int(); ok && kind == yamldoc.Int {
		return value
	}
	readAsNumber := kind == yamldoc.Float || slices.Contains(laxNumbers, field)
	if value, ok := node.Float(); ok && readAsNumber {
		return value
	}
	if kind == yamldoc.String {
		return node.Text()
	}
	// JSON cannot express a date, an infinity or an integer that overflows.
	// A fraction in place of such a value fails wherever the schema wants text or an integer, as it should.
	const fraction = 0.5
	return fraction
}

// A place is a value in the validated YAML, with the name that messages use for the value.
type place struct {
	key, value yamldoc.Node // key is absent for an item of a list
	parent     yamldoc.Node
	name       string
}

func (p place) follow(path []string) place {
	for _, step := range path {
		if index, err := strconv.Atoi(step); err == nil && p.value.Kind() == yamldoc.List {
			p = place{parent: p.value, value: p.value.Item(index), name: "an item of " + p.name}
		} else {
			p.parent = p.value
			p.key, p.value = p.value.Field(step)
			p.name = step
		}
	}
	return p
}

// span returns where a violation is shown: at a scalar itself, or at a collection's key or first line.
func (p place) span() yamldoc.Span {
	if span := p.value.Span(); p.value.Kind() < yamldoc.List && span.Start < span.End {
		return span
	}
	if p.key.Kind() != yamldoc.Absent {
		return p.key.Span().FirstLine()
	}
	return p.value.Span().FirstLine()
}
