package sweep

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An Entry is one item of the changelog.
type Entry struct {
	Block *yamldoc.Block
	Node  yamldoc.Node

	Keys        []Text // config keys, in which * is a wildcard
	Description []Text
	Link        Text
	// ScenarioTypes are the scenario types that the entry selects: the values of scenario-type, or else the default types.
	ScenarioTypes []string

	AppendOnly, Retired, NoEvals, EvalsOnly, AllEvals bool

	// Malformed is set when the entry does not parse, or its keys, description
	// or scenario types are missing or have the wrong type.
	Malformed bool

	// SelectionValid is set if the entry's keys and scenario types can be read, even if the entry is otherwise malformed.
	SelectionValid bool

	plainKeys map[string]bool
	patterns  []string
}

func readEntry(block *yamldoc.Block) *Entry {
	node := block.Value()
	e := &Entry{
		Block:         block,
		Node:          node,
		Link:          textOf(node.Get("pr-link")),
		AppendOnly:    node.Get("append-only").IsTrue(),
		Retired:       node.Get("retired").IsTrue(),
		NoEvals:       node.Get("no-evals").IsTrue(),
		EvalsOnly:     node.Get("evals-only").IsTrue(),
		AllEvals:      node.Get("all-evals").IsTrue(),
		ScenarioTypes: []string{FixedSeqLen, AgenticCoding},
	}
	e.Link.Value = strings.TrimRight(e.Link.Value, " \t\r\n")
	var hasDescription bool
	e.Keys, e.SelectionValid = textsOf(node.Get("config-keys"))
	e.Description, hasDescription = textsOf(node.Get("description"))
	if selected := node.Get("scenario-type"); selected.IsSet() {
		types, ok := textsOf(selected)
		e.ScenarioTypes = sets.Distinct(types, func(t Text) string { return t.Value })
		e.SelectionValid = e.SelectionValid && ok
	}
	e.plainKeys = map[string]bool{}
	for _, key := range e.Keys {
		if strings.Contains(key.Value, "*") {
			e.patterns = append(e.patterns, key.Value)
		} else {
			e.plainKeys[key.Value] = true
		}
	}
	e.Malformed = !e.SelectionValid || !hasDescription
	return e
}

// Names reports whether one of the entry's keys or patterns matches a config key.
func (e *Entry) Names(key string) bool {
	return e.plainKeys[key] || wildcard.MatchAny(e.patterns, key)
}

// KeyFor returns the first of the entry's keys or patterns that matches a config key, or the zero Text.
func (e *Entry) KeyFor(key string) Text {
	if i := slices.IndexFunc(e.Keys, func(own Text) bool { return wildcard.Match(own.Value, key) }); i >= 0 {
		return e.Keys[i]
	}
	return Text{}
}

// Selected returns the keys of the configs that the entry names, in the order of the entry's keys and patterns.
func (e *Entry) Selected(s *Snapshot) []string {
	var keys []string
	for _, key := range e.Keys {
		if s.Has(key.Value) {
			keys = append(keys, key.Value)
		} else {
			keys = append(keys, s.Matching(key.Value)...)
		}
	}
	return sets.Distinct(keys, func(key string) string { return key })
}

// Covers reports whether the entry makes a scenario type of a config run.
func (e *Entry) Covers(key, scenarioType string) bool {
	return !e.Retired && slices.Contains(e.ScenarioTypes, scenarioType) && e.Names(key)
}

// Span returns the entry's first line.
func (e *Entry) Span() yamldoc.Span {
	if e.Node.IsFlow() {
		return e.Node.Span()
	}
	line := e.Block.File.LineAt(e.Block.Start)
	line.End = line.Start + len(strings.TrimRight(line.Text(), " \t"))
	return line
}

// Label returns the entry's name for messages, made from its pull request's number or else its first key.
func (e *Entry) Label() string {
	if link, ok := ParseLink(e.Link.Value); ok {
		return "the entry for pull request " + link.Number
	}
	if len(e.Keys) > 0 {
		return "the entry for " + e.Keys[0].Value
	}
	return "an entry"
}

// Fused reports whether the entry repeats a field, as happens when a merge joins two entries by mistake.
func (e *Entry) Fused() bool { return len(e.Block.Duplicates()) > 0 }

// Links returns the entry's pr-link. For two entries that a merge has fused, it also returns the overwritten pr-link.
func (e *Entry) Links() []string {
	links := []string{e.Link.Value}
	for _, duplicate := range e.Block.Duplicates() {
		if duplicate.First.Text() == "pr-link" {
			links = append(links, strings.TrimSpace(duplicate.Lost.Text()))
		}
	}
	return links
}

// Identity returns the entry's content without its link, as a canonical text for comparing entries.
func (e *Entry) Identity() string {
	if e.Node.Kind() != yamldoc.Mapping {
		return e.Node.Canonical()
	}
	var fields []string
	for key, value := range e.Node.Fields() {
		if key.Text() != "pr-link" {
			fields = append(fields, key.Text()+": "+value.Canonical())
		}
	}
	slices.Sort(fields)
	return strings.Join(fields, "\n")
}

// Relink returns the edit that replaces the entry's link, keeping any quotes.
// It returns no edit if the old value has more than one word, since the edit would delete what the author wrote.
func (e *Entry) Relink(link Link) []Edit {
	if len(strings.Fields(e.Link.Value)) > 1 || e.Link.Node.Len() > 0 {
		return nil
	}
	// If the link's text cannot be found in the source, as when it is empty or folded, the whole value is replaced.
	at, _ := e.Link.Node.Find(e.Link.Value)
	if !e.Block.Contains(at) {
		return nil // the link is an alias of a value in another entry
	}
	return []Edit{{at, link.String()}}
}
