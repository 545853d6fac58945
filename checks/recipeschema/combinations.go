package recipeschema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func isOn(node yamldoc.Node) bool {
	if on, isSwitch := node.Bool(); isSwitch {
		return on
	}
	return node.IsSet()
}

func (s checker) frontendType() string {
	return cmp.Or(s.Recipe.Get("frontend", "type").Text(), "dynamo")
}

func (s checker) isDisaggregated() bool {
	return slices.Contains(srt.RoleNames(s.roles), srt.Prefill)
}

// sidecar returns the setting that makes the engines run beside a sidecar, or the absent node.
func (s checker) sidecar() yamldoc.Node {
	settings := []yamldoc.Node{s.Recipe.Get("dynamo", "sidecar")}
	for _, role := range s.roles {
		settings = append(settings, s.Recipe.Get("roles", role.Name, "sidecar"))
	}
	if i := slices.IndexFunc(settings, isOn); i >= 0 {
		return settings[i]
	}
	return yamldoc.Node{}
}

// warnOfConflict warns of the first enabled setting among settings that cannot be combined with a feature.
func (s checker) warnOfConflict(feature string, settings ...setting) {
	if i := slices.IndexFunc(settings, func(other setting) bool { return other.on }); i >= 0 {
		s.warn(settings[i].at, "drop one of the two", "%s does not go with %s", settings[i].name, feature)
	}
}

// A setting is a feature of a recipe, with whether the feature is enabled and where it is written.
type setting struct {
	name string
	on   bool
	at   yamldoc.Span
}

func (s checker) setting(path ...string) setting {
	return setting{strings.Join(path, "."), isOn(s.Recipe.Get(path...)), s.Recipe.SpanOf(path...)}
}

func (s checker) sidecarSetting() setting {
	return setting{"a sidecar", s.sidecar().IsSet(), s.sidecar().Span()}
}

func (s checker) profiles() bool {
	return cmp.Or(s.Recipe.Get("profiling", "type").Text(), "none") != "none"
}

// checkRolesAgree checks the engine and sidecar settings, which all roles of a recipe must share.
func (s checker) checkRolesAgree() {
	var withEngine, without []srt.Role
	var sidecars []yamldoc.Node
	for _, role := range s.roles {
		if node := s.Recipe.Get("roles", role.Name); node.Get("engine").IsSet() {
			withEngine = append(withEngine, role)
		} else {
			without = append(without, role)
		}
		if own := s.Recipe.Get("roles", role.Name, "sidecar"); own.IsSet() {
			sidecars = append(sidecars, own)
			if isOn(own) != isOn(sidecars[0]) {
				s.warn(own.Span(), "give all roles the same", "the roles differ in sidecar")
			}
		}
	}
	switch {
	case len(withEngine) == 0 || s.Recipe.Get("engine").IsSet():
	case len(without) > 0:
		s.warn(without[0].At,
			"name the engine either at the top, or in every role",
			"the role %s names its engine, and %s does not", withEngine[0].Name, without[0].Name)
	default:
		dynamo := setting{"the Dynamo frontend", s.frontendType() == "dynamo", s.Recipe.SpanOf("frontend", "type")}
		profiling := setting{"profiling", s.profiles(), s.Recipe.SpanOf("profiling")}
		s.warnOfConflict("an engine for each role", dynamo, s.sidecarSetting(), s.setting("resources", "het_jobs"), profiling)
	}
}

