package diff

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// corrections returns the labels that a multinode point changes, if that is all that changes
// and each now says what the recipe did all along. A new sweep would then measure the same again.
func (r *rowComparer) corrections(old *sweep.Row, point sweep.Point) []settingChange {
	was, hadRecipe := sweep.Point{Row: old, Concurrency: point.Concurrency}.Binding(false)
	b, hasRecipe := point.Binding(false)
	if !old.Config.Multinode || !point.Row.Config.Multinode || !hadRecipe || !hasRecipe || was.Err != nil || b.Err != nil || was.Ref.IsFragment() != b.Ref.IsFragment() {
		return nil
	}
	var corrected []settingChange
	for _, change := range r.changedFields(old, point.Row) {
		if sweep.LookUpField(change.Name).Effect != sweep.LabelsRecipe || !confirms(b, change) {
			return nil
		}
		at := point.Row.Node.Get(strings.Split(change.Name, ".")...).Span().FirstLine()
		corrected = append(corrected, settingChange{change.String(), at})
	}
	if len(corrected) == 0 || len(r.recipeChanges(sweep.Point{Row: old, Concurrency: point.Concurrency}, point)) > 0 {
		return nil
	}
	// The backend and the share of memory only follow from kv-offloading, so that goes first.
	if i := slices.IndexFunc(corrected, func(c settingChange) bool { return strings.HasPrefix(c.detail, "kv-offloading:") }); i > 0 {
		corrected[0], corrected[i] = corrected[i], corrected[0]
	}
	return corrected
}

// confirms reports whether the recipe does what a changed label now says, and takes nothing from that label.
func confirms(b sweep.Binding, change FieldChange) bool {
	block, name, _ := strings.Cut(change.Name, ".")
	if slices.Contains(sweep.WorkerBlocks, block) {
		return confirmsParallelism(b, block, name)
	}
	roles := b.Recipe.Roles()
	offloads := slices.ContainsFunc(roles, func(role srt.Role) bool { return role.Offload().IsSet() })
	switch {
	case len(roles) == 0, offloads != (b.Row.Field("kv-offloading") != ""):
		return false
	case strings.Contains(strings.ToLower(b.Recipe.Node().Canonical()), "@dram."):
		return false // such values are worked out from the row
	case change.Name == "kv-offload-backend.version":
		// A setup script installs the version that the row names.
		return change.Old == "" || !b.Ref.IsFragment() || len(b.Recipe.SetupScripts()) == 0
	case change.Name == "kv-offload-backend.name":
		return !b.Recipe.LacksOffloadBackend(change.New)
	}
	return true
}

func confirmsParallelism(b sweep.Binding, block, name string) bool {
	for _, server := range b.Row.Servers() {
		for _, role := range b.Recipe.Roles() {
			// The older format writes aggregated workers as prefill.
			if server.Node != b.Row.Node.Get(block) || server.Role != role.Name && role.Name != srt.Aggregated {
				continue
			}
			switch runs := b.Parallelism(role); name {
			case "ep":
				return runs.Expert.Value == server.EP
			case "dcp-size":
				return runs.DecodeContext.Value == server.DCP
			case "dp-attn":
				return runs.GPUs.Value > 0 && runs.DPAttention == server.DPAttention
			}
		}
	}
	return false
}
