package srt

import (
	"fmt"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A ZipError reports that a zip block has no list, an empty list, or lists of different lengths.
type ZipError struct {
	Block string
	// At is the faulty list, or the block's key if the block has no list.
	At     yamldoc.Span
	Reason string
}

func (e *ZipError) Error() string { return e.Block + " " + e.Reason }

func indexed(block string, index int) string { return fmt.Sprintf("%s[%d]", block, index) }

// zipLength returns how many variants a zip block defines. Variant N takes item N of each list, and a list with a single item applies to all variants.
func zipLength(block yamldoc.Field) (int, error) {
	columns := zipColumns(block.Value)
	fault := func(at yamldoc.Node, format string, args ...any) (int, error) {
		return 0, &ZipError{block.Key.Text(), at.Span().FirstLine(), fmt.Sprintf(format, args...)}
	}
	if len(columns) == 0 {
		return fault(block.Key, "has no list to make variants from")
	}
	// Assume that the most common list length is right, so that the error points at the list that differs.
	votes := map[int]int{}
	usual := columns[0]
	for _, column := range columns {
		if length := column.Value.Len(); length > 1 {
			votes[length]++
			if votes[length] > votes[usual.Value.Len()] {
				usual = column
			}
		}
	}
	for _, column := range columns {
		switch length := column.Value.Len(); {
		case length == 0:
			return fault(column.Value, "has an empty list under %s", column.Key.Text())
		case length > 1 && length != usual.Value.Len():
			return fault(column.Value, "has %d values under %s and %d under %s", length, column.Key.Text(), usual.Value.Len(), usual.Key.Text())
		}
	}
	return usual.Value.Len(), nil
}

func zipColumns(node yamldoc.Node) (columns []yamldoc.Field) {
	for key, value := range node.Fields() {
		if value.Kind() == yamldoc.List {
			columns = append(columns, yamldoc.Field{Key: key, Value: value})
		}
		columns = append(columns, zipColumns(value)...)
	}
	return columns
}

func zipItem(block yamldoc.Node, index int) yamldoc.Node {
	return block.Map(func(_, value yamldoc.Node) yamldoc.Node {
		if value.Kind() == yamldoc.List {
			return value.Item(min(index, value.Len()-1))
		}
		return zipItem(value, index)
	})
}

func withoutNulls(node yamldoc.Node) yamldoc.Node {
	return node.Map(func(_, value yamldoc.Node) yamldoc.Node {
		if !value.IsSet() {
			return yamldoc.Node{}
		}
		return withoutNulls(value)
	})
}
