// Package merge merges two versions of a changelog to which both sides have appended entries.
package merge

import (
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/sweeplint/sweeplint/internal/git"
)

// Versions are the three texts of a changelog that is being merged. Ours is the checked-out side.
type Versions struct{ Ancestor, Ours, Theirs string }

// A Git runs a git command, and returns its output.
type Git func(args ...string) (string, error)

// A Result is a merged changelog.
type Result struct {
	Text string
	// Conflict says why the merged text has conflict markers, and is nil for a clean merge.
	Conflict error
}

// Merge returns the target branch's changelog, byte for byte, followed by the other side's own entries.
// If that would discard more than whitespace changes in old lines, it returns git's ordinary merge.
func (v Versions) Merge(run Git, targets iter.Seq[string]) (Result, error) {
	var joined string
	p, refusal := v.read().pair(targets)
	if refusal == nil {
		joined, refusal = join(p.target, p.branch)
	}
	// If the branch changed only whitespace, the change is deliberate, as in a commit that tidies its own entry, and git's
	// ordinary merge keeps it.
	if refusal == nil && len(p.branch.appended()) > 0 {
		return Result{Text: joined}, nil
	}
	ordinary, clean, err := v.mergeLines(run)
	switch {
	case err != nil || clean:
		return Result{Text: ordinary}, err
	case refusal == nil:
		return Result{Text: joined}, nil
	}
	return Result{ordinary, refusal}, nil
}

// mergeLines runs git's ordinary line-by-line merge.
func (v Versions) mergeLines(run Git, flags ...string) (merged string, clean bool, err error) {
	dir, err := os.MkdirTemp("", "sweeplint-merge-")
	if err != nil {
		return "", false, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the temporary folder contains only copies
	args := slices.Concat([]string{"merge-file", "--stdout"}, flags)
	for _, version := range []struct{ label, text string }{{"ours", v.Ours}, {"base", v.Ancestor}, {"theirs", v.Theirs}} {
		name, err := filepath.Abs(filepath.Join(dir, version.label))
		if err == nil {
			err = os.WriteFile(name, []byte(version.text), 0o600)
		}
		if err != nil {
			return "", false, err
		}
		args = append(args, "-L", version.label, name)
	}
	merged, err = run(args...)
	// git merge-file exits with the number of conflicts, up to 127.
	if exit, ok := errors.AsType[*git.ExitError](err); ok && exit.Code > 0 && exit.Code < 128 {
		return merged, false, nil
	}
	return merged, err == nil, err
}
