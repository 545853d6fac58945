package workspace

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Check says how a view is checked. The zero Check runs the configured rules offline, and reports what is new.
type Check struct {
	Only, Disable []string
	All           bool
	// Resolver is nil when offline.
	Resolver lint.Resolver
	// OnRuleError is as in lint.Request.
	OnRuleError func(error)

	// These add to what the environment says of the pull request. Labels is nil if they are not given.
	PR     int
	Labels []string
	Landed bool
}

// PullRequestOf returns what is known of the pull request.
func (v *View) PullRequestOf(c Check) lint.PullRequest {
	pr := v.PullRequest
	pr.Number = cmp.Or(c.PR, pr.Number)
	pr.Landed = pr.Landed || c.Landed
	if c.Labels != nil {
		pr.Labels = c.Labels
	}
	return pr
}

// Prepare starts the rules' slow work that needs no input, so that it overlaps with reading a view.
func (c Check) Prepare(rules []*lint.Rule) {
	for _, rule := range rules {
		if !slices.Contains(c.Disable, rule.Name) && (c.Only == nil || slices.Contains(c.Only, rule.Name)) {
			parallel.Start(rule.Prepare)
		}
	}
}

// Check runs the rules.
func (v *View) Check(ctx context.Context, c Check) (*driver.Result, error) {
	return v.run(ctx, c, v.workspace.options.Rules)
}

// rulesWhere returns the rules that have a trait.
func (v *View) rulesWhere(has func(*lint.Rule) bool) []*lint.Rule {
	return slices.DeleteFunc(slices.Clone(v.workspace.options.Rules), func(rule *lint.Rule) bool { return !has(rule) })
}

func (v *View) run(ctx context.Context, c Check, rules []*lint.Rule) (*driver.Result, error) {
	unmerged, err := v.unmerged()
	if err != nil {
		return nil, err
	}
	learnt := v.Learnt()
	v.lastLearnt.Store(learnt)
	return Read(v, func(head *sweep.Snapshot, change *diff.Change) (*driver.Result, error) {
		return driver.Run(ctx, driver.Request{
			Rules: rules, Only: c.Only, Disable: c.Disable, Settings: v.Config.Settings,
			Head: head, Change: change, All: c.All || change == nil, UnmergedChangelog: unmerged,
			PullRequest: v.PullRequestOf(c), Resolver: c.Resolver, Knowledge: learnt, Commits: v.commits, OnRuleError: c.OnRuleError,
		})
	})
}

// Fixes are what mending a view's findings comes to. Nothing is written yet.
type Fixes struct {
	fix.Outcome
	// View has the fixed texts laid over it.
	View *View
	// Resolved is the changelog's path if a conflict in it was resolved.
	Resolved string
	// Notes say what was left alone, and why.
	Notes []string
}

// Fix applies the fixes of a check's result in memory, starting with a conflicted changelog, until none is left.
// With spareUnstaged, it leaves alone a staged file that has unstaged edits too.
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
	resolution, refusal := v.resolveConflict()
	if resolution != "" {
		f.Resolved = changelog
		start[changelog] = resolution
		var err error
		result, err = recheck(nil)
		if err != nil {
			return nil, err
		}
	} else if refusal != nil {
		f.Notes = append(f.Notes, refusal.Error())
	}
	var frozen memo.Map[string, bool]
	outcome, err := fix.Settle(result, recheck, func(path string) bool {
		return frozen.Get(path, func() bool {
			unstaged := spareUnstaged && v.hasUnstagedEdits(path)
			if unstaged {
				f.Notes = append(f.Notes, path+" has unstaged edits, so it is not fixed; stage or stash them, and run again")
			}
			// In an unresolved conflict, other fixes would edit the lines of both sides as if they were the branch's.
			return unstaged || path == changelog && refusal != nil
		})
	})
	if err != nil {
		return nil, err
	}
	for _, dropped := range outcome.Dropped {
		f.Notes = append(f.Notes, fmt.Sprintf("the fix for %s at %s:%d would break the file, so it is left out; mend that by hand", dropped.Rule.Name, dropped.At.File.Path, dropped.At.Line()))
	}
	maps.Copy(start, outcome.Texts)
	f.Outcome = outcome
	f.Texts = start
	return f, nil
}
