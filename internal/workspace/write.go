package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
)

// Rewrites pairs each new file text with the head's text of that file, and leaves out the files that would not change.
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

// hasUnstagedEdits reports whether the index is being checked, and fixing a file would overwrite unstaged edits in the working tree.
func (v *View) hasUnstagedEdits(path string) bool {
	if v.Head.ID != sides.IndexID {
		return false
	}
	staged, err := v.Head.Files.Read(path)
	return fix.Overwrites(v.Repo, fix.Rewrite{Path: v.Head.Files.RealPath(path), Before: staged, Created: err != nil})
}

// Write writes the rewrites to disk. When the index is being checked, the files are also staged, or the commit would keep the fault.
// Under pre-commit nothing is staged: pre-commit fails a hook that edits files, and could not restore its stash onto a changed index.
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
