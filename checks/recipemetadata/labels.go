package recipemetadata

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// label returns a field of the job's row or, if the row lacks the field, of its config.
func label(job jobs.Job, name string) yamldoc.Node {
	if node := job.Row.Node.Get(name); node.IsSet() {
		return node
	}
	return job.Config.Node.Get(name)
}

// transferLibraries are the values of kv-p2p-transfer that exclude each other.
// Other values, such as ucx or nvlink, may name the transport beneath a library.
var transferLibraries = []string{"nixl", "mooncake", "mori"}

// checkTransfer reports a kv-p2p-transfer label that differs from the library which a prefill or decode role uses.
func checkTransfer(job jobs.Job) {
	node := label(job, "kv-p2p-transfer")
	stated := strings.ToLower(node.Text())
	// A longer name, such as moriio for mori, is not a misspelling: the name may mean the same library.
	extendsName := wording.HasAnyPrefix(stated, transferLibraries...)
	isMisspelt := len(wording.Misspelt(stated, transferLibraries)) > 0 && !extendsName
	namesLibrary := slices.Contains(transferLibraries, stated) || isMisspelt
	if !namesLibrary || job.Ref.IsEval() {
		return
	}
	var used []string
	var usedBySome bool
	var at yamldoc.Span
	for _, role := range job.Recipe.Roles() {
		backends, written := role.TransferBackends()
		unknown := len(backends) == 0 || slices.ContainsFunc(backends, func(name string) bool { return !slices.Contains(transferLibraries, name) })
		switch {
		case role.Name == srt.Aggregated || unknown:
		case slices.Contains(backends, stated):
			usedBySome = true
		default:
			used = wording.AppendNew(used, backends...)
			at = cmp.Or(at, written.Span())
		}
	}
	if len(used) == 0 {
		return
	}
	message := fmt.Sprintf("kv-p2p-transfer is %s, but %s moves KV cache by %s, so results would be published under the wrong label",
		node.Text(), job.Subject(), wording.And(used))
	help := "write kv-p2p-transfer: " + used[0]
	if usedBySome {
		message = fmt.Sprintf("kv-p2p-transfer is %s, but one role of %s moves KV cache by %s, so prefill and decode would not connect",
			node.Text(), job.Subject(), wording.And(used))
		help = "let both roles use " + stated
	} else if !isMisspelt {
		help += ", or let the recipe use " + stated
	}
	job.Report(jobs.Fault{
		InRow:     node.Span(),
		InRecipe:  at,
		PerConfig: true,
		Value:     fmt.Sprint("transfer ", stated, used),
		Message:   message,
		Help:      help,
	})
}

// checkGPUType reports a recipe's gpu_type that matches neither the runner's hardware nor the hardware of any of the row's
// workers.
func checkGPUType(job jobs.Job) {
	node := job.Recipe.Get("resources", "gpu_type")
	runner := job.Config.Runner
	stated := strings.ToLower(sweep.Hardware(node.Text()))
	hardware := strings.ToLower(sweep.Hardware(runner.Value))
	// A name without a digit, such as the name of a pool of runners, does not identify hardware.
	if !strings.ContainsAny(stated, "0123456789") || !strings.ContainsAny(hardware, "0123456789") || strings.Contains(node.Text(), "$") {
		return
	}
	known := strings.FieldsFunc(strings.ToLower(runner.Value), func(r rune) bool { return strings.ContainsRune(":-_", r) })
	for _, server := range job.Row.Servers() {
		known = append(known, strings.ToLower(server.Node.Get("hardware").Text()))
	}
	if slices.ContainsFunc(known, func(name string) bool { return strings.TrimSuffix(name, "x") == strings.TrimSuffix(stated, "x") }) {
		return
	}
	job.Report(jobs.Fault{
		InRow:     runner.Span(),
		InRecipe:  node.Span(),
		PerConfig: true,
		Value:     "gpu_type " + stated + " on " + hardware,
		Message: fmt.Sprintf("the runner is %s, but %s says gpu_type: %s, so srt-slurm would take its workers for other hardware",
			runner.Value, job.Subject(), node.Text()),
		Help: fmt.Sprintf("write gpu_type: %s, or point at the recipe for that hardware", hardware),
	})
}
