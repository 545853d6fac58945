package recipemetadata

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func checkOffloading(job jobs.Job) {
	var offload yamldoc.Node
	roles := job.Recipe.Roles()
	for _, role := range roles {
		offload = cmp.Or(offload, role.Offload())
	}
	fault := jobs.Fault{InRow: job.Row.Node.Get("kv-offloading").Span(), InRecipe: offload.Span()}
	mode := job.Row.Field("kv-offloading")
	seemsOff := !offload.IsSet() && len(roles) > 0 && !job.Ref.IsEval()
	switch {
	case offload.IsSet() && mode == "":
		fault.Message = fmt.Sprintf("%s keeps KV cache in host memory, and this row does not say so, so its results would be drawn on the curve without offloading",
			job.Subject())
		fault.Help = "set kv-offloading: dram and its kv-offload-backend, or switch offloading off in the recipe"
	case seemsOff && mode != "" && !mayOffload(job, roles):
		fault.InRecipe = roles[0].At
		fault.Message = fmt.Sprintf("this row says kv-offloading: %s, but nothing in its recipe offloads, so its results would be drawn on the wrong curve",
			mode)
		fault.Help = "set kv-offloading: none, or switch offloading on in the recipe"
	default:
		return
	}
	job.Report(fault)
}

// mayOffload reports whether the recipe may offload KV cache in a way that Role.Offload does not recognise.
func mayOffload(job jobs.Job, roles []srt.Role) bool {
	if _, known := roles[0].Transfer(); !known || !roles[0].Args.IsSet() {
		return true
	}
	texts := []string{job.Recipe.Get("services").Canonical(), job.Recipe.Get("setup_script").Text()}
	for _, role := range roles {
		if transfer, _ := role.Transfer(); role.Engine == "trtllm" && transfer.IsSet() {
			return true
		}
		for key := range role.Args.Fields() {
			texts = append(texts, key.Text())
		}
	}
	backend := strings.ToLower(job.Row.Field("kv-offload-backend.name"))
	return backend != "" && backend != "hicache" && strings.Contains(strings.ToLower(strings.Join(texts, " ")), backend)
}

// checkOffloadBackend reports a kv-offload-backend that misspells the recipe's backend, or names a known backend that the
// recipe never mentions. An unknown name passes, since it may be a newer name for the same backend.
func checkOffloadBackend(job jobs.Job) {
	stated := job.Row.Node.Get("kv-offload-backend", "name")
	roles := job.Recipe.Roles()
	if stated.Text() == "" || slices.ContainsFunc(roles, func(role srt.Role) bool { return role.OffloadBackend() == stated.Text() }) {
		return
	}
	for _, role := range roles {
		runs := role.OffloadBackend()
		if runs == "" {
			continue
		}
		isMisspelt := len(wording.Misspelt(stated.Text(), []string{runs})) > 0
		if isMisspelt || job.Recipe.LacksOffloadBackend(stated.Text()) {
			job.Report(jobs.Fault{
				InRow:    stated.Span(),
				InRecipe: role.Offload().Span(),
				Help:     "write " + runs + ", or change how the recipe offloads",
				Message: fmt.Sprintf("this row's kv-offload-backend is %s, but %s offloads with %s, so results would be published under the wrong one",
					stated.Text(), job.Subject(), runs),
			})
			return
		}
	}
}
