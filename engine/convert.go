package engine

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// This file converts the words of a command line into Python values, as the engine's parser does.

const digits = `\d+(?:_\d+)*`

var (
	pythonInt   = memo.Regexp(`^[+-]?` + digits + `$`)
	pythonFloat = memo.Regexp(`(?i)^[+-]?(?:inf|infinity|nan|(?:` + digits + `\.?(?:` + digits + `)?|\.` + digits + `)(?:e[+-]?` + digits + `)?)$`)
	// looseNumber matches the numbers that JSON lacks and the engines accept: NaN and Infinity in Python, and 80m in vLLM.
	looseNumber = memo.Regexp(`\b(NaN|Infinity|\d+[kKmMgGtT])\b`)
)

// parseNumber converts a word as Python's int or float does, and reports whether Python accepts the word.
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
		return validator.Value{}, true // The number is valid, and too large for a float64.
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
	case slices.Contains(t.Words, word), containsAnyCase(t.AnyCaseWords, strings.TrimSpace(word)):
		return validator.Value{}, true
	case t.isSuffixed(word):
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
		compiled, _ := regexp.Compile(`^(?:` + t.Suffixed + `)$`) // The source's reader keeps only a pattern that compiles.
		return compiled
	})
	suffix := strings.TrimLeft(word, "0123456789.")
	hasStrayFraction := strings.Contains(word, ".") && slices.Contains(t.WholeSuffixes, suffix)
	return pattern != nil && pattern.MatchString(word) && !hasStrayFraction
}

// parseJSON reads JSON as the engines do. If the text has a number such as NaN or 80m, all of its scalars are unknown.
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

// maxJSONDepth limits the nesting that is converted. No engine's config classes are nested so deeply.
const maxJSONDepth = 8

// jsonValue converts valid JSON. If scalars is false, only the lists, the objects and their keys are kept.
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

// dottedValue converts the word after --flag.key as vLLM does: as JSON if the word is JSON, and otherwise as text.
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

// show formats a value for a message. A scalar is written as in JSON.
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
