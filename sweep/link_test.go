package sweep_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestLinkForms(t *testing.T) {
	for _, c := range []struct {
		text           string
		splits, parses bool
	}{
		{sweeptest.PullRequests + "7", true, true},
		{sweeptest.PullRequests + "109", true, true},
		{"https://github.com/a.b/c_d-e/pull/7", true, true},
		{sweeptest.PullRequests, true, false},
		{sweeptest.PullRequests + "07", true, false},
		{sweeptest.PullRequests + "XXX", true, false},
		{sweeptest.PullRequests + "7/files", true, false},
		{"acme/bench/pull/7", false, false},
		{"https://github.com/acme/bench", false, false},
		{"https://github.com/acme/pull/7", false, false},
		{"https://github.com//bench/pull/7", false, false},
		{"https://github.com/acme/bench/more/pull/7", false, false},
		{"https://github.com/ac me/bench/pull/7", false, false},
	} {
		_, splits := sweep.SplitLink(c.text)
		link, parses := sweep.ParseLink(c.text)
		changesText := parses && link.String() != c.text
		if splits != c.splits || parses != c.parses || changesText {
			t.Errorf("%s is read as %s; it splits: %t, and parses: %t", c.text, link, splits, parses)
		}
	}
}

func TestIncompleteLinksAreWrittenWithTheStandIn(t *testing.T) {
	for link, want := range map[sweep.Link]string{{Repository: "acme/bench"}: sweeptest.PullRequests + "XXX", {Number: "7"}: "XXX"} {
		if got := link.String(); got != want {
			t.Errorf("%#v is written as %s, want %s", link, got, want)
		}
	}
}

// changelogLinking has an entry for each word: an owner of a repository named bench, or - for an entry without a link.
func changelogLinking(owners string) *sweep.Snapshot {
	var text strings.Builder
	for owner := range strings.FieldsSeq(owners) {
		if owner == "-" {
			text.WriteString("- pr-link: XXX\n")
		} else {
			text.WriteString("- pr-link: https://github.com/" + owner + "/bench/pull/1\n")
		}
	}
	return sweep.LoadChangelog(text.String(), nil)
}

func TestRepositoryIsTheCommonestOfTheLastTenLinks(t *testing.T) {
	for owners, want := range map[string]string{
		"-":                         "",
		"a":                         "a/bench",
		"a a b":                     "a/bench",
		"a b":                       "b/bench",
		"a a a a a a a b b b b b":   "b/bench",
		"a a a a a c b b b b":       "a/bench",
		"a a a a a - - - c b b b b": "a/bench",
	} {
		if got := changelogLinking(owners).Repository(); got != want {
			t.Errorf("links to %s give %q, want %q", owners, got, want)
		}
	}
}

func TestAForkLinksItselfAfterItsParent(t *testing.T) {
	for owners, want := range map[string]bool{"parent fork": true, "parent parent fork parent": true, "fork parent fork": false, "parent parent": false} {
		if got := changelogLinking(owners).LinksFork("fork/bench"); got != want {
			t.Errorf("links to %s show a fork: %t", owners, got)
		}
	}
	mention := sweeptest.EntryText("a", "1") + sweeptest.EntryText("b", "2") + "  # from https://github.com/fork/bench/pull/3\n"
	if sweep.LoadChangelog(mention, nil).LinksFork("fork/bench") {
		t.Error("a comment counts as a link")
	}
}

func TestPullRequestsFarBehindTheLastEntries(t *testing.T) {
	early := sweeptest.EntryText("a", "1")
	for _, c := range []struct {
		name, changelog string
		number          int
		want            bool
	}{
		{"at the margin", sweeptest.EntryText("a", "140"), 10, false},
		{"beyond the margin", sweeptest.EntryText("a", "141"), 10, true},
		{"the first pull request", sweeptest.EntryText("a", "500"), 1, true},
		{"no number", sweeptest.EntryText("a", "500"), 0, false},
		{"the tenth entry from the end", early + sweeptest.EntryText("a", "500") + strings.Repeat(early, 9), 10, true},
		{"the eleventh", sweeptest.EntryText("a", "500") + strings.Repeat(early, 10), 10, false},
	} {
		if got := sweep.LoadChangelog(c.changelog, nil).IsPastPullRequest(c.number); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}
