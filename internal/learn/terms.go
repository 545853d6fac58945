package learn

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine"
)

// A Kind says whether a Term is a flag, a config key or an environment variable.
type Kind string

// The kinds.
const (
	Flag     Kind = "flag"
	Key      Kind = "key"
	Variable Kind = "variable"
)

// A Term is one flag, config key or environment variable of an engine.
type Term struct {
	Kind Kind `json:"kind"`
	// Name is a flag's first spelling, a variable, or a key with its path: --x-config.key, or key.inner in a config file.
	Name        string        `json:"name"`
	Status      engine.Status `json:"status"`
	Replacement string        `json:"replacement,omitempty"`
	Default     string        `json:"default,omitempty"`
	// OldDefault is the default in the older engine. Only the terms in Comparison.Defaults have an OldDefault.
	OldDefault string `json:"old_default,omitempty"`
	// Type and Registered describe the allowed values, where the engine's source states the values.
	Type       *engine.Type     `json:"type,omitempty"`
	Registered *engine.Registry `json:"registered,omitempty"`

	// Names are all of the term's spellings.
	Names   []string `json:"-"`
	Choices []string `json:"-"`
}

// Terms lists a vocabulary's flags, then its keys, and then its variables.
func Terms(v *engine.Vocabulary) []Term {
	var flags, keys, variables []Term
	for _, f := range v.Flags {
		flags = append(flags, Term{
			Kind:        Flag,
			Name:        f.Names[0],
			Names:       f.Names,
			Status:      f.Status,
			Replacement: f.Replacement,
			Default:     f.Default,
			Choices:     f.Choices,
			Type:        f.Type,
			Registered:  f.Registered,
		})
		keys = appendKeys(keys, v, f.Names[0]+".", []string{f.Section})
	}
	keys = appendKeys(keys, v, "", []string{v.Config})
	for _, variable := range v.Variables {
		variables = append(variables, Term{
			Kind:        Variable,
			Name:        variable.Name,
			Names:       []string{variable.Name},
			Status:      variable.Status,
			Replacement: variable.Replacement,
			Default:     variable.Default,
		})
	}
	return slices.Concat(flags, keys, variables)
}

// maxKeyDepth bounds how deeply nested keys are listed. Config classes share inner classes, so the number of paths multiplies with each level.
const maxKeyDepth = 3

// appendKeys appends a config section's keys and their nested keys. The path lists the enclosing sections, and ends with the section itself.
func appendKeys(terms []Term, v *engine.Vocabulary, prefix string, path []string) []Term {
	section := v.Sections[path[len(path)-1]]
	for _, key := range section.Keys {
		term := Term{
			Kind:       Key,
			Name:       prefix + key.Names[0],
			Status:     key.Status,
			Default:    key.Default,
			Choices:    key.Choices,
			Type:       key.Type,
			Registered: key.Registered,
		}
		for _, name := range key.Names {
			term.Names = append(term.Names, prefix+name)
		}
		terms = append(terms, term)
		if len(path) < maxKeyDepth && !slices.Contains(path, key.Section) {
			innerPath := append(slices.Clip(path), key.Section)
			terms = appendKeys(terms, v, term.Name+".", innerPath)
		}
	}
	return terms
}
