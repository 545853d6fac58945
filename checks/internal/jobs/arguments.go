package jobs

import (
	"slices"

	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// StartedRoles returns the roles of the job's recipe, leaving out a role to which a CONFIG_FILE recipe gives 0 workers.
func (j Job) StartedRoles() []srt.Role {
	return slices.DeleteFunc(j.Recipe.Roles(), func(role srt.Role) bool {
		workers, isNumber := role.Workers.Int()
		return isNumber && workers == 0 && !j.Ref.IsFragment()
	})
}

// IsAmbiguous reports whether a role gives an argument different values under two spellings, such as tp-size and
// tensor-parallel-size. Which value the engine uses then depends on the order in which srt-slurm passes the two.
func IsAmbiguous(role srt.Role, name string) bool {
	firstKey, firstValue := role.Argument(name)
	if !firstKey.IsSet() {
		return false
	}
	for key, value := range role.Args.Fields() {
		if !value.IsSet() || value.Text() == firstValue.Text() {
			continue
		}
		if sameKey, _ := role.Argument(key.Text()); sameKey.Span() == firstKey.Span() {
			return true
		}
	}
	return false
}

// EditsArgument reports whether the change gives a role's argument a value that the role has in no recipe of the
// base's config. A rule that compares two arguments uses this to put its finding on the edited line.
func (j Job) EditsArgument(role srt.Role, name string) bool {
	before := j.BaseConfig()
	if before == nil {
		return false
	}
	valueIn := func(role srt.Role) yamldoc.Node {
		_, value := role.Argument(name)
		return value
	}
	for _, binding := range before.Bindings() {
		for _, old := range binding.Recipe.Roles() {
			if old.Name == role.Name && valueIn(old).Text() == valueIn(role).Text() {
				return false
			}
		}
	}
	return true
}
