package entrytext

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Settings describes a config's changed settings, leaving out values that only repeat the config's new image.
func Settings(config *diff.ConfigChange) []string {
	follows := map[string]bool{}
	for _, effect := range config.Effects {
		if effect.Kind != diff.SettingChanged {
			continue
		}
		name, values, _ := strings.Cut(effect.Detail, ": ")
		before, after, _ := strings.Cut(values, " -> ")
		if strings.HasSuffix(after, "...") {
			after = strings.Trim(effect.At.Text(), `"'`) // Effect.Detail truncates a long recipe value, so read the value from the file
		}
		follows[effect.Detail] = followsImage(config, diff.FieldChange{Name: name, Old: before, New: after})
	}
	return slices.DeleteFunc(config.Settings(), func(detail string) bool { return follows[detail] })
}

// followsImage reports whether a changed value only repeats the change of the config's image.
// Such a value is a copy of the new image, or a version that changes together with the image's tag.
func followsImage(config *diff.ConfigChange, field diff.FieldChange) bool {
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
		return tagHasVersion(old.Tag, field.Old) && tagHasVersion(image.Tag, field.New)
	}
	copied, err := imageref.Parse(field.New)
	return err == nil && field.Old != "none" && copied.Same(image)
}

// tagHasVersion reports whether a version is a tag or one of its dash-separated parts, as 1.4.0 is in v1.4.0-cu130.
func tagHasVersion(tag, version string) bool {
	tag = "-" + tag + "-"
	version = strings.TrimPrefix(version, "v")
	return strings.Contains(tag, "-"+version+"-") || strings.Contains(tag, "-v"+version+"-")
}
