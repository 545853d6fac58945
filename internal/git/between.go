package git

import (
	"slices"
	"strings"
)

// Between returns the commits that the heads have and the bases lack, newest first and without their tree and date.
// It also reports whether a shallow clone cuts that range off.
func (r *Repo) Between(bases, heads []*Commit) (commits []*Commit, cutOff bool, err error) {
	if len(bases) == 1 && len(heads) == 1 {
		switch head := heads[0]; {
		case head.ID == bases[0].ID:
			return nil, false, nil
		case slices.Equal(head.Parents, []string{bases[0].ID}):
			return heads, false, nil
		}
	}
	args := append([]string{"rev-list", "--topo-order", "--format=%x00%P%x00%B%x00"}, ids(heads)...)
	out, err := r.Run(slices.Concat(args, []string{"--not"}, ids(bases), []string{"--"})...)
	for fields := strings.Split(out, "\x00"); len(fields) >= 3; fields = fields[3:] {
		id := strings.TrimPrefix(strings.TrimSpace(fields[0]), "commit ")
		commits = append(commits, &Commit{ID: id, Parents: strings.Fields(fields[1]), Message: fields[2]})
	}
	if err != nil || !r.IsShallow() {
		return commits, false, err
	}
	return r.dropUncertain(commits, ids(bases), ids(heads))
}

// dropUncertain keeps the commits that are heads or descend from the history of the bases.
// In a shallow clone, git rev-list also lists ancestors of the bases that lie beyond the end of the bases' history.
func (r *Repo) dropUncertain(commits []*Commit, bases, heads []string) (certain []*Commit, cutOff bool, err error) {
	// Parents are visited before their children, so a parent that is not marked as unattached is connected to the bases' history.
	unattached := map[string]bool{}
	for _, commit := range slices.Backward(commits) {
		attached := slices.ContainsFunc(commit.Parents, func(id string) bool { return !unattached[id] })
		if len(commit.Parents) == 0 {
			// git rev-list shows no parents for a commit at a shallow clone's boundary, but the commit object still lists the parents.
			edge, err := r.Commit(commit.ID)
			if err != nil {
				return nil, false, err
			}
			for _, parent := range edge.Parents {
				isBase := slices.Contains(bases, parent)
				attached = attached || isBase
				cutOff = cutOff || !isBase
			}
		}
		unattached[commit.ID] = !attached && len(bases) > 0
	}
	certain = slices.DeleteFunc(commits, func(c *Commit) bool { return unattached[c.ID] && !slices.Contains(heads, c.ID) })
	return certain, cutOff || len(certain) < len(unattached), nil
}

func ids(commits []*Commit) []string {
	list := make([]string, len(commits))
	for i, commit := range commits {
		list[i] = commit.ID
	}
	return list
}
