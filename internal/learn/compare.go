package learn

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// A Kind says what sort of name a Term is.
type Kind string

// The kinds.
const (
	Flag     Kind = "flag"
	Key      Kind = "key"
	Variable Kind = "variable"
)

// A Term is one name of a vocabulary.
type Term struct {
	Kind Kind `json:"kind"`
	// Name is a flag's first spelling, a variable, or a key with its path: --x-config.key, or key.inner in a file of options.
	Name        string        `json:"name"`
	Status      engine.Status `json:"status"`
	Replacement string        `json:"replacement,omitempty"`
	Default     string        `json:"default,omitempty"`
	// OldDefault is set in Comparison.Defaults.
	OldDefault string `json:"old_default,omitempty"`
	// Type and Registered say what a value may be, where the source says.
	Type       *engine.Type     `json:"type,omitempty"`
	Registered *engine.Registry `json:"registered,omitempty"`

	// Names are all of the term's spellings.
	Names   []string `json:"-"`
	Choices []string `json:"-"`
}

// A Comparison is what differs between two vocabularies of one engine. No list is nil.
type Comparison struct {
	// Went has what is now unknown or refused. That may be one spelling of a flag, or one value, named "--flag value".
	Went []Term `json:"went"`
	Came []Term `json:"came"`
	// Deprecated has what has become deprecated or lost its effect.
	Deprecated []Term `json:"deprecated"`
	// Defaults has the flags and keys whose default is written differently.
	Defaults []Term `json:"defaults"`
}

// Compare returns what has changed from one vocabulary to another.
func Compare(before, after *engine.Vocabulary) Comparison {
	c := Comparison{[]Term{}, []Term{}, []Term{}, []Term{}}
	oldTerms := Terms(before)
	newTerms := Terms(after)
	oldByName := bySpelling(oldTerms)
	newByName := bySpelling(newTerms)
	for _, old := range oldTerms {
		if old.Status == engine.Refused {
			continue
		}
		now, kept := counterpart(old, newByName)
		switch {
		case !kept && !parentHasKeys(old, newByName):
		case !kept:
			c.Went = append(c.Went, Term{Kind: old.Kind, Name: old.Name, Names: old.Names, Status: engine.Refused})
			if old.Kind == Variable {
				c.Went[len(c.Went)-1].Status = engine.NoEffect
			}
		case now.Status == engine.Refused:
			c.Went = append(c.Went, now)
		default:
			c.compareKept(old, now, newByName)
		}
	}
	for _, now := range newTerms {
		old, known := counterpart(now, oldByName)
		if now.Status == engine.OK && (!known && parentHasKeys(now, oldByName) || old.Status == engine.Refused) {
			c.Came = append(c.Came, now)
		}
	}
	return c
}

func (c *Comparison) compareKept(old, now Term, newByName map[string]Term) {
	went := func(name string) {
		c.Went = append(c.Went, Term{Kind: old.Kind, Name: name, Names: []string{name}, Status: engine.Refused})
	}
	for _, name := range old.Names {
		if _, ok := newByName[name]; !ok {
			went(name)
		}
	}
	for _, value := range old.Choices {
		if len(now.Choices) > 0 && !slices.Contains(now.Choices, value) {
			went(old.Name + " " + value)
		}
	}
	if now.Status != old.Status && now.Status != engine.OK {
		c.Deprecated = append(c.Deprecated, now)
	} else if old.Default != now.Default && old.Default != "" && now.Default != "" {
		now.OldDefault = old.Default
		c.Defaults = append(c.Defaults, now)
	}
}

func bySpelling(terms []Term) map[string]Term {
	index := map[string]Term{}
	for _, term := range terms {
		for _, name := range term.Names {
			index[name] = term
		}
		if parent, ok := parentOf(term); ok {
			index[parent+"."] = Term{}
		}
	}
	return index
}

func counterpart(term Term, others map[string]Term) (Term, bool) {
	for _, name := range term.Names {
		if other, ok := others[name]; ok {
			return other, true
		}
	}
	return Term{}, false
}

func parentOf(term Term) (string, bool) {
	if i := strings.LastIndexByte(term.Name, '.'); term.Kind == Key && i >= 0 {
		return term.Name[:i], true
	}
	return "", false
}

// parentHasKeys is false for a key whose flag or section is absent from the others, or has no known keys there.
// Such a key comes and goes with its parent, and is not listed.
func parentHasKeys(term Term, others map[string]Term) bool {
	parent, nested := parentOf(term)
	_, known := others[parent+"."]
	return !nested || known
}

// Terms lists a vocabulary's flags, keys and variables.
func Terms(v *engine.Vocabulary) []Term {
	var terms, keys []Term
	for _, f := range v.Flags {
		terms = append(terms, Term{
			Kind: Flag, Name: f.Names[0], Names: f.Names, Status: f.Status, Replacement: f.Replacement,
			Default: f.Default, Choices: f.Choices, Type: f.Type, Registered: f.Registered,
		})
		keys = appendKeys(keys, v, f.Names[0]+".", []string{f.Section})
	}
	terms = append(terms, appendKeys(keys, v, "", []string{v.Config})...)
	for _, variable := range v.Variables {
		terms = append(terms, Term{Kind: Variable, Name: variable.Name, Names: []string{variable.Name}, Status: variable.Status, Replacement: variable.Replacement})
	}
	return terms
}

// maxKeyDepth bounds a key's path, since sections that share inner sections multiply with each level.
const maxKeyDepth = 3

// appendKeys appends the keys of the last of the sections, which lie within each other.
func appendKeys(terms []Term, v *engine.Vocabulary, prefix string, sections []string) []Term {
	for _, key := range v.Sections[sections[len(sections)-1]].Keys {
		term := Term{Kind: Key, Name: prefix + key.Names[0], Status: key.Status, Default: key.Default, Choices: key.Choices}
		term.Type = key.Type
		term.Registered = key.Registered
		for _, name := range key.Names {
			term.Names = append(term.Names, prefix+name)
		}
		terms = append(terms, term)
		if len(sections) < maxKeyDepth && !slices.Contains(sections, key.Section) {
			terms = appendKeys(terms, v, term.Name+".", append(slices.Clip(sections), key.Section))
		}
	}
	return terms
}
