package workspace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/sweep"
)

// namedRepository returns the project's OWNER/NAME from the configuration or the pull request, or "".
// The changelog's latest links are not used, because in a fork they point to the parent repository.
func (v *View) namedRepository() string {
	return cmp.Or(v.Config.Settings.Repository, v.PullRequest.Repository)
}

func (v *View) project(targetBranch string) sides.Project {
	return sides.Project{TargetBranch: targetBranch, Repository: v.Config.Settings.Repository, LinkedFork: v.linkedFork}
}

func (v *View) linkedFork(files sweep.Files, repository string) string {
	snapshot, err := v.loadOlder(files, "")
	if err != nil {
		return "" // the read error is reported later, if these files become the base
	}
	return snapshot.LinkedFork(repository)
}

// recogniseFork sets the project's repository to the remote origin, if no repository is known and the given side's changelog links to origin.
func (v *View) recogniseFork(side *sweep.Snapshot) {
	if v.Repo == nil || v.namedRepository() != "" {
		return
	}
	v.PullRequest.Repository = side.LinkedFork(v.Repo.PossibleGitHubRepository("origin"))
}

// takenFromParent returns a function that reports whether a new changelog entry was merged in from a fork's parent repository.
func (v *View) takenFromParent(base *sweep.Snapshot) func(*sweep.Entry) bool {
	if v.Parent == nil {
		return func(entry *sweep.Entry) bool { return v.landedInParent(base, entry) }
	}
	// The fork's own base is searched too, because merging the parent into the base loses the fork's edits of files that the parent has moved.
	snapshots := sync.OnceValue(func() (snapshots []*sweep.Snapshot) {
		for _, files := range []sweep.Files{v.Parent, v.OwnBase} {
			if files == nil {
				continue
			}
			// If a side cannot be read, the entries that only that side has count as new.
			if snapshot, err := v.loadOlder(files, ""); err == nil {
				snapshots = append(snapshots, snapshot)
			}
		}
		return snapshots
	})
	return func(entry *sweep.Entry) bool {
		return slices.ContainsFunc(snapshots(), func(side *sweep.Snapshot) bool { return countCopies(entry, side) > countCopies(entry, base) })
	}
}

func countCopies(entry *sweep.Entry, side *sweep.Snapshot) (count int) {
	for _, block := range side.EntryBlocks() {
		if strings.Contains(block.Text(), entry.Link.Value) && block.Value().Canonical() == entry.Node.Canonical() {
			count++
		}
	}
	return count
}

// landedInParent reports whether an entry came from a fork's parent, in a clone that lacks the parent's branch. The entry must link a pull request
// of another repository that old entries link too, and one of the change's commits must be the merge of that pull request.
func (v *View) landedInParent(base *sweep.Snapshot, entry *sweep.Entry) bool {
	link, numbered := sweep.ParseLink(entry.Link.Value)
	own := v.namedRepository()
	if !numbered || own == "" {
		return false
	}
	isOwn := strings.EqualFold(link.Repository, own) || link.Number == strconv.Itoa(v.PullRequest.Number)
	linkPrefix := strings.TrimSuffix(link.String(), link.Number)
	if isOwn || !strings.Contains(base.Changelog.Text, linkPrefix) {
		return false
	}
	commits, err := v.commits()
	return err == nil && slices.ContainsFunc(commits.Messages, func(message string) bool {
		commit := git.Commit{Message: message}
		return strconv.Itoa(commit.PullRequest()) == link.Number
	})
}
