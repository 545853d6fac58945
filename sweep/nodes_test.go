package sweep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

const (
	bySrtRecipe  = "srt-recipe: r.yaml"
	byConfigFile = "worker: {additional-settings: [CONFIG_FILE=recipes/d/r.yaml]}"
)

func TestWorkersAndTheirGPUs(t *testing.T) {
	const prefill, rowsOwn = "prefill: {nodes: 1, workers: 2}", ", prefill: {tp: 1, num-worker: 3, gpus-per-worker: 1}"
	for _, c := range []struct{ row, roles, want string }{
		{bySrtRecipe, "agg: {nodes: 1, workers: 1, gpus: 1}", "agg 1x1"},
		{bySrtRecipe, "agg: {nodes: 3, workers: 2}", "agg 2x12"},
		{bySrtRecipe, "agg: {workers: 1, gpus: 3}, decode: {workers: 1, gpus: 2}, " + prefill, "prefill 2x4, decode 1x2, agg 1x3"},
		{bySrtRecipe, prefill + ", decode: {nodes: 0, workers: 3}", "prefill 2x4, decode 3x4"},
		{bySrtRecipe, prefill + ", decode: {nodes: 1, workers: 1}", "prefill 2x4, decode 1x8"},
		{bySrtRecipe + rowsOwn, prefill + ", decode: {workers: 1, gpus: 2}", "prefill 3x1, decode 1x2"},
		{bySrtRecipe + ", prefill: {tp: 1, num-worker: 3}", prefill, "prefill 2x4"},
		{byConfigFile + rowsOwn, prefill, "prefill 2x2"},
		// In the remaining cases, a count of workers or GPUs is unknown.
		{bySrtRecipe, prefill + ", decode: {workers: 3}", ""},
		{bySrtRecipe, prefill + ", agg: {nodes: 0, workers: 3}", ""},
		{bySrtRecipe, "decode: {nodes: 0, workers: 3}", ""},
		{bySrtRecipe, "agg: {nodes: 1}", ""},
		{bySrtRecipe, "agg: {nodes: 1, gpus: 4}", ""},
		{bySrtRecipe, "agg: {nodes: 1, workers: 1, gpus: 0}", ""},
	} {
		var got []string
		for _, group := range multinodeRow(t, c.row, "roles: {"+c.roles+"}").Bindings()[0].Workers() {
			got = append(got, fmt.Sprintf("%s %dx%d", group.Role.Name, group.Count, group.GPUs))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestWorkersAreUnknownWithoutTheSizeOfANode(t *testing.T) {
	b := sweep.Binding{Recipe: sweeptest.PlainRecipe(t, "roles: {agg: {nodes: 2, workers: 1}}")}
	size := b.GPUsPerNode()
	groups := b.Workers()
	if size != (srt.Size{}) || groups != nil {
		t.Errorf("a node has %d GPUs, and there are %d groups", size.Value, len(groups))
	}
}

func TestGPUsPerNodeComeFromTheRecipeFirst(t *testing.T) {
	for _, c := range []struct{ row, recipe, want string }{
		{bySrtRecipe, "resources: {gpus_per_node: 2}", "2@2"},
		{byConfigFile, "resources: {gpus_per_node: 2}", "2@2"},
		{bySrtRecipe, "{}", "8@8"},
		{byConfigFile, "{}", "4@"},
	} {
		if got := sweeptest.SizeAndNode(multinodeRow(t, c.row, c.recipe).Bindings()[0].GPUsPerNode()); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestColocatedWorkersBookTheNodesThatTheyFill(t *testing.T) {
	const (
		allowed, across = "allow_prefill_decode_colocation: true, ", "allow_prefill_decode_colocation_across_nodes: true, "
		prefill         = "prefill: {nodes: 2, workers: 2, gpus: 1}"
		both            = prefill + ", decode: {nodes: 3, workers: 1, gpus: 2}"
	)
	for _, c := range []struct {
		settings, roles string
		perNode         int
		colocates       bool
		nodes           int
	}{
		{allowed, both, 4, true, 1},
		{allowed, both, 3, false, 5},
		{allowed + across, both, 3, true, 2},
		{allowed + across, both, 1, true, 4},
		{allowed + across, both, 0, false, 5},
		{across, both, 4, false, 5},
		{allowed, prefill, 4, false, 2},
	} {
		b := sweep.Binding{Recipe: sweeptest.PlainRecipe(
			t,
			fmt.Sprintf("{engine: {%s type: vllm}, resources: {gpus_per_node: %d}, roles: {%s}}", c.settings, c.perNode, c.roles),
		)}
		if b.Colocates() != c.colocates || b.WorkerNodes() != c.nodes {
			t.Errorf("%+v: got %t and %d", c, b.Colocates(), b.WorkerNodes())
		}
	}
}

func TestNodesOfRolesAndServices(t *testing.T) {
	const one = "roles: {agg: {nodes: 1}}, "
	const three = "resources: {gpus_per_node: 4}, roles: {decode: {nodes: 2, workers: 1, gpus: 2}, prefill: {nodes: 1, workers: 1, gpus: 2}}, "
	for recipe, want := range map[string]int{
		"roles: {prefill: {nodes: 2}, decode: {nodes: colocate}}":                                       2,
		"roles: {prefill: {nodes: 2}, decode: {nodes: 0}}":                                              2,
		"roles: {prefill: {nodes: 2}, decode: {nodes: -1}}":                                             0,
		"roles: {prefill: {nodes: 2}, decode: {}}, services: [{nodes: 1}]":                              0,
		one + "services: [{nodes: -1}, {nodes: 2, enabled: true}]":                                      3,
		one + "services: [{type: etcd}, {type: nats}]":                                                  1,
		one + "services: [{type: etcd, dedicated_node: true}, {type: other}]":                           2,
		one + "infra: {etcd_nats_dedicated_node: true}":                                                 2,
		one + "benchmark: {placement: {node: dedicated}}":                                               2,
		one + "benchmark: {placement: {node: head}}":                                                    1,
		one + "benchmark: {dedicated_node: true, colocate_with_frontend: false}":                        2,
		one + "frontend: &d {dedicated_node: true}, benchmark: {<<: *d, colocate_with_frontend: true}":  2,
		one + "frontend: &d {dedicated_node: true}, benchmark: {<<: *d, colocate_with_frontend: false}": 3,

		three: 3,
		three + "engine: {type: vllm, allow_prefill_decode_colocation: true}":                                                                          1,
		three + "services: [{nodes: 2}, {nodes: 5, enabled: false}, {type: other, dedicated_node: true}]":                                              5,
		three + "frontend: {dedicated_node: true}, benchmark: {client_dedicated_node: true}":                                                           4,
		three + "services: [{type: nats, placement: {node: dedicated}}], frontend: {dedicated_node: true}, benchmark: {colocate_with_frontend: false}": 5,
	} {
		if got := (sweep.Binding{Recipe: sweeptest.PlainRecipe(t, "{"+recipe+"}")}).Nodes(); got != want {
			t.Errorf("%s books %d nodes, want %d", recipe, got, want)
		}
	}
}

func TestTheRowsGPUsOverruleTheRecipes(t *testing.T) {
	for worker, want := range map[string]int{"tp: 2": 4, "tp: 2, gpus-per-worker: 1": 1} {
		b := multinodeRow(t, bySrtRecipe+", worker: {"+worker+"}", "{engine: atom, roles: {agg: {gpus: 4}}}").Bindings()[0]
		if got := b.Parallelism(b.Recipe.Roles()[0]).Tensor.Value; got != want {
			t.Errorf("with %s the engine has tp %d, want %d", worker, got, want)
		}
	}
}
