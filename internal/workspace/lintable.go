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

// ErrNoFiles is returned when neither the base nor the head has a changelog or a master file.
var ErrNoFiles = errors.New("no files to lint: found no perf-changelog.yaml or configs/*-master.yaml at the root or one level down; " +
	"pass -C DIR, or set files in .sweeplint.yaml")

// checkLintable returns an error if the files to lint are missing or have another format, because a check of nothing would pass.
func (v *View) checkLintable() error {
	layout := v.Config.Layout
	base := v.baseOrHead()
	head := v.head
	missing := func(field string) error {
		return fmt.Errorf("files.%s in %s names no file that exists; correct the path, which starts at the repository's root", field, v.source.name)
	}
	baseHasChangelog := base.HasChangelog && wildcard.Match(layout.Changelog, base.Changelog.Path)
	switch {
	case layout.Changelog != "" && !head.HasChangelog && !baseHasChangelog:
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

// checkFormat returns an error if neither side has a config. If only the head has no config, the rules report what the change broke.
func (v *View) checkFormat() error {
	if mayHaveConfig(v.head) || mayHaveConfig(v.baseOrHead()) {
		return nil
	}
	if len(v.head.Masters) == 0 {
		if v.change != nil && len(v.change.Changelog().Added) > 0 {
			return nil // a change with a new entry is checked even without configs, so that its unmatched keys are reported
		}
		return fmt.Errorf("found %s, but no configs/*-master.yaml beside it, so no config would be checked; "+
			"name the masters under files.masters in %s", v.head.Changelog.Path, v.source.name)
	}
	var names []string
	for _, master := range v.head.Masters {
		names = append(names, master.Path)
	}
	return fmt.Errorf("no config can be read in %s: sweeplint reads only InferenceX's format, in which each top-level key is a config with rows under scenarios; "+
		"correct files.masters in %s, or see sweeplint schema master", wording.And(wording.Few(names, 3)), v.source.name)
}

// mayHaveConfig reports whether a side has a config with rows, or YAML that does not parse. The rules report such YAML with its position.
func mayHaveConfig(side *sweep.Snapshot) bool {
	return slices.ContainsFunc(side.ConfigBlocks(), func(block *yamldoc.Block) bool {
		if block.Broken() {
			return true
		}
		return side.Has(block.Name) && len(side.Config(block.Name).Rows) > 0
	})
}

func (v *View) baseOrHead() *sweep.Snapshot {
	if v.change == nil {
		return v.head
	}
	return v.change.Base
}
