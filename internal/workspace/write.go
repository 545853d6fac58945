package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/merge"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Rewrites pairs new texts with the head's, and leaves out those that are the same.
func (v *View) Rewrites(texts Texts) ([]fix.Rewrite, error) {
	return rewritesOf(v.Head.Files, texts, v.Head.Files.RealPath)
}

func rewritesOf(files sweep.Files, texts Texts, realPath func(string) string) ([]fix.Rewrite, error) {
	var rewrites []fix.Rewrite
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		before, err := files.Read(path)
		created := errors.Is(err, fs.ErrNotExist)
		if err != nil && !created {
			return nil, err
		}
		if before != texts[path] {
			rewrites = append(rewrites, fix.Rewrite{Path: realPath(path), Before: before, After: texts[path], Created: created})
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

// hasUnstagedEdits reports whether writing a fix of the staged file would overwrite something.
func (v *View) hasUnstagedEdits(path string) bool {
	if v.Head.ID != sides.IndexID {
		return false
	}
	staged, err := v.Head.Files.Read(path)
	return fix.Overwrites(v.Repo, fix.Rewrite{Path: v.Head.Files.RealPath(path), Before: staged, Created: err != nil})
}

// Write puts the rewrites on disk. A fix of the index is staged too, or the
// commit would keep the fault. pre-commit fails a hook that edits files instead,
// and could not restore its stash onto another index.
func (v *View) Write(rewrites []fix.Rewrite) error {
	err := v.write(rewrites)
	if onWrite := v.workspace.options.OnWrite; err == nil && len(rewrites) > 0 && onWrite != nil {
		onWrite()
	}
	return err
}

func (v *View) write(rewrites []fix.Rewrite) error {
	if v.Head.ID == sides.IndexID && !v.workspace.options.Env.PreCommit.Running {
		return fix.WriteStaged(v.Repo, rewrites)
	}
	return fix.Write(v.Root, rewrites)
}

// resolveConflict returns the changelog's text with its merge conflict resolved, or "" if it has none.
// It fails where a person has to do that.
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

// unmerged returns what the changelog lacks if it is unmerged and has no conflict markers to show that, or else nil.
// It runs git only while a merge, rebase, cherry-pick or revert is in progress.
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
