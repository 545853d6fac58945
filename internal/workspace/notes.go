package workspace

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// CheckNotes returns the notes that a check prints besides its findings.
func (v *View) CheckNotes() ([]string, error) {
	return Read(v, func(_ *sweep.Snapshot, change *diff.Change) ([]string, error) {
		notes := slices.Clone(v.Notes)
		if note := v.editedRulesNote(); note != "" {
			notes = append(notes, note)
		}
		if learnt := v.lastLearnt.Load(); learnt != nil {
			notes = append(notes, learnt.Notes()...)
		}
		if change == nil {
			return notes, nil
		}
		if lacking := v.countMissingEntries(change); lacking > 0 {
			notes = append(notes, fmt.Sprintf("this branch lacks %s that the target has gained, so upstream's gate would refuse it, "+
				"and GitHub starts no check while they conflict; merge the target branch in, run sweeplint --fix, and push", wording.Count(lacking, "entry")))
		}
		return notes, nil
	})
}

// editedRulesNote returns a note for a change that edits the configuration or a house schema, which says whether the old or
// the new version was used for the check. For any other change it returns "".
func (v *View) editedRulesNote() string {
	edited := v.editedRules()
	switch {
	case len(edited) == 0:
		return ""
	case v.headConfig == nil:
		return "this change edits " + wording.And(edited) + ", and is checked by the edited rules"
	case !v.baseHasConfig():
		return "this change adds " + v.source.path + ", and is checked by the default rules, since the base has none; " +
			"to rely on a setting, merge it first in a change of its own"
	}
	return "this change edits " + wording.And(edited) + ", and is checked by the base's version; " +
		"to rely on the edit, merge it first in a change of its own"
}

// countMissingEntries returns how many changelog entries the target branch has gained that the change's branch lacks.
// The count matters only for a branch that adds entries, because InferenceX's own changelog check runs only for such a branch.
func (v *View) countMissingEntries(change *diff.Change) int {
	log := change.Changelog()
	if len(log.Added) == 0 || v.Authored == nil {
		return log.Lacking
	}
	// GitHub's trial merge contains all the target branch's entries, but InferenceX's changelog check reads the branch's own commit.
	own, err := v.Authored.Read(change.Head.Changelog.Path)
	if err != nil {
		return log.Lacking
	}
	ownChange := diff.Compare(change.Base, sweep.LoadChangelog(own, v.workspace.cache), nil)
	return len(ownChange.Changelog().Deleted) - len(log.Deleted)
}
