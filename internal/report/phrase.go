package report

import (
	"fmt"
	"slices"
	"strings"
)

// A Phrase is one line of unescaped text, parts of which may be marked as code. The zero Phrase is empty.
// Its methods return a longer copy:
//
//	report.Text("Apply the label ").Code(label).Text(".")
type Phrase struct{ parts []part }

// A part is a run of ordinary text, or of code, within a Phrase.
type part struct {
	text   string
	isCode bool
}

// Text starts a phrase with ordinary text.
func Text(text string) Phrase { return Phrase{}.Text(text) }

// Textf starts a phrase with ordinary text that is formatted as by fmt.Sprintf.
func Textf(format string, args ...any) Phrase { return Text(fmt.Sprintf(format, args...)) }

// Code starts a phrase with a name or a value that Markdown shows as code.
func Code(code string) Phrase { return Phrase{}.Code(code) }

// Text appends ordinary text to the phrase.
func (p Phrase) Text(text string) Phrase { return p.with(part{text: text}) }

// Code appends a name or a value that Markdown shows as code. A value that could end the code span,
// or that a Markdown parser could take for HTML or an email address, is appended as ordinary text.
func (p Phrase) Code(code string) Phrase {
	withoutDigests := strings.ReplaceAll(code, "@sha256:", "")
	return p.with(part{text: code, isCode: !strings.ContainsAny(withoutDigests, "`<@")})
}

// Codes appends names as code, in the form "a, b and c". A list that is much longer than limit ends in "and N more".
func (p Phrase) Codes(names []string, limit int) Phrase {
	for i, name := range names {
		switch {
		case i == limit && len(names) > limit+1:
			return p.Text(fmt.Sprintf(" and %d more", len(names)-limit))
		case i == 0:
		case i == len(names)-1:
			p = p.Text(" and ")
		default:
			p = p.Text(", ")
		}
		p = p.Code(name)
	}
	return p
}

// with appends a part. Adjacent parts of the same kind are joined, because how a character is escaped depends on its neighbours.
func (p Phrase) with(next part) Phrase {
	if next.text == "" {
		return p
	}
	parts := slices.Clone(p.parts)
	if last := len(parts) - 1; last >= 0 && parts[last].isCode == next.isCode {
		parts[last].text += next.text
		return Phrase{parts}
	}
	return Phrase{append(parts, next)}
}

func (p Phrase) isEmpty() bool { return len(p.parts) == 0 }

// plain returns the phrase escaped for a terminal.
func (p Phrase) plain() string {
	var out strings.Builder
	for _, part := range p.parts {
		out.WriteString(part.text)
	}
	return Plain(out.String())
}

// markdown returns the phrase as Markdown that is safe anywhere but at the start of a line.
func (p Phrase) markdown() string {
	var out strings.Builder
	for _, part := range p.parts {
		if part.isCode {
			out.WriteString("`" + Plain(part.text) + "`")
		} else {
			out.WriteString(escapeInline(part.text))
		}
	}
	return out.String()
}
