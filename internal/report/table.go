package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// A Table is rows of ordinary text. Spaces at the start of a cell indent the cell in both formats.
type Table struct {
	// Header has the columns' titles. If Header is nil, text has no header line, and Markdown has empty titles.
	Header []string
	// Rows all have the same number of cells as the header.
	Rows [][]string
	// RightAligned lists the indexes of the columns that are aligned to the right.
	RightAligned []int
	// MaxBytes, if above 0, limits the size of the Markdown. Rows that do not fit are only counted.
	MaxBytes int
}

// Table adds a table. A table without rows adds nothing.
func (d *Document) Table(table Table) {
	if len(table.Rows) > 0 {
		d.blocks = append(d.blocks, table)
	}
}

// Text renders a table alone for a terminal, with its columns lined up.
func (t Table) Text() string {
	d := &Document{}
	d.Table(t)
	return d.Text()
}

func (t Table) text() string {
	rows := t.Rows
	if t.Header != nil {
		rows = slices.Concat([][]string{t.Header}, rows)
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(Plain(cell)))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = pad(Plain(cell), widths[i], slices.Contains(t.RightAligned, i))
		}
		out.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}

func pad(cell string, width int, alignRight bool) string {
	padding := strings.Repeat(" ", width-uniseg.StringWidth(cell))
	if alignRight {
		return padding + cell
	}
	return cell + padding
}

func (t Table) markdown() string {
	header := t.Header
	if header == nil {
		header = make([]string, len(t.Rows[0]))
	}
	var out strings.Builder
	out.WriteString(markdownRow(header))
	for i := range header {
		if slices.Contains(t.RightAligned, i) {
			out.WriteString("|--:")
		} else {
			out.WriteString("|---")
		}
	}
	out.WriteString("|\n")
	for i, row := range t.Rows {
		line := markdownRow(row)
		if t.MaxBytes > 0 && out.Len()+len(line) > t.MaxBytes {
			fmt.Fprintf(&out, "\n%d more rows do not fit on this page; the log has them.\n", len(t.Rows)-i)
			break
		}
		out.WriteString(line)
	}
	return out.String()
}

// emSpace indents a cell in a Markdown table, where ordinary leading spaces are dropped.
const emSpace = "\u2003"

func markdownRow(row []string) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		content := strings.TrimLeft(cell, " ")
		cells[i] = strings.Repeat(emSpace, len(cell)-len(content)) + escapeInline(content)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}
