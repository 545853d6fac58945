package sides

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// CameFromAnotherBranch reports whether the commit that added text to a file is also on a branch that the
// head builds on, such as the parent of a stacked pull request. Branches that build on the head do not count.
func (s *Sides) CameFromAnotherBranch(text, file string) (bool, error) {
	if s.headCommit == nil || s.Base == nil || s.Base.Commit == nil {
		return false, nil
	}
	id, err := s.Repo.Run("log", "-1", "--format=%H", "-S"+text, s.Base.Commit.ID+".."+s.headCommit.ID, "--", file)
	id = strings.TrimSpace(id)
	if err != nil || id == "" {
		return false, err
	}
	tips, err := s.otherBranchesWith(id)
	if err != nil {
		return false, err
	}
	for _, tip := range tips {
		commit, err := s.Repo.Commit(tip)
		if err != nil {
			return false, err
		}
		if ahead, err := s.Repo.IsAhead(commit, s.headCommit); err != nil || !ahead {
			return err == nil, err
		}
	}
	return false, nil
}

// otherBranchesWith returns the tips of the branches that contain a commit, except for the checked-out branch and its remote copies.
func (s *Sides) otherBranchesWith(id string) (tips []string, err error) {
	out, err := s.Repo.Run("for-each-ref", "--format=%(HEAD) %(objectname) %(refname)", "--contains="+id, "refs/heads", "refs/remotes")
	if err != nil {
		return nil, err
	}
	type branch struct{ tip, ref string }
	var branches []branch
	checkedOut := ""
	for line := range strings.Lines(out) {
		fields := strings.Fields(line[1:])
		b := branch{tip: fields[0], ref: fields[1]}
		switch {
		case line[0] == '*':
			checkedOut = strings.TrimPrefix(b.ref, git.Heads)
		case !strings.HasSuffix(b.ref, "/HEAD"):
			branches = append(branches, b)
		}
	}
	for _, b := range branches {
		isRemoteCopy := checkedOut != "" && strings.HasPrefix(b.ref, git.Remotes) && strings.HasSuffix(b.ref, "/"+checkedOut)
		isDetachedTip := checkedOut == "" && b.tip == s.headCommit.ID
		if !isRemoteCopy && !isDetachedTip {
			tips = append(tips, b.tip)
		}
	}
	return tips, nil
}
