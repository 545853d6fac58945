package bumpreport

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/evidence"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/review"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Bump is the output of sweeplint bump.
type Bump struct {
	Version int         `json:"version"`
	Base    string      `json:"base"`
	Images  []imagePair `json:"images"`
	// Left has the images that --newest gives no new tag.
	Left []keptImage `json:"left"`
	Held []heldValue `json:"held"`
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

type heldValue struct {
	filePlace
	Keys []string `json:"keys"`
}

// DescribeBump joins the evidence on a bump's images with the check of the edited files.
// The plan is nil, and there are no entry keys, if the bump needs no changelog entry.
func DescribeBump(gathered *evidence.Evidence, outcome *bump.Outcome, check *findings.Report, planned *review.Plan, keys []string) *Bump {
	b := &Bump{
		Version:    report.JSONVersion,
		Base:       check.Base,
		Images:     []imagePair{},
		Left:       describeLeft(outcome),
		Held:       []heldValue{},
		Keys:       report.NotNil(keys),
		Curves:     []review.Curve{},
		Unverified: report.NotNil(gathered.Unverified),
		Notes:      report.NotNil(slices.Concat(check.Notes, newestNotes(outcome))),
		check:      check,
		plan:       planned,
	}
	b.Findings, _ = findings.Flatten(check.Result)
	for _, skipped := range check.Skipped {
		if !skipped.Unasked && !slices.Contains(gathered.Moot, skipped.Reason) {
			b.Unverified = wording.AppendNew(b.Unverified, skipped.Reason)
		}
	}
	for _, pair := range gathered.Pairs {
		b.Images = append(b.Images, describePair(pair, check.Findings))
	}
	for _, value := range outcome.Held {
		b.Held = append(b.Held, heldValue{filePlaceOf(value.At), report.NotNil(value.Keys)})
	}
	if planned != nil {
		b.Totals = planned.Totals
		b.Curves = planned.Curves
		b.Label = planned.Label
	}
	return b
}

// ExplainFailures replaces the advice to run sweeplint learn, for each image that bump has just failed to learn, with the cause of the failure.
func (b *Bump) ExplainFailures(attempts []learn.Outcome, cache *learn.Cache) {
	var reasons []string
	for _, reason := range b.Unverified {
		for _, attempt := range attempts {
			advice := cache.Lookup(attempt.Target).Err()
			if advice == nil || attempt.Known() {
				continue
			}
			if start, isAdvice := strings.CutSuffix(reason, advice.Error()); isAdvice {
				reason = start + attempt.Err().Error()
			}
		}
		reasons = wording.AppendNew(reasons, reason)
	}
	b.Unverified = report.NotNil(reasons)
	for i := range b.Images {
		pair := &b.Images[i]
		pair.Old.explainFailure(attempts)
		pair.New.explainFailure(attempts)
	}
}

// explainFailure sets the reason for an unknown level to the cause of a failed attempt to learn the image.
func (f *imageFacts) explainFailure(attempts []learn.Outcome) {
	image, err := imageref.Parse(f.Image)
	if err != nil || f.Level != engine.Unknown {
		return
	}
	for _, attempt := range attempts {
		if attempt.Image.Same(image) && !attempt.Known() {
			f.LevelReason = attempt.Reason
		}
	}
}
