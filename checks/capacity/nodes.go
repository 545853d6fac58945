package capacity

import (
	"cmp"
	"fmt"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// checkNodes holds a row's workers against the nodes that its recipe asks for.
func checkNodes(job jobs.Job) {
	perNode, cluster := job.GPUsPerNode(), job.View.Snapshot.Runners().NodeSize(job.Config.Runner.Value)
	if cluster.Value > 0 && perNode.Value > cluster.Value {
		job.Report(jobs.Fault{
			InRow: job.Config.Runner.Span(), InRecipe: perNode.Node.Span(), PerConfig: true, Help: fmt.Sprintf("set gpus_per_node to %d, and the roles' nodes to match", cluster.Value),
			Message: fmt.Sprintf("%s asks for %d GPUs on each node, and a node of %s has %d%s", job.Subject(), perNode.Value, job.Config.Runner.Value, cluster.Value, unschedulable),
		})
		return
	}
	servers := job.Row.Servers()
	nodes, at, known := workerNodes(job)
	// A single worker above a node of the cluster is reported without its recipe.
	if !known || perNode.Value <= 0 || len(servers) == 0 || servers[0].GPUsPerWorker == 0 || !job.Config.Multinode && cluster.Value > 0 && servers[0].GPUs() > cluster.Value {
		return
	}
	if needed := pack(job, servers, perNode.Value); needed > nodes {
		last := servers[len(servers)-1].Node
		job.Report(jobs.Fault{
			InRow: cmp.Or(last.Get("num-worker").Span(), last.Span()), InRecipe: cmp.Or(at, perNode.Node.Span()), Help: "raise the roles' nodes in the recipe, or use fewer workers",
			Message: fmt.Sprintf("the workers of %s take %s of %d GPUs, and %s has %d%s", job.Row.Layout, wording.Count(needed, "node"), perNode.Value, job.Subject(), nodes, unschedulable),
		})
	}
}

// workerNodes sums the roles' nodes, since one role may spill into the other's.
func workerNodes(job jobs.Job) (nodes int, at sweep.Span, known bool) {
	if !job.Config.Multinode {
		return 1, at, true
	}
	// With this, srt-slurm works the nodes out by itself.
	if derives, _ := job.Recipe.Get("engine", "allow_prefill_decode_colocation").Bool(); derives {
		return 0, at, false
	}
	roles := job.Recipe.Roles()
	for _, role := range roles {
		if count, ok := role.Nodes.Int(); ok && count > 0 {
			nodes, at = sweep.Sum(nodes, count), role.Nodes.Span()
		} else if role.Nodes.Text() != "colocate" || role.Name != sweep.Decode {
			return 0, at, false
		}
	}
	return nodes, at, len(roles) == len(job.Row.Servers())
}

// pack returns the fewest nodes that the workers can take. A worker of a node or more takes
// whole nodes, except under TRT-LLM, and a smaller one shares a node without being split.
func pack(job jobs.Job, servers []sweep.Server, perNode int) int {
	spread, _ := job.Recipe.Get("resources", "spread_workers").Bool()
	roundUp := func(gpus, each int) int { return gpus/each + min(1, gpus%each) }
	nodes, free := 0, 0 // free GPUs on the last node
	for _, server := range servers {
		count, gpus := server.Workers, server.GPUs()
		switch {
		case gpus > perNode && gpus%perNode != 0 && sweep.EngineOf(job.Config.Framework.Value) == "trtllm":
			return roundUp(job.Row.GPUs(), perNode)
		case gpus == 0:
		case gpus >= perNode || spread:
			nodes, free = sweep.Sum(nodes, sweep.Product(count, roundUp(gpus, perNode))), 0
		case count <= free/gpus:
			free -= count * gpus
		default:
			count -= free / gpus
			each := perNode / gpus
			nodes, free = sweep.Sum(nodes, roundUp(count, each)), perNode-((count-1)%each+1)*gpus
		}
	}
	return nodes
}
