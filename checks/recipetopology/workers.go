package recipetopology

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// workers pairs one role as the row states it with the same role in the recipe.
type workers struct {
	jobs.Job
	role   srt.Role
	server sweep.Server
	engine srt.Parallelism
	// counted is the number of GPUs that the row states for all workers of the role.
	counted int
}

// pair matches a recipe's role with the row's worker block.
// Older rows write aggregated workers as prefill, beside a decode block with no workers.
func pair(job jobs.Job, role srt.Role, servers []sweep.Server) (workers, bool) {
	w := workers{Job: job, role: role, engine: job.Parallelism(role)}
	for _, server := range slices.Backward(servers) {
		if server.Role == role.Name || role.Name == srt.Aggregated {
			w.server = server
			w.counted = counts.Sum(w.counted, counts.Product(server.Workers, server.Width()))
		}
	}
	// With distributed weights (dwdp-size), the engine's parallel sizes do not show how many GPUs a worker uses.
	dwdp, _ := w.server.Node.Get("dwdp-size").Int()
	return w, w.server.Node.IsSet() && dwdp <= 1
}

func (w workers) report(field string, in yamldoc.Node, advisory bool, help, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	w.Report(jobs.Fault{
		InRow:    cmp.Or(w.server.Node.Get(field).Span(), w.server.Node.Span()),
		InRecipe: cmp.Or(in.Span(), w.role.At),
		Message:  message,
		Help:     help,
		Advisory: advisory,
	})
}

// name returns the role's name for messages: prefill, decode, or "serving" for an aggregated role.
func (w workers) name() string {
	if w.role.Name == srt.Aggregated {
		return "serving"
	}
	return w.role.Name
}

func (w workers) check() {
	if w.engine.GPUs.Value == 0 {
		w.checkMissingSize()
		return
	}
	agrees := w.checkRecipeWorkers
	if w.Ref.IsFragment() && w.server.GPUsPerWorker > 0 {
		agrees = w.checkRowWorkers
	}
	if agrees() {
		w.checkSplit()
	}
}

// checkRowWorkers reports whether the engine's parallel sizes match a row under srt-recipe-dir.
// The row overrides the recipe's workers and GPUs, so only the sizes can differ.
func (w workers) checkRowWorkers() bool {
	used := w.engine.GPUs
	given := w.server.GPUsPerWorker
	switch countsRanksApart := w.engine.Tensor.Value == w.server.TP && used.Value == given; {
	case used.Value != w.server.Width() && !countsRanksApart:
		w.reportGPUs("tp", used.Node, "make tp, and the engine's sizes in the recipe, span the same GPUs",
			"this row says that a %s worker spans %s, but %s runs it on %d (%s)%s",
			w.name(), wording.Count(w.server.Width(), "GPU"), w.Subject(), used.Value, w.sizes(), mislabelled)
	case used.Value < given:
		w.report("gpus-per-worker", used.Node, w.engine.Data.Value == 1, fmt.Sprintf("set gpus-per-worker to %d, or let the engine use them all",
			used.Value),
			"this row gives a %s worker %d GPUs, but %s uses %d (%s)%s", w.name(), given, w.Subject(), used.Value, w.sizes(), mislabelled)
	default:
		return true
	}
	return false
}

