// Package report has what all outputs share.
package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func WriteString(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

func CountFunc[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// JSONVersion is the version of all JSON outputs. Fields are only ever added within it.
const JSONVersion = 1

// Saved says what a command wrote or, with --diff, would write.
type Saved struct {
	Written []string `json:"written"`
	Patch   string   `json:"patch"`
}

// SummaryLimit leaves room below the 1 MiB above which GitHub drops a step summary whole.
const SummaryLimit = 1000 << 10

// WriteTable writes nothing for no rows, and stops at the size limit.
func WriteTable(out *strings.Builder, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(out, "| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = EscapeMarkdown(cell)
		}
		line := "| " + strings.Join(cells, " | ") + " |\n"
		if out.Len()+len(line) > SummaryLimit {
			fmt.Fprintf(out, "\n%d more rows do not fit on this page; the log has them.\n", len(rows)-i)
			break
		}
		out.WriteString(line)
	}
	out.WriteString("\n")
}

// NotNil keeps an empty list from becoming null in JSON.
func NotNil[T any](items []T) []T { return append([]T{}, items...) }

// Columns lines up the tab-separated cells of lines.
func Columns(lines []string) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	// Writing to memory cannot fail.
	_, _ = table.Write([]byte(strings.Join(lines, "\n") + "\n"))
	_ = table.Flush()
	return out.String()
}

func WriteLines(out io.Writer, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(Plain(line) + "\n")
	}
	_, err := io.WriteString(out, text.String())
	return err
}
