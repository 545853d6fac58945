package recipeschema

import (
	"cmp"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep"
)

func (s shape) checkServices() {
	seen := map[string]bool{}
	for _, service := range s.Recipe.Get("services").Items() {
		name := service.Get("name")
		if seen[name.Text()] && name.IsSet() {
			s.warn(name.Span(), "rename or remove one of them", "two services are named %s", name.Text())
		}
		seen[name.Text()] = true
	}
	var dedicated, shared sweep.Node
	for _, service := range s.Recipe.Services() {
		switch kind, place := service.Get("type").Text(), service.Get("placement", "node"); {
		case kind == "mooncake-master":
			s.checkStore(service)
		case kind != "etcd" && kind != "nats":
		case place.Text() == "dedicated":
			dedicated = cmp.Or(dedicated, place)
		default:
			shared = cmp.Or(place, service)
		}
	}
	switch {
	case !dedicated.IsSet():
	case shared.IsSet():
		s.fail(dedicated.Span(), "place both on the dedicated node, or neither", "only one of etcd and nats has a dedicated node"+unplannable)
	case s.Row.Field("power") != "" && !s.Ref.IsEval():
		s.Report(jobs.Fault{
			InRow: s.Row.Node.Get("power").Span(), InRecipe: dedicated.Span(), Advisory: true, Help: "place them with node: infra, or drop power",
			Message: "this row measures power, which cannot be done while etcd or nats has a dedicated node, so its jobs would fail once they are scheduled",
		})
	}
}

// checkStore finds a Mooncake master that no role of a disaggregated recipe talks to.
func (s shape) checkStore(service sweep.Node) {
	for _, role := range s.roles {
		transfer, known := role.Transfer()
		if !known || role.Name == sweep.Aggregated || strings.Contains(strings.ToLower(transfer.Canonical()), "mooncake") {
			return
		}
	}
	s.warn(service.Get("type").Span(), "switch the service off, or let the engine move KV cache through Mooncake", "this recipe starts a mooncake-master, and no role's arguments use it")
}
