package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A Phrase is one line of unescaped text, parts of which may be marked as code or as a link. The zero Phrase is empty.
// Its methods return a longer copy:
//
//	report.Text("Apply the label ").Code(label).Text(".")
type Phrase struct{ parts []part }

// A part is a run of ordinary text, a run of code, or a link within a Phrase.
type part struct {
	text string
	kind partKind
}

type partKind int

const (
	textPart partKind = iota
	codePart
	linkPart
)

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
	if strings.ContainsAny(withoutDigests, "`<@") {
		return p.Text(code)
	}
	return p.with(part{code, codePart})
}

// Link appends an HTTPS address that Markdown shows as a link. The address is also the link's text, so that the reader sees where the link leads.
// Any other address, or an address with a character that could end the link, is appended as ordinary text.
func (p Phrase) Link(address string) Phrase {
	rest, isHTTPS := strings.CutPrefix(address, "https://")
	if !isHTTPS || strings.Trim(rest, wording.Alphanumeric+"-._/") != "" {
		return p.Text(address)
	}
	return p.with(part{address, linkPart})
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

// with appends a part. Adjacent runs of text, or of code, are joined, because how a character is escaped depends on its neighbours.
func (p Phrase) with(next part) Phrase {
	if next.text == "" {
		return p
	}
	parts := slices.Clone(p.parts)
	last := len(parts) - 1
	if last >= 0 && parts[last].kind == next.kind && next.kind != linkPart {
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
		switch part.kind {
		case codePart:
			out.WriteString("`" + Plain(part.text) + "`")
		case linkPart:
			out.WriteString("<" + part.text + ">")
		case textPart:
			out.WriteString(escapeInline(part.text))
		}
	}
	return out.String()
}
