package engine

import (
	"fmt"
	"strings"
)

// JudgeWithoutSource returns the faults that are likely whatever the engine's version.
// With addsDashes, the launcher puts -- before every key of a recipe.
func JudgeWithoutSource(a Argument, addsDashes bool) []Verdict {
	var verdict Verdict
	switch {
	case a.Kind != FlagArgument, a.IsFalse:
		return nil
	case addsDashes && hasExtraDashes(a.Name):
		verdict = extraDashes(a.Name)
	case a.IsMapping:
		verdict = mappingVerdict(a.Name)
	case len(a.Values) > 0 && looksLikeJSON(a.Values[0]):
		return judgeJSONSyntax(a.Name, a.Values[0], true)
	default:
		return nil
	}
	verdict.Doubtful = true
	return []Verdict{verdict}
}

// mappingVerdict reports a YAML mapping as a flag's value. The verdict is doubtful, since a repository may patch its srt-slurm.
func mappingVerdict(name string) Verdict {
	return Verdict{
		Status: Refused, Name: name, Value: "a mapping", Doubtful: true,
		Message: fmt.Sprintf("would get the mapping under %s in Python's notation, which is no JSON", name),
		Help:    `write the value as JSON within single quotes, as in '{"key": 1}'`,
	}
}

// looksLikeJSON reports whether a value is meant as JSON, like {"a": 1} or {a: 1}, and is no {placeholder} or {{ template }}.
func looksLikeJSON(value string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimSpace(value), "{")
	rest = strings.TrimSpace(rest)
	afterName := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz0123456789_")
	startsWithQuote := strings.IndexAny(rest, `"'\`) == 0
	startsWithKey := afterName != rest && strings.IndexAny(afterName, `:"`) == 0
	startsLikeJSON := startsWithQuote || startsWithKey
	return isObject && startsLikeJSON
}

func judgeJSONSyntax(name, value string, doubtful bool) []Verdict {
	_, err := parseJSON(value)
	if err == nil {
		return nil
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: value, Doubtful: doubtful,
		Message: fmt.Sprintf("cannot read the value of %s as JSON (%v)", name, err),
		Help:    "look for a stray or missing quote, comma or bracket; keys and text take double quotes, and true and false are lower-case",
	}}
}
