package workspace

import (
	"cmp"
	"context"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Check has the options for checking a view. The zero Check runs the configured rules offline, and reports only new findings.
type Check struct {
	Only, Disable []string
	All           bool
	// Resolver looks images up in registries. It is nil for an offline check.
	Resolver lint.Resolver
	// OnRuleError, if set, receives the error of a rule that panics, and the check continues without that rule.
	OnRuleError func(error)

	// PR, Labels and Landed override what the environment says about the pull request. Labels is nil if no labels were given.
	PR     int
	Labels []string
	Landed bool
}

// PullRequestOf returns what the environment and a check's options together say about the pull request.
func (v *View) PullRequestOf(c Check) lint.PullRequest {
	pr := v.PullRequest
	pr.Number = cmp.Or(c.PR, pr.Number)
	pr.Landed = pr.Landed || c.Landed
	if c.Labels != nil {
		pr.Labels = c.Labels
	}
	return pr
}

// Prepare starts the rules' slow set-up, such as compiling schemas, in the background, so that the set-up overlaps with reading the repository.
func (c Check) Prepare(rules []*lint.Rule) {
	for _, rule := range rules {
		selected := c.Only == nil || slices.Contains(c.Only, rule.Name)
		if selected && !slices.Contains(c.Disable, rule.Name) {
			parallel.Start(rule.Prepare)
		}
	}
}

// Check runs the rules on the view and returns the findings.
func (v *View) Check(ctx context.Context, c Check) (*driver.Result, error) {
	return v.run(ctx, c, v.workspace.options.Rules)
}

// rulesWhere returns the workspace's rules that satisfy a condition.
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
			Rules:             rules,
			Only:              c.Only,
			Disable:           c.Disable,
			Settings:          v.Config.Settings,
			Head:              head,
			Change:            change,
			All:               c.All || change == nil,
			UnmergedChangelog: unmerged,
			PullRequest:       v.PullRequestOf(c),
			Resolver:          c.Resolver,
			Knowledge:         learnt,
			Commits:           v.commits,
			OnRuleError:       c.OnRuleError,
		})
	})
}
