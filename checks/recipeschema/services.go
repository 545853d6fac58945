package recipeschema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func (s checker) checkServices() {
	seen := map[string]bool{}
	for _, service := range s.Recipe.Get("services").Items() {
		name := service.Get("name")
		if seen[name.Text()] && name.IsSet() {
			s.warn(name.Span(), "rename or remove one of them", "two services are named %s", name.Text())
		}
		seen[name.Text()] = true
		s.checkName(service.Get("type"), "a type of service", serviceTypes)
	}
	s.checkPlacements()
	var dedicated, shared yamldoc.Node
	for _, service := range s.Recipe.Services() {
		kind := service.Get("type").Text()
		place := service.Get("placement", "node")
		switch {
		case kind == "mooncake-master":
			s.checkMooncakeMaster(service)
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
		s.fail(dedicated.Span(),
			"place both on the dedicated node, or neither", "only one of etcd and nats has a dedicated node"+unplannable)
	case s.Row.Field("power") != "" && !s.Ref.IsEval():
		s.Report(jobs.Fault{
			InRow:    s.Row.Node.Get("power").Span(),
			InRecipe: dedicated.Span(),
			Advisory: true,
			Help:     "place them with node: infra, or drop power",
			Message:  "this row measures power, which cannot be done while etcd or nats has a dedicated node, so its jobs would fail once they are scheduled",
		})
	}
}

func (s checker) checkPlacements() {
	services := s.Recipe.Services()
	for _, service := range services {
		pool := service.Get("placement", "pool")
		ownsPool := func(owner yamldoc.Node) bool {
			return owner.Get("name").Text() == pool.Text() && owner.Get("nodes").IsSet()
		}
		if pool.IsSet() && !slices.ContainsFunc(services, ownsPool) {
			s.warn(pool.Span(), "name a service that has nodes", "the pool %s is no service with nodes of its own", pool.Text())
		}
		if kind := s.Recipe.Get("benchmark", "type").Text(); isOn(service.Get("terminal")) && kind != "" && kind != "manual" {
			s.warn(service.Get("terminal").Span(), "remove it", "a terminal service ends the job, and so does the benchmark")
		}
	}
}

// checkMooncakeStore reports a TensorRT-LLM role that uses a Mooncake store which the recipe does not start or configure.
func (s checker) checkMooncakeStore(role srt.Role) {
	connector, _ := role.Transfer()
	key, config := s.Recipe.Get("roles", role.Name).Field("mooncake_store_config")
	joins := strings.Contains(strings.ToLower(connector.Get("connector").Text()), "mooncake")
	hasMaster := slices.ContainsFunc(s.Recipe.Services(), func(service yamldoc.Node) bool {
		return service.Get("type").Text() == "mooncake-master"
	})
	isConfigured := config.IsSet() || connector.Get("mooncake_store").IsSet() || role.Env.Get("MOONCAKE_CONFIG_PATH").IsSet()
	switch {
	case config.IsSet() && !hasMaster:
		s.warn(key.Span(),
			"add a service of type mooncake-master", "the role %s has mooncake_store_config, and no mooncake-master is started", role.Name)
	case joins && !isConfigured:
		s.warn(connector.Get("connector").Span(),
			"add it, with a service of type mooncake-master",
			"the role %s uses the Mooncake store, and has no mooncake_store_config", role.Name)
	}
}

// checkMooncakeMaster reports a Mooncake master that no role of a disaggregated recipe uses.
func (s checker) checkMooncakeMaster(service yamldoc.Node) {
	for _, role := range s.roles {
		transfer, known := role.Transfer()
		if !known || role.Name == srt.Aggregated || strings.Contains(strings.ToLower(transfer.Canonical()), "mooncake") {
			return
		}
	}
	s.warn(service.Get("type").Span(),
		"switch the service off, or let the engine move KV cache through Mooncake",
		"this recipe starts a mooncake-master, and no role's arguments use it")
}
