package engine

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
)

// booleanWords are the texts that pydantic reads as true or false, in any case.
var booleanWords = []string{"0", "1", "t", "f", "true", "false", "y", "n", "yes", "no", "on", "off"}

// A keyPlace is a mapping within a JSON flag or the file of options.
type keyPlace struct {
	// name is the mapping's flag and the keys that lead to the mapping, joined by dots.
	name    string
	section Section
	// doubtful says that the engine may change or discard the mapping before validating its keys.
	doubtful bool
}

func (p keyPlace) nameOf(key string) string { return strings.TrimPrefix(p.name+"."+key, ".") }

// topOf returns the outermost mapping of a JSON flag or, if flag is nil, of the file of options.
func (v *Vocabulary) topOf(flag *Flag, name string) keyPlace {
	if flag == nil {
		return keyPlace{section: v.Sections[v.Config], doubtful: true}
	}
	section := v.Sections[flag.Section]
	// A flag that takes any JSON leaves the validation to later code.
	return keyPlace{name, section, !section.Plain || !flag.Type.Allows(Object)}
}

func (v *Vocabulary) below(place keyPlace, key *Key, name string) keyPlace {
	section := v.Sections[key.Section]
	return keyPlace{place.nameOf(name), section, place.doubtful || !section.Plain}
}

var anyObject = &Type{Kinds: []ValueKind{Object}}

// judgeObject judges the decoded value of a JSON flag, to the depth of the vocabulary's sections.
func (v *Vocabulary) judgeObject(flag *Flag, name string, object validator.Value) []Verdict {
	verdicts := v.judgeFields(v.topOf(flag, name), object)
	if wanted, found := anyObject.misfit(object); wanted != "" && flag.Section != "" {
		verdicts = []Verdict{{
			Status: Refused, Name: name, Value: show(found), Doubtful: true, Help: typeHelp(anyObject, ""),
			Message: fmt.Sprintf("needs a JSON object for %s, and is given %s", name, show(found)),
		}}
	}
	if !flag.Type.Allows(Object) {
		return lastOnly(verdicts)
	}
	return verdicts
}

func (v *Vocabulary) judgeFields(place keyPlace, object validator.Value) []Verdict {
	var verdicts []Verdict
	for _, name := range slices.Sorted(maps.Keys(object.Fields)) {
		verdicts = append(verdicts, v.judgeField(place, name, object.Fields[name])...)
		key := place.section.key(name)
		if key != nil && key.Registered != nil && !v.mayLoadPlugin(key.Registered, object) {
			verdicts = append(verdicts, judgeKeyName(place, key, name, object.Fields[name])...)
		}
	}
	return verdicts
}

// mayLoadPlugin reports whether a plugin may add to a key's registry. The plugin is named by another key of the
// mapping, or by a flag with that key's name. The command's flags are not known here, so such a flag always counts.
func (v *Vocabulary) mayLoadPlugin(registry *Registry, object validator.Value) bool {
	return slices.ContainsFunc(registry.Loaders, func(loader string) bool {
		_, isGiven := object.Fields[loader]
		_, isFlag := v.Flag("--" + loader)
		return isGiven || isFlag
	})
}

// judgeKey judges a nested key that is given by its path. If the engine lacks a key on the path, that key is judged instead.
func (v *Vocabulary) judgeKey(flagName string, path []string, value validator.Value) []Verdict {
	flag, found := v.Flag(flagName)
	isUnknownFlag := flagName != "" && !found
	if len(path) == 0 || isUnknownFlag {
		return nil
	}
	place := v.topOf(flag, flagName)
	for ; len(path) > 1; path = path[1:] {
		key := place.section.key(path[0])
		if key == nil {
			break
		}
		place = v.below(place, key, path[0])
	}
	verdicts := v.judgeField(place, path[0], value)
	// The key that loads a plugin would be another argument, so a registry with such a key is not checked.
	key := place.section.key(path[0])
	if key != nil && key.Registered != nil && len(key.Registered.Loaders) == 0 {
		verdicts = append(verdicts, judgeKeyName(place, key, path[0], value)...)
	}
	return verdicts
}

