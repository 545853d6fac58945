package report

import (
	"html"
	"strings"
)

// A Document is a sequence of headings, paragraphs, lists and tables that renders as text or as Markdown.
// Callers pass unescaped text. The zero Document is empty and ready to use.
type Document struct{ blocks []block }

// A block is one element of a Document. Both renderings end with a newline.
type block interface {
	text() string
	markdown() string
}

// Text renders the document for a terminal.
func (d *Document) Text() string { return d.render(block.text) }

// Markdown renders the document for GitHub.
func (d *Document) Markdown() string { return d.render(block.markdown) }

// render joins the rendered blocks with empty lines.
func (d *Document) render(renderBlock func(block) string) string {
	texts := make([]string, len(d.blocks))
	for i, b := range d.blocks {
		texts[i] = renderBlock(b)
	}
	return strings.Join(texts, "\n")
}

// IsEmpty reports whether nothing has been added to the document.
func (d *Document) IsEmpty() bool { return len(d.blocks) == 0 }

// Append adds the contents of other documents.
func (d *Document) Append(others ...*Document) {
	for _, other := range others {
		d.blocks = append(d.blocks, other.blocks...)
	}
}

// Heading adds a heading. Level 1 is the largest.
func (d *Document) Heading(level int, title string) {
	d.blocks = append(d.blocks, heading{level, title})
}

type heading struct {
	level int
	title string
}

func (h heading) text() string { return Plain(h.title) + "\n" }

func (h heading) markdown() string {
	return strings.Repeat("#", h.level) + " " + escapeInline(h.title) + "\n"
}

// Paragraph adds a paragraph.
func (d *Document) Paragraph(content Phrase) { d.blocks = append(d.blocks, paragraph{content}) }

type paragraph struct{ content Phrase }

func (p paragraph) text() string     { return p.content.plain() + "\n" }
func (p paragraph) markdown() string { return escapeLineStart(p.content.markdown()) + "\n" }

// CodeBlock adds lines of code in a language such as "diff". Markdown keeps the exact bytes, unless HasControls is true of the code.
func (d *Document) CodeBlock(language, code string) {
	d.blocks = append(d.blocks, codeBlock{language, strings.TrimSuffix(code, "\n") + "\n"})
}

type codeBlock struct{ language, code string }

func (c codeBlock) text() string { return plainLines(c.code) }

func (c codeBlock) markdown() string {
	code := c.code
	if HasControls(code) {
		code = plainLines(code)
	}
	// Markdown interprets nothing inside a fence, and only a run of at least as many backticks closes the fence.
	fence := "```"
	for strings.Contains(code, fence) {
		fence += fence
	}
	return fence + c.language + "\n" + code + fence + "\n"
}

// Fold adds a folded section. Markdown shows the body when the reader clicks the summary.
// Text shows only the summary, and refers to --format json for the body.
func (d *Document) Fold(summary string, body *Document) {
	if !body.IsEmpty() {
		d.blocks = append(d.blocks, fold{summary, body})
	}
}

type fold struct {
	summary string
	body    *Document
}

// SeeJSON ends a line of text that counts items without listing them.
const SeeJSON = "; --format json lists them all"

func (f fold) text() string { return Plain(f.summary) + SeeJSON + "\n" }

// summaryEscaper prevents mentions in a fold's summary, which is HTML and so takes no backslash escapes.
var summaryEscaper = strings.NewReplacer("@", "@"+zeroWidthSpace)

func (f fold) markdown() string {
	summary := summaryEscaper.Replace(html.EscapeString(Plain(f.summary)))
	return "<details><summary>" + summary + "</summary>\n\n" + f.body.Markdown() + "\n</details>\n"
}
