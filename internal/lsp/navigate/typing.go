package navigate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A typing is the key, value or list item that is being typed in a YAML file.
//
// A file that is being typed seldom parses, so a typing is read from the tokens of goccy/go-yaml's lexer.
// That lexer's offsets and line numbers are unreliable, so only the tokens' kinds, texts and columns are used.
type typing struct {
	// path leads from the file's root to the mapping or list item that contains the cursor. The step for a list item is "".
	path []string
	// key is the key whose value is being typed, or "" while a key or a list item is being typed.
	key string
	// typed is the text of the key, value or list item up to the cursor, without an opening quote.
	typed string
	// quoted is set if the cursor is within quotes, and inFlow if it is within brackets or braces.
	quoted, inFlow bool
}

const (
	// cursorMark is appended to the text before the cursor, so that the cursor has a token even if nothing is typed yet.
	cursorMark = "\uE000"
	// maxTypingBytes bounds the text that is lexed for one request. Real top-level blocks have a few kilobytes.
	maxTypingBytes = 256 << 10
)

// typingAt returns the key or one-word value that is being typed at the end of text, or false if there is neither.
func typingAt(text string) (typing, bool) {
	t, ok := scalarAt(text)
	return t, ok && t.isWord()
}

// isWord reports whether the typed text could be the start of a field's name, or of one of a field's choices.
func (t typing) isWord() bool { return strings.Trim(t.typed, wording.Alphanumeric+"_.-") == "" }

// scalarAt returns the scalar that is being typed at the end of text. It returns false
// within a comment or an alias, and within a scalar that started on an earlier line.
func scalarAt(text string) (t typing, ok bool) {
	text = lastBlock(strings.TrimPrefix(text, yamldoc.BOM))
	if len(text) > maxTypingBytes {
		return typing{}, false
	}
	tokens := tokensToCursor(strings.ReplaceAll(text, "\r\n", "\n"))
	if len(tokens) == 0 {
		return typing{}, false
	}
	cursor := tokens[len(tokens)-1]
	typed, isCursor := strings.CutSuffix(cursor.Value, cursorMark)
	line := text[strings.LastIndexAny(text, "\r\n")+1:]
	lead, isOnLine := strings.CutSuffix(line, typed)
	if !isCursor || !isOnLine {
		return typing{}, false
	}
	t.typed = typed
	t.quoted = cursor.Indicator == token.QuotedScalarIndicator
	if t.quoted {
		lead = strings.TrimRight(lead, `"'`)
	}

	var open nesting
	previous := token.UnknownType
	for i, next := range tokens[:len(tokens)-1] {
		open.add(next, tokens[i+1])
		previous = next.Type
	}
	switch {
	case previous == token.LiteralType, previous == token.FoldedType:
		return typing{}, false
	case strings.TrimLeft(lead, " ") == "":
		open.closeAt(cursor.Position.Column, false)
	case previous == token.MappingValueType:
		t.key = open.popKey()
	case !slices.Contains(startsEntry, previous):
		return typing{}, false
	}
	t.path = open.path()
	t.inFlow = open.flowStart() >= 0
	return t, true
}

// startsEntry lists the kinds of token after which a key or a list item starts.
var startsEntry = []token.Type{token.SequenceEntryType, token.SequenceStartType, token.MappingStartType, token.CollectEntryType}

// lastBlock returns the last top-level key or list item of a text, so that a fault in an earlier block cannot mislead the lexer.
// A list may be level with its key, so an item is returned with the nearest top-level key above, if there is such a key.
func lastBlock(text string) string {
	item := ""
	for end := len(text); end >= 0; {
		start := strings.LastIndexByte(text[:end], '\n') + 1
		line := text[start:end]
		switch {
		case line == "", strings.ContainsAny(line[:1], " \t\r#]}"):
		case line[0] != '-' && item == "":
			return text[start:]
		case line[0] != '-':
			return line + "\n" + item
		case item == "":
			item = text[start:]
		}
		end = start - 1
	}
	return cmp.Or(item, text)
}

// tokensToCursor lexes text and the cursor's mark, and closes a quote that is still open. It leaves out comments, anchors and tags.
func tokensToCursor(text string) (kept []*token.Token) {
	var tokens token.Tokens
	for _, closingQuote := range []string{"", `"`, "'"} {
		tokens = lexer.Tokenize(text + cursorMark + closingQuote)
		if tokens.InvalidToken() == nil {
			break
		}
	}
	for _, t := range tokens {
		isAnchor := t.Type == token.AnchorType || t.PreviousType() == token.AnchorType
		switch {
		case t.Type == token.InvalidType:
			return nil
		case !isAnchor && t.Type != token.CommentType && t.Type != token.TagType:
			kept = append(kept, t)
		}
	}
	return kept
}
