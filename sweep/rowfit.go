package sweep

import (
	"cmp"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

func (r *Row) needs(ref RecipeRef) srt.RowNeeds {
	n := srt.RowNeeds{
		Engine: srt.EngineOf(r.Config.Framework.Value), SpecDecoding: r.Field("spec-decoding"), Offloading: cmp.Or(r.Field("kv-offloading"), "none"),
		Agentic: r.Scenario.Type == AgenticCoding, HasDefaults: r.Config.snapshot.File(r.DefaultsPaths(ref)[0]) != nil,
	}
	if servers := r.Servers(); len(servers) == 1 {
		server := servers[0]
		n.Worker = srt.WorkerSizes{
			Stated: true, TP: server.TP, EP: server.EP, DCP: server.DCP, DPAttention: server.DPAttention,
			Width: server.Width(), GPUsPerWorker: server.GPUsPerWorker,
		}
	}
	return n
}

// fit finds the one variant for each of a single-node row's concurrencies.
func (r *Row) fit(ref RecipeRef, picked *selection) []Binding {
	needs := r.needs(ref)
	m := picked.matches.Get(needs, func() *srt.Matches { return srt.MatchVariants(needs, picked.recipes) })
	var bindings []Binding
	groups := map[string]int{} // index into bindings, by variant or by the way of failing
	for _, concurrency := range r.Concurrencies {
		fitting := m.At(concurrency)
		group := "no fit"
		if len(fitting) == 1 {
			group = fitting[0].Name
		} else if len(fitting) > 1 {
			group = "several fit"
		}
		if _, seen := groups[group]; !seen {
			b := Binding{Row: r, Ref: ref}
			switch len(fitting) {
			case 0:
				b.Recipe, b.Err = m.NoFit(concurrency)
			case 1:
				b.Recipe = fitting[0].Recipe
				b.Doubts = fitting[0].Doubts
			default:
				several := &srt.FitError{}
				for _, c := range fitting {
					several.Fitting = append(several.Fitting, c.Recipe)
				}
				b.Recipe = several.Fitting[0]
				b.Err = several
			}
			groups[group] = len(bindings)
			bindings = append(bindings, b)
		}
		bindings[groups[group]].Concurrencies = append(bindings[groups[group]].Concurrencies, concurrency)
	}
	return bindings
}
