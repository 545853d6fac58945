package recipetopology

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkSizes reports a parallel size that is not a whole number above 0.
// The engine refuses such a size, and the row cannot be compared with the recipe.
func checkSizes(job jobs.Job, role srt.Role) {
	key := role.Parallelism().Invalid
	if !key.IsSet() {
		return
	}
	value := role.Args.Get(key.Text())
	fault := jobs.Fault{
		InRecipe: value.Span(),
		OfRecipe: true,
		StopsJob: true,
		Help:     "write a whole number above 0",
		Message: fmt.Sprintf("%s is %s, which is no number of GPUs, so the engine cannot start",
			key.Text(), wording.Clip(value.Canonical(), 40)),
	}
	if value.Kind() == yamldoc.List {
		fault.Help += "; a list makes variants only in a zip_override_ block"
	}
	if number, ok := value.Int(); ok {
		// An engine may give a parallel size of 0 or -1 a special meaning.
		fault.Advisory = true
		fault.StopsJob = false
		fault.Message = fmt.Sprintf("%s is %d, which is no number of GPUs, so the row's figures cannot be confirmed", key.Text(), number)
	}
	job.Report(fault)
}

// checkMissingSize reports a role without a tensor-parallel size, where the row states several GPUs.
func (w workers) checkMissingSize() {
	if w.engine.Missing != "" && w.server.TP > 1 {
		w.report("tp", yamldoc.Node{}, true, "set "+w.engine.Missing+" in the recipe, or check its spelling",
			"this row says tp %d for %s, but %s has no %s, so the engine may run on fewer GPUs than the results are divided by",
			w.server.TP, w.name(), w.Subject(), w.engine.Missing)
	}
}

// unreadSize returns the name of an unknown parallelism argument that would explain the row's GPU count, or "".
func (w workers) unreadSize() string {
	for _, field := range w.role.UnknownSizes() {
		if size, _ := field.Value.Int(); size > 1 && counts.Product(size, w.engine.GPUs.Value) == w.server.Width() {
			return field.Key.Text()
		}
	}
	return ""
}

// hasUnknownSize reports whether an argument that sweeplint does not know has the given size.
func (w workers) hasUnknownSize(size int) bool {
	return slices.ContainsFunc(w.role.UnknownSizes(), func(field yamldoc.Field) bool {
		value, _ := field.Value.Int()
		return value == size
	})
}

// reportGPUs reports that the row and the engine use different numbers of GPUs.
// The finding is only a warning if an unknown argument may explain the difference.
func (w workers) reportGPUs(field string, in yamldoc.Node, help, format string, args ...any) {
	unread := w.unreadSize()
	switch {
	case unread != "":
		help = "sweeplint does not know " + unread + ", which may make up the difference; if it does not, " + help
	case !w.engine.Tensor.Node.IsSet() && w.engine.GPUs.Value == 1 && field == "tp":
		help = "without a tensor-parallel size the engine takes one GPU; " + help
	}
	w.report(field, in, unread != "", help, format, args...)
}
