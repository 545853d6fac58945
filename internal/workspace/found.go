package workspace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// ErrNoFiles says that neither side has anything to lint.
var ErrNoFiles = errors.New("no files to lint: found no perf-changelog.yaml or configs/*-master.yaml at the root or one level down; pass -C DIR, or set files in .sweeplint.yaml")

// checkFound fails where the files to lint are absent or of another format, since a check of nothing would pass.
func (v *View) checkFound() error {
	layout := v.Config.Layout
	base := v.baseOrHead()
	head := v.head
	missing := func(field string) error {
		return fmt.Errorf("files.%s in %s names no file that exists; correct the path, which starts at the repository's root", field, v.source.name)
	}
	switch {
	case layout.Changelog != "" && !head.HasChangelog && (!base.HasChangelog || !wildcard.Match(layout.Changelog, base.Changelog.Path)):
		return missing("changelog")
	case layout.Masters != nil && len(head.Masters) == 0:
		return missing("masters")
	case layout.Runners != "" && head.RunnersFile == nil:
		return missing("runners")
	case base.IsEmpty() && head.IsEmpty():
		return ErrNoFiles
	}
	return v.checkFormat()
}

// checkFormat fails where neither side has a config. If only the head has none, the rules say what broke.
func (v *View) checkFormat() error {
	if mayHaveConfig(v.head) || mayHaveConfig(v.baseOrHead()) {
		return nil
	}
	if len(v.head.Masters) == 0 {
		if v.change != nil && len(v.change.Changelog().Added) > 0 {
			return nil // the rules report that its keys name no config
		}
		return fmt.Errorf("found %s, but no configs/*-master.yaml beside it, so no config would be checked; name the masters under files.masters in %s", v.head.Changelog.Path, v.source.name)
	}
	var names []string
	for _, master := range v.head.Masters {
		names = append(names, master.Path)
	}
	return fmt.Errorf("no config can be read in %s: sweeplint reads only InferenceX's format, in which each top-level key is a config with rows under scenarios; "+
		"correct files.masters in %s, or see sweeplint schema master", wording.And(wording.Few(names, 3)), v.source.name)
}

// mayHaveConfig also counts YAML that does not parse, which the rules report with its position.
func mayHaveConfig(side *sweep.Snapshot) bool {
	return slices.ContainsFunc(side.ConfigBlocks(), func(block *yamldoc.Block) bool {
		return block.Broken() || side.Has(block.Name) && len(side.Config(block.Name).Rows) > 0
	})
}

func (v *View) baseOrHead() *sweep.Snapshot {
	if v.change == nil {
		return v.head
	}
	return v.change.Base
}
