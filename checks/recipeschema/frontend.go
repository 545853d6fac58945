package recipeschema

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A frontend describes which workers one type of srt-slurm frontend can serve.
type frontend struct {
	// engine is the only engine that the frontend serves, or empty for any engine.
	engine string
	// direct is set if the frontend is the engine's own server, which cannot run more than once.
	direct bool
}

var frontends = map[string]frontend{
	"sglang": {"sglang", true}, "vllm": {"vllm", true}, "trtllm_serve": {"trtllm", true},
	"sglang-router": {engine: "sglang"}, "vllm-router": {engine: "vllm"},
	"dynamo": {}, "atomesh": {}, "tilert-router": {}, "llm-d": {}, "smg": {}, "none": {},
}

func (s checker) checkFrontend() {
	node := s.Recipe.Get("frontend", "type")
	name := node.Text()
	kind, known := frontends[name]
	if !known {
		s.checkName(node, "a frontend", slices.Sorted(maps.Keys(frontends)))
		return
	}
	for _, role := range s.roles {
		if kind.engine != "" && role.Engine != "" && role.Engine != kind.engine {
			s.warn(node.Span(),
				"use the engine's own frontend, or a router",
				"the frontend %s serves %s, and the engine is %s", name, kind.engine, role.Engine)
			return
		}
	}
	if !kind.direct {
		return
	}
	if several, stated := s.Recipe.Get("frontend", "enable_multiple_frontends").Bool(); several || !stated {
		s.warn(s.Recipe.SpanOf("frontend", "enable_multiple_frontends"),
			"set enable_multiple_frontends: false, which is not the default", "the frontend %s cannot run more than once", name)
	}
	for _, server := range s.Row.Servers() {
		if server.Role == srt.Aggregated && server.Workers > 1 {
			s.Report(jobs.Fault{
				InRow:    server.Node.Get("num-worker").Span(),
				InRecipe: node.Span(),
				Advisory: true,
				Help:     "use a router as the frontend, or one worker",
				Message:  fmt.Sprintf("this row has %d workers, and the frontend %s serves only one%s", server.Workers, name, refused),
			})
		}
	}
}
