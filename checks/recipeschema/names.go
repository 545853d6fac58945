package recipeschema

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The engine, benchmark and service types that srt-slurm is known to have.
// Another type gives only a warning, and no finding if the repository already uses the type.
var (
	engineTypes    = []string{"atom", "mocker", "sglang", "tilert", "tokenspeed", "trtllm", "vllm"}
	benchmarkTypes = []string{
		"agentperf", "custom", "gpqa", "gsm8k", "lm-eval", "longbenchv2", "manual", "mmlu", "mooncake-router", "router",
		"sa-bench", "sglang-bench", "trace-replay",
	}
	serviceTypes = []string{
		"dcgm-exporter", "etcd", "generic", "gms", "llm-d-sidecar", "lmcache-server", "mooncake-donor", "mooncake-master",
		"mooncake-store", "nats", "node-exporter", "otel-collector", "process-exporter", "ray",
	}
)

// checkName warns of an unknown type, unless a patch to srt-slurm adds the type or another recipe of the base uses it.
func (s checker) checkName(node yamldoc.Node, what string, usual []string) {
	name := node.Text()
	if name == "" || slices.Contains(usual, name) || s.patches().adds(name) {
		return
	}
	base := s.View.Base()
	written := regexp.MustCompile(`(?m)\b(type|engine): ["']?` + regexp.QuoteMeta(name) + `["']?\s*($|[,}#])`)
	usesName := func(path string) bool {
		file := base.ProjectFile(path)
		return file != nil && file.Path != node.Span().File.Path && written.MatchString(file.Text)
	}
	if !slices.ContainsFunc(slices.Concat(base.DefaultsPaths(), base.RecipePaths()), usesName) {
		s.Report(jobs.Fault{
			InRecipe: node.Span(),
			OfRecipe: true,
			Advisory: true,
			Help:     lint.Suggest(name, usual, "the usual ones are "+wording.And(usual)),
			Message:  fmt.Sprintf("%s is not known as %s, and no other recipe uses it%s", name, what, refused),
		})
	}
}

// checkEngineNames reports an unknown engine, since a misspelt engine would disable every comparison of a recipe's arguments
// with its row.
func (s checker) checkEngineNames() {
	places := []yamldoc.Node{s.Recipe.Get("engine"), s.Recipe.Get("backend")}
	for _, role := range s.roles {
		places = append(places, s.Recipe.Get("roles", role.Name, "engine"))
	}
	for _, node := range places {
		if node.Text() == "" {
			node = node.Get("type")
		}
		if !wildcard.Match("*"+node.Text()+"*", s.Config.Framework.Value) {
			s.checkName(node, "an engine", engineTypes)
		}
	}
}
