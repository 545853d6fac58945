package merge

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/sweep"
)

// A Conflict is a changelog that git's index lists as unmerged.
type Conflict struct {
	Versions
	path string
	run  Git
	// gitText is the text that git wrote into the conflicted file, or empty if git has no record of that text.
	gitText string
}

// InProgress reports whether a merge, rebase, cherry-pick or revert has stopped halfway. It does not run git.
func InProgress(repo *git.Repo) bool {
	// The message files also reveal a squash, a cherry-pick without a commit, and any merge in a repository that does not
	// store refs as files.
	signs := []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply", "MERGE_MSG", "SQUASH_MSG"}
	return slices.ContainsFunc(signs, func(name string) bool {
		_, err := os.Lstat(filepath.Join(repo.GitDir, name))
		return err == nil
	})
}

// FindConflict returns the conflict at a path, or nil unless git's index has both sides of the file.
func FindConflict(repo *git.Repo, path string) (*Conflict, error) {
	out, err := repo.Run("ls-files", "--unmerged", "-z", "--", path)
	if err != nil {
		return nil, err
	}
	stages := map[string]string{}
	for record := range strings.SplitSeq(out, "\x00") {
		if fields := strings.Fields(record); len(fields) > 2 { // git ls-files prints mode, object, stage and name
			stages[fields[2]], err = repo.Blob(fields[1])
			if err != nil {
				return nil, fmt.Errorf("cannot read a side of the conflict in %s: %w", path, err)
			}
		}
	}
	ours, hasOurs := stages["2"]
	theirs, hasTheirs := stages["3"]
	if !hasOurs || !hasTheirs {
		return nil, nil
	}
	// AUTO_MERGE is the tree that git's merge wrote. Old versions of git, and some commands, do not record that tree.
	gitText, _ := repo.Run("cat-file", "blob", "AUTO_MERGE:"+path)
	return &Conflict{Versions{stages["1"], ours, theirs}, path, repo.Run, gitText}, nil
}

// Resolve returns the merged changelog for the file's current text, or "" if a person has already resolved the conflict.
// It returns an error if resolving would discard a person's edit.
func (c *Conflict) Resolve(text string, targets iter.Seq[string]) (string, error) {
	if len(markers(text)) > 0 {
		resolved, err := c.resolveMarked(text, targets)
		if err != nil {
			return "", fmt.Errorf("the conflict in %s is left alone because %w; resolve it by hand, and run again", c.path, err)
		}
		return resolved, nil
	}
	shortfall := c.Shortfall(text)
	if shortfall == nil || shortfall.ByHand {
		return "", nil
	}
	why := errors.New("it has been edited since")
	if c.isOurs(text) {
		result, err := c.Merge(c.run, targets)
		why = result.Conflict
		if err != nil || why == nil {
			return result.Text, err
		}
	}
	return "", fmt.Errorf("%s, and is left alone because %w; add what it lacks and git add it, "+
		"or start over with conflict markers: sweeplint init --merge-driver, then git checkout --merge %s",
		shortfall.fault(), why, c.path)
}

// isOurs reports whether a text is the checked-out side unchanged, which is what git leaves when a merge driver fails to
// run.
func (c *Conflict) isOurs(text string) bool {
	return entrylines.Plain(text) == entrylines.Plain(c.Ours)
}

var (
	errMarkersEdited = errors.New("its conflict markers, or the old lines that they quote, have been edited")
	errEditedOutside = errors.New("it has been edited outside the lines that only the branch adds")
)

// resolveMarked resolves a changelog with conflict markers. It takes the target branch's text from the index, and the
// branch's entries from the file, so that edits to the branch's entries are kept. Only removing the markers would fuse
// entries, since git moves shared lines out of a conflict.
func (c *Conflict) resolveMarked(text string, targets iter.Seq[string]) (string, error) {
	s := c.read()
	p, err := s.pair(targets)
	if err != nil {
		return "", err
	}
	if entrylines.Plain(text) == entrylines.Plain(c.gitText) {
		return join(p.target, p.branch)
	}
	shown, ok := readViews(text)
	isEdited := func(quoted string) bool { return !hasLines(c.Ancestor, quoted) }
	if !ok || c.relabelled(text) || slices.ContainsFunc(shown.quoted, isEdited) {
		return "", errMarkersEdited
	}
	targetView := shown.ours
	branchView := shown.theirs
	favourBranch := "--theirs"
	if p.targetIsTheirs {
		targetView = shown.theirs
		branchView = shown.ours
		favourBranch = "--ours"
	}
	branch := s.readSide(branchView)
	if branch.appendedAt < 0 {
		// If the target branch changed old lines without a conflict, the file has these changes on the branch's side too.
		unedited, _, err := c.mergeLines(c.run, favourBranch)
		if err != nil {
			return "", err
		}
		lines := visibleLines(unedited)
		old := lines[:max(0, len(lines)-len(p.branch.appended()))]
		branch = appendedTo(old, sweep.LoadChangelog(branchView, s.cache))
		if branch.appendedAt < 0 {
			return "", errEditedOutside
		}
	}
	resolved, err := join(p.target, branch)
	// If the branch appended without a conflict, the file has the branch's entries on the target's side too.
	showsResolution := err == nil && looksSame(targetView, resolved)
	if !looksSame(targetView, p.target.file.Text) && !showsResolution {
		return "", errEditedOutside
	}
	return resolved, err
}

// relabelled reports whether a person typed on a conflict marker's line.
// It returns false if git has no record of the original markers.
func (c *Conflict) relabelled(text string) bool {
	written := markers(c.gitText)
	return len(written) > 0 && slices.ContainsFunc(markers(text), func(line string) bool {
		// git checkout --merge rewrites the conflict markers with the labels ours, base and theirs.
		_, label, _ := strings.Cut(line, " ")
		return !slices.Contains(written, line) && !slices.Contains([]string{"", "ours", "base", "theirs"}, label)
	})
}
