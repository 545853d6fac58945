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

// namedRepository returns the project's OWNER/NAME if it is known. The latest links do not tell, since in a fork they are the parent's.
func (v *View) namedRepository() string {
	return cmp.Or(v.Config.Settings.Repository, v.PullRequest.Repository)
}

func (v *View) project(targetBranch string) sides.Project {
	return sides.Project{TargetBranch: targetBranch, Repository: v.Config.Settings.Repository, LinkedFork: func(files sweep.Files, repository string) string {
		snapshot, err := v.loadOlder(files, "") // if this side becomes the base, a failure is reported then
		if err != nil {
			return ""
		}
		return snapshot.LinkedFork(repository)
	}}
}

// recogniseFork takes origin for the project's repository where a side's entries link to it.
func (v *View) recogniseFork(side *sweep.Snapshot) {
	if v.Repo == nil || v.namedRepository() != "" {
		return
	}
	v.PullRequest.Repository = side.LinkedFork(v.Repo.PossibleGitHubRepository("origin"))
}

// takenFromParent returns the test of whether an entry that the base lacks came from a fork's parent.
func (v *View) takenFromParent(base *sweep.Snapshot) func(*sweep.Entry) bool {
	if v.Parent == nil {
		return func(entry *sweep.Entry) bool { return v.landedElsewhere(base, entry) }
	}
	// The fork's own base counts too: the merged one loses the fork's edits of files that the parent has moved.
	holders := sync.OnceValue(func() (holders []*sweep.Snapshot) {
		for _, files := range []sweep.Files{v.Parent, v.OwnBase} {
			if files == nil {
				continue
			}
			// If the files cannot be read, the entries count as new.
			if snapshot, err := v.loadOlder(files, ""); err == nil {
				holders = append(holders, snapshot)
			}
		}
		return holders
	})
	return func(entry *sweep.Entry) bool {
		return slices.ContainsFunc(holders(), func(holder *sweep.Snapshot) bool { return copiesOf(entry, holder) > copiesOf(entry, base) })
	}
}

func copiesOf(entry *sweep.Entry, side *sweep.Snapshot) (count int) {
	for _, block := range side.EntryBlocks() {
		if strings.Contains(block.Text(), entry.Link.Value) && block.Value().Canonical() == entry.Node.Canonical() {
			count++
		}
	}
	return count
}

// landedElsewhere serves a clone that lacks the parent's branch. An entry is the parent's if it links a pull request
// of another repository that old entries link too, and one of the change's commits is the merge of that pull request.
func (v *View) landedElsewhere(base *sweep.Snapshot, entry *sweep.Entry) bool {
	link, numbered := sweep.ParseLink(entry.Link.Value)
	own := v.namedRepository()
	if !numbered || own == "" || strings.EqualFold(link.Repository, own) || link.Number == strconv.Itoa(v.PullRequest.Number) ||
		!strings.Contains(base.Changelog.Text, strings.TrimSuffix(link.String(), link.Number)) {
		return false
	}
	commits, err := v.commits()
	return err == nil && slices.ContainsFunc(commits.Messages, func(message string) bool {
		return strconv.Itoa((&git.Commit{Message: message}).PullRequest()) == link.Number
	})
}
