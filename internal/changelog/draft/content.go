package draft

import (
	"fmt"
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/changedfiles"
	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A content is the keys, scenario types and bullets that a drafted entry needs.
type content struct {
	keys, types, bullets []string
	// needsTypes is set when the default scenario types would not select the right runs.
	needsTypes bool
	// notes are printed for the author, and do not go into the changelog entry.
	notes []string
}

// A reason records why a config must be swept again.
type reason struct {
	config  *sweep.Config
	change  *diff.ConfigChange // nil if the config's own text and recipes stay the same
	effects []diff.Effect
	files   []string // edited files that cannot be compared by value, as in "script run.sh"
	types   []string
}

// reasons returns the configs whose own text, recipes or scripts change what runs, leaving out changes that another entry
// covers.
func reasons(change *diff.Change, others diff.Coverage) []*reason {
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
			r.change = config
			r.effects = append(r.effects, effect)
			r.types = wording.AppendNew(r.types, effect.ScenarioType)
		}
	}
	for _, file := range changedfiles.Of(change) {
		runsEdited := file.Kind == changedfiles.Script && file.Status != changedfiles.Deleted
		if !runsEdited && file.Err == nil {
			continue
		}
		for _, row := range file.Rows {
			if !others.Runs(row) {
				r := of(row.Config)
				r.files = wording.AppendNew(r.files, string(file.Kind)+" "+path.Base(file.Path))
				r.types = wording.AppendNew(r.types, row.Scenario.Type)
			}
		}
	}
	return all
}

// contentFor returns the content of an entry for the changed configs, followed by the extra keys that the author named.
func contentFor(change *diff.Change, others diff.Coverage, extraKeys []string) content {
	var c content
	var present, dropping []string
	var order []entrytext.Statement
	subjects := map[entrytext.Statement][]string{}
	for _, r := range reasons(change, others) {
		key := r.config.Key
		c.keys = append(c.keys, key)
		c.types = wording.AppendNew(c.types, r.types...)
		present = wording.AppendNew(present, r.config.ScenarioTypes()...)
		if diff.OnlyDrops(r.effects) && len(r.files) == 0 {
			dropping = append(dropping, key)
		}
		for _, statement := range entrytext.Statements(r.change, r.files) {
			subjects[statement] = append(subjects[statement], key)
			if len(subjects[statement]) == 1 {
				order = append(order, statement)
			}
		}
	}
	for _, statement := range order {
		c.bullets = append(c.bullets, statement.About(subjects[statement]))
	}
	if len(dropping) > 0 {
		c.notes = append(c.notes, fmt.Sprintf("points are only dropped from %s, and an entry would sweep all the rest again; "+
			"without one the check only warns, so leave it out unless you want that", wording.And(wording.Few(dropping, 3))))
	}
	for _, pattern := range extraKeys {
		c.keys = wording.AppendNew(c.keys, pattern)
		for _, config := range change.Head.Configs(change.Head.Matching(pattern)) {
			c.types = wording.AppendNew(c.types, config.ScenarioTypes()...)
		}
	}
	isLeftOutDefault := func(t string) bool { return t != sweep.VideoGeneration && !slices.Contains(c.types, t) }
	c.needsTypes = slices.Contains(c.types, sweep.VideoGeneration) || slices.ContainsFunc(present, isLeftOutDefault)
	return c
}

// AppendOnlyObstacle returns why a change cannot be append-only although its old rows and recipes are unchanged:
// an edited script. It returns "" if there is no such reason.
func AppendOnlyObstacle(change *diff.Change) string {
	for _, script := range change.Scripts() {
		if script.New != nil && slices.ContainsFunc(script.Rows, change.Changelog().Coverage().Runs) && script.Alters() {
			return script.Path() + " is edited, which may alter the published points too"
		}
	}
	return ""
}
