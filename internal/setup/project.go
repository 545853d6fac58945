package setup

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A project is what the clone shows of how the team works.
type project struct {
	// branch is the one into which changes merge.
	branch string
	// branchIsGuessed is set where a check would not find that branch by itself.
	branchIsGuessed bool
	// origin and parent are set, as OWNER/NAME, if origin is a fork.
	origin, parent string
	// ownsSweeps is set if that fork is known to run sweeps of its own, as a contributor's does not.
	ownsSweeps bool
	// editsWithoutEntry counts the commits that have edited the masters since the changelog last changed.
	editsWithoutEntry int
}

// manyEditsWithoutEntry is where it stops being an oversight: such a team starts its sweeps by hand.
const manyEditsWithoutEntry = 10

func (in *installer) readProject() (p project, err error) {
	p.branch, p.branchIsGuessed, err = in.targetBranch()
	if err != nil {
		return p, err
	}
	files, loadErr := sweep.Load(in.files, in.Layout, nil)
	if loadErr != nil {
		return p, nil // the first check says what is wrong with the files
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
	if origin == "" || !sweep.IsRepository(origin) || !sweep.IsRepository(parent) || strings.EqualFold(origin, parent) {
		return nil
	}
	p.origin = origin
	p.parent = parent
	p.ownsSweeps = strings.EqualFold(in.Repository, origin) || files.LinksFork(origin)
	if p.ownsSweeps || in.Repository != "" {
		return nil
	}
	// A contributor merges no pull request into the fork itself.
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
		// If upstream's branch is stale, the pull request may be the parent's, whose numbers are far higher.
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

// configuration writes the template, with the lines filled in that the project calls for.
func (in *installer) configuration() error {
	p := in.project
	text := configText
	var notes []string
	if p.branchIsGuessed {
		text = strings.Replace(text, "# target-branch: main", "target-branch: "+yamldoc.Scalar(p.branch), 1)
		notes = append(notes, "target-branch is "+p.branch+", since there is no main or master; correct it if changes merge elsewhere")
	}
	if p.ownsSweeps {
		text = strings.Replace(text, "# repository: OWNER/NAME     ", "repository: "+p.origin, 1)
		notes = append(notes, fmt.Sprintf("repository is %s, since this fork of %s has pull requests of its own; new entries link those", p.origin, p.parent))
	} else if p.origin != "" {
		notes = append(notes, fmt.Sprintf("origin is %s, and new entries link %s; if this fork runs its own sweeps, set repository: %[1]s", p.origin, p.parent))
	}
	if p.editsWithoutEntry >= manyEditsWithoutEntry {
		text = strings.Replace(text, "# rules:\n", "rules:\n  changelog-missing: warning   # sweeps here start by hand; remove this once entries start them\n", 1)
		notes = append(notes, fmt.Sprintf("changelog-missing is only a warning, since the last %d commits to the configs came without an entry", p.editsWithoutEntry))
	}
	_, exists, err := in.read(config.Path)
	if err == nil {
		err = in.create(config.Path, text)
	}
	if err == nil && !exists {
		for _, note := range notes {
			in.say("note: " + note)
		}
	}
	return err
}
