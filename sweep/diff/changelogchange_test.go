package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// fusedWith joins two changelog entries, like a merge that loses the second entry's dash.
func fusedWith(first, second string) string { return first + " " + second[1:] }

// describeChangelog formats a changelog's change. A number is an entry's index, and 0>1 gives a kept entry's old and new index.
func describeChangelog(t *testing.T, change *diff.Change) string {
	t.Helper()
	log := change.Changelog()
	olds := change.Base.EntryBlocks()
	news := change.Head.EntryBlocks()
	var parts []string
	addIf := func(holds bool, part string) {
		if holds {
			parts = append(parts, part)
		}
	}
	for _, kept := range log.Kept {
		if olds[kept.Index] != kept.Old {
			t.Errorf("the entry at line %d of the base has the index %d", kept.Old.Line(), kept.Index)
		}
		parts = append(parts, fmt.Sprintf("%d>%d", kept.Index, slices.Index(news, kept.New)))
		addIf(kept.Edited, "(edited)")
		addIf(kept.Relinked, "(relinked)")
		addIf(kept.Moved, "(moved)")
	}
	list := func(name string, entries []*sweep.Entry, blocks []*yamldoc.Block) {
		for _, entry := range entries {
			parts = append(parts, fmt.Sprintf("%s:%d", name, slices.Index(blocks, entry.Block)))
		}
	}
	list("added", log.Added, news)
	list("inherited", log.Inherited, news)
	list("repaired", log.Repaired, news)
	list("deleted", log.Deleted, olds)
	addIf(log.Lacking != 0, fmt.Sprint("lacking:", log.Lacking))
	addIf(log.BaseBroken, "base-broken")
	addIf(log.HeadBroken, "head-broken")
	addIf(log.Unreadable(), "unreadable")
	return strings.Join(parts, " ")
}

func changelogChange(before, after string, tip func() *sweep.Snapshot) *diff.Change {
	return diff.Compare(sweep.LoadChangelog(before, nil), sweep.LoadChangelog(after, nil), tip)
}

