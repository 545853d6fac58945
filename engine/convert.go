package engine

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// This file converts the words of a command line into Python values, as the engine's parser does.

const digits = `\d+(?:_\d+)*`

var (
	pythonInt   = lazyRegexp(`^[+-]?` + digits + `$`)
	pythonFloat = lazyRegexp(`(?i)^[+-]?(?:inf|infinity|nan|(?:` + digits + `\.?(?:` + digits + `)?|\.` + digits + `)(?:e[+-]?` + digits + `)?)$`)
	// looseNumber matches what is no JSON and is still read as a number: NaN and Infinity by Python, and 80m by vLLM.
	looseNumber = lazyRegexp(`\b(NaN|Infinity|\d+[kKmMgGtT])\b`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// parseNumber does what Python's int or float does with a word.
func parseNumber(kind validator.Kind, word string) (validator.Value, bool) {
	word = strings.TrimSpace(word)
	if number, err := strconv.Atoi(word); err == nil {
		return validator.Value{Kind: kind, Number: float64(number)}, true
	}
	form := pythonFloat
	if kind == validator.Int {
		form = pythonInt
	}
	if !form().MatchString(word) {
		return validator.Value{}, false
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(word, "_", ""), 64)
	if err != nil {
		return validator.Value{}, true // too large to count with
	}
	return validator.Value{Kind: kind, Number: number}, true
}

// convert returns the Python value of a flag's word, and whether the flag's converter accepts the word. The value may be unknown.
func (t *Type) convert(word string) (validator.Value, bool) {
	switch {
	case t == nil:
		return validator.Value{}, true
	case slices.Contains(t.Words, word) && slices.Contains([]string{"None", ""}, word):
		return validator.Value{Kind: validator.None}, true
	case slices.Contains(t.Words, word), containsAnyCase(t.AnyCaseWords, word):
		return validator.Value{}, true
	case t.Allows(Integer) && t.isSuffixed(word):
		return validator.Value{}, true
	case t.Allows(Integer):
		return parseNumber(validator.Int, word)
	case t.Allows(Number):
		return parseNumber(validator.Float, word)
	case t.DecodedLater, t.Allows(Text) && !t.Allows(Object):
		return validator.Value{Kind: validator.Text, Text: word}, true
	case t.Allows(Text):
		return validator.Value{}, true
	}
	value, err := parseJSON(word)
	isWanted := t.Allows(AnyJSON) || value.Kind == validator.Dict
	return value, err == nil && isWanted
}

var suffixPatterns memo.Map[string, *regexp.Regexp]

func (t *Type) isSuffixed(word string) bool {
	word = strings.TrimSpace(word)
	if t.Suffixed == "" || strings.Trim(word, "0123456789") == "" {
		return false
	}
	pattern := suffixPatterns.Get(t.Suffixed, func() *regexp.Regexp {
		compiled, _ := regexp.Compile(`^(?:` + t.Suffixed + `)$`) // the reader keeps only a pattern that compiles
		return compiled
	})
	suffix := strings.TrimLeft(word, "0123456789.")
	hasStrayFraction := strings.Contains(word, ".") && slices.Contains(t.WholeSuffixes, suffix)
	return pattern != nil && pattern.MatchString(word) && !hasStrayFraction
}

// parseJSON reads JSON as the engines do. A text that has a loose number gives a value of which little is known.
func parseJSON(text string) (validator.Value, error) {
	var raw json.RawMessage
	if json.Unmarshal([]byte(text), &raw) == nil {
		return jsonValue(raw, 0, true), nil
	}
	if err := json.Unmarshal([]byte(looseNumber().ReplaceAllString(text, "1")), &raw); err != nil {
		return validator.Value{}, err
	}
	return jsonValue(raw, 0, false), nil
}

// maxJSONDepth is deeper than any engine's classes go.
const maxJSONDepth = 8

// jsonValue converts valid JSON. Without scalars, it keeps only the lists, the objects and their keys.
func jsonValue(raw json.RawMessage, depth int, scalars bool) validator.Value {
	var (
		fields map[string]json.RawMessage
		items  []json.RawMessage
		text   string
	)
	switch {
	case depth > maxJSONDepth:
		return validator.Value{}
	case raw[0] == '{' && json.Unmarshal(raw, &fields) == nil:
		object := validator.Value{Kind: validator.Dict, Fields: map[string]validator.Value{}}
		for name, field := range fields {
			object.Fields[name] = jsonValue(field, depth+1, scalars)
		}
		return object
	case raw[0] == '[' && json.Unmarshal(raw, &items) == nil:
		list := validator.Value{Kind: validator.List}
		for _, item := range items {
			list.Items = append(list.Items, jsonValue(item, depth+1, scalars))
		}
		return list
	case !scalars:
		return validator.Value{}
	case raw[0] == '"' && json.Unmarshal(raw, &text) == nil:
		return validator.Value{Kind: validator.Text, Text: text}
	case raw[0] == 't', raw[0] == 'f':
		return validator.Truth(raw[0] == 't')
	case raw[0] == 'n':
		return validator.Value{Kind: validator.None}
	}
	if whole, ok := parseNumber(validator.Int, string(raw)); ok {
		return whole
	}
	fraction, _ := parseNumber(validator.Float, string(raw))
	return fraction
}

// dottedValue returns what vLLM makes of the word after --flag.key: JSON if the word is JSON, and otherwise text.
func dottedValue(a Argument) validator.Value {
	if len(a.Values) == 0 || strings.HasSuffix(a.Name, "+") {
		return validator.Value{}
	}
	if value, err := parseJSON(a.Values[0]); err == nil {
		return value
	}
	if _, isNumber := parseNumber(validator.Int, a.Values[0]); isNumber {
		return validator.Value{}
	}
	return validator.Value{Kind: validator.Text, Text: a.Values[0]}
}

// show writes a value for a message, as JSON would.
func show(v validator.Value) string {
	switch v.Kind {
	case validator.Text:
		return quote(v.Text)
	case validator.Bool:
		return strconv.FormatBool(v.Number != 0)
	case validator.List:
		return "a list"
	case validator.Dict:
		return "a mapping"
	default:
		return strconv.FormatFloat(v.Number, 'f', -1, 64)
	}
}

func quote(value string) string { return strconv.Quote(wording.Clip(value, 60)) }
