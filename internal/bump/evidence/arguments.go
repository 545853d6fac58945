package evidence

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Arguments is the result of checking the flags, keys and variables of a bump's jobs against the new image's engine.
type Arguments struct {
	// Judged has the distinct argument names that were checked against the engine's source, by kind.
	// A command that cannot be followed in full does not count. Judged is nil if no command counts.
	Judged map[engine.Kind][]string
	// Level is the lowest level at which a command in Judged was checked.
	Level  engine.Level
	Faults []Fault

	// unjudged are the flags that the engine's source does not cover.
	unjudged []string
}

// A Fault is a name, a value or a combination of arguments that the new image's engine refuses, ignores or deprecates.
type Fault struct {
	engine.Verdict
	// Before is set if the old image's engine has the same verdict on every command that has the fault.
	Before bool
	// Places are the locations in recipes and scripts where the argument is written.
	Places []yamldoc.Span
}

// addJudged counts the arguments of one command that the server's source covers.
func (a *Arguments) addJudged(judged []launch.Judged, server engine.Server, level engine.Level) {
	if a.Judged == nil {
		a.Judged = map[engine.Kind][]string{}
	}
	if a.Level != engine.Likely {
		a.Level = level
	}
	for _, j := range judged {
		argument := j.Argument.Argument
		switch {
		case argument.IsFalse:
		case server.Covers(argument):
			a.Judged[argument.Kind] = wording.AppendNew(a.Judged[argument.Kind], usualName(server.Engine, argument))
		case argument.Kind == engine.FlagArgument:
			a.unjudged = wording.AppendNew(a.unjudged, argument.Name)
		}
	}
}

// addFaults adds the verdicts on one command. before has the old image's verdicts on the same arguments, and may be nil.
func (a *Arguments) addFaults(judged, before []launch.Judged) {
	for i, argument := range judged {
		for _, verdict := range argument.Verdicts {
			at := slices.IndexFunc(a.Faults, func(f Fault) bool { return f.Same(verdict) && f.Message == verdict.Message })
			if at < 0 {
				at = len(a.Faults)
				a.Faults = append(a.Faults, Fault{Verdict: verdict, Before: true})
			}
			fault := &a.Faults[at]
			wasSame := before != nil && slices.ContainsFunc(before[i].Verdicts, verdict.Same)
			fault.Before = fault.Before && wasSame
			fault.Doubtful = fault.Doubtful && verdict.Doubtful
			fault.Places = append(fault.Places, argument.At, argument.ValueAt)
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
