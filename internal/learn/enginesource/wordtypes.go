package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
)

// wordType returns how a command line's word is converted for an annotation that is int, float, str or a Literal.
// The result is nil for any other annotation.
func wordType(t pyindex.Type) *engine.Type {
	isText := func(literal string) bool { return strings.Trim(literal, "0123456789") != "" }
	switch {
	case !t.Only("int", "float", "str", "None"), t.Literals.Incomplete:
		return nil
	case t.HasLiterals() && slices.ContainsFunc(t.Literals.Values, isText):
		return ofKind(engine.Text)
	case t.Has("str") && !t.Has("int", "float"):
		return ofKind(engine.Text)
	case t.Has("str"):
		return nil
	case t.Has("float"):
		return ofKind(engine.Number)
	case t.Has("int"), t.HasLiterals() && t.Literals.Numeric:
		return ofKind(engine.Integer)
	}
	return nil
}

// itemType returns how each word is converted for an annotation such as list[int].
func (s *source) itemType(t pyindex.Type) *engine.Type {
	if len(t.Items) != 1 {
		return nil
	}
	return wordType(s.TypeOf(t.Items[0]))
}

func ofKind(kinds ...engine.ValueKind) *engine.Type { return &engine.Type{Kinds: kinds} }
