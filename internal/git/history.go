package git

import (
	"slices"
	"strings"
	"time"
)

// MergeBases returns the best common ancestors of target and a merge of the heads. A criss-cross
// merge has several merge bases. The result is empty if the clone lacks common history.
func (r *Repo) MergeBases(target *Commit, heads ...*Commit) ([]*Commit, error) {
	args := []string{"merge-base", "--all", target.ID}
	for _, head := range heads {
		if head.ID == target.ID || slices.Contains(head.Parents, target.ID) {
			return []*Commit{target}, nil
		}
		args = append(args, head.ID)
	}
	out, err := r.runOrNone(args...)
	var bases []*Commit
	for id := range strings.FieldsSeq(out) {
		base, err := r.Commit(id)
		if err != nil {
			return nil, err
		}
		bases = append(bases, base)
	}
	return bases, err
}

// MergeBase returns the first merge base of target and the heads, or nil.
func (r *Repo) MergeBase(target *Commit, heads ...*Commit) (*Commit, error) {
	bases, err := r.MergeBases(target, heads...)
	if len(bases) == 0 {
		return nil, err
	}
	return bases[0], err
}

// Contains reports whether commit is tip or an ancestor of tip, as far as the clone's history shows.
func (r *Repo) Contains(tip, commit *Commit) (bool, error) {
	base, err := r.MergeBase(commit, tip)
	return base != nil && base.ID == commit.ID, err
}

const (
	// clockSkew is how much earlier than its ancestor a commit may be dated.
	clockSkew = 24 * time.Hour
	// shortWalk is how many commits can be read one by one in about the time that starting git takes.
	shortWalk = 50
)

// IsAhead reports whether tip descends from other. Most local copies of a branch
// are simply behind, and IsAhead starts no git process for such a tip.
func (r *Repo) IsAhead(tip, other *Commit) (bool, error) {
	if tip.Committed.Add(clockSkew).Before(other.Committed) && other.Committed.Before(time.Now()) {
		return false, nil
	}
	line, err := r.FirstParents(other, shortWalk, tip.ID)
	switch {
	case err != nil:
		return false, err
	case line[len(line)-1].ID == tip.ID:
		return false, nil
	}
	return r.Contains(tip, other)
}

// FirstParents returns a commit and its first parents, newest first. The list ends after limit
// commits, at a shallow clone's boundary, or with the commit whose ID is last.
func (r *Repo) FirstParents(commit *Commit, limit int, last string) ([]*Commit, error) {
	line := []*Commit{commit}
	for len(line) < limit && len(commit.Parents) > 0 && commit.ID != last {
		var err error
		_, commit, err = r.FirstOf(commit.Parents[0])
		if commit == nil {
			return line, err
		}
		line = append(line, commit)
	}
	return line, nil
}

// LastLanded returns the newest first parent of tip, after since, that GitHub made by merging a pull request, or nil.
func (r *Repo) LastLanded(tip, since *Commit) (*Commit, error) {
	out, err := r.Run("rev-list", "--first-parent", "--fixed-strings", "--committer=<noreply@github.com>", tip.ID, "^"+since.ID, "--")
	for id := range strings.FieldsSeq(out) {
		if commit, err := r.Commit(id); err != nil || commit.PullRequest() != 0 {
			return commit, err
		}
	}
	return nil, err
}
