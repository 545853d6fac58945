package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A Commit is a commit object. Its parents are listed even where a shallow clone lacks them.
type Commit struct {
	ID, Tree string
	Parents  []string
	Message  string
}

// Short abbreviates an object ID.
func Short(id string) string { return id[:min(len(id), 7)] }

// Subject returns the first line of the message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// PullRequest returns the number in a subject as GitHub writes it for a squash or a merge, or 0.
func (c *Commit) PullRequest() int {
	subject, digits := c.Subject(), ""
	if rest, ok := strings.CutPrefix(subject, "Merge pull request #"); ok {
		digits, _, _ = strings.Cut(rest, " ")
	} else if i := strings.LastIndex(subject, "(#"); i >= 0 && strings.HasSuffix(subject, ")") {
		digits = subject[i+2 : len(subject)-1]
	}
	number, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return max(number, 0)
}

// CheckRevision refuses a name that git could take for an option, or for two names.
func CheckRevision(revision string) error {
	if revision == "" || revision[0] == '-' || strings.ContainsAny(revision, "\n\r\x00") {
		return fmt.Errorf("%q is not a revision: one cannot be empty, start with - or hold a line break", revision)
	}
	return nil
}

// Commit resolves a revision. The error wraps ErrMissing if there is none of that name.
func (r *Repo) Commit(revision string) (*Commit, error) {
	if err := CheckRevision(revision); err != nil {
		return nil, err
	}
	o, err := r.object(revision + "^{commit}")
	if err != nil {
		return nil, err
	}
	headers, message, _ := strings.Cut(o.data, "\n\n")
	commit := &Commit{ID: o.id, Message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		switch name, value, _ := strings.Cut(line, " "); name {
		case "tree":
			commit.Tree = value
		case "parent":
			commit.Parents = append(commit.Parents, value)
		}
	}
	return commit, nil
}

// FirstOf returns the first of the revisions that exists, or nil.
func (r *Repo) FirstOf(revisions ...string) (name string, commit *Commit, err error) {
	for _, revision := range revisions {
		if CheckRevision(revision) != nil {
			continue
		}
		if commit, err := r.Commit(revision); !errors.Is(err, ErrMissing) {
			return revision, commit, err
		}
	}
	return "", nil, nil
}

// MergeBase returns the best common ancestor of target and a merge of the
// heads, or nil if the clone has none.
func (r *Repo) MergeBase(target *Commit, heads ...*Commit) (*Commit, error) {
	args := []string{"merge-base", target.ID}
	for _, head := range heads {
		if head.ID == target.ID || slices.Contains(head.Parents, target.ID) {
			return target, nil
		}
		args = append(args, head.ID)
	}
	out, err := r.Run(args...)
	if exit, ok := errors.AsType[*ExitError](err); ok && exit.Code == 1 {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return r.Commit(strings.TrimSpace(out))
}

// Messages returns the messages of the commits that head has and base lacks,
// and whether a shallow clone cuts that range off. Base may be nil.
func (r *Repo) Messages(base, head *Commit) (messages []string, cutOff bool, err error) {
	args := []string{"rev-list", "--format=%x00%P%x00%B%x00", head.ID}
	switch {
	case base == nil:
	case base.ID == head.ID:
		return nil, false, nil
	case slices.Equal(head.Parents, []string{base.ID}):
		return []string{head.Message}, false, nil
	default:
		args = append(args, "^"+base.ID)
	}
	out, err := r.Run(append(args, "--")...)
	for fields := strings.Split(out, "\x00"); len(fields) >= 3; fields = fields[3:] {
		messages = append(messages, fields[2])
		if fields[1] == "" && r.Shallow {
			// Git shows the edge of a shallow clone without parents; the object still names them.
			edge, err := r.Commit(strings.TrimPrefix(strings.TrimSpace(fields[0]), "commit "))
			if err != nil {
				return nil, false, err
			}
			cutOff = cutOff || len(edge.Parents) > 0 && (base == nil || !slices.Equal(edge.Parents, []string{base.ID}))
		}
	}
	return messages, cutOff, err
}

// Merging returns the IDs of the commits that are being merged into HEAD.
func (r *Repo) Merging() []string {
	text, _ := os.ReadFile(filepath.Join(r.GitDir, "MERGE_HEAD")) // absent outside a merge
	return strings.Fields(string(text))
}
