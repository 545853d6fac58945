package navigate

import (
	"slices"

	"github.com/goccy/go-yaml/token"
)

// A nesting is the stack of YAML keys, list items and brackets that are open at a token, the outermost first.
type nesting []level

type level struct {
	kind   levelKind
	key    string
	column int
}

type levelKind int

const (
	keyLevel levelKind = iota
	dashLevel
	bracketLevel
	braceLevel
)

func (l level) isFlow() bool { return l.kind == bracketLevel || l.kind == braceLevel }

// add updates the nesting for one token. The next token shows whether that token is a key.
func (n *nesting) add(t, next *token.Token) {
	column := t.Position.Column
	switch t.Type {
	case token.SequenceEntryType:
		n.closeAt(column, true)
		n.push(level{kind: dashLevel, column: column})
	case token.SequenceStartType:
		n.push(level{kind: bracketLevel})
	case token.MappingStartType:
		n.push(level{kind: braceLevel})
	case token.CollectEntryType:
		if start := n.flowStart(); start >= 0 {
			*n = (*n)[:start+1]
		}
	case token.SequenceEndType, token.MappingEndType:
		if start := n.flowStart(); start >= 0 {
			*n = (*n)[:start]
		}
	default:
		if next.Type == token.MappingValueType {
			n.closeAt(column, false)
			n.push(level{kind: keyLevel, key: t.Value, column: column})
		}
	}
}

func (n *nesting) push(l level) { *n = append(*n, l) }

// popKey removes the innermost level if that level is a key, and returns the key or "".
func (n *nesting) popKey() string {
	last := len(*n) - 1
	if last < 0 || (*n)[last].kind != keyLevel {
		return ""
	}
	key := (*n)[last].key
	*n = (*n)[:last]
	return key
}

// closeAt removes the levels that a key or a dash at the given column is not indented under.
// A bracket that was never closed ends with the key or dash that contains the bracket.
func (n *nesting) closeAt(column int, isDash bool) {
	for i, l := range *n {
		if l.isFlow() {
			return // indentation has no meaning within brackets
		}
		// A list's dashes may be level with the list's key.
		isOwnKey := isDash && l.kind == keyLevel && l.column == column
		if l.column >= column && !isOwnKey {
			*n = (*n)[:i]
			return
		}
	}
}

// flowStart returns the index of the innermost open bracket or brace, or -1.
func (n nesting) flowStart() int {
	for i, l := range slices.Backward(n) {
		if l.isFlow() {
			return i
		}
	}
	return -1
}

// path returns the open keys, with "" for each list item.
func (n nesting) path() (steps []string) {
	for _, l := range n {
		if l.kind != braceLevel {
			steps = append(steps, l.key)
		}
	}
	return steps
}
