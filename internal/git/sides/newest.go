package sides

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// A clone can have several copies of the target branch. Any of them can be stale, which would make
// other people's commits part of the change, and some can hold the user's own, which would hide those.

// newest returns the most trusted copy, or a later one that is ahead of it by commits that have landed.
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

// advance chooses between a copy and one that is ahead of it, and notes the choice where it changes the base.
func (s *Sides) advance(behind, ahead, trusted target) (target, error) {
	doubtful, err := s.mayHoldOwnCommits(ahead, trusted)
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
			s.note("%s is behind %s, whose commits up to %s count as old; if they are yours, pass --base %[1]s", behind.name(), ahead.name(), git.Short(chosen.commit.ID))
			return chosen, err
		}
		return chosen, nil
	}
	// That the commits of the branch being checked are the change needs no note.
	if own, err := s.isOwnBranch(ahead); err != nil || own && (ahead.isLocal() || ahead.branch() != behind.branch()) {
		return chosen, err
	}
	shares, err := s.sharesMore(ahead.commit, behind.commit)
	if shares {
		s.note("%s has commits that %s lacks, and they count as part of the change; if they have landed, git fetch --all, or pass --base %[1]s", ahead.name(), behind.name())
	}
	return chosen, err
}

// mayHoldOwnCommits reports whether a copy could be ahead by the user's own work.
func (s *Sides) mayHoldOwnCommits(t, trusted target) (bool, error) {
	switch {
	case t.isUpstream():
		return false, nil
	case t.isLocal(), !isUsualTarget(t.branch()) && t.branch() != trusted.branch():
		return true, nil
	case !trusted.isUpstream():
		return false, nil
	}
	// Next to an upstream, origin is the user's fork, whose main is either synced or worked on.
	if own, err := s.isOwnBranch(t); err != nil || own {
		return own, err
	}
	return s.Repo.WasPushed(t.ref)
}

// isOwnBranch reports whether a copy is of the very branch that is being checked.
func (s *Sides) isOwnBranch(t target) (bool, error) {
	branch := git.ShortRef(cmp.Or(s.options.Env.PreCommit.RemoteBranch, s.options.Head))
	if branch == "" || branch == "HEAD" {
		var err error
		branch, err = s.Repo.Branch()
		if err != nil {
			return false, err
		}
	}
	// A head without a branch can only be known by its commit.
	nameless := branch == "" || strings.HasPrefix(s.top.ID, branch) || t.ref == originHead
	return branch == t.branch() || branch == t.name() || nameless && !isUsualTarget(t.branch()) && t.commit.ID == s.top.ID, nil
}

// sharesMore reports whether the head has commits of one tip that the other lacks.
func (s *Sides) sharesMore(tip, other *git.Commit) (bool, error) {
	base, err := s.Repo.MergeBase(tip, s.heads()...)
	if base == nil {
		return false, err
	}
	held, err := s.Repo.Holds(other, base)
	return !held, err
}
