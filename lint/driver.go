package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Request is everything that one check needs.
type Request struct {
	// Rules are all that are known, and Only and Disable choose among them by name.
	Rules         []*Rule
	Only, Disable []string
	Settings      Settings

	Head *sweep.Snapshot
	// Change ends at Head. It may be nil if All is set.
	Change *diff.Change
	// All keeps the findings that the base already had.
	All bool

	PullRequest PullRequest
	Resolver    Resolver  // nil when offline
	Knowledge   Knowledge // nil if nothing is learnt
	// UnmergedChangelog is nil unless a merge in progress has left the changelog so.
	UnmergedChangelog *UnmergedFile
	// Commits returns the change's commit messages, which may hold waivers. It may be nil.
	Commits func() (Commits, error)
	// OnRuleError, if set, is told of a rule that fails or panics, and the others' findings are still returned.
	OnRuleError func(error)
}

// A Finding is a problem that a rule has reported at the head.
type Finding struct {
	Problem
	Rule     *Rule
	Severity Severity
}

// Skipped says what a rule could not check.
type Skipped struct {
	Rule, Reason string
	// At is the value that went unchecked, if there is one.
	At yamldoc.Span
	// Unasked is set where the rule needs --online or labels, and was not asked for by name.
	Unasked bool
}

// A Result is the outcome of a check. Its lists are sorted.
type Result struct {
	Findings []Finding
	Skipped  []Skipped
	Waived   []Waived
}

// A run is the state of one Run that both sides share.
type run struct {
	Request
	ctx     context.Context
	ignores func() []*Ignore
	renames func() map[string]string // the head's key by the base's
	// touched are the head's keys that are judged for their own sake, and not for a file that all configs share.
	touched func() map[string]bool
	swept   func() map[string]bool
	plan    func() *plan.Plan
	sides   memo.Map[sideKey, *side]

	fileIgnores memo.Map[*yamldoc.File, []*Ignore]
}

// Prepare starts the enabled rules' Prepare functions, while the caller goes on to read the two sides.
func (r *Request) Prepare() {
	for _, rule := range r.Rules {
		if r.enabled(rule) {
			parallel.Start(rule.Prepare)
		}
	}
}

// Run checks a change. An error means that it could not be checked.
func Run(ctx context.Context, request Request) (*Result, error) {
	r := &run{Request: request, ctx: ctx}
	r.Settings.Waivers = r.Settings.Waivers.For(r.Rules...)
	r.Head.EntryBlocks() // dividing a file shows whether it exceeds a limit, before any rule parses the rest
	if err := r.Head.Refusal(); err != nil {
		return nil, err
	}
	r.ignores, r.renames = sync.OnceValue(r.readIgnores), sync.OnceValue(r.findRenames)
	r.touched, r.swept, r.plan = sync.OnceValue(r.findTouched), sync.OnceValue(r.findSwept), sync.OnceValue(r.makePlan)
	var early, late []*Rule
	for _, rule := range r.Rules {
		switch {
		case !r.enabled(rule):
		case needs(rule.analyzer(), Ignores.analyzer):
			late = append(late, rule)
		default:
			early = append(early, rule)
		}
	}
	result := &Result{}
	var errs []error
	for _, rules := range [][]*Rule{early, late} {
		for i, v := range r.judgeAll(rules) {
			if v.err != nil && r.OnRuleError != nil {
				r.OnRuleError(v.err)
				continue
			}
			errs = append(errs, v.err)
			r.noteUse(rules[i], v)
			result.Findings = append(result.Findings, v.fresh...)
			for _, skipped := range v.skips {
				skipped.Rule = rules[i].Name
				skipped.Unasked = (skipped.Reason == offline || skipped.Reason == unlabelled) && !slices.Contains(r.Only, skipped.Rule)
				result.Skipped = append(result.Skipped, skipped)
			}
		}
	}
	if err := cmp.Or(ctx.Err(), r.inputError(), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	slices.SortStableFunc(result.Findings, compareFindings)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b Finding) bool { return compareFindings(a, b) == 0 })
	err := r.waive(result)
	result.Findings = sharedOnce(result.Findings)
	slices.SortStableFunc(result.Skipped, func(a, b Skipped) int { return cmp.Compare(a.Rule, b.Rule) })
	return result, err
}

func (r *run) inputError() error {
	r.Head.Lock() // a damaged lock file is an error even if no rule has read it
	err := cmp.Or(r.Head.Err(), r.Head.Refusal())
	if r.Change != nil {
		err = cmp.Or(err, r.Change.Base.Err())
	}
	return err
}

func (r *Request) enabled(rule *Rule) bool {
	if slices.Contains(r.Disable, rule.Name) {
		return false
	}
	return slices.Contains(r.Only, rule.Name) || r.Only == nil && r.Settings.everOn(rule)
}

// A verdict is what one rule has to say.
type verdict struct {
	all   []Finding // at the head
	fresh []Finding // those of all that the base does not have
	skips []Skipped
	err   error
}

func (r *run) judgeAll(rules []*Rule) []verdict {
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

type sideKey struct {
	isBase bool
	reach  reach
}

func (r *run) side(isBase bool, reach reach) *side {
	return r.sides.Get(sideKey{isBase, reach}, func() *side {
		s := &side{run: r, snapshot: r.Head, isBase: isBase, reach: reach}
		if isBase {
			s.snapshot = r.Change.Base
		}
		return s
	})
}

func (r *run) judge(rule *Rule) verdict {
	reach := r.reachOf(rule)
	findings, pass, err := r.side(false, reach).check(rule)
	if reason, ok := errors.AsType[unavailable](err); ok {
		return verdict{skips: []Skipped{{Reason: string(reason)}}}
	}
	v := verdict{all: findings, fresh: findings, err: err}
	if err == nil && !r.All && len(findings) > 0 && !rule.JudgesChange() {
		var old []Finding
		old, _, v.err = r.side(true, reach).check(rule)
		v.fresh, old = r.separateOld(findings, old)
		v.fresh = append(slices.DeleteFunc(v.fresh, r.standsInBrokenBase), r.startedAnyway(old)...)
	}
	v.fresh = slices.DeleteFunc(slices.Clone(v.fresh), func(f Finding) bool { return f.Unless != nil && f.Unless() })
	if v.skips = pass.skips; v.err != nil {
		v.err = fmt.Errorf("%s: %w", rule.Name, v.err)
	}
	return v
}

// sharedOnce keeps the first of the findings that several configs share.
func sharedOnce(findings []Finding) []Finding {
	type identity struct {
		rule     *Rule
		severity Severity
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
