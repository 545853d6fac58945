// Package sides chooses the base and the head of a check from flags, git's
// state, pre-commit's variables and the GitHub event.
package sides

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// The IDs of heads that are no commits.
const (
	WorktreeID = "worktree"
	IndexID    = "index"
)

// ErrNothingToCheck says that the occasion calls for no check. It is no failure.
var ErrNothingToCheck = errors.New("nothing to check")

// Options hold the flags and variables that bear on the choice.
type Options struct {
	Dir, BaseDir string
	Base, Head   string
	Staged       bool
	// BaseOptional lets the check go on where no base can be inferred.
	BaseOptional bool
	// Writing says that files will be edited. If pre-commit names the checked-out commit as the head, the working tree is then taken instead.
	Writing bool
	Env     Environment
}

// A Side is a base or a head.
type Side struct {
	Files *filetree.Tree
	// ID is a commit's ID, WorktreeID, IndexID or a folder's path. A base that is a merge of several commits goes by the first.
	ID     string
	Commit *git.Commit // nil unless ID is a commit's
}

// Sides are the two ends of a change.
type Sides struct {
	Repo *git.Repo // nil for plain folders
	Root string

	Head Side
	Base *Side // nil if there is none
	// BaseName says how the base was chosen, as in "origin/main (1f3a9c2)".
	BaseName string
	// Tip is the target branch where it is ahead of the base.
	Tip sweep.Files
	// Authored is the pull request's own commit where the head is the trial merge, which GitHub makes of that commit and the target.
	Authored sweep.Files

	PullRequest lint.PullRequest
	// Notes are things that the user should know about the choice.
	Notes []string

	options Options
	event   *event
	// top is the head's commit, or the one below the working tree or index. It is nil before the first commit.
	top *git.Commit
	// bases are the commits that Base is made of.
	bases []*git.Commit
	// trialMerge is set if the head is one.
	trialMerge *trialMerge
	// trustsBranch is set if the clone's copy of the pull request's target counts even where the event's base.sha is ahead of it.
	trustsBranch bool
	// unchecked says why the event's pull request is not checked, if it is not.
	unchecked error
}

func (s *Sides) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// OpenRepository opens the repository that the options need, which the caller must close. It is nil for plain folders.
func OpenRepository(ctx context.Context, options Options) (*git.Repo, error) {
	if info, err := os.Stat(options.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; check -C", options.Dir)
	}
	if options.BaseDir != "" {
		return nil, nil
	}
	repo, err := git.Open(ctx, options.Dir)
	if errors.Is(err, git.ErrNoRepository) && options.BaseOptional && options.Base == "" && options.Head == "" && !options.Staged {
		return nil, nil
	}
	return repo, err
}

// ChooseHead chooses the head as the repository is now. The base follows in
// ChooseBase, since it may depend on the head's configuration.
func ChooseHead(repo *git.Repo, options Options) (*Sides, error) {
	s := &Sides{Repo: repo, options: options}
	if stage := options.Env.PreCommit.IdleStage; stage != "" {
		// The shipped hooks pass --staged and run at every installed stage. One that says what to check was put there on purpose.
		if options.Staged || options.Base == "" && options.Head == "" && options.BaseDir == "" && !options.BaseOptional {
			return nil, fmt.Errorf("%w at pre-commit's %s stage", ErrNothingToCheck, stage)
		}
		s.options.Env.PreCommit.FromRef, s.options.Env.PreCommit.ToRef = "", ""
	}
	var err error
	if s.event, err = readEvent(options.Env.GitHub); err != nil {
		return nil, err
	}
	s.PullRequest = s.event.pullRequest()
	s.PullRequest.Staged = options.Staged
	if repo == nil {
		return s, s.useFolder()
	}
	repo.Refresh()
	s.Root = repo.Root
	if err = s.chooseHead(); err == nil && s.top != nil && s.event.isPullRequest() {
		err = s.findPullRequest()
	}
	return s, err
}

func (s *Sides) useFolder() (err error) {
	s.Root, err = filepath.Abs(s.options.Dir)
	s.Head = Side{Files: filetree.Folder(s.Root), ID: WorktreeID}
	return err
}

func (s *Sides) chooseHead() (err error) {
	o := &s.options
	if s.event.is("pull_request_target") && o.Head == "" && !s.isMergedPullRequest() {
		return errors.New("pull_request_target checks out the target branch and not the pull request, so there would be nothing to check; run on pull_request, or fetch the pull request and pass --head")
	}
	if _, s.top, err = s.Repo.FirstOf("HEAD"); err != nil {
		return err
	}
	if from, to := o.Env.PreCommit.FromRef, o.Env.PreCommit.ToRef; to != "" && o.Head == "" {
		o.Head, o.Staged, s.PullRequest.Staged = to, false, false
		// Before a push, FROM_REF is only the branch's old tip, and the branch as a whole is what will merge.
		if o.Base == "" && o.Env.PreCommit.RemoteName == "" {
			o.Base = from
		}
		if commit, err := s.Repo.Commit(to); err == nil && s.top != nil && commit.ID == s.top.ID && o.Writing {
			o.Head = ""
		}
	}
	switch {
	case o.Head != "":
		s.top, err = s.resolve("--head", o.Head)
		s.Head = s.commitSide(s.top)
	case o.Staged && o.Env.PreCommit.Running && !o.Env.InCommit:
		// This is pre-commit run. It has stashed any unstaged edits, unless --all-files asks to check them,
		// so either way the tracked files on disk are meant.
		s.Head.ID = IndexID
		s.Head.Files, err = filetree.Worktree(s.Repo, false)
	case o.Staged:
		s.Head.ID = IndexID
		s.Head.Files, err = filetree.Index(s.Repo)
	default:
		s.Head.ID = WorktreeID
		s.Head.Files, err = filetree.Worktree(s.Repo, true)
	}
	return err
}

func (s *Sides) commitSide(commit *git.Commit) Side {
	side := Side{Files: filetree.Commit(s.Repo, commit), Commit: commit, ID: emptyTreeID}
	if commit != nil {
		side.ID = commit.ID
	}
	return side
}

const emptyTreeID = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

func (s *Sides) resolve(flag, revision string) (*git.Commit, error) {
	commit, err := s.Repo.Commit(revision)
	switch {
	case !errors.Is(err, git.ErrMissing):
		return commit, err
	case s.Repo.IsShallow():
		return nil, fmt.Errorf("%s %s: no such revision in this shallow clone; %s", flag, revision, deepen)
	}
	return nil, fmt.Errorf("%s %s: no such revision; check its spelling, or git fetch it", flag, revision)
}