// judgeField judges one key of a mapping, and its value.
func (v *Vocabulary) judgeField(place keyPlace, name string, value validator.Value) []Verdict {
	key := place.section.key(name)
	if key == nil {
		return judgeUnknownKey(place, name)
	}
	verdicts := judgeStatus(place.nameOf(name), key.Status, key.Replacement, false)
	for _, verdict := range judgeKeyValue(key, place.nameOf(name), value) {
		verdict.Doubtful = place.doubtful
		verdicts = append(verdicts, verdict)
	}
	return append(verdicts, v.judgeFields(v.below(place, key, name), value)...)
}

func judgeUnknownKey(place keyPlace, name string) []Verdict {
	if !place.section.Closed {
		return nil
	}
	var names []string
	for _, key := range place.section.Keys {
		names = append(names, key.Names...)
	}
	return []Verdict{{
		Status: Refused, Name: place.nameOf(name), Unknown: true, Doubtful: place.doubtful,
		Message: "has no key " + place.nameOf(name),
		Help:    helpWithNear(name, names, "remove it, or use an image that has it"),
	}}
}

func judgeKeyName(place keyPlace, key *Key, name string, value validator.Value) []Verdict {
	verdicts := judgeName(key.Registered, place.nameOf(name), scalarText(value))
	for i := range verdicts {
		verdicts[i].Doubtful = verdicts[i].Doubtful || place.doubtful
	}
	return verdicts
}

// scalarText formats a text or a whole number for comparison with choices. It returns "" for any other value.
func scalarText(value validator.Value) string {
	if value.Kind == validator.Int {
		return show(value)
	}
	return value.Text
}

// judgeKeyValue judges a value by its key's choices, type and range. Null is never judged, since many classes accept null.
func judgeKeyValue(key *Key, name string, value validator.Value) []Verdict {
	if text := scalarText(value); text != "" && len(key.Choices) > 0 {
		return judgeChoice(name, text, key.Choices, false)
	}
	wanted, found := key.Type.misfit(value)
	if wanted == "" {
		return nil
	}
	return []Verdict{{
		Status: Refused, Name: name, Value: show(found), Help: "correct the value, or remove the key",
		Message: fmt.Sprintf("needs %s to be %s, and is given %s", name, wanted, show(found)),
	}}
}

// misfit returns the value or list item that does not have the type, and a description of the wanted type. If the value fits, wanted is "".
func (t *Type) misfit(value validator.Value) (wanted string, found validator.Value) {
	if t == nil || value.Kind == validator.Unknown || value.Kind == validator.None {
		return "", value
	}
	if value.Kind == validator.Text && slices.Contains(t.Words, value.Text) {
		return "", value
	}
	if !slices.ContainsFunc(t.Kinds, func(kind ValueKind) bool { return coerces(value, kind) }) {
		return strings.Replace(t.alternatives(), kindNames[Object], "a mapping", 1), value
	}
	if t.Range.excludes(value) {
		return t.String(), value
	}
	for _, item := range value.Items {
		if wanted, found := t.Item.misfit(item); wanted != "" {
			return "a list in which each item is " + wanted, found
		}
	}
	return "", value
}

// coerces reports whether pydantic, which is lax, takes a value as that kind: "512" and 512.0 are whole numbers.
func coerces(value validator.Value, kind ValueKind) bool {
	number := value
	isNumber := slices.Contains([]validator.Kind{validator.Bool, validator.Int, validator.Float}, value.Kind)
	if value.Kind == validator.Text {
		number, isNumber = parseNumber(validator.Float, value.Text)
	}
	switch kind {
	case Integer:
		return isNumber && number.Number == math.Trunc(number.Number)
	case Number:
		return isNumber
	case Boolean:
		isBit := isNumber && slices.Contains([]float64{0, 1}, number.Number)
		return isBit || containsAnyCase(booleanWords, value.Text)
	case Text:
		return value.Kind == validator.Text
	case List:
		return value.Kind == validator.List
	case Object:
		return value.Kind == validator.Dict
	}
	return true
}
