// Package jobs holds what the rules on rows and their recipes share.
package jobs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// Requires are the inputs of a rule that uses this package.
var Requires = []lint.Requirement{lint.Side, lint.Bindings}

// A Fault is a problem between a row and its recipe.
type Fault struct {
	// InRow defaults to the row's recipe reference. InRecipe may be zero.
	InRow, InRecipe sweep.Span
	// OfRecipe is set where the recipe is wrong whatever the row says. It is then reported once for a config.
	OfRecipe bool
	// PerConfig is set where the fault is not the row's own, so that rows which share the recipe report it once.
	PerConfig bool

	// Value defaults to Message. It must not hold a path or a variant's name, since those may change freely.
	Value, Message, Help string
	Advisory             bool
	Fix                  []sweep.Edit
}

// A Job is one binding under a rule's eye.
type Job struct {
	sweep.Binding
	Config *sweep.Config
	View   lint.View

	pass     *lint.Pass
	reported map[occurrence]bool
}

// An occurrence is what makes a fault worth its own finding.
type occurrence struct {
	config *sweep.Config
	place  sweep.Span
	value  string
}

// All returns the bindings to judge, those that failed included.
func All(pass *lint.Pass) []Job {
	var all []Job
	reported := map[occurrence]bool{}
	for _, b := range lint.Bindings.Of(pass) {
		all = append(all, Job{b, b.Row.Config, lint.Side.Of(pass), pass, reported})
	}
	return all
}

// Bound returns the bindings that have their recipe.
func Bound(pass *lint.Pass) []Job {
	return slices.DeleteFunc(All(pass), func(j Job) bool { return j.Err != nil })
}

// IsAlone reports whether no other variant runs for the same points, as happens where a CONFIG_FILE picks several.
func (j Job) IsAlone() bool {
	return !j.Ref.IsSetting() || !slices.ContainsFunc(j.Row.Bindings(), func(b sweep.Binding) bool { return b.Ref == j.Ref && b.Recipe != j.Recipe })
}

// GPUsPerNode returns how many GPUs of a node the recipe uses: what it states, or else all that the runner's nodes have.
func (j Job) GPUsPerNode() sweep.Size {
	node := j.Recipe.Get("resources", "gpus_per_node")
	if value, ok := node.Int(); ok {
		return sweep.Size{Value: value, Node: node}
	}
	return j.View.Snapshot.Runners().NodeSize(j.Config.Runner.Value)
}

const subject, evalSubject = "its recipe", "its eval recipe"

// Subject names the recipe in a message.
func (j Job) Subject() string {
	if j.Ref.IsEval() {
		return evalSubject
	}
	return subject
}

// Report records a fault, unless its row has it already. The finding stands
// at the place that the change has touched, and shows the other one too.
func (j Job) Report(f Fault) {
	value, inRow := cmp.Or(f.Value, f.Message), cmp.Or(f.InRow, j.Ref.At).FirstLine()
	// An eval recipe often repeats the benchmark's fault, and one edit of the row mends both.
	value = strings.ReplaceAll(value, evalSubject, subject)
	once := occurrence{j.Config, j.Row.Node.Span(), value}
	if f.OfRecipe || f.PerConfig {
		once.place = f.InRecipe
	}
	if j.reported[once] {
		return
	}
	j.reported[once] = true
	problem := lint.Problem{At: inRow, Key: j.Config.Key, Value: value, Message: f.Message, Help: f.Help, Advisory: f.Advisory, Fix: f.Fix}
	switch inRecipe := f.InRecipe.FirstLine(); {
	case inRecipe.File == nil:
	case f.OfRecipe || j.blamesRecipe(inRecipe):
		problem.At, problem.Related, problem.RelatedNote = inRecipe, inRow, "in "+j.Config.Key
	default:
		problem.Related, problem.RelatedNote = inRecipe, "in "+j.Subject()
	}
	j.pass.Report(problem)
}

func (j Job) blamesRecipe(at sweep.Span) bool {
	change := j.View.Change()
	if change == nil || j.View.IsBase() {
		return false
	}
	old, config := change.BaseFile(at.File), change.Before(j.Config.Key)
	if old == nil || config == nil || old.Text == at.File.Text {
		return false
	}
	return config.Block.Text() == j.Config.Block.Text() || !strings.Contains(old.Text, at.File.LineAt(at.Start).Text())
}

// Deletes reports whether the change deletes a file that the side being judged then lacks.
func Deletes(view lint.View, name string) bool {
	return view.Change() != nil && !view.IsBase() && view.Change().Deletes(name)
}
