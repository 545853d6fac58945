package review

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
)

type PlanCurve struct {
	Name     string           `json:"name"`
	Scenario string           `json:"scenario"`
	Effect   plan.CurveEffect `json:"effect"`
	Keys     []string         `json:"keys"`
	// LeftOut are the configs whose points vanish although they still exist.
	LeftOut      []string `json:"left_out"`
	PointsBefore int      `json:"points_before"`
	PointsAfter  int      `json:"points_after"`
}

func describeCurve(update plan.CurveUpdate) PlanCurve {
	c := PlanCurve{
		Name: update.Curve.String(), Scenario: update.Curve.Scenario.Type, Effect: update.Effect,
		Keys: update.Keys(), LeftOut: report.NotNil(update.LeftOutKeys()),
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

func (c PlanCurve) String() string {
	text := fmt.Sprintf("%s the curve %s: ", c.Effect, c.Name)
	if c.Effect != plan.Adds {
		text += fmt.Sprintf("%d -> ", c.PointsBefore)
	}
	text += wording.Count(c.PointsAfter, "point")
	if len(c.LeftOut) > 0 {
		text += "; it loses those of " + wording.And(c.LeftOut)
	}
	return text
}

// CurveLines returns a line for each curve, or unless full for a few. Those that lose a config's points come first.
func (p *Plan) CurveLines(full bool, most int) (lines []string, brief bool) {
	curves := slices.Clone(p.Curves)
	slices.SortStableFunc(curves, func(a, b PlanCurve) int { return len(b.LeftOut) - len(a.LeftOut) })
	for i, curve := range curves {
		if !full && i == most-1 && len(curves) > most {
			return append(lines, "and "+wording.Count(len(curves)-i, "more curve")), true
		}
		lines = append(lines, curve.String())
	}
	return lines, false
}
