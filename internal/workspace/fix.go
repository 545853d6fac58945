package workspace

import (
	"context"
	"fmt"
	"maps"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// Fixes is the result of fixing a view's findings in memory. No file is written yet.
type Fixes struct {
	fix.Outcome
	// View is the view with the fixed files in place of the head's files.
	View *View
	// Resolved is the changelog's path if a merge conflict in the changelog was resolved.
	Resolved string
	// Notes say which fixes were not applied, and why.
	Notes []string
}

// Fix applies the fixes of a check's result in memory, and checks again until no fixable finding is left.
// A merge conflict in the changelog is resolved first. With spareUnstaged, a staged file that also has unstaged edits is not fixed.
func (v *View) Fix(ctx context.Context, c Check, result *driver.Result, spareUnstaged bool) (*Fixes, error) {
	f := &Fixes{View: v}
	changelog := v.head.Changelog.Path
	start := Texts{}
	recheck := func(texts Texts) (*driver.Result, error) {
		all := maps.Clone(start)
		maps.Copy(all, texts)
		next, err := v.With(all)
		if err != nil {
			return nil, err
		}
		f.View = next
		return next.Check(ctx, c)
	}
	resolution, conflictErr := v.resolveConflict()
	if resolution != "" {
		f.Resolved = changelog
		start[changelog] = resolution
		var err error
		result, err = recheck(nil)
		if err != nil {
			return nil, err
		}
	} else if conflictErr != nil {
		f.Notes = append(f.Notes, conflictErr.Error())
	}
	mustNotEdit := func(path string) bool {
		if spareUnstaged && v.hasUnstagedEdits(path) {
			f.Notes = append(f.Notes, path+" has unstaged edits, so it is not fixed; stage or stash them, and run again")
			return true
		}
		// While the changelog has an unresolved conflict, a fix would treat the target branch's lines as the author's.
		return path == changelog && conflictErr != nil
	}
	var frozen memo.Map[string, bool]
	isFrozen := func(path string) bool {
		return frozen.Get(path, func() bool { return mustNotEdit(path) })
	}
	outcome, err := fix.Settle(result, recheck, isFrozen)
	if err != nil {
		return nil, err
	}
	for _, dropped := range outcome.Dropped {
		f.Notes = append(f.Notes, fmt.Sprintf("the fix for %s at %s:%d would break the file, so it is left out; mend that by hand",
			dropped.Rule.Name, dropped.At.File.Path, dropped.At.Line()))
	}
	maps.Copy(start, outcome.Texts)
	f.Outcome = outcome
	f.Texts = start
	return f, nil
}
