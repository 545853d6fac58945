package diff

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// corrections returns a multinode point's changed labels, if nothing else changes and each new label matches
// the unchanged recipe. Such an edit needs no sweep, since a sweep would measure the same again.
func (r *rowComparer) corrections(old *sweep.Row, point sweep.Point) []settingChange {
	oldPoint := sweep.Point{Row: old, Concurrency: point.Concurrency}
	was, wasBound := multinodeBinding(oldPoint)
	b, isBound := multinodeBinding(point)
	if !wasBound || !isBound || was.Ref.IsFragment() != b.Ref.IsFragment() {
		return nil
	}
	var corrected []settingChange
	for _, change := range r.changedFields(old, point.Row) {
		if sweep.EffectOf(change.Name) != sweep.LabelsRecipe || !confirms(b, change) {
			return nil
		}
		at := point.Row.Node.Get(strings.Split(change.Name, ".")...).Span().FirstLine()
		corrected = append(corrected, settingChange{change.String(), at})
	}
	if len(corrected) == 0 || len(r.recipeChanges(oldPoint, point)) > 0 {
		return nil
	}
	// List kv-offloading first, because changes to the offload backend and the memory share only follow from that field.
	if i := slices.IndexFunc(corrected, func(c settingChange) bool { return strings.HasPrefix(c.detail, "kv-offloading:") }); i > 0 {
		corrected[0], corrected[i] = corrected[i], corrected[0]
	}
	return corrected
}

// multinodeBinding returns a point's benchmark recipe, and whether the point is multinode and bound without error.
func multinodeBinding(point sweep.Point) (sweep.Binding, bool) {
	b, hasRecipe := point.Binding(false)
	return b, point.Row.Config.Multinode && hasRecipe && b.Err == nil
}

// confirms reports whether a recipe does what a row's changed label says, and does not itself depend on the label.
func confirms(b sweep.Binding, change FieldChange) bool {
	block, name, _ := strings.Cut(change.Name, ".")
	if sweep.IsWorkerBlock(block) {
		return confirmsParallelism(b, block, name)
	}
	roles := b.Recipe.Roles()
	offloads := slices.ContainsFunc(roles, func(role srt.Role) bool { return role.Offload().IsSet() })
	switch {
	case len(roles) == 0, offloads != (b.Row.Field("kv-offloading") != ""):
		return false
	case strings.Contains(strings.ToLower(b.Recipe.Node().Canonical()), "@dram."):
		return false // a recipe's @dram values are computed from the row's labels
	case change.Name == "kv-offload-backend.version":
		// A recipe's setup script may install the backend version that the row names, so a new version may change what runs.
		return change.Old == "" || !b.Ref.IsFragment() || len(b.Recipe.SetupScripts()) == 0
	case change.Name == "kv-offload-backend.name":
		return !b.Recipe.LacksOffloadBackend(change.New)
	}
	return true
}

func confirmsParallelism(b sweep.Binding, block, name string) bool {
	for _, server := range b.Row.Servers() {
		for _, role := range b.Recipe.Roles() {
			// In upstream's older format, a row's prefill block also describes aggregated workers.
			describesRole := server.Role == role.Name || role.Name == srt.Aggregated
			if !describesRole || server.Node != b.Row.Node.Get(block) {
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
