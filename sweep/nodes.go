package sweep

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A WorkerGroup is the workers that a job starts for one role.
type WorkerGroup struct {
	Role srt.Role
	// Count is the number of workers, and GPUs the number of GPUs for each worker.
	Count, GPUs int
}

// Workers returns the job's workers in the order in which srt-slurm places them on nodes. It returns nil if a count is unknown.
// Under srt-recipe-dir, the row's num-worker and gpus-per-worker override the recipe's values.
func (b Binding) Workers() []WorkerGroup {
	roles := b.Recipe.Roles()
	perNode := b.GPUsPerNode().Value
	order := []string{srt.Prefill, srt.Decode, srt.Aggregated}
	slices.SortStableFunc(roles, func(x, y srt.Role) int { return slices.Index(order, x.Name) - slices.Index(order, y.Name) })
	var groups []WorkerGroup
	for _, role := range roles {
		group := WorkerGroup{Role: role}
		group.Count, _ = role.Workers.Int()
		group.GPUs, _ = role.GPUs.Int()
		switch nodes, stated := role.Nodes.Int(); {
		case b.serverFor(role).GPUsPerWorker > 0:
			group.Count = b.serverFor(role).Workers
			group.GPUs = b.serverFor(role).GPUsPerWorker
		case role.GPUs.IsSet() || group.Count <= 0:
		case nodes > 0:
			group.GPUs = counts.Product(nodes, max(perNode, 0)) / group.Count
		case stated && role.Name == srt.Decode && len(groups) > 0:
			group.GPUs = groups[0].GPUs // a decode worker that shares prefill's nodes is as large as a prefill worker
		}
		if group.Count <= 0 || group.GPUs <= 0 {
			return nil
		}
		groups = append(groups, group)
	}
	return groups
}

// serverFor returns the row's worker block that overrides a recipe's role, or the zero Server.
func (b Binding) serverFor(role srt.Role) Server {
	if b.Ref.IsFragment() {
		for _, server := range b.Row.Servers() {
			if server.Role == role.Name {
				return server
			}
		}
	}
	return Server{}
}

// GPUsPerNode returns how many GPUs of each node the recipe uses: its gpus_per_node, or else all GPUs of the runner's nodes.
// A CONFIG_FILE recipe without gpus_per_node gets srt-slurm's default.
func (b Binding) GPUsPerNode() srt.Size {
	node := b.Recipe.Get("resources", "gpus_per_node")
	if value, ok := node.Int(); ok || b.Row == nil {
		return srt.Size{Value: value, Node: node}
	}
	if b.Ref.IsSetting() {
		return srt.Size{Value: 4} // srt-slurm's default for gpus_per_node
	}
	return b.Row.Config.snapshot.Runners().NodeSize(b.Row.Config.Runner.Value)
}

// Colocates reports whether vLLM's prefill and decode workers share nodes. srt-slurm then books only as many nodes as the workers fill.
func (b Binding) Colocates() bool {
	const setting = "allow_prefill_decode_colocation"
	groups := b.Workers()
	perNode := b.GPUsPerNode().Value
	if len(groups) < 2 || perNode <= 0 {
		return false
	}
	settings := groups[0].Role.EngineSettings
	if !settings.Get(setting).IsTrue() {
		return false
	}
	return totalGPUs(groups) <= perNode || settings.Get(setting+"_across_nodes").IsTrue()
}

func totalGPUs(groups []WorkerGroup) (total int) {
	for _, group := range groups {
		total = counts.Sum(total, counts.Product(group.Count, group.GPUs))
	}
	return total
}

// WorkerNodes returns how many nodes the job books for its workers, or 0 if a role has no valid node count.
func (b Binding) WorkerNodes() (total int) {
	if b.Colocates() {
		return counts.DivideUp(totalGPUs(b.Workers()), b.GPUsPerNode().Value)
	}
	for _, role := range b.Recipe.Roles() {
		count, ok := role.Nodes.Int()
		isStated := ok || role.Nodes.Text() == "colocate"
		if !isStated || count < 0 {
			return 0
		}
		total = counts.Sum(total, count)
	}
	return total
}

// Nodes returns how many nodes the job books for its workers and services, or 0 if a role has no valid node count.
func (b Binding) Nodes() int {
	total := b.WorkerNodes()
	r := b.Recipe
	if total == 0 {
		return 0
	}
	discovery := r.Get("infra", "etcd_nats_dedicated_node").IsTrue()
	for _, service := range r.Services() {
		count, _ := service.Get("nodes").Int()
		kind := service.Get("type").Text()
		total = counts.Sum(total, max(count, 0))
		isDiscovery := kind == "etcd" || kind == "nats"
		if isDiscovery && isDedicated(service) {
			discovery = true
		}
	}
	// The frontend, the benchmark client and service discovery share one dedicated node, unless colocate_with_frontend is false.
	dedicated := counts.OneIf(discovery) + counts.OneIf(isDedicated(r.Get("frontend"))) + counts.OneIf(isDedicated(r.Get("benchmark")))
	if shares, stated := r.Get("benchmark", "colocate_with_frontend").Bool(); shares || !stated {
		dedicated = min(dedicated, 1)
	}
	return counts.Sum(total, dedicated)
}

// Parallelism returns the parallelism of one of the recipe's roles. The row's gpus-per-worker, if any, overrides the role's GPU count.
func (b Binding) Parallelism(role srt.Role) srt.Parallelism {
	if server := b.serverFor(role); server.GPUsPerWorker > 0 {
		role.GPUs = server.Node.Get("gpus-per-worker")
	}
	return role.Parallelism()
}

// isDedicated reports whether a recipe's service, frontend or benchmark asks for a node of its own.
func isDedicated(section yamldoc.Node) bool {
	flag := cmp.Or(section.Get("dedicated_node"), section.Get("client_dedicated_node"))
	return flag.IsTrue() || section.Get("placement", "node").Text() == "dedicated"
}