// checkFrontendNeeds reports settings that work only with another frontend than the recipe's.
func (s checker) checkFrontendNeeds() {
	failover := s.setting("engine", "failover")
	if name := s.frontendType(); name != "dynamo" {
		s.warnOfConflict("the frontend "+name, s.sidecarSetting(), s.setting("frontend", "worker_selection"), failover)
	} else if failover.on {
		s.warnOfConflict(failover.name, s.sidecarSetting())
	}
	for _, role := range s.roles {
		if data := role.Parallelism().Data; failover.on && data.Value > 1 {
			s.warn(data.Node.Span(), "drop one of the two", "data parallelism does not go with %s", failover.name)
		}
		connector, _ := role.Transfer()
		if role.Engine == "vllm" && connector.Text() == "moriio" && s.frontendType() != "vllm-router" {
			s.warn(connector.Span(), "set frontend.type: vllm-router",
				"the connector moriio does not go with the frontend %s", s.frontendType())
		}
	}
	if s.frontendType() == "none" && len(s.roles) > 0 {
		s.warn(s.Recipe.SpanOf("frontend", "type"), "choose a frontend", "the frontend none takes no workers, and the recipe has some")
	}
}

func (s checker) checkHeterogeneousJobs() {
	het := s.setting("resources", "het_jobs")
	if !het.on {
		return
	}
	if !s.isDisaggregated() || s.roles[0].Engine != "sglang" {
		s.warn(het.at, "remove it", "het_jobs is only for sglang with prefill and decode")
	}
	var dedicated []setting
	for _, section := range []string{"frontend", "benchmark"} {
		place := s.Recipe.Get(section, "placement", "node")
		dedicated = append(dedicated, setting{"a dedicated node for the " + section, place.Text() == "dedicated", place.Span()})
	}
	for _, service := range s.Recipe.Services() {
		dedicated = append(dedicated, setting{"a service with nodes of its own", service.Get("nodes").IsSet(), service.Get("nodes").Span()})
	}
	s.warnOfConflict("het_jobs", dedicated...)
}

// checkProfiling checks that profiling has one phase for each role. Profiling by time has no phases.
func (s checker) checkProfiling() {
	if !s.profiles() || s.Recipe.Get("profiling", "type").Text() == "nsys-time" {
		return
	}
	for phase, role := range map[string]string{srt.Prefill: srt.Prefill, srt.Decode: srt.Decode, "aggregated": srt.Aggregated} {
		has := s.Recipe.Get("profiling", phase).IsSet()
		needs := slices.Contains(srt.RoleNames(s.roles), role)
		switch {
		case has && !needs:
			s.warn(s.Recipe.SpanOf("profiling", phase), "remove it",
				"profiling has the phase %s, and the recipe has no role %s", phase, role)
		case needs && !has:
			s.warn(s.Recipe.SpanOf("profiling"), "add it, or switch profiling off", "profiling lacks the phase %s", phase)
		}
	}
}

func (s checker) checkSetup() {
	if s.Recipe.Get("dynamo", "source").IsSet() {
		s.warnOfConflict("dynamo.source", s.setting("dynamo", "top_of_tree"))
	}
	for _, list := range s.Recipe.Get("host_setup").Fields() {
		for _, command := range list.Items() {
			if command.Len() == 0 && strings.TrimSpace(command.Text()) == "" {
				s.warn(command.Span(), "remove it", "host_setup has an empty command")
			}
		}
	}
}

// builtinClientFields are the benchmark fields that srt-slurm's built-in clients read, and that a benchmark of type custom
// ignores.
var builtinClientFields = []string{
	"req_rate", "random_range_ratio", "num_prompts_mult", "num_warmup_mult", "dataset_name", "dataset_path", "custom_tokenizer", "use_chat_template",
	"num_examples", "num_shots", "num_threads", "max_context_length", "categories", "num_requests", "prefix_ratios", "mooncake_workload", "trace_file",
}

func (s checker) checkBenchmark() {
	kind := s.Recipe.Get("benchmark", "type")
	s.checkName(kind, "a type of benchmark", benchmarkTypes)
	for key, value := range s.Recipe.Get("benchmark").Fields() {
		unread := kind.Text() == "custom" && slices.Contains(builtinClientFields, key.Text())
		if unread && value.IsSet() && !s.patches().adds(key.Text()) {
			s.warn(key.Span(),
				"remove it; a command takes its settings from benchmark.env", "a benchmark of type custom does not read %s", key.Text())
		}
	}
}
