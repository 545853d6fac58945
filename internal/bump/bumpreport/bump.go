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
	// Keys are those of the entry. There are none where no entry is needed.
	Keys       []string           `json:"keys"`
	Totals     review.PlanTotals  `json:"totals"`
	Curves     []review.PlanCurve `json:"curves"`
	Label      string             `json:"label"`
	Findings   []findings.Finding `json:"findings"`
	Unverified []string           `json:"unverified"`
	Notes      []string           `json:"notes"`
	report.Saved

	check *findings.Report
	plan  *review.Plan
}

type imagePair struct {
	Keys   []string   `json:"keys"`
	Engine string     `json:"engine"`
	Old    imageFacts `json:"old"`
	New    imageFacts `json:"new"`
	// Build is nil if both tags name the same build.
	Build *buildChange `json:"build"`
	// Verified is nil if no job could be held against the new image's engine.
	Verified *verifiedCounts `json:"verified"`
	Faults   []argumentFault `json:"faults"`
	Defaults []movedDefault  `json:"defaults"`
}

type imageFacts struct {
	Image  string  `json:"image"`
	Digest string  `json:"digest"`
	Pin    pinKind `json:"pin"`
	Commit string  `json:"commit"`
}

// A buildChange has the two tags' builds, such as cu130. The publisher's default build is empty.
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

	// hasFinding is set if a finding tells of it, so that the text need not.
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

// DescribeBump joins the evidence on a bump's images with the check of its result. The plan is nil where no entry is needed.
func DescribeBump(gathered *evidence.Evidence, held []carry.Held, check *findings.Report, sweeping *review.Plan, keys []string) *Bump {
	b := &Bump{
		Version: report.JSONVersion, Base: check.Base, Held: []heldValue{}, Keys: report.NotNil(keys), Curves: []review.PlanCurve{},
		Unverified: report.NotNil(gathered.Unverified), Notes: report.NotNil(check.Notes), check: check, plan: sweeping,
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
	if sweeping != nil {
		b.Totals = sweeping.Totals
		b.Curves = sweeping.Curves
		b.Label = sweeping.Label
	}
	return b
}

func describePair(pair *evidence.Pair, findings []driver.Finding) imagePair {
	move := pair.Move
	p := imagePair{
		Keys: pair.Keys, Engine: pair.New.Source, Faults: []argumentFault{}, Defaults: []movedDefault{},
		Old: imageFacts{move.Old.Text, move.OldDigest, pinOf(move.Old), pair.Old.Commit},
		New: imageFacts{move.To.String(), move.Digest, notPinned, pair.New.Commit},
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
		p.Verified = &verifiedCounts{len(judged[engine.FlagArgument]), len(judged[engine.KeyArgument]), len(judged[engine.VariableArgument])}
	}
	for _, fault := range pair.Faults {
		hasFinding := slices.ContainsFunc(findings, func(f driver.Finding) bool {
			return f.Rule.Needs(lint.Launches) && slices.ContainsFunc(fault.Places, func(at yamldoc.Span) bool { return at.File == f.At.File && at.Start == f.At.Start })
		})
		p.Faults = append(p.Faults, argumentFault{fault.Name, fault.Value, fault.Status, fault.Replacement, fault.Before, hasFinding})
	}
	for _, term := range pair.Defaults {
		p.Defaults = append(p.Defaults, movedDefault{term.Name, term.OldDefault, term.Default})
	}
	return p
}

// Explain puts the reason for which an image could not be learnt in place of the cache's advice to learn it.
func (b *Bump) Explain(attempts []learn.Outcome, cache *learn.Cache) {
	var reasons []string
	for _, reason := range b.Unverified {
		for _, attempt := range attempts {
			if cached := cache.Lookup(attempt.Target).Err(); !attempt.Known() && cached != nil && cached.Error() == reason {
				reason = attempt.Err().Error()
			}
		}
		reasons = wording.AppendNew(reasons, reason)
	}
	b.Unverified = report.NotNil(reasons)
}
