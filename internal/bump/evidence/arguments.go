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

// Arguments is the result of checking the flags, keys and variables of a bump's jobs against the new image's engine.
type Arguments struct {
	// Judged has the distinct argument names that were checked against the engine's source, by kind. It is nil if no job could be checked.
	Judged map[engine.Kind][]string
	Faults []Fault
	// Defaults are the engine options whose default differs between the two images, and that at least one job leaves unset.
	Defaults []learn.Term

	// moved are all engine options whose default differs between the two images. unjudged are the flags that the engine's source does not cover.
	moved    []learn.Term
	unjudged []string
}

// A Fault is an argument's name or value that the new image's engine refuses, deprecates or ignores.
type Fault struct {
	engine.Verdict
	// Before is set if the old image's engine had the same verdict on the argument.
	Before bool
	// Places are the locations in recipes and scripts where the argument is written.
	Places []yamldoc.Span
}

// add checks the arguments of one engine launch. old is the old image's vocabulary, and may be nil.
func (a *Arguments) add(launch launch.Launch, server engine.Server, old *engine.Vocabulary) {
	if a.Judged == nil {
		a.Judged = map[engine.Kind][]string{}
	}
	for _, judged := range launch.Judge(server) {
		a.Judged[judged.Kind] = wording.AppendNew(a.Judged[judged.Kind], usualName(server.Engine, judged.Argument.Argument))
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
		isListed := slices.ContainsFunc(a.Defaults, func(other learn.Term) bool { return other.Name == term.Name })
		if !isSet && !isListed {
			a.Defaults = append(a.Defaults, term)
		}
	}
}

// usualName returns an argument's name in the spelling that learn.Term uses, whichever alias of the flag a job has written.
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
