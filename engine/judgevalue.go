package engine

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// optimisationFlag is a short flag whose value vLLM's parser moves to another flag or key before parsing.
const optimisationFlag = "-O"

// judgeValues judges the number of a flag's values, and each value by the flag's type and choices.
func (s Server) judgeValues(flag *Flag, a Argument) []Verdict {
	if a.IsMapping {
		return []Verdict{mappingVerdict(a.Name)}
	}
	if s.Engine.DottedKeys && a.Name == optimisationFlag {
		return nil
	}
	values := a.Values
	if most := flag.Takes.most(); len(values) > most {
		isStray := a.Exact || !couldBeModel(values[most])
		if isStray && flag.Takes != "" {
			return []Verdict{tooManyValues(a, most)}
		}
		values = values[:most]
	}
	needsValue := flag.Takes == OneValue || flag.NeedsValue
	if needsValue && a.Exact && len(values) == 0 {
		return []Verdict{{Status: Refused, Name: a.Name, Message: "needs a value for " + a.Name, Help: "give it one, or remove it"}}
	}
	mayEndInModel := flag.Takes == ManyValues && !a.Exact && len(values) > 1
	if mayEndInModel && couldBeModel(values[len(values)-1]) {
		values = values[:len(values)-1]
	}
	var verdicts []Verdict
	for _, word := range values {
		verdicts = append(verdicts, s.judgeWord(flag, a.Name, word)...)
	}
	return verdicts
}

// couldBeModel reports whether a bare word may be the command's model. A number or a word such as true is meant for a flag.
func couldBeModel(word string) bool {
	_, isNumber := parseNumber(validator.Float, word)
	return !isNumber && !containsAnyCase(booleanWords, word)
}

// most returns how many values a flag takes at most. For an unknown arity, only the first word is surely a value.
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

// judgeWord judges one value of a flag. The name is the flag's spelling in the command.
func (s Server) judgeWord(flag *Flag, name, word string) []Verdict {
	value, converts := flag.Type.convert(word)
	switch {
	case !converts:
		return wrongType(flag.Type, name, word)
	case value.Kind == validator.None:
		return nil
	case len(flag.Choices) > 0:
		return s.judgeFlagChoice(flag, name, word, value)
	case flag.Type != nil && flag.Type.DecodedLater && !looksLikePath(word):
		decoded, _ := parseJSON(word)
		return lastOnly(append(judgeJSONSyntax(name, word, true), s.Engine.judgeObject(flag, name, decoded)...))
	case value.Kind == validator.Dict, flag.Type.Allows(AnyJSON) && !flag.Type.DecodedLater:
		return s.Engine.judgeObject(flag, name, value)
	case looksLikeJSON(word):
		// A flag that takes text or an object decodes any text in braces.
		isDecoded := flag.Type.Allows(Object) && strings.HasSuffix(strings.TrimSpace(word), "}")
		return judgeJSONSyntax(name, word, !isDecoded)
	}
	return nil
}

func looksLikePath(word string) bool {
	isJSON := strings.HasPrefix(word, "{") || strings.HasPrefix(word, "[")
	hasPathMark := word == "" || strings.Contains(word, "/") || strings.HasSuffix(word, ".json")
	return hasPathMark && !isJSON
}

// lastOnly marks verdicts as faults that a later occurrence of the flag removes.
func lastOnly(verdicts []Verdict) []Verdict {
	for i := range verdicts {
		verdicts[i].lastOnly = true
	}
	return verdicts
}

func wrongType(t *Type, name, word string) []Verdict {
	isJSON := t.Allows(Object) || t.Allows(AnyJSON)
	if verdicts := judgeJSONSyntax(name, word, false); isJSON && len(verdicts) > 0 {
		return verdicts
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: word,
		Message: fmt.Sprintf("needs %s for %s, and is given %s", t.alternatives(), name, quote(word)),
		Help:    typeHelp(t, word),
	}}
}

func typeHelp(t *Type, word string) string {
	hasSuffix := strings.TrimRightFunc(word, unicode.IsLetter) != word && strings.IndexAny(word, "0123456789") == 0
	switch {
	case t.Allows(Object):
		return `write an object, as in {"key": 1}`
	case hasSuffix && t.Suffixed != "":
		return "write the number out; with a suffix, it must match " + t.Suffixed
	case hasSuffix:
		return "write the number out, since this flag takes no suffix"
	case t.Allows(Number):
		return "write digits, with a point before the decimals"
	}
	return "write digits alone; several numbers are separate words, or a list in YAML"
}

func (s Server) judgeFlagChoice(flag *Flag, name, word string, value validator.Value) []Verdict {
	choices := slices.Concat(flag.Choices, s.addedChoices(flag))
	fold := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "-", "_")) }
	isAlike := func(choice string) bool { return fold(choice) == fold(word) }
	if flag.AnyCase && slices.ContainsFunc(choices, isAlike) {
		return nil
	}
	if value.Kind == validator.Int {
		word = show(value)
	}
	// An unknown converter may change a value's case before the choices are compared.
	mayChangeCase := flag.Type == nil && containsAnyCase(choices, word)
	mayBeAdded := flag.Extensible && s.Plugins
	return judgeChoice(name, word, choices, mayBeAdded || mayChangeCase)
}

func judgeChoice(name, value string, choices []string, doubtful bool) []Verdict {
	if slices.Contains(choices, value) {
		return nil
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: value, Doubtful: doubtful,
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

// judgeName judges a name that the engine looks up in a registry.
func judgeName(registry *Registry, name, value string) []Verdict {
	if registry == nil || value == "" || !registry.refuses(value) {
		return nil
	}
	help := "the registered names are " + wording.And(wording.Few(registry.Names, 12))
	if near := wording.Near(value, registry.Names); len(near) > 0 {
		help = fmt.Sprintf("the nearest registered name is %s; sweeplint args lists all %d", near[0], len(registry.Names))
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: value, Doubtful: registry.Open, Help: help,
		Message: fmt.Sprintf("has nothing registered as %s for %s", quote(value), name),
	}}
}
