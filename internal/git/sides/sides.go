// Package sides chooses the base and the head of a check from flags, git's
// state, pre-commit's variables and the GitHub event.
//
// Start at [ChooseHead] and [Sides.ChooseBase], which delegate according to who runs the check:
//   - a person (person.go) passes flags, or relies on the target branch (target.go, newest.go);
//   - pre-commit (precommit.go) sets variables, which are turned into a person's flags;
//   - GitHub Actions (github*.go) describes a pull request, a push or a merge queue.
//
// All three cases end in base.go, which builds the base from commits. In a fork, fork.go adds the parent repository's commits to the base.
//
// Other people's entries and waivers must not count as the change's own, so the base is as new as possible:
//
//   - A local target branch yields to the branch that it tracks, and to any copy of the target that is further ahead.
//     A copy that may contain the author's own work counts only up to its last pull request that was merged on GitHub.
//   - Several merge bases, as after a criss-cross merge, are merged into one base.
//   - While a merge of the target is being concluded, the target's entries are old.
//
// The three-way merge for such bases is our own. git merge-tree reports a conflict where both sides append to the changelog,
// and writes objects into the linted repository.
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

// The values of Side.ID for a head that is not a commit.
const (
	WorktreeID = "worktree"
	IndexID    = "index"
)

// ErrNothingToCheck is returned when the event or hook needs no check, such as a merged pull request. It is not a failure.
var ErrNothingToCheck = errors.New("nothing to check")

// Options are the flags and environment variables that determine the base and the head.
type Options struct {
	Dir, BaseDir string
	Base, Head   string
	Staged       bool
	// BaseOptional lets the check continue without a base if none can be inferred.
	BaseOptional bool
	// Writing is set if files will be edited. The working tree then replaces the checked-out commit as the head that pre-commit names.
	Writing bool
	Env     Environment
}

// A Project has the settings of the configuration that affect the choice of the base. Every field may be empty.
type Project struct {
	TargetBranch string
	// Repository is the OWNER/NAME into which changes merge.
	Repository string
	// LinkedFork returns the repository's OWNER/NAME if the changelog's links in files show that it is a fork with its own pull requests, or "".
	LinkedFork func(files sweep.Files, repository string) string
}

// A Side is a base or a head.
type Side struct {
	Files *filetree.Tree
	// ID is a commit's ID, WorktreeID, IndexID or a folder's path. A base that merges several commits has the first commit's ID.
	ID     string
	Commit *git.Commit // the side's commit, or nil if the side is not a commit
}

// Sides are the base and the head of a change.
type Sides struct {
	Repo *git.Repo // the git repository, or nil if plain folders are compared
	Root string

	Head Side
	Base *Side // the base side, or nil if there is no base
	// BaseName says how the base was chosen, as in "origin/main (1f3a9c2)".
	BaseName string
	// Tip has the files of the target branch if that branch is ahead of the base, and is otherwise nil.
	Tip sweep.Files
	// Parent has the files of a fork's parent repository, if the change merges into the fork and the clone has the parent's branch.
	Parent sweep.Files
	// OwnBase is the base without the commits of a fork's parent repository. It is nil if Base includes no such commits.
	OwnBase sweep.Files
	// Authored has the files of the pull request's own commit, if the head is GitHub's trial merge of that commit and the target.
	Authored sweep.Files

	PullRequest lint.PullRequest
	// Notes are messages for the user on how the base and the head were chosen.
	Notes []string

	options Options
	project Project
	github  *githubRun
	// headCommit is the head's commit, or HEAD if the head is the working tree or the index. It is nil in a repository without commits.
	headCommit *git.Commit
	// bases are the commits that Base is made of.
	bases []*git.Commit
}

func (s *Sides) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

// OpenRepository opens the repository in options.Dir, which the caller must close. It returns nil if plain folders are compared.
func OpenRepository(ctx context.Context, options Options) (*git.Repo, error) {
	if info, err := os.Stat(options.Dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; check -C", options.Dir)
	}
	if options.BaseDir != "" {
		return nil, nil
	}
	repo, err := git.Open(ctx, options.Dir)
	flagsNeedGit := options.Base != "" || options.Head != "" || options.Staged
	if errors.Is(err, git.ErrNoRepository) && options.BaseOptional && !flagsNeedGit {
		return nil, nil
	}
	return repo, err
}

func newSides(repo *git.Repo, options Options) *Sides {
	s := &Sides{Repo: repo, options: options}
	s.github = &githubRun{Sides: s, event: &event{}}
	return s
}

// ChooseHead chooses the head from the repository's current state. ChooseBase is a separate
// step, since the base may depend on the head's configuration.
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
	_, s.headCommit, err = repo.FirstOf("HEAD")
	if err != nil {
		return s, err
	}
	s.takePreCommitRange()
	err = s.useFlaggedHead()
	if err == nil && s.headCommit != nil && s.github.event.isPullRequest() {
		err = s.github.findPullRequest()
	}
	return s, err
}

// ChooseBase chooses the base. Call it once after each ChooseHead.
func (s *Sides) ChooseBase(project Project) (err error) {
	s.project = project
	s.PullRequest.Landed = s.github.event.lands(project.TargetBranch)
	switch {
	case s.options.BaseDir != "":
		err = s.useBaseFolder()
	case s.Repo == nil:
	case s.options.Base != "":
		err = s.useNamedBase(s.options.Base)
	case s.headCommit == nil:
		s.setBase("", nil)
	case s.github.namesBase():
		err = s.github.chooseBase()
	default:
		err = s.useTarget(project.TargetBranch)
	}
	if _, inferred := errors.AsType[noBaseError](err); inferred && s.options.BaseOptional {
		return nil
	}
	return err
}

// HeadCommitID returns the ID of the head's commit, which is HEAD for the working tree or the index. It returns "" if there is no commit.
func (s *Sides) HeadCommitID() string {
	if s.headCommit == nil {
		return ""
	}
	return s.headCommit.ID
}

func (s *Sides) commitSide(commit *git.Commit) Side {
	side := Side{Files: filetree.Commit(s.Repo, commit), Commit: commit, ID: emptyTreeID}
	if commit != nil {
		side.ID = commit.ID
	}
	return side
}

const emptyTreeID = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
