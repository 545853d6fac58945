package sides

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// newest returns the most trusted copy of the target branch, or another copy that is ahead by merged commits.
//
// A stale copy would make other people's commits part of the change.
// A copy that contains the user's own commits would hide those commits from the check.
func (s *Sides) newest(copies []target) (target, error) {
	chosen := copies[0]
	for i, other := range copies[1:] {
		if slices.ContainsFunc(copies[:i+1], func(t target) bool { return t.commit.ID == other.commit.ID }) {
			continue
		}
		ahead, err := s.Repo.IsAhead(other.commit, chosen.commit)
		if err == nil && ahead {
			chosen, err = s.advance(chosen, other, copies[0])
		}
		if err != nil {
			return target{}, err
		}
	}
	return chosen, nil
}

// advance chooses between two copies of the target branch, and adds a note if the choice changes the base.
func (s *Sides) advance(behind, ahead, trusted target) (target, error) {
	doubtful, err := s.mayHaveOwnCommits(ahead, trusted)
	if err != nil {
		return target{}, err
	}
	chosen := ahead
	if doubtful {
		landed, err := s.Repo.LastLanded(ahead.commit, behind.commit)
		if err != nil {
			return target{}, err
		}
		chosen.commit = landed
		if landed == nil {
			chosen = behind
		}
	}
	if chosen.commit != behind.commit {
		if shares, err := s.sharesMore(chosen.commit, behind.commit); err != nil || shares {
			s.note("%s is behind %s, whose commits up to %s count as old; if they are yours, pass --base %[1]s",
				behind.name(), ahead.name(), git.Short(chosen.commit.ID))
			return chosen, err
		}
		return chosen, nil
	}
	own, err := s.isOwnBranch(ahead)
	if err != nil {
		return chosen, err
	}
	// The user expects the commits of the branch being checked to be part of the change, so they need no note.
	isRemoteCopyOfTarget := !ahead.isLocal() && ahead.branch() == behind.branch()
	if own && !isRemoteCopyOfTarget {
		return chosen, nil
	}
	shares, err := s.sharesMore(ahead.commit, behind.commit)
	if shares {
		s.note("%s has commits that %s lacks, and they count as part of the change; if they have landed, git fetch --all, or pass --base %[1]s",
			ahead.name(), behind.name())
	}
	return chosen, err
}

// mayHaveOwnCommits reports whether a copy of the target branch could be ahead by the user's own commits.
func (s *Sides) mayHaveOwnCommits(t, trusted target) (bool, error) {
	switch {
	case t.isUpstream():
		return false, nil
	case t.isLocal(), !isUsualTarget(t.branch()) && t.branch() != trusted.branch():
		return true, nil
	case !trusted.isUpstream():
		return false, nil
	}
	// If there is a remote upstream, origin is the user's fork. Its main branch may be synced from upstream, or have the user's pushed commits.
	if own, err := s.isOwnBranch(t); err != nil || own {
		return own, err
	}
	return s.Repo.WasPushed(t.ref)
}

// isOwnBranch reports whether a candidate for the target is a copy of the branch being checked.
func (s *Sides) isOwnBranch(t target) (bool, error) {
	branch := git.ShortRef(cmp.Or(s.options.Env.PreCommit.RemoteBranch, s.options.Head))
	if branch == "" || branch == "HEAD" {
		var err error
		branch, err = s.Repo.Branch()
		if err != nil {
			return false, err
		}
	}
	if branch == t.branch() || branch == t.name() {
		return true, nil
	}
	// A head without a branch name can be recognised only by its commit.
	nameless := branch == "" || strings.HasPrefix(s.headCommit.ID, branch) || t.ref == originHead
	return nameless && !isUsualTarget(t.branch()) && t.commit.ID == s.headCommit.ID, nil
}

// sharesMore reports whether the head contains commits of tip that other lacks.
func (s *Sides) sharesMore(tip, other *git.Commit) (bool, error) {
	base, err := s.Repo.MergeBase(tip, s.heads()...)
	if base == nil {
		return false, err
	}
	contained, err := s.Repo.Contains(other, base)
	return !contained, err
}
