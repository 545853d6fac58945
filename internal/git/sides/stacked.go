package sides

import "strings"

// CameFromAnotherBranch reports whether the commit that brought text into a file is also on a branch that the
// head builds on, as the parent of a stacked pull request is. Branches that build on the head do not count.
func (s *Sides) CameFromAnotherBranch(text, file string) (bool, error) {
	if s.top == nil || s.Base == nil || s.Base.Commit == nil {
		return false, nil
	}
	id, err := s.Repo.Run("log", "-1", "--format=%H", "-S"+text, s.Base.Commit.ID+".."+s.top.ID, "--", file)
	id = strings.TrimSpace(id)
	if err != nil || id == "" {
		return false, err
	}
	out, err := s.Repo.Run("for-each-ref", "--format=%(HEAD) %(objectname) %(refname)", "--contains="+id, "refs/heads", "refs/remotes")
	if err != nil {
		return false, err
	}
	own := ""
	var others [][]string // the commit and the name of each
	for line := range strings.Lines(out) {
		switch fields := strings.Fields(line[1:]); {
		case line[0] == '*':
			own = strings.TrimPrefix(fields[1], "refs/heads/")
		case !strings.HasSuffix(fields[1], "/HEAD"):
			others = append(others, fields)
		}
	}
	for _, other := range others {
		// The head's own copy on a remote has its name. A detached head goes by any branch that it is the tip of.
		isOwn := own != "" && strings.HasPrefix(other[1], "refs/remotes/") && strings.HasSuffix(other[1], "/"+own)
		if isOwn || own == "" && other[0] == s.top.ID {
			continue
		}
		commit, err := s.Repo.Commit(other[0])
		if err != nil {
			return false, err
		}
		if ahead, err := s.Repo.IsAhead(commit, s.top); err != nil || !ahead {
			return err == nil, err
		}
	}
	return false, nil
}
