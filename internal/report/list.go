package report

import (
	"fmt"
	"strings"
)

// A List is a sequence of items, each on a line of its own. Markdown gives the items bullets.
type List struct {
	// Title is optional. Text indents the items under the title, and Markdown shows the title in bold.
	Title Phrase
	Items []Item
	// Limit, if above 0, is how many items of a long list are shown. Markdown folds the other items away, and text counts them.
	Limit int
}

// An Item is one line of a List, with the items that are indented below the line.
type Item struct {
	Line     Phrase
	Children []Item
}

// Items returns one list item for each line of ordinary text.
func Items(lines ...string) []Item {
	items := make([]Item, len(lines))
	for i, line := range lines {
		items[i] = Item{Line: Text(line)}
	}
	return items
}

// Group returns a list item that has lines of ordinary text indented below a title.
func Group(title string, lines ...string) Item {
	return Item{Line: Text(title), Children: Items(lines...)}
}

// List adds a list. A list without items adds nothing, not even its title.
func (d *Document) List(list List) {
	if len(list.Items) > 0 {
		d.blocks = append(d.blocks, list)
	}
}

// Lines adds an untitled list with one item for each line of ordinary text.
func (d *Document) Lines(lines ...string) { d.List(List{Items: Items(lines...)}) }

// maxFoldedItems keeps a folded list within the 65,536 characters that GitHub allows in a pull request's body.
const maxFoldedItems = 100

// splitItems divides items at a limit. A single item beyond the limit is kept, because counting it would take a line too.
func splitItems(items []Item, limit int) (shown, rest []Item) {
	if limit <= 0 || len(items) <= limit+1 {
		return items, nil
	}
	return items[:limit], items[limit:]
}

func (l List) text() string {
	var out strings.Builder
	indent := ""
	if !l.Title.isEmpty() {
		out.WriteString(l.Title.plain() + ":\n")
		indent = "  "
	}
	shown, rest := splitItems(l.Items, l.Limit)
	writeItems(&out, shown, indent, Phrase.plain)
	if len(rest) > 0 {
		fmt.Fprintf(&out, "%sand %d more%s\n", indent, len(rest), SeeJSON)
	}
	return out.String()
}

func (l List) markdown() string {
	var out strings.Builder
	if !l.Title.isEmpty() {
		out.WriteString("**" + strings.TrimSpace(l.Title.markdown()) + "**\n")
	}
	shown, rest := splitItems(l.Items, l.Limit)
	writeItems(&out, shown, "", bullet)
	if len(rest) > 0 {
		out.WriteString("\n" + foldItems(rest).markdown())
	}
	return out.String()
}

func foldItems(items []Item) fold {
	kept, omitted := splitItems(items, maxFoldedItems)
	body := &Document{}
	body.List(List{Items: kept})
	if len(omitted) > 0 {
		body.Paragraph(Textf("and %d more%s", len(omitted), SeeJSON))
	}
	return fold{fmt.Sprintf("%d more", len(items)), body}
}

func bullet(line Phrase) string { return "- " + escapeLineStart(line.markdown()) }

func writeItems(out *strings.Builder, items []Item, indent string, render func(Phrase) string) {
	for _, item := range items {
		out.WriteString(indent + render(item.Line) + "\n")
		writeItems(out, item.Children, indent+"  ", render)
	}
}
