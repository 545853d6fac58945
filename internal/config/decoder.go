package config

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/internal/support/redact"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A decoder converts the configuration's YAML nodes to settings. It continues after an error, and keeps the first error with its line.
type decoder struct {
	rules      []*lint.Rule
	err        error
	errorCount int
}

// fieldReaders maps each field that a YAML mapping may have to the function that reads the field's value.
type fieldReaders map[string]func(yamldoc.Node)

func (d *decoder) fail(node yamldoc.Node, message, help string) {
	d.errorCount++
	if d.err == nil {
		d.err = &yamldoc.Error{At: node.Span(), Message: message, Help: help}
	}
}

// succeeds calls read, and reports whether the decoder recorded no error during the call.
func (d *decoder) succeeds(read func()) bool {
	before := d.errorCount
	read()
	return d.errorCount == before
}

func (d *decoder) wrongKind(node yamldoc.Node, want string) {
	d.fail(node, "this value is "+node.Kind().String(), "write "+want)
}

func (d *decoder) root(name, text string) yamldoc.Node {
	block := yamldoc.NewFile(name, text, nil).Whole()
	if block.Broken() {
		d.err = block.Err()
	}
	for _, duplicate := range block.Duplicates() {
		d.fail(duplicate.Again, duplicate.Again.Text()+" is given twice", fmt.Sprintf("join it with line %d", duplicate.First.Span().Line()))
	}
	return block.Value()
}

func (d *decoder) mapping(node yamldoc.Node) yamldoc.Node {
	if node.IsSet() && node.Kind() != yamldoc.Mapping {
		d.wrongKind(node, "a mapping")
	}
	return node
}

func (d *decoder) fields(node yamldoc.Node, noun string, readers fieldReaders) {
	for key, value := range d.mapping(node).Fields() {
		if read := readers[key.Text()]; read != nil {
			read(value)
		} else {
			d.unknown(key, noun, slices.Sorted(maps.Keys(readers)))
		}
	}
}

func (d *decoder) unknown(node yamldoc.Node, noun string, known []string) {
	message := fmt.Sprintf("unknown %s %q", noun, redact.Message(node.Text()))
	help := wording.Suggest(node.Text(), known, "write "+wording.Or(known))
	d.fail(node, message, help)
}

func (d *decoder) text(node yamldoc.Node) string {
	if node.Text() == "" {
		d.wrongKind(node, "a word or quoted text")
	}
	return node.Text()
}

func (d *decoder) integer(node yamldoc.Node) string {
	value, ok := node.Int()
	if !ok || value < 0 || node.Kind() == yamldoc.Bool {
		d.fail(node, fmt.Sprintf("%q is not a whole number", node.Text()), "write one from 0 up")
	}
	return strconv.Itoa(value)
}

// items returns the items of a YAML list. A single value is treated as a list with one item.
func (d *decoder) items(node yamldoc.Node) []yamldoc.Node {
	if node.IsSet() && node.Kind() != yamldoc.List {
		return []yamldoc.Node{node}
	}
	return node.Items()
}

func (d *decoder) texts(node yamldoc.Node) (texts []string) {
	for _, item := range d.items(node) {
		texts = append(texts, d.text(item))
	}
	return texts
}

func (d *decoder) choice(node yamldoc.Node, noun string, choices []string) string {
	text := d.text(node)
	if choices == nil || slices.Contains(choices, text) {
		return text
	}
	if value, ok := node.Bool(); ok && slices.Contains(choices, strconv.FormatBool(value)) {
		return strconv.FormatBool(value)
	}
	d.unknown(node, noun, choices)
	return ""
}
