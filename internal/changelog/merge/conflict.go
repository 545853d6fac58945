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

// A Conflict is a changelog that git's index holds as unmerged.
type Conflict struct {
	Versions
	path string
	run  Git
	// left is the text that git wrote into the file, if it remembers that.
	left string
}

// InProgress reports whether a merge, rebase, cherry-pick or revert has stopped halfway. It does not run git.
func InProgress(repo *git.Repo) bool {
	// The messages also show a squash, a cherry-pick without a commit, and any of them where refs are no files.
	signs := []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply", "MERGE_MSG", "SQUASH_MSG"}
	return slices.ContainsFunc(signs, func(name string) bool {
		_, err := os.Lstat(filepath.Join(repo.GitDir, name))
		return err == nil
	})
}

// FindConflict returns nil unless the index holds both sides of a conflict at path.
func FindConflict(repo *git.Repo, path string) (*Conflict, error) {
	out, err := repo.Run("ls-files", "--unmerged", "-z", "--", path)
	if err != nil {
		return nil, err
	}
	stages := map[string]string{}
	for record := range strings.SplitSeq(out, "\x00") {
		if fields := strings.Fields(record); len(fields) > 2 { // mode, object, stage and name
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
	// AUTO_MERGE is the tree as the merge left it. Old versions of git and some commands write none.
	left, _ := repo.Run("cat-file", "blob", "AUTO_MERGE:"+path)
	return &Conflict{Versions{stages["1"], ours, theirs}, path, repo.Run, left}, nil
}

// Resolve returns the resolution for the file's present text, or "" if a person has resolved
// it already. Where resolving would drop something that a person did, it fails and says why.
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
	return "", fmt.Errorf("%s, and is left alone because %w; add what it lacks and git add it, or start over with conflict markers: sweeplint init --merge-driver, then git checkout --merge %s",
		shortfall.fault(), why, c.path)
}

// isOurs reports whether a text is what a merge driver leaves when it fails to run.
func (c *Conflict) isOurs(text string) bool {
	return entrylines.Plain(text) == entrylines.Plain(c.Ours)
}

var (
	errMarkersEdited = errors.New("its conflict markers, or the old lines that they quote, have been edited")
	errEditedOutside = errors.New("it has been edited outside the lines that only the branch adds")
)

// resolveMarked takes the target's text from the index and the branch's entries from the file, so that edits to those are kept.
// Just removing the markers would fuse entries, since git puts the lines that two of them share outside.
func (c *Conflict) resolveMarked(text string, targets iter.Seq[string]) (string, error) {
	s := c.read()
	p, err := s.pair(targets)
	if err != nil {
		return "", err
	}
	if entrylines.Plain(text) == entrylines.Plain(c.left) {
		return join(p.target, p.branch)
	}
	shown, ok := readViews(text)
	if !ok || c.relabelled(text) || slices.ContainsFunc(shown.quoted, func(part string) bool { return !hasLines(c.Ancestor, part) }) {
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
		// Where the target changed old lines without a conflict, the branch's view shows that too.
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
	// Where the branch appended without a conflict, the target's view shows that too.
	if !looksSame(targetView, p.target.file.Text) && (err != nil || !looksSame(targetView, resolved)) {
		return "", errEditedOutside
	}
	return resolved, err
}

// relabelled reports whether something was typed on a marker's line, as far as that can be told.
func (c *Conflict) relabelled(text string) bool {
	written := markers(c.left)
	return len(written) > 0 && slices.ContainsFunc(markers(text), func(line string) bool {
		// These are the labels of git checkout --merge.
		_, label, _ := strings.Cut(line, " ")
		return !slices.Contains(written, line) && !slices.Contains([]string{"", "ours", "base", "theirs"}, label)
	})
}
