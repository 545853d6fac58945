package capacity

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// checkNodes compares a job's workers with the nodes that its recipe books.
func checkNodes(job jobs.Job) {
	perNode := job.GPUsPerNode()
	cluster := job.View.Snapshot.Runners().NodeSize(job.Config.Runner.Value)
	if job.Ref.IsFragment() && cluster.Value > 0 && perNode.Value > cluster.Value {
		job.Report(jobs.Fault{
			InRow:     job.Config.Runner.Span(),
			InRecipe:  perNode.Node.Span(),
			PerConfig: true,
			StopsJob:  true,
			Help:      fmt.Sprintf("set gpus_per_node to %d, and the roles' nodes to match", cluster.Value),
			Message: fmt.Sprintf("%s asks for %d GPUs on each node, and a node of %s has %d%s",
				job.Subject(), perNode.Value, job.Config.Runner.Value, cluster.Value, unschedulable),
		})
		return
	}
	groups := job.Workers()
	booked := job.WorkerNodes()
	if !job.Config.Multinode {
		booked = 1
	}
	switch {
	case len(groups) == 0 || booked == 0 || perNode.Value <= 0:
		return
	case job.Ref.IsFragment() && len(groups) != len(job.Row.Servers()):
		return // recipe-topology reports a row and a recipe with different roles
	case !job.Config.Multinode && cluster.Value > 0 && groups[0].GPUs > cluster.Value:
		return // checkServer already reports a single-node row that needs more than a node
	}
	spread := job.Recipe.Get("resources", "spread_workers").IsTrue()
	p := placement{perNode: perNode.Value, spread: spread, colocates: job.Colocates()}
	switch used := p.nodes(groups, booked); {
	case used > booked:
		// Count the nodes again: once enough nodes are booked, decode no longer shares prefill's last node.
		reportTooFew(job, groups, p.nodes(groups, used), booked)
	case used < booked:
		reportIdle(job, groups, p, used, booked)
	}
}

// nodesFault returns a fault at a role's nodes in the recipe and, if the row sets the number of workers, at that number.
func nodesFault(job jobs.Job, role srt.Role) jobs.Fault {
	f := jobs.Fault{InRecipe: role.Nodes.Span(), OfRecipe: !job.Ref.IsFragment()}
	if !job.Config.Multinode {
		f.InRecipe = job.GPUsPerNode().Node.Span()
	}
	for _, server := range job.Row.Servers() {
		if server.Role == role.Name && !f.OfRecipe {
			f.InRow = cmp.Or(server.Node.Get("num-worker").Span(), server.Node.Span())
		}
	}
	return f
}

// describe names a job's workers in a message: by the row's layout, or by the recipe's counts where the recipe sets them.
func describe(job jobs.Job, groups []sweep.WorkerGroup) string {
	if job.Ref.IsFragment() {
		return "the workers of " + job.Row.Layout
	}
	var parts []string
	for _, group := range groups {
		parts = append(parts, fmt.Sprintf("%s of %s", wording.Count(group.Count, group.Role.Name+" worker"), wording.Count(group.GPUs, "GPU")))
	}
	return "the workers (" + wording.And(parts) + ")"
}

func reportTooFew(job jobs.Job, groups []sweep.WorkerGroup, needed, booked int) {
	f := nodesFault(job, groups[len(groups)-1].Role)
	perNode := job.GPUsPerNode().Value
	f.Message = fmt.Sprintf("%s take %s of %d GPUs, and %s has %d%s",
		describe(job, groups), wording.Count(needed, "node"), perNode, job.Subject(), booked, unschedulable)
	f.Help = "raise the roles' nodes in the recipe, or use fewer workers"
	f.StopsJob = true
	spread := job.Recipe.Get("resources", "spread_workers").IsTrue()
	colocated := placement{perNode: perNode, spread: spread, colocates: true}
	if colocated.nodes(groups, booked) <= booked {
		f.Help = "decode starts on a new node, although prefill leaves GPUs free on its last; " + f.Help
	}
	job.Report(f)
}

func reportIdle(job jobs.Job, groups []sweep.WorkerGroup, p placement, used, booked int) {
	// Report idle nodes at the first role that books more nodes than its own workers take.
	i := max(0, slices.IndexFunc(groups, func(group sweep.WorkerGroup) bool {
		own, _ := group.Role.Nodes.Int()
		return p.nodes([]sweep.WorkerGroup{group}, own) < own
	}))
	f := nodesFault(job, groups[i].Role)
	f.Message = fmt.Sprintf("%s take %s of %d GPUs, and %s books %d, so each job holds %s idle",
		describe(job, groups), wording.Count(used, "node"), p.perNode, job.Subject(), booked, wording.Count(booked-used, "node"))
	f.Help = fmt.Sprintf("lower the nodes of %s, or give it more workers", groups[i].Role.Name)
	f.Advisory = true
	if groups[i].Count > 1 && groups[i].GPUs < p.perNode && !p.spread {
		f.Help += "; for a node to each worker, set resources.spread_workers: true"
	}
	job.Report(f)
}

// A placement puts workers on nodes as srt-slurm does.
type placement struct {
	perNode int
	// spread gives each worker its own node. colocates lets decode workers start on prefill's last node.
	spread, colocates bool
}

// nodes returns how many nodes the workers take, given the number of booked nodes. A worker that needs a node or more takes
// whole nodes, except under TensorRT-LLM. A smaller worker shares a node, and is never split between nodes.
func (p placement) nodes(groups []sweep.WorkerGroup, booked int) int {
	nodes := 0
	free := 0 // the number of free GPUs on the last node
	for _, group := range groups {
		if !p.colocates && nodes < booked {
			free = 0 // a role starts on a new node while booked nodes remain
		}
		count := group.Count
		gpus := group.GPUs
		switch {
		case gpus > p.perNode && gpus%p.perNode != 0 && group.Role.Engine == "trtllm":
			total := counts.Product(count, gpus)
			nodes = counts.Sum(nodes, counts.DivideUp(total-free, p.perNode))
			free = (p.perNode - (total-free)%p.perNode) % p.perNode
		case gpus >= p.perNode || p.spread:
			nodes = counts.Sum(nodes, counts.Product(count, counts.DivideUp(gpus, p.perNode)))
			free = 0
		case count <= free/gpus:
			free -= count * gpus
		default:
			count -= free / gpus
			each := p.perNode / gpus
			nodes = counts.Sum(nodes, counts.DivideUp(count, each))
			free = p.perNode - ((count-1)%each+1)*gpus
		}
	}
	return nodes
}
