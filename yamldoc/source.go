package yamldoc

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A source finds the byte ranges of nodes in a parsed text. The parser gives only the line
// and the column, in characters, at which a node starts.
type source struct {
	text  string
	lines []int
	// The last position that was converted to an offset. Nodes arrive in order, so resuming from there scans a long line only once.
	line, column, at int
}

// spaces are the characters that the parser treats as blanks or line breaks.
const spaces = " \t\r\n\u0085\u2028\u2029"

func newSource(text string) *source {
	s := &source{text: text, lines: []int{bomLength(text)}}
	for i, r := range text {
		switch r {
		case '\r':
			if !strings.HasPrefix(text[i:], "\r\n") {
				s.lines = append(s.lines, i+1)
			}
		case '\n', '\u0085', '\u2028', '\u2029':
			s.lines = append(s.lines, i+utf8.RuneLen(r))
		}
	}
	return s
}

func (s *source) offset(y *yaml.Node) int {
	if y.Line < 1 || y.Line > len(s.lines) {
		return len(s.text)
	}
	if y.Line != s.line || y.Column < s.column {
		s.line = y.Line
		s.column = 1
		s.at = s.lines[y.Line-1]
	}
	for ; s.column < y.Column; s.column++ {
		_, size := utf8.DecodeRuneInString(s.text[s.at:])
		s.at += size
	}
	return s.at
}

// hasProperties reports whether the node at an offset starts with an anchor or a tag.
func (s *source) hasProperties(at int, y *yaml.Node) bool {
	switch {
	case y.Anchor != "" || y.Style&yaml.TaggedStyle != 0:
		return true
	case !strings.HasPrefix(s.text[at:], "!"):
		return false
		// The parser does not record a bare ! as a tag, so check whether the ! belongs to this node, to the next node or to a mapping's first key.
	case y.Kind == yaml.ScalarNode:
		return y.Value != "" || y.Style != 0
	}
	return len(y.Content) == 0 || y.Content[0].Line != y.Line || y.Content[0].Column != y.Column
}

// skipProperties returns the offset of a node's content after its anchor and tag, and whether the node has a tag.
func (s *source) skipProperties(at int, y *yaml.Node) (content int, tagged bool) {
	anchored := y.Anchor != ""
	for at < len(s.text) && !s.isFirstKey(at, y) {
		switch {
		case anchored && s.text[at] == '&':
			anchored = false
			at = min(at+1+len(y.Anchor), len(s.text))
		case !tagged && s.text[at] == '!':
			tagged = true
			if length := strings.IndexAny(s.text[at:], spaces); length >= 0 {
				at += length
			} else {
				at = len(s.text)
			}
		default:
			return at, tagged
		}
		isEmpty := y.Kind == yaml.ScalarNode && y.Value == "" && y.Style&^yaml.TaggedStyle == 0
		tagDone := tagged || y.Style == 0
		if isEmpty && !anchored && tagDone {
			break // after an empty value, a further anchor or tag belongs to the next node
		}
		at = s.skipFiller(at, "")
	}
	return at, tagged
}

func (s *source) isFirstKey(at int, y *yaml.Node) bool {
	ahead := *s // look ahead in a copy, so that the source keeps its cached position
	return y.Kind == yaml.MappingNode && len(y.Content) > 0 && ahead.offset(y.Content[0]) == at
}

// skipFiller skips whitespace, comments and the given punctuation.
func (s *source) skipFiller(at int, punctuation string) int {
	for {
		at = len(s.text) - len(strings.TrimLeft(s.text[at:], spaces+punctuation))
		if at == len(s.text) || s.text[at] != '#' {
			return at
		}
		at = s.lineEnd(at)
	}
}

func (s *source) lineEnd(at int) int {
	if length := strings.IndexAny(s.text[at:], spaces[2:]); length >= 0 {
		return at + length
	}
	return len(s.text)
}

// matchEnd returns the end of an unquoted scalar in the source. The scalar's value and source differ only in whitespace.
func (s *source) matchEnd(start int, value string) int {
	if strings.HasPrefix(s.text[start:], value) {
		return start + len(strings.TrimRight(value, spaces))
	}
	rest := s.text[start:]
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(spaces, r) }) {
		rest = strings.TrimPrefix(strings.TrimLeft(rest, spaces), word)
	}
	return len(s.text) - len(rest)
}

func (s *source) blockScalarEnd(start int, value string) int {
	if strings.Trim(value, spaces) == "" {
		return len(s.text) - len(strings.TrimLeft(s.text[start+1:], "+-123456789"))
	}
	return s.matchEnd(s.lineEnd(start), value)
}

// closeFlow extends a flow collection's range to its closing bracket. A single pair in a flow list, as in [a: 1], has no brackets of its own.
func (s *source) closeFlow(n *node) {
	opening := byte('[')
	closing := byte(']')
	if n.kind == Mapping {
		opening = '{'
		closing = '}'
	}
	if int(n.start) >= len(s.text) || s.text[n.start] != opening {
		return
	}
	n.style = opening
	if at := s.skipFiller(int(max(n.end, n.start+1)), ",:?!"); at < len(s.text) && s.text[at] == closing {
		n.end = int32(at + 1)
	}
}

// quotedEnd returns the offset after the quoted scalar at start, or the end of the text if the quote is not closed.
func quotedEnd(text string, start int) int {
	quote := text[start]
	for at := start + 1; ; {
		i := strings.IndexByte(text[at:], quote)
		if i < 0 {
			return len(text)
		}
		backslashes := i - len(strings.TrimRight(text[at:at+i], `\`))
		at += i + 1
		switch {
		case quote == '"' && backslashes%2 == 1:
		case quote == '\'' && strings.HasPrefix(text[at:], "'"):
			at++
		default:
			return at
		}
	}
}
