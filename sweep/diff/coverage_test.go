package diff_test

import (
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func TestCoverageFollowsKeysAndScenarioTypes(t *testing.T) {
	changelog := sweeptest.EntryText("a", "1") + "  scenario-type: [agentic-coding]\n" +
		sweeptest.EntryText("a, b", "2") + "  retired: true\n" +
		sweeptest.EntryText("b", "3")
	coverage := changelogChange("", changelog, nil).Changelog().Coverage()
	for _, c := range []struct {
		name string
		got  diff.Coverage
		want string
	}{
		{"naming a", coverage.Naming("a"), "1"},
		{"naming b", coverage.Naming("b"), "3"},
		{"a's agentic rows", coverage.Of("a", sweep.AgenticCoding), "1"},
		{"a's fixed lengths", coverage.Of("a", sweep.FixedSeqLen), ""},
		{"b's fixed lengths", coverage.Of("b", sweep.FixedSeqLen), "3"},
		{"all, after those queries", coverage, "1 2 3"},
	} {
		if got := entryNumbers(c.got); got != c.want {
			t.Errorf("%s: got the entries %q, want %q", c.name, got, c.want)
		}
	}

	const rows = "search-space: [{tp: 8, conc-list: [4]}]"
	head := sweeptest.LoadMaster(t, "a: {scenarios: {agentic-coding: [{"+rows+"}], fixed-seq-len: [{isl: 1024, osl: 1024, "+rows+"}]}}\n")
	if rows := head.Config("a").Rows; !coverage.Runs(rows[0]) || coverage.Runs(rows[1]) {
		t.Error("not just the agentic row runs")
	}
	added := diff.Compare(sweeptest.LoadMaster(t, "{}"), head, nil).Config("a")
	if got := coverage.Missing(added); len(added.Effects) != 2 || !slices.Equal(got, added.Effects[1:]) {
		t.Errorf("of %v, no entry covers %v", added.Effects, got)
	}
}

func TestOnlyDropsNeedsAnEffect(t *testing.T) {
	drop := diff.Effect{OnlyDrops: true}
	other := diff.Effect{}
	for _, c := range []struct {
		effects []diff.Effect
		want    bool
	}{{nil, false}, {[]diff.Effect{drop}, true}, {[]diff.Effect{drop, other}, false}} {
		if got := diff.OnlyDrops(c.effects); got != c.want {
			t.Errorf("OnlyDrops(%v) = %t", c.effects, got)
		}
	}
}
