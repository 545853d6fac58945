package learn

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// A Comparison lists the differences between two versions of one engine. No list is nil.
type Comparison struct {
	// Went has the terms that are now unknown or refused. A term may be one spelling of a flag, or one value, named "--flag value".
	Went []Term `json:"went"`
	// Came has the terms that are new, or no longer refused.
	Came []Term `json:"came"`
	// Deprecated has the terms that have become deprecated or have lost their effect.
	Deprecated []Term `json:"deprecated"`
	// Defaults has the flags, keys and variables whose default in the source has changed.
	Defaults []Term `json:"defaults"`
}

// Compare returns what has changed from one vocabulary to another.
func Compare(before, after *engine.Vocabulary) Comparison {
	c := Comparison{Went: []Term{}, Came: []Term{}, Deprecated: []Term{}, Defaults: []Term{}}
	oldIndex := newTermIndex(before)
	newIndex := newTermIndex(after)
	for _, old := range oldIndex.terms {
		now, isKept := newIndex.find(old)
		switch {
		case old.Status == engine.Refused:
		case !isKept:
			if newIndex.hasParentOf(old) {
				c.Went = append(c.Went, removedTerm(old.Kind, old.Names...))
			}
		case now.Status == engine.Refused:
			c.Went = append(c.Went, now)
		default:
			c.compareKept(old, now, newIndex)
		}
	}
	for _, now := range newIndex.terms {
		old, wasKnown := oldIndex.find(now)
		isNew := !wasKnown && oldIndex.hasParentOf(now)
		hasCome := isNew || old.Status == engine.Refused
		if hasCome && now.Status == engine.OK {
			c.Came = append(c.Came, now)
		}
	}
	return c
}

// removedTerm returns the term for names that the engine no longer has. An engine refuses an unknown flag or key, but ignores an unknown variable.
func removedTerm(kind Kind, names ...string) Term {
	term := Term{Kind: kind, Name: names[0], Names: names, Status: engine.Refused}
	if kind == Variable {
		term.Status = engine.NoEffect
	}
	return term
}

// compareKept records the changes to a term that both versions have: lost spellings, lost choices, and a new status or default.
func (c *Comparison) compareKept(old, now Term, newIndex termIndex) {
	for _, name := range old.Names {
		if _, isKept := newIndex.bySpelling[name]; !isKept {
			c.Went = append(c.Went, removedTerm(old.Kind, name))
		}
	}
	for _, value := range old.Choices {
		if len(now.Choices) > 0 && !slices.Contains(now.Choices, value) {
			c.Went = append(c.Went, removedTerm(old.Kind, old.Name+" "+value))
		}
	}
	switch {
	case now.Status != old.Status && now.Status != engine.OK:
		c.Deprecated = append(c.Deprecated, now)
	case defaultMoved(old, now):
		now.OldDefault = old.Default
		c.Defaults = append(c.Defaults, now)
	}
}

// defaultMoved reports whether a term that still has an effect has a default in both versions, and the defaults differ in more than their spelling.
func defaultMoved(old, now Term) bool {
	bothHaveDefaults := old.Default != "" && now.Default != ""
	return bothHaveDefaults && now.Status != engine.NoEffect && normalDefault(old) != normalDefault(now)
}

// normalDefault returns one text for the usual spellings of a default, such as 2 ** 31 and 2**31.
func normalDefault(term Term) string {
	text := strings.ReplaceAll(term.Default, "'", `"`)
	if !strings.Contains(text, `"`) {
		text = strings.ReplaceAll(text, " ", "")
	}
	if term.Kind != Variable {
		return text
	}
	// A variable's value is text, so an engine may write the same default as "0", 0, "false" or False.
	text = strings.Trim(text, `"`)
	switch strings.ToLower(text) {
	case "false":
		return "0"
	case "true":
		return "1"
	}
	return text
}

// A termIndex finds the terms of one vocabulary by any spelling.
type termIndex struct {
	terms      []Term
	bySpelling map[string]Term
	// parents are the flags and keys that have known keys nested inside.
	parents map[string]bool
}

func newTermIndex(v *engine.Vocabulary) termIndex {
	index := termIndex{terms: Terms(v), bySpelling: map[string]Term{}, parents: map[string]bool{}}
	for _, term := range index.terms {
		for _, name := range term.Names {
			index.bySpelling[name] = term
		}
		if parent, isNested := parentOf(term); isNested {
			index.parents[parent] = true
		}
	}
	return index
}

// find returns the indexed term that shares a spelling with a term of another version.
func (index termIndex) find(term Term) (Term, bool) {
	for _, name := range term.Names {
		if other, ok := index.bySpelling[name]; ok {
			return other, true
		}
	}
	return Term{}, false
}

// hasParentOf reports whether a term is not nested, or the index has keys under the term's parent.
// A comparison lists only the parent where a flag or a section comes or goes with all its keys.
func (index termIndex) hasParentOf(term Term) bool {
	parent, isNested := parentOf(term)
	return !isNested || index.parents[parent]
}

func parentOf(term Term) (string, bool) {
	if i := strings.LastIndexByte(term.Name, '.'); term.Kind == Key && i >= 0 {
		return term.Name[:i], true
	}
	return "", false
}
