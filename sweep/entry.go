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
	// ScenarioTypes is what the entry selects, with the default filled in.
	ScenarioTypes []string

	AppendOnly, Retired, NoEvals, EvalsOnly, AllEvals bool

	// Malformed is set when the entry does not parse, or its keys, description
	// or scenario types are missing or have the wrong type.
	Malformed bool

	plainKeys map[string]bool
	patterns  []string
	Selects   bool // its keys and scenario types can be read
}

func readEntry(block *yamldoc.Block) *Entry {
	node := block.Value()
	e := &Entry{
		Block: block, Node: node, Link: textOf(node.Get("pr-link")),
		AppendOnly: node.Get("append-only").IsTrue(), Retired: node.Get("retired").IsTrue(), NoEvals: node.Get("no-evals").IsTrue(),
		EvalsOnly: node.Get("evals-only").IsTrue(), AllEvals: node.Get("all-evals").IsTrue(),
		ScenarioTypes: []string{FixedSeqLen, AgenticCoding},
	}
	e.Link.Value = strings.TrimRight(e.Link.Value, " \t\r\n")
	var hasDescription bool
	e.Keys, e.Selects = textsOf(node.Get("config-keys"))
	e.Description, hasDescription = textsOf(node.Get("description"))
	if selected := node.Get("scenario-type"); selected.IsSet() {
		types, ok := textsOf(selected)
		e.ScenarioTypes = sets.Distinct(types, func(t Text) string { return t.Value })
		e.Selects = e.Selects && ok
	}
	e.plainKeys = map[string]bool{}
	for _, key := range e.Keys {
		if strings.Contains(key.Value, "*") {
			e.patterns = append(e.patterns, key.Value)
		} else {
			e.plainKeys[key.Value] = true
		}
	}
	e.Malformed = !e.Selects || !hasDescription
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

// Selected returns the keys of the configs that the entry names, in the order in which it does.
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

// Label names the entry in a message, by its pull request or else its first key.
func (e *Entry) Label() string {
	if link, ok := ParseLink(e.Link.Value); ok {
		return "the entry for pull request " + link.Number
	}
	if len(e.Keys) > 0 {
		return "the entry for " + e.Keys[0].Value
	}
	return "an entry"
}

// Fused reports whether a field repeats, as when a merge has run two entries together.
func (e *Entry) Fused() bool { return len(e.Block.Duplicates()) > 0 }

// Links returns the entry's link, and those that it has swallowed if it is fused.
func (e *Entry) Links() []string {
	links := []string{e.Link.Value}
	for _, duplicate := range e.Block.Duplicates() {
		if duplicate.First.Text() == "pr-link" {
			links = append(links, strings.TrimSpace(duplicate.Lost.Text()))
		}
	}
	return links
}

// Identity is the entry's content without its link.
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

// Relink returns the edit that gives the entry another link, within its quotes.
// It returns none where more than one word stands there, since those would be lost.
func (e *Entry) Relink(link Link) []Edit {
	if len(strings.Fields(e.Link.Value)) > 1 || e.Link.Node.Len() > 0 {
		return nil
	}
	// Where the text cannot be found, as when it is empty or folded, the whole value is replaced.
	at, _ := e.Link.Node.Find(e.Link.Value)
	if !e.Block.Contains(at) {
		return nil // an alias into another entry
	}
	return []Edit{{at, link.String()}}
}
