package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// Drafted bullets begin with one of these, which is how a later run tells them from the author's.
const (
	newConfigLead   = "New config "
	imageLead       = "Image change in "
	concurrencyLead = "Concurrency changes in "
	otherLead       = "Other changes in "
)

// Subjects returns the configs that a drafted bullet speaks of, and none for any other bullet.
func Subjects(bullet string) []string {
	for _, lead := range []string{newConfigLead, imageLead, concurrencyLead, otherLead} {
		rest, ok := strings.CutPrefix(bullet, lead)
		list, details, _ := strings.Cut(rest, ": ")
		keys := strings.Split(list, ", ")
		isDrafted := strings.Contains(details, " -> ") || lead == otherLead && strings.HasSuffix(details, " is edited") || lead == newConfigLead && strings.Contains(details, " points on ")
		if ok && isDrafted && !slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, " ") }) {
			return keys
		}
	}
	return nil
}

// ConcurrencyBullet states how a config's concurrencies change.
func ConcurrencyBullet(key string, changes []sweep.ConcurrencyChange) string {
	return concurrencyLead + key + ": " + joinChanges(changes)
}

func joinChanges(changes []sweep.ConcurrencyChange) string {
	parts := make([]string, len(changes))
	for i, change := range changes {
		parts[i] = change.String()
	}
	return strings.Join(parts, "; ")
}

// A plan is what an entry has to say.
type plan struct {
	keys, types, bullets []string
	// narrows is set when the default scenario types would not select the right runs.
	narrows bool
}

// planFor covers the configs that change what runs, but for those that other entries cover, and then the extra keys.
func planFor(change *sweep.Change, others []*sweep.Entry, extraKeys []string) plan {
	var p plan
	var present []string
	subjects := map[[2]string][]string{} // keys by a bullet's lead and details
	var order [][2]string
	for _, config := range change.Configs() {
		effects := slices.DeleteFunc(slices.Clone(config.Effects), func(effect sweep.Effect) bool {
			return slices.ContainsFunc(others, func(e *sweep.Entry) bool { return e.Covers(config.Key(), effect.ScenarioType) })
		})
		if len(effects) == 0 {
			continue
		}
		p.keys, present = append(p.keys, config.Key()), append(present, config.New.ScenarioTypes()...)
		for _, effect := range effects {
			p.types = wording.AppendNew(p.types, effect.ScenarioType)
		}
		for _, statement := range statements(config) {
			if subjects[statement] == nil {
				order = append(order, statement)
			}
			subjects[statement] = append(subjects[statement], config.Key())
		}
	}
	for _, statement := range order {
		p.bullets = append(p.bullets, statement[0]+strings.Join(subjects[statement], ", ")+": "+statement[1])
	}
	for _, pattern := range extraKeys {
		p.keys = wording.AppendNew(p.keys, pattern)
		for _, config := range change.Head.Configs(change.Head.Matching(pattern)) {
			p.types = wording.AppendNew(p.types, config.ScenarioTypes()...)
		}
	}
	p.narrows = slices.Contains(p.types, sweep.VideoGeneration) ||
		slices.ContainsFunc(present, func(t string) bool { return t != sweep.VideoGeneration && !slices.Contains(p.types, t) })
	return p
}

// statements returns a lead and details for each thing to say of a config.
func statements(config *sweep.ConfigChange) (said [][2]string) {
	if config.Old == nil {
		var scenarios []string
		for _, scenario := range config.New.Scenarios() {
			scenarios = append(scenarios, scenario.String())
		}
		details := fmt.Sprintf("%s on %s with %s", config.New.Model.Value, config.New.Runner.Value, config.New.Image.Value)
		return [][2]string{{newConfigLead, fmt.Sprintf("%s; benchmark points on %s", details, wording.And(scenarios))}}
	}
	var others []string
	for _, field := range config.Fields {
		if field.Name == "image" {
			said = append(said, [2]string{imageLead, field.Old + " -> " + field.New})
		} else {
			others = append(others, field.String())
		}
	}
	if len(config.Concurrencies) > 0 {
		said = append(said, [2]string{concurrencyLead, joinChanges(config.Concurrencies)})
	}
	if others = append(others, config.Settings()...); len(others) > 0 {
		const most = 4
		details := strings.Join(others[:min(len(others), most)], "; ")
		if len(others) > most {
			details = fmt.Sprintf("%d in all, such as %s", len(others), details)
		}
		said = append(said, [2]string{otherLead, details})
	}
	return said
}
