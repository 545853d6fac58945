package entrytext

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Settings is ConfigChange.Settings without the values that only follow the config's new image.
func Settings(config *diff.ConfigChange) []string {
	follows := map[string]bool{}
	for _, effect := range config.Effects {
		if effect.Kind != diff.SettingChanged {
			continue
		}
		name, values, _ := strings.Cut(effect.Detail, ": ")
		before, after, _ := strings.Cut(values, " -> ")
		if strings.HasSuffix(after, "...") {
			after = strings.Trim(effect.At.Text(), `"'`) // the detail clips a long value of a recipe
		}
		follows[effect.Detail] = FollowsImage(config, diff.FieldChange{Name: name, Old: before, New: after})
	}
	return slices.DeleteFunc(config.Settings(), func(detail string) bool { return follows[detail] })
}

// FollowsImage reports whether a changed value only repeats the change of the config's image:
// it is a copy of the new image, or a version that the old tag held and the new tag holds.
func FollowsImage(config *diff.ConfigChange, field diff.FieldChange) bool {
	i := slices.IndexFunc(config.Fields, func(f diff.FieldChange) bool { return f.Name == "image" })
	if i < 0 || field.Name == "image" {
		return false
	}
	old, _ := imageref.Parse(config.Fields[i].Old)
	image, err := imageref.Parse(config.Fields[i].New)
	if err != nil {
		return false
	}
	if strings.HasSuffix(strings.ToLower(field.Name), "version") {
		return tagHolds(old.Tag, field.Old) && tagHolds(image.Tag, field.New)
	}
	copied, err := imageref.Parse(field.New)
	return err == nil && field.Old != "none" && copied.Same(image)
}

// tagHolds reports whether a tag is a version, or has it as a part of its own, as v1.4.0-cu130 has 1.4.0.
func tagHolds(tag, version string) bool {
	tag = "-" + tag + "-"
	version = strings.TrimPrefix(version, "v")
	return strings.Contains(tag, "-"+version+"-") || strings.Contains(tag, "-v"+version+"-")
}
