package diff_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// changeOfFiles compares two repositories. Both also get the shared files, except where a side has its own version.
func changeOfFiles(t *testing.T, shared, before, after sweeptest.Repo) *diff.Change {
	t.Helper()
	return diff.Compare(shared.With(before).Load(t), shared.With(after).Load(t), nil)
}

func changeOfMaster(t *testing.T, before, after string) *diff.Change {
	t.Helper()
	return diff.Compare(sweeptest.LoadMaster(t, before), sweeptest.LoadMaster(t, after), nil)
}

func TestConfigsArePaired(t *testing.T) {
	config := func(key, fields string) string {
		return sweeptest.ConfigWithRows(key, fields, "{tp: 8, conc-list: [4]}")
	}
	a := config("a", "model: m")
	b := config("b", "model: n")
	c := config("c", "model: o")
	for _, test := range []struct{ name, before, after, want string }{
		{"reordered", a + b, b + a, ""},
		{"edited, added and removed", a + b, c + config("b", "model: p"), ">c b>b a>"},
		{"renamed", a + b, config("z", "model: m") + b, "a>z"},
		{"renamed and pinned", config("a", "image: x/y:1"), config("z", "image: x/y:1@"+sweeptest.OldPin), "a>z"},
		{"renamed and moved to other hardware", config("a", "runner: h100"), config("z", "runner: b200"), ">z a>"},
		{"renamed with a point less", sweeptest.ConfigWithRows("a", "", "{tp: 8, conc-list: [4]}, {tp: 8, conc-list: [8]}"), config("z", ""), ">z a>"},
		{"one renamed to two", a, config("y", "model: m") + config("z", "model: m"), "a>y >z"},
		{"two alike renamed", a + config("b", "model: m"), config("y", "model: m") + config("z", "model: m"), "a>y b>z"},
		{"a copy does not take the place of a kept config", a + config("b", "model: m"), config("b", "model: 'm'"), "b>b a>"},
		{"repaired", "a: 1: 2\n" + b, a + b + c, ">c unknown:a"},
		{"recovered from a broken block", "x: 1: 2\n  " + a, a, "x> unknown:a"},
		{"swallowed by a broken block", a + b, "a: 1: 2\n  " + b, "a>a"},
		{"an emptied master", a + b, "\n", ""},
	} {
		change := changeOfMaster(t, test.before, test.after)
		var got []string
		for _, pair := range change.Configs() {
			none := &sweep.Config{}
			got = append(got, cmp.Or(pair.Old, none).Key+">"+cmp.Or(pair.New, none).Key)
			if pair.New == nil {
				continue
			}
			if change.Config(pair.Key()) != pair || change.Before(pair.Key()) != pair.Old {
				t.Errorf("%s: %s is not found by its key", test.name, pair.Key())
			}
		}
		for _, key := range change.Unknown() {
			got = append(got, "unknown:"+key)
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestBrokenBlocksHideTheWordsInThem(t *testing.T) {
	const sound = "a: {}\n"
	for _, c := range []struct {
		master, key string
		want        bool
	}{
		{"x: b: c\n  key: {}\n", "key", true},
		{"x: b: c\n  key", "key", true},
		{"x: b: c\n  key2: {}\n  key: {}\n", "key", true},
		{"x: b: c\n  key-2: {}\n  keys: {}\n", "key", false},
		{"x: b: c\n", "key", false},
		{"x: b: c\n", "", false},
		{"x: b: c\n", "k*", true},
		{"key: {}\n", "key", false},
		{"key: {}\n", "k*", false},
		{"k\x00e\x00y\x00:\x00\n\x00", "key", true},
		{"x: " + strings.Repeat("[", 1000) + strings.Repeat("]", 1000) + "\n", "key", true},
	} {
		breaks := changeOfMaster(t, sound, c.master)
		mends := changeOfMaster(t, c.master, sound)
		if breaks.MayHide(breaks.Head, c.key) != c.want || mends.MayHide(mends.Base, c.key) != c.want {
			t.Errorf("%.40q may hide %q: want %t on either side", c.master, c.key, c.want)
		}
		if breaks.MayHide(breaks.Base, c.key) || mends.MayHide(mends.Head, c.key) {
			t.Errorf("%.40q hides %q on the other side", c.master, c.key)
		}
	}
}

func TestOnlyNewFaultsKeepConfigsFromBeingCompared(t *testing.T) {
	const old = "x: b: c\n"
	if err := changeOfMaster(t, old+"a: {}\n", old+"a: {model: m}\n").Unparsed(); err != nil {
		t.Errorf("an old fault gives %v", err)
	}
	change := changeOfMaster(t, old+"a: {}\n", old+"a: b: c\n")
	got := fmt.Sprint(change.Unparsed())
	want := change.Head.Config("a").Block.Err().Error()
	if got != want {
		t.Errorf("a new fault gives %s, want %s", got, want)
	}
}

func TestBlocksOfOneSide(t *testing.T) {
	side := func(master, changelog string) sweeptest.Repo {
		return sweeptest.Repo{sweeptest.MasterPath: master, "perf-changelog.yaml": changelog}
	}
	change := changeOfFiles(t, nil, side("a: 1\nb: 1\n", "- x\n- y\n"), side("b: 1\na: 2\n", "- y\n- y\n"))
	for side, want := range map[*sweep.Snapshot][]string{change.Base: {"a: 1\n", "- x\n"}, change.Head: {"a: 2\n", "- y\n"}} {
		var got []string
		for _, block := range change.Blocks(side) {
			got = append(got, block.Text())
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhichConfigsAChangeReaches(t *testing.T) {
	config := func(key, fields string) string {
		return key + ": {model-prefix: " + key + ", precision: fp8, framework: vllm, runner: h100, " + fields +
			"scenarios: {fixed-seq-len: [{isl: 1024, osl: 1024, search-space: [{tp: 8, conc-list: [4]}]}]}}\n"
	}
	script := func(key string) string { return "benchmarks/single_node/fixed_seq_len/" + key + "_fp8_h100.sh" }
	same := config("untouched", "") + config("scripted", "") + config("commented", "")
	change := changeOfFiles(t, sweeptest.Repo{script("untouched"): "serve\n"}, sweeptest.Repo{
		sweeptest.MasterPath: same + config("edited", "model: m, ") + config("respelt", "model: m, ") + "repaired: b: c\n",
		script("scripted"):   "serve\n", script("commented"): "serve\n",
	}, sweeptest.Repo{
		sweeptest.MasterPath: same + config("edited", "model: n, ") + config("respelt", "model: 'm', ") + config("repaired", ""),
		script("scripted"):   "serve --fast\n", script("commented"): "# a note\nserve\n",
	})
	got := slices.DeleteFunc(slices.Clone(change.Head.Keys()), func(key string) bool { return !change.Reaches(key) })
	if want := []string{"scripted", "edited", "repaired"}; !slices.Equal(got, want) {
		t.Errorf("it reaches %q, want %q", got, want)
	}
}

// A config with unreadable rows may run anything, so a new key is never treated as that config's rename.
func TestOnlyReadableConfigsAreRenamed(t *testing.T) {
	const row = "{tp: 8, conc-list: [4]}"
	for _, c := range []struct {
		before, after string
		want          bool
	}{{row, row, true}, {row + ", x", row, false}, {row, row + ", x", false}, {"", "", false}} {
		change := changeOfMaster(t, sweeptest.ConfigWithRows("old", "", c.before), sweeptest.ConfigWithRows("new", "", c.after))
		if renamed := change.Config("new").Old != nil; renamed != c.want {
			t.Errorf("[%s] to [%s] is a rename: %t", c.before, c.after, renamed)
		}
	}
}

func TestWhichEditsChangeARunner(t *testing.T) {
	for _, c := range []struct {
		label, old, edited string
		same               bool
	}{
		{"h1", "", "", true},
		{"h1", "aarch64", "riscv", true},
		{"mixed", "aarch64", "riscv", false},
		{"mixed", "x86_64", "riscv", false},
		{"own", "gpus-per-node: 2", "gpus-per-node: 4", false},
	} {
		head := sweeptest.LoadRunners(t, strings.Replace(sweeptest.RunnersWithClusters, c.old, c.edited, 1))
		if got := diff.Compare(sweeptest.LoadRunners(t, sweeptest.RunnersWithClusters), head, nil).SameRunner(c.label); got != c.same {
			t.Errorf("%s is the same with %q for %q: %t", c.label, c.edited, c.old, got)
		}
	}
}