// checkRecipeWorkers compares a row with a recipe that sets its own workers.
// It returns true if both the total GPUs and the number of workers match.
func (w workers) checkRecipeWorkers() bool {
	count, known := w.role.Workers.Int()
	isUnreadable := w.role.Workers.IsSet() && !known
	if isUnreadable || count < 0 {
		return false // the capacity rule reports an invalid number of workers
	}
	if !known && w.Recipe.Get("roles").IsSet() {
		return false // only the older recipe format is known to start no workers when the count is missing
	}
	each := w.engine.GPUs.Value
	if given := w.given(count); given.Value > 0 && each > given.Value {
		w.Report(jobs.Fault{
			InRecipe: w.engine.GPUs.Node.Span(),
			OfRecipe: true,
			StopsJob: true,
			Help:     "give the worker more GPUs, or lower the engine's sizes",
			Message: fmt.Sprintf("the %s engine needs %d GPUs (%s), and its worker has %d, so it cannot start",
				w.name(), each, w.sizes(), given.Value),
		})
		return false
	}
	runs := counts.Product(count, each)
	// For a fixed-length row with tp: 1 and dp-attn: true, the published GPU count comes from ep.
	countsByEP := w.Row.Scenario.Type == sweep.FixedSeqLen && w.server.TP == 1 && w.server.DPAttention
	byExperts := countsByEP && counts.Product(w.server.Workers, w.server.EP) == runs
	if runs != w.counted && !byExperts {
		field := "tp"
		at := w.engine.GPUs.Node
		if count != w.server.Workers {
			field = "num-worker"
			at = w.role.Workers
		}
		w.reportGPUs(field, at, "make num-worker × tp × pp what the recipe runs; published throughput is divided by it",
			"this row counts %s for %s, but %s runs %d (%s of %s)%s",
			wording.Count(w.counted, "GPU"), w.name(), w.Subject(), runs, wording.Count(count, "worker"), w.sizes(), mislabelled)
	}
	return runs == w.counted && count == w.server.Workers
}

// given returns the GPUs that the recipe gives each worker. The number is unknown if the role shares another role's nodes.
func (w workers) given(count int) srt.Size {
	if gpus, ok := w.role.GPUs.Int(); ok {
		return srt.Size{Value: gpus, Node: w.role.GPUs}
	}
	nodes, _ := w.role.Nodes.Int()
	perNode := w.GPUsPerNode().Value
	if nodes <= 0 || count == 0 || perNode <= 0 {
		return srt.Size{}
	}
	return srt.Size{Value: counts.Product(nodes, perNode) / count, Node: w.role.Nodes}
}

// checkSplit compares the row's pp, ep, dcp-size and dp-attn with the engine's arguments.
func (w workers) checkSplit() {
	const help = "make the two agree; the dashboard labels each point by its row"
	differs := func(field string, says int, runs srt.Size, advisory bool) {
		if runs.Value == 0 || runs.Value == says {
			return
		}
		// The recipe may set the parallel size under an argument name that sweeplint does not know.
		isUnread := !runs.Node.IsSet() && w.hasUnknownSize(says)
		w.report(field, runs.Node, advisory || isUnread, help,
			"this row says %s %d for %s, but %s runs %d%s", field, says, w.name(), w.Subject(), runs.Value, mislabelled)
	}
	differs("pp", w.server.PP, w.engine.Pipeline, false)
	differs("ep", w.server.EP, w.engine.Expert, true)
	differs("dcp-size", w.server.DCP, w.engine.DecodeContext, true)
	if w.engine.DPAttention != w.server.DPAttention && w.engine.GPUs.Value > 1 {
		w.report("dp-attn", w.engine.DPAttentionNode, true, help,
			"this row says dp-attn: %t for %s, but %s runs the opposite%s", w.server.DPAttention, w.name(), w.Subject(), mislabelled)
	}
}

// sizes formats the engine's parallelism, as in "TP1 × DP8".
func (w workers) sizes() string {
	text := fmt.Sprintf("TP%d", w.engine.Tensor.Value)
	perRank := counts.Product(w.engine.Tensor.Value, w.engine.Pipeline.Value, w.engine.PrefillContext.Value)
	if ranks := w.engine.Data.Value; ranks > 1 && perRank < w.engine.GPUs.Value {
		text += fmt.Sprintf(" × DP%d", ranks)
	}
	if ranks := w.engine.PrefillContext.Value; ranks > 1 {
		text += fmt.Sprintf(" × PCP%d", ranks)
	}
	if stages := w.engine.Pipeline.Value; stages > 1 {
		text += fmt.Sprintf(" × PP%d", stages)
	}
	return text
}
