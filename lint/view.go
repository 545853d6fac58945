package lint

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A View is one side of the change. Its methods return what is worth judging:
// what the change may have affected, or with --all everything. A rule that
// relates configs to each other can reach all of them through Snapshot.
type View struct {
	Snapshot *sweep.Snapshot

	scope *scope
}

// Change returns the change, or nil if there is no base.
func (v View) Change() *diff.Change { return v.scope.Change }

// Base returns the snapshot to learn the repository's conventions from: the base or, without one, this side.
func (v View) Base() *sweep.Snapshot {
	if v.Change() == nil {
		return v.Snapshot
	}
	return v.Change().Base
}

// All reports whether old faults are wanted too.
func (v View) All() bool { return v.scope.All }

// IsBase reports whether this pass only serves to learn which problems are old.
// A rule may then leave out work on messages and fixes.
func (v View) IsBase() bool { return v.scope.isBase }

// Configs returns the configs to judge. All of them parse.
func (v View) Configs() []*sweep.Config { return v.scope.configs() }

// SkipUnknown lists as skipped the configs that cannot be compared with a broken base.
func SkipUnknown(pass *Pass, change *diff.Change) {
	if unknown := change.Unknown(); len(unknown) > 0 {
		pass.Skip("the base does not parse at %s, so what is new there is unknown", wording.And(wording.Few(unknown, 3)))
	}
}

// NewEntries returns the changelog entries that the change adds. There are none in the base.
func (v View) NewEntries() []*sweep.Entry {
	if v.IsBase() || v.Change() == nil {
		return nil
	}
	return v.Change().Changelog().Added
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

// Blocks returns the YAML to judge, broken or not: blocks of the masters and
// the changelog, and whole files of runners, recipes and shared defaults.
func (v View) Blocks() []*yamldoc.Block { return v.scope.blocks() }

// Files returns this side's files that fit any of the patterns and that the change
// touches, or with --all every one. A pattern starts at the project's root, or with /
// at the repository's, and its * stands for any text, slashes included.
func (v View) Files(patterns ...string) []*yamldoc.File {
	if v.All() {
		return v.scope.open(v.Snapshot.ProjectPaths(patterns...))
	}
	return v.scope.open(v.Change().Files(patterns...))
}

// IsOff reports whether the settings switch a rule off for a config.
func (v View) IsOff(rule string, config *sweep.Config) bool {
	i := slices.IndexFunc(v.scope.Rules, func(r *Rule) bool { return r.Name == rule })
	return i >= 0 && v.scope.severity(v.scope.Rules[i], Problem{Key: config.Key}) == Off
}

// Silences reports whether the settings or an ignore comment hide a rule's finding on a config at a place.
// The fix of a hidden finding is not applied, so other fixes must not rely on it.
func (v View) Silences(rule string, config *sweep.Config, at yamldoc.Span) bool {
	if v.IsOff(rule, config) {
		return true
	}
	return slices.ContainsFunc(v.scope.ignores(), func(ignore *Ignore) bool {
		named := slices.ContainsFunc(ignore.Rules, func(named IgnoredRule) bool { return named.Name == rule && !named.Refused })
		return named && ignore.Reason != "" && ignore.covers.Contains(at)
	})
}

// RunnersChanged reports whether runners.yaml is to be judged.
func (v View) RunnersChanged() bool { return v.scope.runnersChanged() }

// Images returns the image uses to judge: those that are new under their
// config's key, or whose runner, framework or lock entry has changed.
func (v View) Images() []sweep.ImageUse {
	var uses []sweep.ImageUse
	for _, config := range v.Configs() {
		var others []sweep.ImageUse
		if other := v.scope.counterpart(config); other != nil {
			others = other.Images()
		}
		for _, use := range config.Images() {
			if v.wantsImage(use, others) {
				uses = append(uses, use)
			}
		}
	}
	return uses
}

func (v View) wantsImage(use sweep.ImageUse, others []sweep.ImageUse) bool {
	if v.IsBase() {
		// Only an image that the head keeps can excuse one there, and no other is worth a look-up.
		return slices.ContainsFunc(others, func(other sweep.ImageUse) bool { return other.Image.Name() == use.Image.Name() })
	}
	return v.All() || v.scope.hasIgnore(use.Config.Block) || !slices.ContainsFunc(others, func(old sweep.ImageUse) bool {
		return old.Text == use.Text && old.Pinned() == use.Pinned() && old.Config.Framework.Value == use.Config.Framework.Value &&
			old.Config.Runner.Value == use.Config.Runner.Value && v.scope.sameArchitectures(use.Config.Runner.Value)
	})
}
