package enginesource

import (
	"bytes"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// This file finds the flags whose parser takes any text, which the engine later decodes as JSON.

// addDecoded records the last name in each call of the form loads(a.b.name).
func (s *source) addDecoded(text []byte) {
	for {
		_, rest, found := bytes.Cut(text, []byte("json.loads("))
		if !found {
			return
		}
		if end := bytes.IndexAny(rest, "()[, \n"); end > 0 && rest[end] == ')' {
			start := bytes.LastIndexByte(rest[:end], '.') + 1
			s.decoded[string(rest[start:end])] = true
		}
		text = rest
	}
}

var (
	saysJSON = memo.Regexp(`(?i)\bjson (string|format|dict|object)`)
	saysFile = memo.Regexp(`(?i)\b(path|file|or)\b`)
)

// markDecodedLater gives the type AnyJSON to each flag whose text is later decoded.
func (s *source) markDecodedLater(flags []engine.Flag) {
	for i := range flags {
		flag := &flags[i]
		// A short name in a call of json.loads may be any local variable, and so is no evidence about the flag.
		isDecoded := s.decoded[flag.Field] && strings.Count(flag.Field, "_") >= 2
		isDescribed := saysJSON().MatchString(flag.Help) && !saysFile().MatchString(flag.Help)
		takesText := flag.Type.Allows(engine.Text) && flag.Takes == engine.OneValue && len(flag.Choices) == 0
		isJSON := isDecoded || isDescribed
		if takesText && isJSON {
			flag.Type = &engine.Type{Kinds: []engine.ValueKind{engine.AnyJSON}, Words: flag.Type.Words, DecodedLater: true}
		}
	}
}

// addDecodedSections gives a section to each flag whose text is later validated by a class.
func (s *source) addDecodedSections(v *engine.Vocabulary) {
	for i, flag := range v.Flags {
		if flag.Type != nil && flag.Type.DecodedLater {
			v.Flags[i].Section = s.decodedSection(flag.Field, v)
		}
	}
}

// decodedSection reads the pydantic class that is named after a field and that validates a JSON text, as FooConfig does for foo_config.
// It returns the name of the class's section, or "" if there is no such class.
func (s *source) decodedSection(field string, v *engine.Vocabulary) string {
	class, _ := s.ReservedInAnyCase(strings.ReplaceAll(field, "_", ""))
	validates := class.Body.HasCall(python.Named("model_validate_json"))
	if !validates {
		return ""
	}
	if v.Sections == nil {
		v.Sections = map[string]engine.Section{}
	}
	// By default, a pydantic model ignores unknown keys.
	r := sectionReader{source: s, sections: v.Sections, refusesUnknown: func([]pyindex.Definition) bool { return false }}
	return r.sectionOf(pyindex.Type{Names: []string{class.Name}, Classes: []pyindex.Definition{class}})
}
