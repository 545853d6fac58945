package sides

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
)

// useFlaggedHead sets the head to what --head or --staged names, or else to the working tree.
func (s *Sides) useFlaggedHead() (err error) {
	switch o := s.options; {
	case o.Head != "":
		s.headCommit, err = s.resolve("--head", o.Head)
		s.Head = s.commitSide(s.headCommit)
	case o.Staged && o.Env.isPreCommitRun():
		// pre-commit has stashed the unstaged edits, unless --all-files includes them. In both cases the tracked files on disk are the head.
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

func (s *Sides) useFolder() (err error) {
	s.Root, err = filepath.Abs(s.options.Dir)
	s.Head = Side{Files: filetree.Folder(s.Root), ID: WorktreeID}
	return err
}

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

// useNamedBase uses the revision of --base, and adds a note if that base makes other people's commits part of the change.
func (s *Sides) useNamedBase(revision string) error {
	named, err := s.resolve("--base", revision)
	if err == nil {
		err = s.useMergeBase(revision, named)
	}
	if err != nil || s.headCommit == nil {
		return err
	}
	var copies []target
	branch, err := s.branchNamed(revision)
	switch {
	case err != nil:
	case branch == "":
		err = s.addParentIfForked()
	case !strings.HasPrefix(branch, "upstream/"):
		copies, err = s.existingTargets(origin + branch)
		if err == nil {
			err = s.addParent(branch)
		}
	}
	if err != nil || s.OwnBase != nil {
		return err // addParent has already added a note that explains the base
	}
	return s.noteIfBehind(revision, named, copies)
}

// branchNamed returns the branch that a revision names, without origin/ in front. For any other kind of revision it returns "".
func (s *Sides) branchNamed(revision string) (string, error) {
	name := git.ShortRef(revision)
	if strings.ContainsAny(name, "~^@:") || name == "HEAD" || name == "origin/HEAD" {
		return "", nil
	}
	found, err := s.existingTargets(git.Heads+name, git.Remotes+name)
	if len(found) == 0 {
		return "", err
	}
	return strings.TrimPrefix(name, "origin/"), nil
}

func (s *Sides) noteIfBehind(revision string, named *git.Commit, copies []target) error {
	if onto := s.github.mergedOnto(); onto != nil {
		copies = append(copies, target{"the trial merge's first parent", onto})
	}
	for _, newer := range copies {
		matters, err := s.Repo.IsAhead(newer.commit, named)
		if matters {
			matters, err = s.sharesMore(newer.commit, named)
		}
		if err != nil {
			return err
		}
		if matters {
			s.note("the base %s is behind %s, whose newer commits therefore count as part of the change", revision, newer.name())
			break
		}
	}
	return nil
}

func (s *Sides) useBaseFolder() error {
	head, err := os.Stat(s.Root)
	if err != nil {
		return err
	}
	problem := "is not a folder"
	for _, dir := range Candidates(s.options.Dir, s.options.BaseDir) {
		info, err := os.Stat(dir)
		switch {
		case err != nil || !info.IsDir():
		case os.SameFile(info, head):
			problem = "is the folder being checked, so nothing would differ"
		default:
			s.Base = &Side{Files: filetree.Folder(dir), ID: s.options.BaseDir}
			s.BaseName = s.options.BaseDir
			return nil
		}
	}
	return fmt.Errorf("--base-dir %s %s; name a folder with the files as they were before the change", s.options.BaseDir, problem)
}

// Candidates returns the possible locations of a path from the command line: below the -C folder, and then below the current folder.
func Candidates(dir, name string) []string {
	if filepath.IsAbs(name) {
		return []string{name}
	}
	return []string{filepath.Join(dir, name), name}
}
