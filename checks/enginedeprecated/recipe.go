package enginedeprecated

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A use is a place where a recipe has the old or the new name.
type use struct {
	key   string
	at    yamldoc.Span
	isOld bool
	// role is the role that gets the setting, or everyRole. It is empty for any other use, such as a router's flag or a command.
	role string
}

const everyRole = "*"

// meets reports whether two uses can apply to one worker.
func (u use) meets(other use) bool {
	return u.role == other.role || u.role == everyRole || other.role == everyRole
}

// recipePlaces returns every key of a recipe that has the old name, in the base and in all variants. It returns none if
// such a key meets another spelling or a shared default, or if the old name is also used for something else than a role's engine.
func (r rename) recipePlaces(snapshot *sweep.Snapshot, launches []launch.Launch) []yamldoc.Span {
	if len(launches) == 0 || r.isInDefaults(snapshot) {
		return nil
	}
	uses := r.usesIn(nil, r.file.Whole().Value())
	var places []yamldoc.Span
	for _, old := range uses {
		if !old.isOld {
			continue
		}
		// Two spellings of the old name are two YAML keys, and the rename would turn them into a duplicate key.
		isOtherKey := func(other use) bool { return old.meets(other) && other.key != old.key }
		if old.role == "" || slices.ContainsFunc(uses, isOtherKey) {
			return nil
		}
		places = append(places, old.at)
	}
	return places
}

func (r rename) isInDefaults(snapshot *sweep.Snapshot) bool {
	return slices.ContainsFunc(snapshot.DefaultsPaths(), func(name string) bool {
		defaults := snapshot.ProjectFile(name)
		return defaults != nil && len(r.usesIn(nil, defaults.Whole().Value())) > 0
	})
}

// usesIn returns the uses of either name below a node. The steps are the keys that lead to the node.
func (r rename) usesIn(steps []string, node yamldoc.Node) []use {
	var uses []use
	if len(mentions(node.Text(), r.from)) > 0 {
		uses = append(uses, use{isOld: true})
	}
	for _, item := range node.Items() {
		uses = append(uses, r.usesIn(nil, item)...)
	}
	for key, value := range node.Fields() {
		at, isPlain := key.Find(key.Text())
		switch {
		case isPlain && r.isOldKey(key.Text()):
			uses = append(uses, use{key: key.Text(), at: at, isOld: true, role: roleAt(steps)})
		case len(mentions(key.Text(), r.from)) > 0:
			uses = append(uses, use{isOld: true})
		case len(mentions(key.Text(), r.to)) > 0:
			uses = append(uses, use{key: key.Text(), role: roleAt(steps)})
		}
		uses = append(uses, r.usesIn(append(slices.Clip(steps), key.Text()), value)...)
	}
	return uses
}

// isOldKey reports whether a key is the old name. In a flag, srt-slurm reads _ as -.
func (r rename) isOldKey(key string) bool {
	if r.kind == engine.FlagArgument {
		return "--"+strings.ReplaceAll(key, "_", "-") == r.from
	}
	return key == r.from
}

// roleAt returns the role whose arguments or variables are in a mapping, given the keys that lead to the mapping.
func roleAt(steps []string) string {
	if len(steps) > 0 && wildcard.MatchAny([]string{"base", "override_*", "zip_override_*"}, steps[0]) {
		steps = steps[1:]
	}
	switch place := strings.Join(steps, " "); {
	case place == "environment":
		return everyRole
	case len(steps) == 3 && wildcard.MatchAny([]string{"roles * args", "roles * env"}, place):
		return steps[1]
	case len(steps) == 3 && wildcard.Match("backend *_config *", place):
		return steps[2]
	case len(steps) == 2 && wildcard.Match("backend *_environment", place):
		return strings.TrimSuffix(steps[1], "_environment")
	}
	return ""
}
