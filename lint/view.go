package lint

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A View is one side of the change. Its methods return what is worth judging: what the change may have
// affected, or with --all everything. A rule that relates configs to each other can reach all configs through Snapshot.
type View struct {
	Snapshot *sweep.Snapshot
	Scope
}

// A Scope is the driver's choice of what a rule judges on one side.
type Scope interface {
	// Change returns the change, or nil if there is no base.
	Change() *diff.Change
	// All reports whether old faults are wanted too.
	All() bool
	// IsBase reports whether this pass only serves to learn which problems are old.
	// A rule may then leave out work on messages and fixes.
	IsBase() bool

	// Configs returns the configs to judge. All of them parse.
	Configs() []*sweep.Config
	// BoundConfigs returns the Configs whose recipes must be read too. A change to another cluster's record does not call for that.
	BoundConfigs() []*sweep.Config
	// Blocks returns the YAML to judge, broken or not: blocks of the masters and
	// the changelog, and whole files of runners, recipes and shared defaults.
	Blocks() []*yamldoc.Block
	// Files returns this side's files that match any of the patterns and that the change touches, or with --all every such file.
	// A pattern starts at the project's root, or with / at the repository's. Its * stands for any text, slashes included.
	Files(patterns ...string) []*yamldoc.File
	// Images returns the image uses that are new under their config's key, or whose runner, framework or lock entry has changed.
	Images() []sweep.ImageUse
	// Affects reports whether the change alters what the head's config with that key runs, or sweeps the config.
	// Configs also returns a config of which only the comments or the layout have changed.
	Affects(key string) bool
	// RunnersChanged reports whether runners.yaml is to be judged.
	RunnersChanged() bool

	// IsOff reports whether the settings switch a rule off for a config.
	IsOff(rule string, config *sweep.Config) bool
	// Silences reports whether the settings or an ignore comment hide a rule's finding on a config at a place.
	// The fix of a hidden finding is not applied, so other fixes must not rely on that fix.
	Silences(rule string, config *sweep.Config, at yamldoc.Span) bool
}

// Base returns the snapshot to learn the repository's conventions from: the base or, if there is none, this side.
func (v View) Base() *sweep.Snapshot {
	if v.Change() == nil {
		return v.Snapshot
	}
	return v.Change().Base
}

// NewEntries returns the changelog entries that the change adds. The base has none.
func (v View) NewEntries() []*sweep.Entry {
	if v.IsBase() || v.Change() == nil {
		return nil
	}
	return v.Change().Changelog().Added
}

// BaseConfig returns the base's version of a config. It returns nil for a new config, without a base, and while the base itself is checked.
func (v View) BaseConfig(config *sweep.Config) *sweep.Config {
	if v.IsBase() || v.Change() == nil {
		return nil
	}
	return v.Change().Before(config.Key)
}

// OldEntries returns the other entries that parse, but only with --all.
func (v View) OldEntries() []*sweep.Entry {
	if !v.All() {
		return nil
	}
	return slices.DeleteFunc(v.Snapshot.Entries(v.Snapshot.EntryBlocks()), func(e *sweep.Entry) bool {
		return e.Block.Broken() || slices.Contains(v.NewEntries(), e)
	})
}

// SkipUnknown lists as skipped the configs that cannot be compared, because the base does not parse there.
func SkipUnknown(pass *Pass, change *diff.Change) {
	if unknown := change.Unknown(); len(unknown) > 0 {
		pass.Skip("the base does not parse at %s, so what is new there is unknown", wording.And(wording.Few(unknown, 3)))
	}
}
