package draft

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// A content is what an entry has to say.
type content struct {
	keys, types, bullets []string
	// narrows is set when the default scenario types would not select the right runs.
	narrows bool
	// dropping are the keys whose configs only lose points.
	dropping []string
}

// A reason is why a config has to run again.
type reason struct {
	config  *sweep.Config
	change  *sweep.ConfigChange // nil if only its scripts change
	effects []sweep.Effect
	scripts []string
	types   []string
}

// reasons returns the configs that change what runs, in their own text, their recipes or their scripts, where no other entry covers that.
func reasons(change *sweep.Change, others sweep.Coverage) []*reason {
	var all []*reason
	byKey := map[string]*reason{}
	of := func(config *sweep.Config) *reason {
		if byKey[config.Key] == nil {
			byKey[config.Key] = &reason{config: config}
			all = append(all, byKey[config.Key])
		}
		return byKey[config.Key]
	}
	for _, config := range change.Configs() {
		for _, effect := range others.Missing(config) {
			r := of(config.New)
			r.change, r.effects, r.types = config, append(r.effects, effect), wording.AppendNew(r.types, effect.ScenarioType)
		}
	}
	for _, script := range change.Scripts() {
		if script.New == nil || len(script.Rows) == 0 || !script.Alters() {
			continue
		}
		for _, row := range script.Rows {
			if !others.Runs(row) {
				r := of(row.Config)
				r.scripts, r.types = wording.AppendNew(r.scripts, script.Path()), wording.AppendNew(r.types, row.Scenario.Type)
			}
		}
	}
	return all
}

// contentFor covers the configs that have a reason, and then the extra keys.
func contentFor(change *sweep.Change, others sweep.Coverage, extraKeys []string) content {
	var c content
	var present []string
	var order []statement
	subjects := map[statement][]string{}
	for _, r := range reasons(change, others) {
		key := r.config.Key
		c.keys, c.types, present = append(c.keys, key), wording.AppendNew(c.types, r.types...), wording.AppendNew(present, r.config.ScenarioTypes()...)
		if sweep.OnlyDrops(r.effects) && len(r.scripts) == 0 {
			c.dropping = append(c.dropping, key)
		}
		for _, said := range statements(r.change, r.scripts) {
			if subjects[said] = append(subjects[said], key); len(subjects[said]) == 1 {
				order = append(order, said)
			}
		}
	}
	for _, said := range order {
		c.bullets = append(c.bullets, said.about(subjects[said]))
	}
	for _, pattern := range extraKeys {
		c.keys = wording.AppendNew(c.keys, pattern)
		for _, config := range change.Head.Configs(change.Head.Matching(pattern)) {
			c.types = wording.AppendNew(c.types, config.ScenarioTypes()...)
		}
	}
	c.narrows = slices.Contains(c.types, sweep.VideoGeneration) ||
		slices.ContainsFunc(present, func(t string) bool { return t != sweep.VideoGeneration && !slices.Contains(c.types, t) })
	return c
}

// Unmapped returns the changed files that may bear on a run, and that no config is known to use, such as a launcher.
func Unmapped(change *sweep.Change) []string {
	head := change.Head
	var mapped []string
	for _, script := range change.Scripts() {
		if len(script.Rows) > 0 || !script.Alters() {
			mapped = append(mapped, script.Path())
		}
	}
	var unmapped []string
	for _, name := range change.Files("*") {
		file := head.ProjectFile(name)
		isProse := strings.HasSuffix(name, ".md") || strings.HasPrefix(name, "docs/") || strings.HasPrefix(name, ".") && !strings.Contains(name, "/")
		switch {
		case isProse, file == nil, file == head.Changelog, slices.Contains(head.Masters, file), file.Path == sweep.LockPath:
		case slices.Contains(mapped, file.Path), slices.Contains(change.Defaults(), name), len(head.RowsUsing(file.Path)) > 0:
		default:
			unmapped = append(unmapped, file.Path)
		}
	}
	return unmapped
}

// AppendOnlyObstacle says why old points would no longer match the new ones although their rows and recipes stay, or is empty.
func AppendOnlyObstacle(change *sweep.Change) string {
	for _, script := range change.Scripts() {
		if script.New != nil && slices.ContainsFunc(script.Rows, change.Changelog().Coverage().Runs) && script.Alters() {
			return script.Path() + " is edited, which may alter the published points too"
		}
	}
	return ""
}
