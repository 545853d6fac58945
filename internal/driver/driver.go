// Package driver runs rules on a change. It drops the findings that the base already has, and applies waivers.
//
// The driver knows no rule by name. What a rule needs of the driver is a field of lint.Rule.
// A state rule runs on the base only if it has found something at the head.
package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Request is everything that one check needs.
type Request struct {
	// Rules are all known rules. Only and Disable choose among them by name.
	Rules         []*lint.Rule
	Only, Disable []string
	Settings      lint.Settings

	Head *sweep.Snapshot
	// Change ends at Head. It may be nil if All is set.
	Change *diff.Change
	// All keeps the findings that the base already had.
	All bool

	PullRequest lint.PullRequest
	Resolver    lint.Resolver  // the client for registries; nil when offline
	Knowledge   lint.Knowledge // the engines' vocabularies; nil if nothing is learnt
	// BaseKnowledge, if set, replaces Knowledge when a rule runs on the base.
	BaseKnowledge lint.Knowledge
	// UnmergedChangelog is nil unless a merge in progress has left the changelog unmerged.
	UnmergedChangelog *lint.UnmergedFile
	// Commits returns the change's commit messages, which may hold waivers. It may be nil.
	Commits func() (Commits, error)
	// OnRuleError, if set, is called for a rule that fails or panics. The other rules' findings are then still returned.
	OnRuleError func(error)
}

// A Finding is a problem that a rule has reported at the head.
type Finding struct {
	lint.Problem
	Rule     *lint.Rule
	Severity lint.Severity
}

// A Result is the outcome of a check. Its lists are sorted.
type Result struct {
	Findings []Finding
	Skipped  []lint.Skipped
	Waived   []Waived
}

// A run is the state of one check that both sides share.
type run struct {
	Request
	ctx     context.Context
	ignores func() []*lint.Ignore
	renames func() map[string]string // the head's key by the base's key
	// touched are the head's keys that are judged for their own sake, and not for a file that all configs share.
	touched func() map[string]bool
	swept   func() map[string]bool
	plan    func() *plan.Plan
	sides   memo.Map[sideKey, *side]

	fileIgnores memo.Map[*yamldoc.File, []*lint.Ignore]
}

// Prepare starts the enabled rules' Prepare functions, while the caller goes on to read the two sides.
func (r *Request) Prepare() {
	for _, rule := range r.Rules {
		if r.enabled(rule) {
			parallel.Start(rule.Prepare)
		}
	}
}

func newRun(ctx context.Context, request Request) *run {
	r := &run{Request: request, ctx: ctx}
	r.Settings.Waivers = r.Settings.Waivers.For(r.Rules...)
	if r.Knowledge == nil {
		r.Knowledge = noKnowledge{}
	}
	r.ignores = sync.OnceValue(r.readIgnores)
	r.renames = sync.OnceValue(r.findRenames)
	r.touched = sync.OnceValue(r.findTouched)
	r.swept = sync.OnceValue(r.findSwept)
	r.plan = sync.OnceValue(r.makePlan)
	return r
}

// Run checks a change. An error means that the change could not be checked.
func Run(ctx context.Context, request Request) (*Result, error) {
	r := newRun(ctx, request)
	r.Head.EntryBlocks() // dividing a file shows whether it exceeds a limit, before any rule parses the rest
	if err := r.Head.Refusal(); err != nil {
		return nil, err
	}
	// A rule that judges ignore comments must know what all other rules have found.
	var early, late []*lint.Rule
	for _, rule := range r.Rules {
		switch {
		case !r.enabled(rule):
		case rule.Needs(lint.Ignores):
			late = append(late, rule)
		default:
			early = append(early, rule)
		}
	}
	result := &Result{}
	earlyErr := r.collect(result, early)
	lateErr := r.collect(result, late)
	if err := cmp.Or(ctx.Err(), r.inputError(), earlyErr, lateErr); err != nil {
		return nil, err
	}
	slices.SortStableFunc(result.Findings, compareFindings)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 })
	err := r.waive(result)
	result.Findings = sharedOnce(result.Findings)
	slices.SortStableFunc(result.Skipped, func(a, b lint.Skipped) int { return cmp.Compare(a.Rule, b.Rule) })
	return result, err
}

