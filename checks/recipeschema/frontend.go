package recipeschema

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// A frontend is what one type of frontend can serve.
type frontend struct {
	// engine is the one that it needs; empty for any.
	engine string
	// direct is set where it is the engine's own server, of which there can be only one.
	direct bool
}

var frontends = map[string]frontend{
	"sglang": {"sglang", true}, "vllm": {"vllm", true}, "trtllm_serve": {"trtllm", true},
	"sglang-router": {engine: "sglang"}, "vllm-router": {engine: "vllm"},
	"dynamo": {}, "atomesh": {}, "tilert-router": {}, "llm-d": {}, "smg": {},
}

func (s shape) checkFrontend() {
	node := s.Recipe.Get("frontend", "type")
	name := node.Text()
	kind, known := frontends[name]
	if !known {
		s.checkUnknownFrontend(node)
		return
	}
	for _, role := range s.roles {
		if kind.engine != "" && role.Engine != "" && role.Engine != kind.engine {
			s.warn(node.Span(), "use the engine's own frontend, or a router", "the frontend %s serves %s, and the engine is %s", name, kind.engine, role.Engine)
			return
		}
	}
	if !kind.direct {
		return
	}
	if several, stated := s.Recipe.Get("frontend", "enable_multiple_frontends").Bool(); several || !stated {
		s.warn(s.Recipe.SpanOf("frontend", "enable_multiple_frontends"), "set enable_multiple_frontends: false, which is not the default", "the frontend %s cannot run more than once", name)
	}
	for _, server := range s.Row.Servers() {
		if server.Role == sweep.Aggregated && server.Workers > 1 {
			s.Report(jobs.Fault{
				InRow: server.Node.Get("num-worker").Span(), InRecipe: node.Span(), Advisory: true, Help: "use a router as the frontend, or one worker",
				Message: fmt.Sprintf("this row has %d workers, and the frontend %s serves only one%s", server.Workers, name, refused),
			})
		}
	}
}

// checkUnknownFrontend accepts a type that a recipe of the base has, since repositories patch their own in.
func (s shape) checkUnknownFrontend(node sweep.Node) {
	if node.Text() == "" {
		return
	}
	base := s.View.Base()
	vouches := func(name string) bool {
		file := base.ProjectFile(name)
		return file != nil && file.Path != s.Ref.Path && strings.Contains(file.Text, "type: "+node.Text()+file.Newline())
	}
	if !slices.ContainsFunc(base.RecipePaths(), vouches) {
		known := slices.Sorted(maps.Keys(frontends))
		s.warn(node.Span(), lint.Suggest(node.Text(), known, "the usual ones are "+wording.And(known)), "%s is not known as a frontend, and no other recipe uses it", node.Text())
	}
}
