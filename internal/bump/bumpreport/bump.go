package bumpreport

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/bump/evidence"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Bump is the output of sweeplint bump.
type Bump struct {
	Version int         `json:"version"`
	Base    string      `json:"base"`
	Images  []imagePair `json:"images"`
	Held    []heldValue `json:"held"`
	// Keys are the config keys in the drafted changelog entry. The list is empty if no entry is needed.
	Keys       []string           `json:"keys"`
	Totals     review.Totals      `json:"totals"`
	Curves     []review.Curve     `json:"curves"`
	Label      string             `json:"label"`
	Findings   []findings.Finding `json:"findings"`
	Unverified []string           `json:"unverified"`
	Notes      []string           `json:"notes"`
	report.Saved

	// ListsFiles ends the report with the files that were written.
	ListsFiles bool `json:"-"`

	check *findings.Report
	plan  *review.Plan
}

type imagePair struct {
	Keys   []string   `json:"keys"`
	Engine string     `json:"engine"`
	Old    imageFacts `json:"old"`
	New    imageFacts `json:"new"`
	// Build is nil if the old and the new tag name the same build, such as cu130.
	Build *buildChange `json:"build"`
	// Verified is nil if no job's arguments could be checked against the source of the new image's engine.
	Verified *verifiedCounts `json:"verified"`
	Faults   []argumentFault `json:"faults"`
	Defaults []movedDefault  `json:"defaults"`
}

// A buildChange has the builds that the old and the new tag name, such as cu130. The publisher's default build is the empty string.
type buildChange struct {
	Old string `json:"old"`
	New string `json:"new"`
}

type verifiedCounts struct {
	Flags     int `json:"flags"`
	Keys      int `json:"keys"`
	Variables int `json:"variables"`
}

type argumentFault struct {
	Name        string        `json:"name"`
	Value       string        `json:"value"`
	Status      engine.Status `json:"status"`
	Replacement string        `json:"replacement"`
	Before      bool          `json:"before"`

	// hasFinding is set if the check reports this argument too, so that the text report does not repeat it.
	hasFinding bool
}

type movedDefault struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

type heldValue struct {
	filePlace
	Keys []string `json:"keys"`
}

// DescribeBump joins the evidence on a bump's images with the check of the edited files.
// The plan is nil, and there are no entry keys, if the bump needs no changelog entry.
func DescribeBump(gathered *evidence.Evidence, held []carry.Held, check *findings.Report, planned *review.Plan, keys []string) *Bump {
	b := &Bump{
		Version:    report.JSONVersion,
		Base:       check.Base,
		Held:       []heldValue{},
		Keys:       report.NotNil(keys),
		Curves:     []review.Curve{},
		Unverified: report.NotNil(gathered.Unverified),
		Notes:      report.NotNil(check.Notes),
		check:      check,
		plan:       planned,
	}
	b.Findings, _ = findings.Flatten(check.Result)
	for _, skipped := range check.Skipped {
		if !skipped.Unasked {
			b.Unverified = wording.AppendNew(b.Unverified, skipped.Reason)
		}
	}
	for _, pair := range gathered.Pairs {
		b.Images = append(b.Images, describePair(pair, check.Findings))
	}
	for _, value := range held {
		b.Held = append(b.Held, heldValue{filePlaceOf(value.At), report.NotNil(value.Keys)})
	}
	if planned != nil {
		b.Totals = planned.Totals
		b.Curves = planned.Curves
		b.Label = planned.Label
	}
	return b
}

func describePair(pair *evidence.Pair, found []driver.Finding) imagePair {
	move := pair.Move
	p := imagePair{
		Keys:     pair.Keys,
		Engine:   pair.New.Source,
		Faults:   []argumentFault{},
		Defaults: []movedDefault{},
		Old:      imageFacts{move.Old.Text, move.OldDigest, pinOf(move.Old), pair.Old.Commit},
		New:      imageFacts{move.To.String(), move.Digest, notPinned, pair.New.Commit},
	}
	if move.To.Digest != "" {
		p.New.Pin = pinnedInline
	} else if move.InLock {
		p.New.Pin = pinnedInLock
	}
	if from, to, changed := move.BuildChange(); changed {
		p.Build = &buildChange{from.String(), to.String()}
	}
	if judged := pair.Judged; judged != nil {
		p.Verified = &verifiedCounts{
			Flags:     len(judged[engine.FlagArgument]),
			Keys:      len(judged[engine.KeyArgument]),
			Variables: len(judged[engine.VariableArgument]),
		}
	}
	for _, fault := range pair.Faults {
		p.Faults = append(p.Faults, argumentFault{
			Name:        fault.Name,
			Value:       fault.Value,
			Status:      fault.Status,
			Replacement: fault.Replacement,
			Before:      fault.Before,
			hasFinding:  slices.ContainsFunc(found, func(f driver.Finding) bool { return reportsFault(f, fault) }),
		})
	}
	for _, term := range pair.Defaults {
		p.Defaults = append(p.Defaults, movedDefault{term.Name, term.OldDefault, term.Default})
	}
	return p
}

// reportsFault reports whether a finding comes from a rule on engine launches, and points at a place where the faulty argument is written.
func reportsFault(f driver.Finding, fault evidence.Fault) bool {
	isAtFinding := func(at yamldoc.Span) bool { return at.File == f.At.File && at.Start == f.At.Start }
	return f.Rule.Needs(lint.Launches) && slices.ContainsFunc(fault.Places, isAtFinding)
}

// ExplainFailures replaces the advice to run sweeplint learn, for each image that bump has just failed to learn, with the cause of the failure.
func (b *Bump) ExplainFailures(attempts []learn.Outcome, cache *learn.Cache) {
	var reasons []string
	for _, reason := range b.Unverified {
		for _, attempt := range attempts {
			advice := cache.Lookup(attempt.Target).Err()
			isAdvice := advice != nil && advice.Error() == reason
			if isAdvice && !attempt.Known() {
				reason = attempt.Err().Error()
			}
		}
		reasons = wording.AppendNew(reasons, reason)
	}
	b.Unverified = report.NotNil(reasons)
}
