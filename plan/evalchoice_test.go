package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
)

// planRows plans one config, whose recipe has the variants base, override_env and override_role.
func planRows(t *testing.T, multinode bool, scenario, flags, rows string) *plan.Plan {
	t.Helper()
	const recipe = "base: {roles: {agg: {nodes: 2, args: {}}}}\noverride_env: {environment: {A: b}}\noverride_role: {roles: {agg: {env: {A: b}}}}\n"
	s, err := sweep.Load(filetree.Memory(map[string]string{
		"configs/nvidia-master.yaml":                        fmt.Sprintf("a: {runner: h200, multinode: %t, srt-recipe-dir: d, scenarios: {%s search-space: [%s]}]}}\n", multinode, scenario, rows),
		"perf-changelog.yaml":                               "- {config-keys: [a], " + flags + "}\n",
		"benchmarks/multi_node/srt-slurm-recipes/d/r.yaml":  recipe,
		"benchmarks/single_node/srt-slurm-recipes/d/r.yaml": recipe,
	}), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return plan.Make(plan.Request{Head: s, Entries: s.Entries(s.EntryBlocks())})
}

func TestWhichRowsGetEvals(t *testing.T) {
	const agentic, fixed = "agentic-coding: [{", "fixed-seq-len: [{isl: 8192, osl: 1024,"
	single := func(tp int, list, variant string) string {
		return fmt.Sprintf("{tp: %d, conc-list: %s, srt-recipe: 'r.yaml:%s'},", tp, list, variant)
	}
	multi := func(tp int, list, variant string) string {
		return fmt.Sprintf("{worker: {tp: %d, ep: %[1]d}, conc-list: %s, srt-recipe: 'r.yaml:%s'},", tp, list, variant)
	}
	for _, c := range []struct {
		name                        string
		multinode                   bool
		scenario, flags, rows, want string
	}{
		{"one for equal variables", false, agentic, "", single(2, "[1]", "base") + single(4, "[2]", "base"), "4[2]"},
		{"one for each set of variables", false, agentic, "", single(2, "[1]", "base") + single(4, "[2]", "override_env") + single(8, "[3]", "override_role"), "2[1] 4[2] 8[3]"},
		{"the median and the highest", false, fixed, "", single(2, "[8, 16, 32, 64, 128]", "base"), "2[64] 2[128]"},
		{"low concurrencies, where there is no other", true, agentic, "", multi(2, "[1]", "base") + multi(4, "[16]", "base") + multi(8, "[1]", "override_env"), "4[16] 8[1]"},
		{"one for equal published results", true, agentic, "", multi(4, "[16]", "base") + multi(4, "[16]", "override_env") + multi(8, "[16]", "base"), "4[16] 8[16]"},
		{"all, on one node", false, agentic, "all-evals: true", single(2, "[1, 2]", "base"), "2[1] 2[2]"},
		{"all, on several", true, agentic, "all-evals: true", multi(2, "[1]", "base") + multi(4, "[1, 2]", "base"), "2[1] 4[2]"},
		{"all, at fixed lengths", true, fixed, "all-evals: true", multi(2, "[8, 4]", "base") + multi(2, "[2]", "base"), "2[2 4 8]"},
		{"a least ep", true, fixed, "eval-min-prefill-ep: 4", multi(2, "[16]", "base") + multi(4, "[16]", "base"), "4[16]"},
	} {
		var evals []string
		for _, job := range planRows(t, c.multinode, c.scenario, c.flags, c.rows).Jobs {
			if job.Kind == plan.Eval {
				evals = append(evals, fmt.Sprintf("%d%v", job.Row.GPUs(), job.Concurrencies))
			}
		}
		if got := strings.Join(evals, " "); got != c.want {
			t.Errorf("%s: the evals are %s, want %s", c.name, got, c.want)
		}
	}
}

func TestNodesAndSummary(t *testing.T) {
	for want, p := range map[string]*plan.Plan{
		"1 single-node agentic-coding eval, starts 1 job and 1 eval on h200": planRows(t, false, "agentic-coding: [{", "", "{tp: 2, conc-list: [1], srt-recipe: 'r.yaml:base'}"),
		"2 multinode agentic-coding eval, starts 2 jobs and 1 eval on h200":  planRows(t, true, "agentic-coding: [{", "", "{worker: {tp: 2}, conc-list: [1, 2], srt-recipe: 'r.yaml:base', eval-srt-recipe: gone.yaml}"),
		"3 multinode agentic-coding eval, starts 1 job and 1 eval on h200":   planRows(t, true, "agentic-coding: [{", "", "{worker: {tp: 2}, num-nodes: 3, conc-list: [1]}"),
		"0 multinode agentic-coding eval, starts 1 job and 1 eval on h200":   planRows(t, true, "agentic-coding: [{", "", "{worker: {tp: 2}, conc-list: [1]}"),
	} {
		last := p.Jobs[len(p.Jobs)-1]
		if got := fmt.Sprintf("%d %s, %s", last.Nodes(), last.Matrix(), p.Summary()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
