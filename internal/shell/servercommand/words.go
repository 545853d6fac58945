package servercommand

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// A word is one word of a command, as far as the text shows it.
type word struct {
	Range
	// text is what comes before the first part that is built at run time, without quotes.
	text string
	// computed is set if there is such a part.
	computed bool
	// splices names the variable whose words are put in here, as for "${ARGS[@]}" or a bare $ARGS.
	splices string
	// optional are the words of ${X:+...} or ${X:-...}.
	optional []word
	// isArray is set for ${X[@]} and $@, isAlternative for ${X:+...}, and quoted for an expansion within double quotes.
	isArray, isAlternative, quoted bool
	// inString is set for a word that comes from dividing a string at its blanks.
	inString bool
}

func wordsOf(words []*syntax.Word) (all []word) {
	for _, w := range words {
		all = append(all, wordOf(w))
	}
	return all
}

func wordOf(written *syntax.Word) word {
	w := word{Range: rangeOf(written)}
	w.add(written.Parts, false)
	return w
}

func (w *word) add(parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if !quoted && strings.ContainsAny(part.Value, "{*") && expandsToWords().MatchString(part.Value) {
				w.addText(part.Value[:strings.IndexAny(part.Value, "{*")])
				w.computed = true
				w.quoted = true // whatever the shell expands here is a value, and never a list of flags
			}
			w.addText(unescaped(part.Value, quoted))
		case *syntax.SglQuoted:
			w.computed = w.computed || part.Dollar
			w.quoted = true
			w.addText(part.Value)
		case *syntax.DblQuoted:
			w.quoted = true
			w.add(part.Parts, true)
		case *syntax.ParamExp:
			w.addExpansion(part, quoted)
		default:
			w.computed = true
		}
	}
}

func (w *word) addText(text string) {
	if !w.computed {
		w.text += text
	}
}

func (w *word) addExpansion(p *syntax.ParamExp, quoted bool) {
	startsWord := w.text == "" && !w.computed
	isWholeValue := p.Param != nil && !p.Length && !p.Excl && p.Repl == nil
	w.computed = true
	if !startsWord || !isWholeValue {
		return
	}
	index, _ := p.Index.(*syntax.Word)
	takesAllItems := index != nil && index.Lit() == "@"
	w.isArray = takesAllItems || p.Param.Value == "@"
	if p.Slice == nil || p.Param.Value == "@" {
		w.splices = p.Param.Value
	}
	if p.Exp == nil {
		return
	}
	operator := p.Exp.Op.String()
	w.isAlternative = strings.Contains(operator, "+")
	if p.Exp.Word != nil && !quoted && strings.ContainsAny(operator, "+-") {
		w.optional = splitString(p.Exp.Word.Parts)
	}
}

var (
	bareEscape   = memo.Regexp(`\\(.)`)
	quotedEscape = memo.Regexp("\\\\([$`\"\\\\])")
	// expandsToWords matches a pattern of files, and braces such as {1..8} or {a,b}.
	expandsToWords = memo.Regexp(`\*|\{[^{}]*(\.\.|,)[^{}]*\}`)
)

func unescaped(text string, quoted bool) string {
	switch {
	case !strings.Contains(text, `\`):
		return text
	case quoted:
		return quotedEscape().ReplaceAllString(text, "$1")
	}
	return bareEscape().ReplaceAllString(text, "$1")
}

// splitString divides a string at its blanks, as the shell does where it is used without quotes.
func splitString(parts []syntax.WordPart) []word {
	var s splitter
	s.add(parts)
	s.endWord()
	return s.words
}

type splitter struct {
	words []word
	open  *word
	// quote is set within quotes that are part of the string. Their meaning depends on whether the string goes through eval.
	quote byte
}

func (s *splitter) wordAt(at int) *word {
	if s.open == nil {
		s.open = &word{Range: Range{at, at}, inString: true}
	}
	return s.open
}

func (s *splitter) endWord() {
	if s.open != nil {
		s.words = append(s.words, *s.open)
		s.open = nil
	}
}

func (s *splitter) add(parts []syntax.WordPart) {
	for _, part := range parts {
		switch at := rangeOf(part); part := part.(type) {
		case *syntax.Lit:
			s.addText(part.Value, at.Start)
		case *syntax.SglQuoted:
			s.addText(part.Value, at.End-1-len(part.Value))
		case *syntax.DblQuoted:
			s.add(part.Parts)
		default:
			w := s.wordAt(at.Start)
			w.add([]syntax.WordPart{part}, false)
			w.End = at.End
		}
	}
}

func (s *splitter) addText(text string, start int) {
	for i := range len(text) {
		c := text[i]
		if s.quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0 {
			s.endWord()
			continue
		}
		if c == s.quote {
			s.quote = 0
		} else if s.quote == 0 && strings.IndexByte(`"'`, c) >= 0 {
			s.quote = c
		}
		w := s.wordAt(start + i)
		w.computed = w.computed || strings.IndexByte(`"'\$`, c) >= 0
		w.quoted = w.quoted || s.quote != 0
		w.addText(text[i : i+1])
		w.End = start + i + 1
	}
}
