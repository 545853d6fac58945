package review

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
)

// A Curve describes what a sweep does to one curve on the dashboard.
type Curve struct {
	Name     string           `json:"name"`
	Scenario string           `json:"scenario"`
	Effect   plan.CurveEffect `json:"effect"`
	Keys     []string         `json:"keys"`
	// LeftOut are the configs that still exist but are not swept, so that their points vanish from the curve.
	LeftOut      []string `json:"left_out"`
	PointsBefore int      `json:"points_before"`
	PointsAfter  int      `json:"points_after"`
}

func describeCurve(update plan.CurveUpdate) Curve {
	c := Curve{
		Name:     update.Curve.String(),
		Scenario: update.Curve.Scenario.Type,
		Effect:   update.Effect,
		Keys:     update.Keys(),
		LeftOut:  report.NotNil(update.LeftOutKeys()),
	}
	for _, row := range update.Published {
		c.PointsBefore += len(row.Concurrencies)
	}
	for _, job := range update.Jobs {
		c.PointsAfter += len(job.Concurrencies)
	}
	if update.Effect == plan.Extends {
		c.PointsAfter += c.PointsBefore
	}
	return c
}

func (c Curve) String() string {
	text := fmt.Sprintf("%s the curve %s: ", c.Effect, c.Name)
	if c.Effect != plan.Adds {
		text += fmt.Sprintf("%d -> ", c.PointsBefore)
	}
	text += wording.Count(c.PointsAfter, "point")
	if len(c.LeftOut) > 0 {
		text += "; it loses the points of " + wording.And(c.LeftOut)
	}
	return text
}

// CurveLines returns at most limit lines on the curves that the sweep affects. Curves that lose a config's points come first.
func (p *Plan) CurveLines(limit int) []string { return p.curveLines(&shortener{}, limit) }

func (p *Plan) curveLines(short *shortener, limit int) (lines []string) {
	curves := slices.Clone(p.Curves)
	slices.SortStableFunc(curves, func(a, b Curve) int { return len(b.LeftOut) - len(a.LeftOut) })
	for i, curve := range curves {
		if i == limit-1 && short.exceeds(len(curves), limit) {
			return append(lines, "and "+wording.Count(len(curves)-i, "more curve"))
		}
		lines = append(lines, curve.String())
	}
	return lines
}
