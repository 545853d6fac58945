package git

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Commit is a commit object. Its parents are listed even where a shallow clone lacks them.
type Commit struct {
	ID, Tree string
	Parents  []string
	Message  string
	// Committed is the committer's date, or zero if the date cannot be parsed.
	Committed time.Time
}

// Short abbreviates an object ID.
func Short(id string) string { return id[:min(len(id), 7)] }

// Subject returns the first line of the commit message.
func (c *Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return strings.TrimSpace(subject)
}

// PullRequest returns the pull request number that GitHub writes into the subject of a squash or merge commit, or 0.
func (c *Commit) PullRequest() int {
	subject := c.Subject()
	digits := ""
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

// CheckRevision returns an error for a revision that git could mistake for an option, or for two revisions.
func CheckRevision(revision string) error {
	if revision == "" || revision[0] == '-' || strings.ContainsAny(revision, "\n\r\x00") {
		return fmt.Errorf("%q is not a revision: a revision cannot be empty, start with - or contain a line break", revision)
	}
	return nil
}

// Commit resolves a revision. The error wraps ErrMissing if the revision does not exist.
func (r *Repo) Commit(revision string) (*Commit, error) {
	if err := CheckRevision(revision); err != nil {
		return nil, err
	}
	o, err := r.readObject(revision + "^{commit}")
	if err != nil {
		return nil, err
	}
	headers, message, _ := strings.Cut(o.data, "\n\n")
	commit := &Commit{ID: o.id, Message: message}
	for line := range strings.SplitSeq(headers, "\n") {
		name, value, _ := strings.Cut(line, " ")
		switch name {
		case "tree":
			commit.Tree = value
		case "parent":
			commit.Parents = append(commit.Parents, value)
		case "committer":
			var seconds int64
			if _, err := fmt.Sscan(value[strings.LastIndexByte(value, '>')+1:], &seconds); err == nil {
				commit.Committed = time.Unix(seconds, 0)
			}
		}
	}
	return commit, nil
}

// FirstOf returns the name and commit of the first revision that exists. The commit is nil if no revision exists.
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
