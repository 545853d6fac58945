package workspace

import "github.com/sweeplint/sweeplint/internal/describe/imagetext"

// ImageOptions returns the settings that say how images are spelt and pinned.
func (v *View) ImageOptions() imagetext.Options {
	return imagetext.Options{Settings: v.Config.Settings, Rules: v.workspace.options.Rules}
}
