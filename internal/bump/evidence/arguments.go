package evidence

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Arguments is what a new image's engine makes of all that the jobs pass to it.
type Arguments struct {
	// Judged holds the distinct names that were held against the engine's source, by their kind. It is nil if no job was.
	Judged map[engine.Kind][]string
	Faults []Fault
	// Defaults are the options whose default has moved, and that some job leaves unset.
	Defaults []learn.Term

	// moved are all options whose default has moved, and unjudged the flags that the engine's source cannot judge.
	moved    []learn.Term
	unjudged []string
}

// A Fault is a name or a value that the new image refuses, deprecates or ignores.
type Fault struct {
	engine.Verdict
	// Before is set if the old image did the same.
	Before bool
	// Places are where the jobs pass it.
	Places []yamldoc.Span
}

// add judges one launch. The old image's vocabulary may be nil.
func (a *Arguments) add(launch launch.Launch, server engine.Server, old *engine.Vocabulary) {
	if a.Judged == nil {
		a.Judged = map[engine.Kind][]string{}
	}
	for _, judged := range launch.Judge(server) {
		if !judged.IsFalse && server.Covers(judged.Argument.Argument) {
			a.Judged[judged.Kind] = wording.AppendNew(a.Judged[judged.Kind], usualName(server.Engine, judged.Argument.Argument))
		}
		for _, verdict := range judged.Verdicts {
			same := func(other engine.Verdict) bool {
				return other.Name == verdict.Name && other.Value == verdict.Value && other.Status == verdict.Status
			}
			i := slices.IndexFunc(a.Faults, func(f Fault) bool { return same(f.Verdict) })
			if i < 0 {
				oldServer := server
				oldServer.Engine = old
				before := old != nil && slices.ContainsFunc(oldServer.Judge(judged.Argument.Argument), same)
				i = len(a.Faults)
				a.Faults = append(a.Faults, Fault{Verdict: verdict, Before: before})
			}
			a.Faults[i].Places = append(a.Faults[i].Places, judged.At, judged.ValueAt)
		}
	}
	var given []string
	for _, argument := range launch.Arguments {
		given = append(given, usualName(server.Engine, argument.Argument))
		if argument.Kind == engine.FlagArgument && !server.Covers(argument.Argument) {
			a.unjudged = wording.AppendNew(a.unjudged, argument.Name)
		}
	}
	for _, term := range a.moved {
		isSet := slices.ContainsFunc(term.Names, func(name string) bool { return slices.Contains(given, name) })
		if !isSet && !slices.ContainsFunc(a.Defaults, func(other learn.Term) bool { return other.Name == term.Name }) {
			a.Defaults = append(a.Defaults, term)
		}
	}
}

// usualName writes an argument as a learn.Term is named, whichever spelling of its flag a job uses.
func usualName(v *engine.Vocabulary, a engine.Argument) string {
	if flag, known := v.Flag(a.Name); known && a.Kind != engine.VariableArgument {
		_, keys, dotted := strings.Cut(a.Name, ".")
		a.Name = flag.Names[0]
		if dotted {
			a.Name += "." + keys
		}
	}
	return a.String()
}
