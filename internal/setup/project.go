package setup

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/sweep"
)

// A project is what init can infer from a clone about how the team works.
type project struct {
	// branch is the target branch, into which changes are merged.
	branch string
	// branchIsGuessed is set if a check would not find the target branch without a setting.
	branchIsGuessed bool
	// origin and parent are the OWNER/NAME of a fork and of its parent repository. They are empty if the clone's origin is not a fork.
	origin, parent string
	// ownsSweeps is set if the fork is known to run its own sweeps, unlike a contributor's fork.
	ownsSweeps bool
	// editsWithoutEntry counts the commits that have edited the master files since the changelog last changed.
	editsWithoutEntry int
}

func (in *installer) readProject() (p project, err error) {
	p.branch, p.branchIsGuessed, err = in.targetBranch()
	if err != nil {
		return p, err
	}
	files, loadErr := sweep.Load(in.files, in.Layout, nil)
	if loadErr != nil {
		return p, nil // init still works with unreadable files, and the first check will report the error
	}
	err = in.readFork(&p, files)
	if err == nil {
		p.editsWithoutEntry, err = in.countEditsWithoutEntry(files)
	}
	return p, err
}

func (in *installer) targetBranch() (branch string, guessed bool, err error) {
	if in.TargetBranch != "" {
		return in.TargetBranch, false, nil
	}
	branch, err = in.repo.RemoteHead("origin")
	if branch != "" || err != nil {
		return branch, false, err
	}
	for _, prefix := range []string{git.Remotes + "origin/", git.Heads} {
		if ref, _, err := in.repo.FirstOf(prefix+"main", prefix+"master"); ref != "" || err != nil {
			return strings.TrimPrefix(ref, prefix), false, err
		}
	}
	branch, err = in.repo.Branch()
	branch = cmp.Or(branch, "main")
	return branch, branch != "main" && branch != "master", err
}

func (in *installer) readFork(p *project, files *sweep.Snapshot) error {
	origin := cmp.Or(files.LinkedFork(in.repo.PossibleGitHubRepository("origin")), in.repo.GitHubRepository("origin"), in.Repository)
	parent := cmp.Or(in.repo.GitHubRepository("upstream"), files.Repository())
	bothKnown := origin != "" && sweep.IsRepository(origin) && sweep.IsRepository(parent)
	if !bothKnown || strings.EqualFold(origin, parent) {
		return nil
	}
	p.origin = origin
	p.parent = parent
	p.ownsSweeps = strings.EqualFold(in.Repository, origin) || files.LinksFork(origin)
	if p.ownsSweeps || in.Repository != "" {
		return nil
	}
	// Pull requests that were merged into the fork itself show that the fork is a team's, and not a contributor's.
	_, theirs, err := sides.ParentBranch(in.repo, p.branch)
	if theirs == nil {
		return err
	}
	_, ours, err := in.repo.FirstOf(git.Remotes + "origin/" + p.branch)
	if ours == nil {
		return err
	}
	landed, err := in.repo.LastLanded(ours, theirs)
	if landed != nil {
		// If the clone's copy of the parent's branch is out of date, the merged pull request may be the parent's, whose numbers are far higher.
		p.ownsSweeps = files.IsPastPullRequest(landed.PullRequest())
	}
	return err
}

func (in *installer) countEditsWithoutEntry(files *sweep.Snapshot) (int, error) {
	if _, head, err := in.repo.FirstOf("HEAD"); head == nil || len(files.Masters) == 0 {
		return 0, err
	}
	last, err := in.repo.Run("rev-list", "--first-parent", "--max-count=1", "HEAD", "--", files.Changelog.Path)
	if err != nil || last == "" {
		return 0, err
	}
	args := []string{"rev-list", "--first-parent", "--count", strings.TrimSpace(last) + "..HEAD", "--"}
	for _, master := range files.Masters {
		args = append(args, master.Path)
	}
	count, err := in.repo.Run(args...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(count))
}