func TestEntriesArePaired(t *testing.T) {
	a := sweeptest.EntryText("a", "1")
	b := sweeptest.EntryText("b", "2")
	c := sweeptest.EntryText("c", "3")
	d := sweeptest.EntryText("d", "4")
	e := sweeptest.EntryText("e", "5")
	quoted := func(entry string) string { return strings.Replace(entry, "[text]", `["text"]`, 1) }
	reworded := func(entry string) string { return strings.Replace(entry, "[text]", "[other]", 1) }
	broken := func(entry string) string { return strings.Replace(entry, "[text]", "a: b: c", 1) }
	unlinked := func(key string) string { return "- config-keys: [" + key + "]\n  description: a: b: c\n" }
	for _, test := range []struct{ name, before, after, want string }{
		{"untouched", a + b, a + b, "0>0 1>1"},
		{"appended", a, a + b + c, "0>0 added:1 added:2"},
		{"inserted", a + b, a + c + b, "0>0 1>2 added:1"},
		{"the first of all", "# none yet\n", a, "added:0"},
		{"deleted", a + b + c + d, b, "1>0 deleted:0 deleted:2 deleted:3"},
		{"replaced", a + b, a + c, "0>0 added:1 deleted:1"},
		{"respelt", a + b + c, a + quoted(b) + c, "0>0 1>1 2>2"},
		{"relinked", a + b, a + sweeptest.EntryText("b", "9"), "0>0 1>1 (relinked)"},
		{"reworded", a + b + c, reworded(a) + b + reworded(c), "0>0 (edited) 1>1 2>2 (edited)"},
		{"given other keys", a, sweeptest.EntryText("z", "1"), "0>0 (edited)"},
		{"reworded under a stand-in link", sweeptest.EntryText("a", "XXX"), reworded(sweeptest.EntryText("a", "XXX")), "0>0 (edited)"},
		{"only the stand-in link in common", sweeptest.EntryText("a", "XXX"), sweeptest.EntryText("b", "XXX"), "added:0 deleted:0"},
		{"two of one pull request", a + sweeptest.EntryText("b", "1"), reworded(a) + reworded(sweeptest.EntryText("b", "1")), "0>0 (edited) 1>1 (edited)"},
		{"one old entry for two new ones", a, reworded(a) + sweeptest.EntryText("b", "1"), "0>0 (edited) added:1"},

		{"moved to the end", a + b + c + d, b + c + d + a, "1>0 2>1 3>2 0>3 (moved)"},
		{"moved to the start", a + b + c + d, d + a + b + c, "3>0 (moved) 0>1 1>2 2>3"},
		{"moved into the middle", a + b + c + d + e, a + e + b + c + d, "0>0 4>1 (moved) 1>2 2>3 3>4"},
		{"two moved", a + b + c + d + e, d + e + a + b + c, "3>0 (moved) 4>1 (moved) 0>2 1>3 2>4"},
		{"moved beside a respelt copy", a + b + c, b + c + quoted(a) + a, "1>0 2>1 0>2 (moved) added:3"},

		{"run again", a, a + a, "0>0 added:1"},
		{"a copy before the old entry", a + b, a + quoted(b) + b, "0>0 1>1 added:2"},
		{"a copy and a new entry before it", a, quoted(a) + b + a, "0>0 added:1 added:2"},
		{"two copies before it", a, quoted(a) + quoted(a) + a, "0>0 added:1 added:2"},

		{"a new entry does not parse", a + b, a + broken(c) + d, "0>0 added:2 head-broken unreadable"},
		{"an old entry is broken", a + b, a + broken(b), "0>0 head-broken unreadable"},
		{"two entries are fused", a + b, fusedWith(a, b), "head-broken unreadable"},
		{"one field repeats", a, a + b + "  description: [again]\n", "0>0 head-broken unreadable"},
		{"a new entry has no keys", a, a + "- description: [text]\n", "0>0 added:1 unreadable"},
		{"a new entry has no description", a, a + "- config-keys: [b]\n", "0>0 added:1"},
		{"an old fault stays", broken(a) + b, broken(a) + c, "0>0 added:1 deleted:1"},
		{"an old fault is respaced", broken(a), strings.Replace(broken(a), "[a]", "  [a]", 1), "0>0"},
		{"an old fault is edited", broken(a), broken(sweeptest.EntryText("z", "1")), "0>0 (edited)"},
		{"one fault for another", broken(a), broken(b), "base-broken head-broken unreadable"},
		{"one fault for another, without links", unlinked("a"), unlinked("b"), "base-broken head-broken unreadable"},
		{"repaired", broken(a) + b, a + b + c, "1>1 added:2 repaired:0 base-broken"},
		{"a link is not the start of a longer one", broken(sweeptest.EntryText("a", "12")), a, "added:0 base-broken"},
		{"a broken entry is removed", broken(a) + b, b, "1>0 base-broken"},
		{"fused entries are parted", fusedWith(a, b), a + b, "repaired:0 repaired:1 base-broken"},
		{"the first of two fused entries is lost", fusedWith(a, b) + c, b, "repaired:0 deleted:0 deleted:1 base-broken"},
		{"the second of two fused entries is lost", c + fusedWith(a, b), a, "repaired:0 deleted:0 deleted:1 base-broken"},
	} {
		if got := describeChangelog(t, changelogChange(test.before, test.after, nil)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestEntriesOfTheTargetBranchAreInherited(t *testing.T) {
	a := sweeptest.EntryText("a", "1")
	b := sweeptest.EntryText("b", "2")
	c := sweeptest.EntryText("c", "3")
	d := sweeptest.EntryText("d", "4")
	for _, test := range []struct{ name, head, tip, want string }{
		{"no tip", a + b, "", "0>0 added:1"},
		{"the tip is the base", a + b, a, "0>0 added:1"},
		{"stacked", a + b + c, a + b, "0>0 added:2 inherited:1"},
		{"behind", a + d, a + b + c, "0>0 added:1 lacking:2"},
		{"partly behind", a + b + d, a + b + c, "0>0 added:2 inherited:1 lacking:1"},
		{"inherited and run again", a + b + b, a + b, "0>0 added:2 inherited:1"},
		{"the tip does not matter without new entries", a, a + b, "0>0"},
	} {
		tip := func() *sweep.Snapshot {
			if test.tip == "" {
				return nil
			}
			return sweep.LoadChangelog(test.tip, nil)
		}
		if got := describeChangelog(t, changelogChange(a, test.head, tip)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestInheritedEntriesStillCover(t *testing.T) {
	change := changelogChange("", sweeptest.EntryText("a", "1")+sweeptest.EntryText("b", "2")+"  append-only: true\n"+sweeptest.EntryText("c", "3"), nil)
	change.Inherit(func(e *sweep.Entry) bool { return e.Names("b") })
	got := describeChangelog(t, change)
	want := "added:0 added:2 inherited:1"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := entryNumbers(change.Changelog().Coverage()); got != "2 1 3" {
		t.Errorf("the covering entries are %s", got)
	}
	for key, want := range map[string]bool{"a": false, "b": true, "z": false} {
		if got := change.Changelog().AppendsTo(key); got != want {
			t.Errorf("AppendsTo(%s) = %t", key, got)
		}
	}
}

// entryNumbers lists the entries by their pull requests.
func entryNumbers(entries []*sweep.Entry) string {
	var numbers []string
	for _, entry := range entries {
		numbers = append(numbers, strings.TrimPrefix(entry.Link.Value, sweeptest.PullRequests))
	}
	return strings.Join(numbers, " ")
}
