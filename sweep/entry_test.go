package sweep_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func lastEntryOf(changelog string) *sweep.Entry {
	side := sweep.LoadChangelog(changelog, nil)
	blocks := side.EntryBlocks()
	return side.Entry(blocks[len(blocks)-1])
}

func TestEntryScenarioTypesAndFaults(t *testing.T) {
	const both = "fixed-seq-len agentic-coding"
	for _, c := range []struct {
		fields, types string
		malformed     bool
	}{
		{"config-keys: [a], description: [d]", both, false},
		{"config-keys: [a], description: [d], scenario-type: null", both, false},
		{"config-keys: [a], description: [d], scenario-type: [y, x, y]", "y x", false},
		{"config-keys: [a], description: [d], scenario-type: x", "", true},
		{"config-keys: [a, 1], description: [d], scenario-type: [x]", "x", true},
		{"config-keys: [], description: [d]", both, true},
		{"config-keys: [a], description: d", both, true},
	} {
		e := lastEntryOf("- {" + c.fields + "}\n")
		if types := strings.Join(e.ScenarioTypes, " "); types != c.types || e.Malformed != c.malformed {
			t.Errorf("{%s} selects %q, and is malformed: %t", c.fields, types, e.Malformed)
		}
	}
}

func TestEntryKeysAndPatterns(t *testing.T) {
	e := lastEntryOf(sweeptest.EntryText(`c, "a-*", a-1, gone`, "1"))
	for key, want := range map[string]string{"c": "c", "a-1": "a-*", "a-2": "a-*", "gone": "gone", "b": ""} {
		if got := e.KeyFor(key).Value; got != want || e.Names(key) != (want != "") {
			t.Errorf("%s is named by %q, want %q; Names says %t", key, got, want, e.Names(key))
		}
	}
	if got := e.Selected(sweeptest.LoadMaster(t, "a-1: {}\na-2: {}\nb: {}\nc: {}\n")); !slices.Equal(got, []string{"c", "a-1", "a-2"}) {
		t.Errorf("it selects %q", got)
	}
}

func TestEntryLabelAndSpan(t *testing.T) {
	for _, c := range []struct{ text, label, span string }{
		{sweeptest.EntryText("a", "7"), "the entry for pull request 7", "- config-keys: [a]"},
		{"- pr-link: |\n    " + sweeptest.PullRequests + "7\n", "the entry for pull request 7", "- pr-link: |"},
		{sweeptest.EntryText("a, b", "XXX"), "the entry for a", "- config-keys: [a, b]"},
		{"- {config-keys: [a]}\n", "the entry for a", "{config-keys: [a]}"},
		{"- description: [d]  \n  retired: true\n", "an entry", "- description: [d]"},
	} {
		e := lastEntryOf(sweeptest.EntryText("first", "1") + c.text)
		if e.Label() != c.label || e.Span().Text() != c.span {
			t.Errorf("%q is %q at %q, want %q at %q", c.text, e.Label(), e.Span().Text(), c.label, c.span)
		}
	}
}

func TestEntryIdentityLeavesOutTheLinkAndTheOrder(t *testing.T) {
	for _, c := range []struct {
		one, other string
		same       bool
	}{
		{"{config-keys: [a], description: [d], pr-link: x}", "{pr-link: y, description: ['d'], config-keys: [a]}", true},
		{"{config-keys: [a], pr-link: x}", "{config-keys: [b], pr-link: x}", false},
		{"{no-evals: true}", "{all-evals: true}", false},
		{"some text", "other text", false},
	} {
		if same := lastEntryOf("- "+c.one+"\n").Identity() == lastEntryOf("- "+c.other+"\n").Identity(); same != c.same {
			t.Errorf("%s and %s are the same: %t", c.one, c.other, same)
		}
	}
}

func TestRelinkReplacesOneWordOfItsOwnEntry(t *testing.T) {
	const first = "- pr-link: &shared XXX\n"
	for value, want := range map[string]string{
		"XXX":          sweeptest.PullRequests + "7",
		`"XXX" # soon`: `"` + sweeptest.PullRequests + `7" # soon`,
		`""`:           sweeptest.PullRequests + "7",
		"to come":      "to come",
		"[XXX]":        "[XXX]",
		"*shared":      "*shared",
	} {
		text := first + "- pr-link: " + value + "\n"
		text = afterEdits(text, lastEntryOf(text).Relink(sweep.Link{Repository: "acme/bench", Number: "7"}))
		if text != first+"- pr-link: "+want+"\n" {
			t.Errorf("%s becomes %q, want %s", value, text, want)
		}
	}
}
