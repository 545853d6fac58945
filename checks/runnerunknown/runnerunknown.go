// Package runnerunknown implements the runner-unknown rule.
package runnerunknown

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a config whose runner is not a label in runners.yaml.
var Rule = &lint.Rule{
	Name:     "runner-unknown",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	configs := view.Configs()
	if len(configs) == 0 {
		return
	}
	runners := view.Snapshot.Runners()
	if runners == nil {
		pass.Skip("runners.yaml is absent or cannot be read")
		return
	}
	var before *sweep.Runners
	if view.Change() != nil {
		before = view.Change().Base.Runners()
	}
	helps := map[string]string{}
	for _, config := range configs {
		label := config.Runner.Value
		if config.Runner.Node.Kind() != yamldoc.String || slices.Contains(runners.Labels, label) {
			continue
		}
		if before == nil && !view.All() && usedBefore(view.Change(), config) {
			pass.Skip("the base's runners.yaml is absent or cannot be read, so only changed runners are checked")
			continue
		}
		problem := lint.Problem{
			At:      config.Runner.Span(),
			Key:     config.Key,
			Value:   label,
			Message: fmt.Sprintf("runner %s is not a label in runners.yaml, so its jobs may never be picked up", label),
		}
		isRemoved := before != nil && slices.Contains(before.Labels, label)
		if isRemoved {
			problem.Message = fmt.Sprintf("this change removes the label %s from runners.yaml, and %s still runs on it", label, config.Key)
		}
		if labels := labelsOf(view.Snapshot, label); len(labels) > 0 && !isRemoved {
			// A machine often has its own name as a label, which runners.yaml does not show.
			problem.Message = fmt.Sprintf("runner %s is one machine and not a label in runners.yaml, so its jobs start only if that machine has its name as a label",
				label)
			problem.Advisory = true
			helps[label] = "use the label " + labels[0]
		}
		if helps[label] == "" {
			helps[label] = wording.Suggest(label, runners.Labels,
				"use a label of "+view.Snapshot.RunnersFile.Path+", or add this one there")
		}
		problem.Help = helps[label]
		pass.Report(problem)
	}
}

func usedBefore(change *diff.Change, config *sweep.Config) bool {
	old := change.Before(config.Key)
	return old != nil && old.Runner.Value == config.Runner.Value
}

// labelsOf returns the labels under which runners.yaml lists a machine.
func labelsOf(side *sweep.Snapshot, machine string) (labels []string) {
	root := side.RunnersFile.Whole().Value()
	for _, label := range side.Runners().Labels {
		machines := slices.Concat(root.Get("labels", label).Items(), root.Get(label).Items())
		if slices.ContainsFunc(machines, func(name yamldoc.Node) bool { return name.Text() == machine }) {
			labels = append(labels, label)
		}
	}
	return labels
}
