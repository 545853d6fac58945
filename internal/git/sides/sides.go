// Package sides chooses the base and the head of a check from flags, git's
// state, pre-commit's variables and the GitHub event.
//
// Start at [ChooseHead] and [Sides.ChooseBase], which hand the work to whoever asks:
//   - a person (person.go) passes flags, or relies on the target branch (target.go, newest.go);
//   - pre-commit (precommit.go) sets variables, which are turned into a person's flags;
//   - GitHub Actions (github*.go) describes a pull request, a push or a merge queue.
//
// All of them end in base.go, which makes a base of commits. In a fork, fork.go adds the parent's commits to it.
package sides

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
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

// A Project is what the configuration says that bears on the base. Every field may be empty.
type Project struct {
	TargetBranch string
	// Repository is the OWNER/NAME into which changes merge.
	Repository string
	// LinkedFork is sweep.Snapshot.LinkedFork for a commit's files.
	LinkedFork func(files sweep.Files, repository string) string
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
	// Parent is the branch of a fork's parent, where the clone has it and the change merges into the fork.
	Parent sweep.Files
	// OwnBase is the base without the parent's commits, where Base holds some.
	OwnBase sweep.Files
	// Authored is the pull request's own commit where the head is the trial merge, which GitHub makes of that commit and the target.
	Authored sweep.Files

	PullRequest lint.PullRequest
	// Notes are things that the user should know about the choice.
	Notes []string

	options Options
	project Project
	github  *githubRun
	// top is the head's commit, or the one below the working tree or index. It is nil before the first commit.
	top *git.Commit
	// bases are the commits that Base is made of.
	bases []*git.Commit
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

func newSides(repo *git.Repo, options Options) *Sides {
	s := &Sides{Repo: repo, options: options}
	s.github = &githubRun{Sides: s, event: &event{}}
	return s
}

// ChooseHead chooses the head as the repository is now. The base follows in
// ChooseBase, since it may depend on the head's configuration.
func ChooseHead(repo *git.Repo, options Options) (s *Sides, err error) {
	s = newSides(repo, options)
	err = s.checkPreCommitStage()
	if err != nil {
		return nil, err
	}
	s.github.event, err = readEvent(options.Env.GitHub)
	if err != nil {
		return nil, err
	}
	s.PullRequest = s.github.event.pullRequest()
	s.PullRequest.Staged = options.Staged
	if repo == nil {
		return s, s.useFolder()
	}
	repo.Refresh()
	s.Root = repo.Root
	err = s.github.checkCheckout()
	if err != nil {
		return s, err
	}
	_, s.top, err = repo.FirstOf("HEAD")
	if err != nil {
		return s, err
	}
	s.takePreCommitRange()
	err = s.useFlaggedHead()
	if err == nil && s.top != nil && s.github.event.isPullRequest() {
		err = s.github.findPullRequest()
	}
	return s, err
}

// ChooseBase sets the base, once for each ChooseHead.
func (s *Sides) ChooseBase(project Project) (err error) {
	s.project, s.PullRequest.Landed = project, s.github.event.lands(project.TargetBranch)
	switch {
	case s.options.BaseDir != "":
		err = s.useBaseFolder()
	case s.Repo == nil:
	case s.options.Base != "":
		err = s.useNamedBase(s.options.Base)
	case s.top == nil:
		s.setBase("", nil)
	case s.github.namesBase():
		err = s.github.chooseBase()
	default:
		err = s.useTarget(project.TargetBranch)
	}
	if _, inferred := errors.AsType[noBase](err); inferred && s.options.BaseOptional {
		return nil
	}
	return err
}

// HeadCommitID returns the ID of the head's commit, or of the commit below the working tree or index. It is "" if there is none.
func (s *Sides) HeadCommitID() string {
	if s.top == nil {
		return ""
	}
	return s.top.ID
}

func (s *Sides) commitSide(commit *git.Commit) Side {
	side := Side{Files: filetree.Commit(s.Repo, commit), Commit: commit, ID: emptyTreeID}
	if commit != nil {
		side.ID = commit.ID
	}
	return side
}

const emptyTreeID = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
