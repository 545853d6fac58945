package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

func (s Server) judgeValues(flag *Flag, a Argument) []Verdict {
	values := a.Values
	if most := flag.Takes.most(); len(values) > most {
		if a.Exact && flag.Takes != "" {
			return []Verdict{tooManyValues(a, most)}
		}
		values = values[:most]
	}
	if a.Exact && len(values) == 0 && flag.Takes == OneValue {
		return []Verdict{{Status: Refused, Name: a.Name, Message: "needs a value for " + a.Name, Help: "give it one, or remove it"}}
	}
	var verdicts []Verdict
	for _, value := range values {
		choices := slices.Concat(flag.Choices, s.addedChoices(flag))
		isAlike := func(choice string) bool {
			return flag.AnyCase && strings.EqualFold(strings.ReplaceAll(choice, "-", "_"), strings.ReplaceAll(value, "-", "_"))
		}
		if len(flag.Choices) > 0 && !slices.ContainsFunc(choices, isAlike) {
			verdicts = append(verdicts, judgeChoice(a.Name, value, choices, flag.Extensible && s.Plugins)...)
		}
		if flag.JSON || looksLikeJSON(value) {
			verdicts = append(verdicts, judgeJSON(a.Name, value)...)
		}
		if flag.Section != "" {
			verdicts = append(verdicts, s.Engine.judgeObject(a.Name, nil, json.RawMessage(value))...)
		}
	}
	return verdicts
}

// most returns how many values a flag takes at most. Where that is unknown, only the first word is surely a value.
func (a Arity) most() int {
	switch a {
	case NoValue:
		return 0
	case ManyValues:
		return math.MaxInt
	default:
		return 1
	}
}

func tooManyValues(a Argument, most int) Verdict {
	verdict := Verdict{Status: Refused, Name: a.Name, Value: a.Values[most]}
	if most == 0 {
		verdict.Message = fmt.Sprintf("takes no value for %s, and is given %s", a.Name, quote(verdict.Value))
		verdict.Help = "give the flag alone; in YAML, write true or false without quotes"
	} else {
		verdict.Message = fmt.Sprintf("takes one value for %s, and is given %d", a.Name, len(a.Values))
		verdict.Help = "give it one value, in quotes if that has spaces or brackets"
	}
	return verdict
}

func quote(value string) string { return fmt.Sprintf("%q", wording.Clip(value, 60)) }

func judgeChoice(name, value string, choices []string, doubtful bool) []Verdict {
	if slices.Contains(choices, value) {
		return nil
	}
	// A parser may change the case before it compares.
	otherCase := slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	return []Verdict{{
		Status: Refused, Name: name, Value: value, Doubtful: doubtful || otherCase,
		Message: fmt.Sprintf("does not take %s for %s", quote(value), name),
		Help:    listChoices(value, choices),
	}}
}

func listChoices(value string, choices []string) string {
	listed := "it takes " + wording.Or(wording.Few(choices, 12))
	if near := wording.Misspelt(value, choices); len(near) > 0 {
		return fmt.Sprintf("did you mean %s? In all, %s", near[0], listed)
	}
	return listed
}

// JudgeJSON returns a verdict if a flag's value is plainly meant as a JSON object and is none. It needs no vocabulary.
func JudgeJSON(a Argument) []Verdict {
	if a.Kind != FlagArgument || len(a.Values) == 0 || !looksLikeJSON(a.Values[0]) {
		return nil
	}
	return judgeJSON(a.Name, a.Values[0])
}

// looksLikeJSON tells {"a": 1} and {a: 1} from a {placeholder} or a {{ template }}.
func looksLikeJSON(value string) bool {
	rest, isObject := strings.CutPrefix(strings.TrimSpace(value), "{")
	rest = strings.TrimSpace(rest)
	afterName := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz0123456789_")
	return isObject && (strings.IndexAny(rest, `"'\`) == 0 || afterName != rest && strings.IndexAny(afterName, `:"`) == 0)
}

// looseNumber fits what is no JSON and still read as a number: NaN and Infinity by Python, and 80m by vLLM.
var looseNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(NaN|Infinity|\d+[kKmMgGtT])\b`) })

func judgeJSON(name, value string) []Verdict {
	err := json.Unmarshal([]byte(looseNumber().ReplaceAllString(value, "1")), new(json.RawMessage))
	if err == nil {
		return nil
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: value, Doubtful: true,
		Message: fmt.Sprintf("cannot read the value of %s as JSON (%v)", name, err),
		Help:    "look for a stray or missing quote, comma or bracket; keys and text take double quotes, and true and false are lower-case",
	}}
}

// judgeObject judges the keys of a JSON object, as deep as the vocabulary knows them.
func (v *Vocabulary) judgeObject(flag string, path []string, text json.RawMessage) (verdicts []Verdict) {
	section := v.sectionOf(flag)
	if key, ok := v.Key(flag, path...); ok {
		section = key.Section
	}
	var fields map[string]json.RawMessage
	if section == "" || json.Unmarshal(text, &fields) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		a := Argument{Name: flag, Path: append(slices.Clip(path), name)}
		if value := ""; json.Unmarshal(fields[name], &value) == nil && value != "" {
			a.Values = []string{value}
		}
		verdicts = append(verdicts, v.judgeKey(a)...)
		if _, known := v.Key(flag, a.Path...); known {
			verdicts = append(verdicts, v.judgeObject(flag, a.Path, fields[name])...)
		}
	}
	return verdicts
}

// judgeKey judges the last key of a path, or the first one that the engine lacks. Its refusals are all doubtful,
// since a class may rename or drop keys before it validates them.
func (v *Vocabulary) judgeKey(a Argument) (verdicts []Verdict) {
	section := v.Sections[v.sectionOf(a.Name)]
	for i, name := range a.Path {
		named := Argument{Name: a.Name, Path: a.Path[:i+1]}.String()
		key := section.key(name)
		switch {
		case key == nil && section.Closed:
			return []Verdict{unknownKey(named, name, section)}
		case key == nil:
			return nil
		case i == len(a.Path)-1:
			verdicts = judgeStatus(named, key.Status, "", false)
			if len(key.Choices) > 0 && len(a.Values) > 0 {
				verdicts = append(verdicts, judgeChoice(named, a.Values[0], key.Choices, true)...)
			}
		}
		section = v.Sections[key.Section]
	}
	for i := range verdicts {
		verdicts[i].Doubtful = true
	}
	return verdicts
}

func unknownKey(named, name string, section Section) Verdict {
	var names []string
	for _, key := range section.Keys {
		names = append(names, key.Names...)
	}
	return Verdict{
		Status: Refused, Name: named, Unknown: true, Doubtful: true, Message: "has no key " + named,
		Help: helpWithNear(name, names, "remove it, or use an image that has it"),
	}
}
