package git

import (
	"slices"
	"strings"
)

// Between returns the commits that the heads have and the bases lack, newest first and
// without tree and date, and whether a shallow clone cuts that range off.
//
// In a shallow clone git also lists commits that the bases do have, below where their history
// ends. So there a commit is returned only if it is a head or descends from the bases' history.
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

func (r *Repo) dropUncertain(commits []*Commit, bases, heads []string) (certain []*Commit, cutOff bool, err error) {
	// Parents are visited first, so one that is not in here belongs to the bases' history.
	unattached := map[string]bool{}
	for _, commit := range slices.Backward(commits) {
		attached := slices.ContainsFunc(commit.Parents, func(id string) bool { return !unattached[id] })
		if len(commit.Parents) == 0 {
			// Git shows the edge of a shallow clone without parents; the object still names them.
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

// Messages returns the messages of the commits Between base and head. Base may be nil.
func (r *Repo) Messages(base, head *Commit) (messages []string, cutOff bool, err error) {
	var bases []*Commit
	if base != nil {
		bases = append(bases, base)
	}
	commits, cutOff, err := r.Between(bases, []*Commit{head})
	for _, commit := range commits {
		messages = append(messages, commit.Message)
	}
	return messages, cutOff, err
}
