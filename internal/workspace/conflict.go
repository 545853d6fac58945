package workspace

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/merge"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/lint"
)

// resolveConflict returns the changelog's text with its merge conflict resolved, or "" if the changelog has no conflict.
// It returns an error if the conflict has to be resolved by hand.
func (v *View) resolveConflict() (string, error) {
	changelog := v.head.Changelog
	if v.Repo == nil || v.Head.ID != sides.WorktreeID {
		return "", nil
	}
	path := v.Head.Files.RealPath(changelog.Path)
	conflict, err := merge.FindConflict(v.Repo, path)
	if conflict == nil {
		return "", err
	}
	branches := sides.TargetNames(v.Config.TargetBranch)
	if v.workspace.options.Base != "" {
		branches = slices.Insert(branches, 0, v.workspace.options.Base)
	}
	return conflict.Resolve(changelog.Text, merge.Targets(v.Repo, branches, path))
}

// unmerged describes the entries that are missing from a changelog that git lists as unmerged but that has no conflict markers.
// It returns nil for any other changelog, and runs git only while a merge, rebase, cherry-pick or revert is in progress.
func (v *View) unmerged() (*lint.UnmergedFile, error) {
	changelog := v.head.Changelog
	if v.Repo == nil || v.Head.Commit != nil || !merge.InProgress(v.Repo) {
		return nil, nil
	}
	conflict, err := merge.FindConflict(v.Repo, v.Head.Files.RealPath(changelog.Path))
	if conflict == nil {
		return nil, err
	}
	shortfall := conflict.Shortfall(changelog.Text)
	if shortfall == nil {
		return nil, nil
	}
	return &lint.UnmergedFile{Lacks: shortfall.String(), ByHand: shortfall.ByHand}, nil
}
