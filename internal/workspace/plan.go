package workspace

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// Plan returns the jobs that the change's new entries start. It returns an error if an entry or a changed config does not parse.
func (v *View) Plan(labels []string) (*plan.Plan, error) {
	return Read(v, func(head *sweep.Snapshot, change *diff.Change) (*plan.Plan, error) {
		if change.Changelog().HeadBroken {
			return nil, fmt.Errorf("part of %s cannot be read; run sweeplint check and mend that first", head.Changelog.Path)
		}
		if err := change.Unparsed(); err != nil {
			return nil, err
		}
		return plan.OfChange(change, labels), nil
	})
}

// LabelObjections returns the reasons why a pull request with the given labels would not start the planned sweep.
// An empty list of labels is taken to mean a full sweep, and gives no objection.
func (v *View) LabelObjections(ctx context.Context, labels []string) ([]string, error) {
	if len(labels) == 0 {
		return nil, nil
	}
	result, err := v.run(ctx, Check{Labels: labels}, v.rulesWhere(readsLabels))
	if err != nil {
		return nil, err
	}
	var objections []string
	for _, finding := range result.Findings {
		objections = append(objections, finding.Message)
	}
	return objections, nil
}

// PrimaryLabel returns the label that starts the sweep: the primary label among the given labels, or else the first primary label
// in the configuration. It returns "" if this binary has no rule that defines primary labels.
func (v *View) PrimaryLabel(labels []string) string {
	var choices []string
	for _, rule := range v.rulesWhere(readsLabels) {
		if i := slices.IndexFunc(rule.Options, func(option *lint.Option) bool { return option.Name == "primary" }); i >= 0 {
			choices = append(choices, v.Config.Settings.Values(rule.Name, rule.Options[i], nil)...)
		}
	}
	for _, choice := range choices {
		if slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, choice) }) {
			return choice
		}
	}
	return cmp.Or(choices...)
}

func readsLabels(rule *lint.Rule) bool { return rule.Needs(lint.Labels) }
