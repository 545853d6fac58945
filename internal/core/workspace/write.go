package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/edit/merge"
	"github.com/sweeplint/sweeplint/internal/input/sides"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
)

// Rewrites pairs new texts with the head's, and leaves out those that are the same.
func (w *Workspace) Rewrites(texts map[string]string) ([]fix.Rewrite, error) {
	var rewrites []fix.Rewrite
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		before, err := w.Head.Files.Read(path)
		created := errors.Is(err, fs.ErrNotExist)
		if err != nil && !created {
			return nil, err
		}
		if before != texts[path] {
			rewrites = append(rewrites, fix.Rewrite{Path: w.Head.Files.RealPath(path), Before: before, After: texts[path], Created: created})
		}
	}
	return rewrites, nil
}

// Patch returns the rewrites as a diff for git apply.
func Patch(rewrites []fix.Rewrite) string {
	var patch strings.Builder
	for _, r := range rewrites {
		patch.WriteString(textdiff.Patch(r.Path, r.Before, r.After, r.Created))
	}
	return patch.String()
}

// HasUnstagedEdits reports whether writing a fix of the staged file would overwrite something.
func (w *Workspace) HasUnstagedEdits(path string) bool {
	if w.Head.ID != sides.IndexID {
		return false
	}
	staged, err := w.Head.Files.Read(path)
	return fix.Overwrites(w.Repo, fix.Rewrite{Path: w.Head.Files.RealPath(path), Before: staged, Created: err != nil})
}

// Write puts the rewrites on disk. A fix of the index is staged too, or the
// commit would keep the fault. pre-commit fails a hook that edits files instead,
// and could not restore its stash onto another index.
func (w *Workspace) Write(rewrites []fix.Rewrite) error {
	if w.Head.ID == sides.IndexID && !w.options.Env.PreCommit.Running {
		return fix.WriteStaged(w.Repo, rewrites)
	}
	return fix.Write(w.Root, rewrites)
}

// ResolveConflict returns the changelog's text with its merge conflict resolved, if it has one.
// It fails where a person has to do that, so that no other fix edits the lines of both sides as if they were the branch's.
func (w *Workspace) ResolveConflict(changelog *sweep.File) (string, bool, error) {
	if w.Repo == nil || w.Head.ID != sides.WorktreeID {
		return "", false, nil
	}
	path := w.Head.Files.RealPath(changelog.Path)
	conflict, err := merge.FindConflict(w.Repo, path)
	if conflict == nil {
		return "", false, err
	}
	branches := sides.TargetNames(w.Config.TargetBranch)
	if w.options.Base != "" {
		branches = slices.Insert(branches, 0, w.options.Base)
	}
	resolved, err := conflict.Resolve(changelog.Text, merge.Targets(w.Repo, branches, path))
	return resolved, resolved != "", err
}

// Unmerged returns what the changelog lacks if it is unmerged and has no conflict markers to show that, or else nil.
// It runs git only while a merge, rebase, cherry-pick or revert is in progress.
func (w *Workspace) Unmerged(changelog *sweep.File) (*merge.Shortfall, error) {
	if w.Repo == nil || w.Head.Commit != nil || !merge.InProgress(w.Repo) {
		return nil, nil
	}
	conflict, err := merge.FindConflict(w.Repo, w.Head.Files.RealPath(changelog.Path))
	if conflict == nil {
		return nil, err
	}
	return conflict.Shortfall(changelog.Text), nil
}