// collect runs rules, adds their findings and skips to a result, and returns the first rule's error.
func (r *run) collect(result *Result, rules []*lint.Rule) (err error) {
	for i, v := range r.judgeAll(rules) {
		if v.err != nil && r.OnRuleError != nil {
			r.OnRuleError(v.err)
			continue
		}
		err = cmp.Or(err, v.err)
		r.noteUse(rules[i], v)
		result.Findings = append(result.Findings, v.fresh...)
		for _, skipped := range v.skips {
			skipped.Rule = rules[i].Name
			skipped.Unasked = skipped.Unasked && !slices.Contains(r.Only, skipped.Rule)
			result.Skipped = append(result.Skipped, skipped)
		}
	}
	return err
}

func (r *run) inputError() error {
	r.Head.Lock() // a damaged lock file is an error even if no rule has read it
	err := cmp.Or(r.Head.Err(), r.Head.Refusal())
	if r.Change != nil {
		err = cmp.Or(err, r.Change.Base.Err())
	}
	return err
}

func (r *Request) enabled(rule *lint.Rule) bool {
	switch {
	case slices.Contains(r.Disable, rule.Name):
		return false
	case r.Only != nil:
		return slices.Contains(r.Only, rule.Name)
	}
	return r.Settings.EverOn(rule)
}

// A verdict is what one rule has found.
type verdict struct {
	all   []Finding // all of the rule's findings at the head
	fresh []Finding // the findings that the base does not have
	skips []lint.Skipped
	err   error
}

func (r *run) judgeAll(rules []*lint.Rule) []verdict {
	verdicts := make([]verdict, len(rules))
	var workers sync.WaitGroup
	for i, rule := range rules {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					verdicts[i].err = fmt.Errorf("rule %s panicked: %v; report this to its authors, and pass --disable %[1]s meanwhile", rule.Name, cause)
				}
			}()
			verdicts[i] = r.judge(rule)
		})
	}
	workers.Wait()
	return verdicts
}

func (r *run) judge(rule *lint.Rule) verdict {
	reach := r.reachOf(rule)
	findings, outcome, err := r.side(sideKey{reach: reach}).check(rule)
	if missing, ok := errors.AsType[*lint.MissingInputError](err); ok {
		return verdict{skips: []lint.Skipped{missing.Skipped}}
	}
	v := verdict{all: findings, fresh: findings, err: err}
	var old []Finding
	if err == nil && !r.All && len(findings) > 0 && !rule.JudgesChange() {
		old, _, v.err = r.side(sideKey{isBase: true, reach: reach}).check(rule)
		v.fresh, old = r.separateOld(findings, old)
		v.fresh = slices.DeleteFunc(v.fresh, r.isInBrokenBase)
	}
	v.fresh = append(r.finish(v.fresh, outcome), asOldWarnings(r.finish(r.startedAnyway(old), outcome))...)
	v.skips = outcome.Skipped
	if v.err != nil {
		v.err = fmt.Errorf("%s: %w", rule.Name, v.err)
	}
	return v
}

// finish returns the findings that their rule does not withdraw, each with its fix kept to the head's files.
func (r *run) finish(findings []Finding, outcome *lint.Outcome) (finished []Finding) {
	guard := fixGuard{head: r.Head, outcome: outcome}
	for _, f := range findings {
		if f.Finish == nil || f.Finish(&f.Problem) {
			f.Fix = guard.atHead(f.Fix)
			finished = append(finished, f)
		}
	}
	return finished
}

// sharedOnce keeps the first of the findings that several configs share.
func sharedOnce(findings []Finding) []Finding {
	type identity struct {
		rule     *lint.Rule
		severity lint.Severity
		at       yamldoc.Span
		message  string
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		id := identity{f.Rule, f.Severity, f.At, f.Message}
		repeated := f.Shared && seen[id]
		seen[id] = true
		return repeated
	})
}

// compareFindings orders findings by path, position and rule.
func compareFindings(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.At.File.Path, b.At.File.Path), a.At.Start-b.At.Start,
		cmp.Compare(a.Rule.Name, b.Rule.Name), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Message, b.Message))
}
