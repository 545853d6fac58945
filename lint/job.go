package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Job is a row with the recipe that it runs, as one rule checks it.
// Its Report shows a fault at both the row and the recipe.
type Job struct {
	sweep.Binding
	Config *sweep.Config
	View   View

	pass     *Pass
	reported map[faultKey]bool
}

// A Fault is a problem between a row and its recipe.
type Fault struct {
	// InRow defaults to the row's recipe reference. InRecipe may be zero.
	InRow, InRecipe yamldoc.Span
	// OfRecipe is set where the recipe is wrong whatever the row says. The fault is then reported once for a config.
	OfRecipe bool
	// PerConfig is set where the fault is not the row's own, so that rows which share the recipe report the fault once.
	PerConfig bool

	// Value defaults to Message. It must not contain a path or a variant's name, since paths and names may change freely.
	Value, Message, Help string
	// The remaining fields are as in Problem.
	Advisory bool
	StopsJob bool
	Fix      []sweep.Edit
}

// Faults with the same key are reported once.
type faultKey struct {
	config *sweep.Config
	place  yamldoc.Span
	value  string
}

// Jobs returns the jobs to judge, including jobs whose row could not be bound to a recipe: their Err says why.
// The rule must require Side and Bindings.
func Jobs(pass *Pass) []Job {
	var all []Job
	view := Side.Of(pass)
	reported := map[faultKey]bool{}
	for _, b := range Bindings.Of(pass) {
		all = append(all, Job{b, b.Row.Config, view, pass, reported})
	}
	return all
}

// BoundJobs returns the Jobs that are bound to a recipe.
func BoundJobs(pass *Pass) []Job {
	return slices.DeleteFunc(Jobs(pass), func(j Job) bool { return j.Err != nil })
}

const (
	recipeSubject     = "its recipe"
	evalRecipeSubject = "its eval recipe"
)

// Subject names the recipe in a message: "its recipe" or "its eval recipe".
func (j Job) Subject() string {
	if j.Ref.IsEval() {
		return evalRecipeSubject
	}
	return recipeSubject
}

// Report records a fault, unless the row has that fault already. The finding is
// at the place that the change has touched, the row or the recipe, and shows the other place too.
func (j Job) Report(f Fault) {
	value := cmp.Or(f.Value, f.Message)
	inRow := cmp.Or(f.InRow, j.Ref.At).FirstLine()
	// An eval recipe often repeats the benchmark's fault, and one edit of the row mends both.
	value = strings.ReplaceAll(value, evalRecipeSubject, recipeSubject)
	key := faultKey{j.Config, j.Row.Node.Span(), value}
	if f.OfRecipe || f.PerConfig {
		key.place = f.InRecipe
	}
	if j.reported[key] {
		return
	}
	j.reported[key] = true
	problem := Problem{At: inRow, Key: j.Config.Key, Value: value, Message: f.Message, Help: f.Help, Advisory: f.Advisory, StopsJob: f.StopsJob, Fix: f.Fix}
	switch inRecipe := f.InRecipe.FirstLine(); {
	case inRecipe.File == nil:
	case f.OfRecipe || j.changedInRecipe(inRecipe):
		problem.At = inRecipe
		problem.Related = inRow
		problem.RelatedNote = "in " + j.Config.Key
	default:
		problem.Related = inRecipe
		problem.RelatedNote = "in " + j.Subject()
	}
	j.pass.Report(problem)
}

// changedInRecipe reports whether the change edited that line of the recipe, or edited the recipe and left the config alone.
func (j Job) changedInRecipe(at yamldoc.Span) bool {
	change := j.View.Change()
	if change == nil || j.View.IsBase() {
		return false
	}
	old := change.BaseFile(at.File)
	config := change.Before(j.Config.Key)
	if old == nil || config == nil || old.Text == at.File.Text {
		return false
	}
	return config.Block.Text() == j.Config.Block.Text() || !strings.Contains(old.Text, at.File.LineAt(at.Start).Text())
}
