package sweep

import (
	"cmp"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// needs returns what a single-node row requires of a recipe's variant.
func (r *Row) needs(ref RecipeRef) srt.RowNeeds {
	needs := srt.RowNeeds{
		Engine:       srt.EngineOf(r.Config.Framework.Value),
		SpecDecoding: r.Field("spec-decoding"),
		Offloading:   cmp.Or(r.Field("kv-offloading"), "none"),
		Agentic:      r.Scenario.Type == AgenticCoding,
		HasDefaults:  r.Config.snapshot.File(r.DefaultsPaths(ref)[0]) != nil,
	}
	if servers := r.Servers(); len(servers) == 1 {
		server := servers[0]
		needs.Worker = srt.WorkerSizes{
			Stated:        true,
			TP:            server.TP,
			EP:            server.EP,
			DCP:           server.DCP,
			DPAttention:   server.DPAttention,
			Width:         server.Width(),
			GPUsPerWorker: server.GPUsPerWorker,
		}
	}
	return needs
}

// fit binds each concurrency of a single-node row to the variant that fits.
func (r *Row) fit(ref RecipeRef, picked *selection) []Binding {
	needs := r.needs(ref)
	matcher := picked.matchers.Get(needs, func() *srt.Matcher { return srt.NewMatcher(needs, picked.recipes) })
	var bindings []Binding
	for _, fit := range matcher.Fits(r.Concurrencies) {
		bindings = append(bindings, Binding{Row: r, Ref: ref, Concurrencies: fit.Concurrencies, Recipe: fit.Recipe, Err: fit.Err, Doubts: fit.Doubts})
	}
	return bindings
}
