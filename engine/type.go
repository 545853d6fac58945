package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A Type describes the values that a flag or a key accepts.
type Type struct {
	// Kinds are the kinds of value that are allowed. The list is empty only where Words has all that is allowed.
	Kinds []ValueKind `json:"kinds"`
	// Words are special words that the converter also accepts, such as None. AnyCaseWords are accepted in upper or lower case.
	Words        []string `json:"words,omitempty"`
	AnyCaseWords []string `json:"anyCaseWords,omitempty"`
	// Suffixed is the source's regular expression for a number with a suffix, such as 32k.
	// WholeSuffixes are the suffixes that may follow only a whole number.
	Suffixed      string   `json:"suffixed,omitempty"`
	WholeSuffixes []string `json:"wholeSuffixes,omitempty"`
	// Range has the limits that the source declares for a number.
	Range Range `json:"range,omitempty"`
	// Item is the type of a list's items, if known.
	Item *Type `json:"item,omitempty"`
	// DecodedLater says that the parser takes any text, which the engine decodes as JSON where it needs the value.
	DecodedLater bool `json:"decodedLater,omitempty"`
}

// A ValueKind is one kind of value.
type ValueKind string

// The kinds of value.
const (
	Integer ValueKind = "integer"
	Number  ValueKind = "number"
	Boolean ValueKind = "boolean"
	Text    ValueKind = "text"
	List    ValueKind = "list"
	Object  ValueKind = "object"
	AnyJSON ValueKind = "json"
)

var kindNames = map[ValueKind]string{
	Integer: "a whole number", Number: "a number", Boolean: "true or false", Text: "text",
	List: "a list", Object: "a JSON object", AnyJSON: "JSON",
}

// Allows reports whether a kind is among the alternatives. A nil Type allows none.
func (t *Type) Allows(kind ValueKind) bool { return t != nil && slices.Contains(t.Kinds, kind) }

// With returns a copy of the type that also accepts the words and suffixes of extra. It returns nil for a nil Type.
func (t *Type) With(extra Type) *Type {
	if t == nil {
		return nil
	}
	both := *t
	both.Words = slices.Concat(t.Words, extra.Words)
	both.AnyCaseWords = slices.Concat(t.AnyCaseWords, extra.AnyCaseWords)
	both.Suffixed = cmp.Or(t.Suffixed, extra.Suffixed)
	both.WholeSuffixes = slices.Concat(t.WholeSuffixes, extra.WholeSuffixes)
	return &both
}

// String describes the type with its range, as in "a number, above 0 and at most 1".
func (t *Type) String() string {
	if t == nil {
		return ""
	}
	if len(t.Range) == 0 {
		return t.alternatives()
	}
	return t.alternatives() + ", " + t.Range.String()
}

func (t *Type) alternatives() string {
	var names []string
	for _, kind := range t.Kinds {
		names = append(names, kindNames[kind])
	}
	for _, word := range slices.Concat(t.AnyCaseWords, t.Words) {
		if _, err := strconv.Atoi(word); err != nil && word != "" {
			names = append(names, word)
		}
	}
	return wording.Or(names)
}

// A Range is the limits that a number must satisfy.
type Range []Limit

// A Limit is a lower or an upper bound of a number.
type Limit struct {
	// Operator is >, >=, < or <=.
	Operator string  `json:"operator"`
	Value    float64 `json:"value"`
}

var limitNames = map[string]string{">": "above", ">=": "at least", "<": "below", "<=": "at most"}

// String describes the range, as in "above 0 and at most 1".
func (r Range) String() string {
	var parts []string
	for _, limit := range r {
		parts = append(parts, limitNames[limit.Operator]+" "+strconv.FormatFloat(limit.Value, 'f', -1, 64))
	}
	return wording.And(parts)
}

// Condition returns the expression that is true if a number is within the range.
func (r Range) Condition(number validator.Expr) validator.Expr {
	within := validator.Expr{Value: new(validator.Truth(true))}
	for _, limit := range r {
		bound := validator.Expr{Value: &validator.Value{Kind: validator.Float, Number: limit.Value}}
		comparison := validator.Expr{Op: validator.Op(limit.Operator), Args: []validator.Expr{number, bound}}
		within = validator.Expr{Op: "and", Args: []validator.Expr{within, comparison}}
	}
	return within
}

// excludes reports whether a value is a number outside the range.
func (r Range) excludes(value validator.Value) bool {
	if len(r) == 0 {
		return false
	}
	within := r.Condition(validator.Expr{Value: &value}).Eval(nil)
	return within.Kind == validator.Bool && within.Number == 0
}

// A Registry is the names of the parsers, backends, connectors or algorithms that an engine has.
type Registry struct {
	Names   []string `json:"names"`
	AnyCase bool     `json:"anyCase,omitempty"`
	// Open says that a name which is not listed may still work, since a plugin can register further names.
	Open bool `json:"open,omitempty"`
	// OnlyPunctuation says that a name is reported only if it differs from a registered name in nothing but - and _.
	OnlyPunctuation bool `json:"onlyPunctuation,omitempty"`
	// Needs is the switch without which the engine never looks the name up, or "".
	Needs string `json:"needs,omitempty"`
	// Loaders are the flags, or the keys of the same mapping, that load a plugin. A plugin may register any name.
	Loaders []string `json:"loaders,omitempty"`
}

// refuses reports whether a name is a fault.
func (r *Registry) refuses(name string) bool {
	isRegistered := slices.Contains(r.Names, name)
	if r.AnyCase {
		isRegistered = containsAnyCase(r.Names, name)
	}
	if isRegistered || !r.OnlyPunctuation {
		return !isRegistered
	}
	letters := strings.NewReplacer("-", "", "_", "").Replace
	return slices.ContainsFunc(r.Names, func(other string) bool { return strings.EqualFold(letters(other), letters(name)) })
}

func containsAnyCase(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
