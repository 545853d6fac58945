package sweep

import (
	"cmp"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A WorkerGroup is the workers of one role, as they are started.
type WorkerGroup struct {
	Role srt.Role
	// Count is how many there are, and GPUs how many each of them gets.
	Count, GPUs int
}

// Workers returns the job's workers in the order in which they are placed on nodes, or none if a number is unknown.
// Under srt-recipe-dir, the row's num-worker and gpus-per-worker overrule the recipe's.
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
			group.GPUs = groups[0].GPUs // on prefill's nodes, a decode worker is as large as a prefill worker
		}
		if group.Count <= 0 || group.GPUs <= 0 {
			return nil
		}
		groups = append(groups, group)
	}
	return groups
}

// serverFor returns the row's block that overrules a role, or the zero Server.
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

// GPUsPerNode returns how many GPUs of a node the recipe uses: what it states, or else all that the runner's nodes have.
// Under CONFIG_FILE, nothing fills that in.
func (b Binding) GPUsPerNode() srt.Size {
	node := b.Recipe.Get("resources", "gpus_per_node")
	if value, ok := node.Int(); ok || b.Row == nil {
		return srt.Size{Value: value, Node: node}
	}
	if b.Ref.IsSetting() {
		return srt.Size{Value: 4} // srt-slurm's default
	}
	return b.Row.Config.snapshot.Runners().NodeSize(b.Row.Config.Runner.Value)
}

// Colocates reports whether vLLM's prefill and decode workers share nodes. srt-slurm then books only the nodes that they fill.
func (b Binding) Colocates() bool {
	const setting = "allow_prefill_decode_colocation"
	groups := b.Workers()
	perNode := b.GPUsPerNode().Value
	if len(groups) < 2 || perNode <= 0 {
		return false
	}
	settings := groups[0].Role.EngineSettings
	return settings.Get(setting).IsTrue() && (totalGPUs(groups) <= perNode || settings.Get(setting+"_across_nodes").IsTrue())
}

func totalGPUs(groups []WorkerGroup) (total int) {
	for _, group := range groups {
		total = counts.Sum(total, counts.Product(group.Count, group.GPUs))
	}
	return total
}

// WorkerNodes returns how many nodes the job books for its workers, or 0 if a role does not say.
func (b Binding) WorkerNodes() (total int) {
	if b.Colocates() {
		return counts.DivideUp(totalGPUs(b.Workers()), b.GPUsPerNode().Value)
	}
	for _, role := range b.Recipe.Roles() {
		count, ok := role.Nodes.Int()
		if !ok && role.Nodes.Text() != "colocate" || count < 0 {
			return 0
		}
		total = counts.Sum(total, count)
	}
	return total
}

// Nodes returns how many nodes the job books, those of its services included, or 0 if a role does not say.
func (b Binding) Nodes() int {
	total := b.WorkerNodes()
	r := b.Recipe
	if total == 0 {
		return 0
	}
	isDedicated := func(n yamldoc.Node) bool {
		return n.Get("placement", "node").Text() == "dedicated" || cmp.Or(n.Get("dedicated_node"), n.Get("client_dedicated_node")).IsTrue()
	}
	discovery := r.Get("infra", "etcd_nats_dedicated_node").IsTrue()
	for _, service := range r.Services() {
		count, _ := service.Get("nodes").Int()
		kind := service.Get("type").Text()
		total = counts.Sum(total, max(count, 0))
		discovery = discovery || (kind == "etcd" || kind == "nats") && isDedicated(service)
	}
	// The frontend, the client and discovery share one dedicated node, unless they are told not to.
	dedicated := counts.OneIf(discovery) + counts.OneIf(isDedicated(r.Get("frontend"))) + counts.OneIf(isDedicated(r.Get("benchmark")))
	if shares, stated := r.Get("benchmark", "colocate_with_frontend").Bool(); shares || !stated {
		dedicated = min(dedicated, 1)
	}
	return counts.Sum(total, dedicated)
}

// Parallelism is that of one of the recipe's roles, on the GPUs that the row gives its workers where the row overrules the recipe.
func (b Binding) Parallelism(role srt.Role) srt.Parallelism {
	if server := b.serverFor(role); server.GPUsPerWorker > 0 {
		role.GPUs = server.Node.Get("gpus-per-worker")
	}
	return role.Parallelism()
}
