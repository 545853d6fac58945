package plan_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

const master = `single:
  model: a
  scenarios:
    fixed-seq-len:
    - {isl: 1024, osl: 1024, search-space: [{tp: 2, conc-list: [64]}]}
    - {isl: 8192, osl: 1024, search-space: [{tp: 4, conc-start: 8, conc-end: 64}]}
    agentic-coding:
    - search-space: [{tp: 8, conc-list: [1, 2]}]
multi:
  model: b
  multinode: true
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - {conc-list: [8, 32], prefill: {num-worker: 1, tp: 4}, decode: {num-worker: 2, tp: 8}}
`

func load(t *testing.T, master, changelog string) *sweep.Snapshot {
	s, err := sweep.Load(filetree.Memory(map[string]string{"configs/nvidia-master.yaml": master, "perf-changelog.yaml": changelog}), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// describe formats each job as its GPUs and concurrencies. An eval has the prefix e.
func describe(p *plan.Plan) string {
	var jobs []string
	for _, job := range p.Jobs {
		text := fmt.Sprint(job.Row.GPUs(), job.Concurrencies)
		if job.Kind == plan.Eval {
			text = "e" + text
		}
		jobs = append(jobs, strings.Replace(text, " ", "", 1))
	}
	return strings.Join(append(jobs, p.Notes...), " ")
}

func TestMake(t *testing.T) {
	const fixed = "config-keys: [single], scenario-type: [fixed-seq-len]"
	base := load(t, strings.Replace(master, "conc-end: 64", "conc-end: 32", 1), "")
	for _, c := range []struct{ name, entries, label, want string }{
		{"evals are the highest and the median from 16 on", "{" + fixed + "}", "", "2[64] 4[8] 4[16] 4[32] 4[64] e4[32] e4[64]"},
		{"a multinode row is one job", "{config-keys: [multi]}", "", "20[8 32] e20[32]"},
		{"what two entries select runs once", "{config-keys: [multi]}, {config-keys: ['m*']}", "", "20[8 32] e20[32]"},
		{"agentic", "{config-keys: [single], scenario-type: [agentic-coding]}", "", "8[1] 8[2] e8[2]"},
		{"append-only runs the new points", "{config-keys: [single], append-only: true}", "", "4[64]"},
		{"no-evals", "{config-keys: [multi], no-evals: true}", "", "20[8 32]"},
		{"evals-only", "{config-keys: [multi], evals-only: true}", "", "e20[32]"},
		{"the flag all-evals drops throughput", "{config-keys: [multi], all-evals: true}", "", "e20[8 32]"},
		{"the label all-evals keeps it", "{config-keys: [multi]}", "all-evals", "20[8 32] e20[8 32]"},
		{"the short sweep", "{" + fixed + "}", "sweep-enabled", "2[64] 4[8] e4[32] e4[64]"},
		{"retired", "{config-keys: [gone], retired: true}", "", ""},
		{"an unknown key", "{config-keys: [gone]}", "", "gone matches no config, so the sweep would fail to start"},
		{"no key", "{config-keys: []}", "", "the entry at line 1 names no config, so the sweep would fail to start"},
	} {
		head := load(t, master, "["+c.entries+"]")
		got := describe(plan.Make(plan.Request{Head: head, Base: base, Entries: head.Entries(head.EntryBlocks()), Labels: []string{c.label}}))
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestTotalsDoNotOverflow(t *testing.T) {
	huge := strings.Replace(master, "tp: 4, conc-start: 8, conc-end: 64", fmt.Sprintf("tp: %d, conc-start: 1, conc-end: %[1]d", math.MaxInt), 1)
	jobs := plan.Make(plan.Request{Head: load(t, huge, ""), Entries: entrytext.Selecting([]string{"single"})}).Jobs
	if total := plan.Total(jobs); total.Throughput != 67 || total.GPUs != math.MaxInt {
		t.Errorf("got %+v", total)
	}
}
