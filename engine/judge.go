package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A Server is an engine as a job starts it: by its own command, or inside Dynamo's worker.
type Server struct {
	// Engine is the vocabulary at the image's commit or, where only the image's date is known, that of main a day later.
	Engine *Vocabulary
	// Earlier is the vocabulary of main a day before the image's date, or nil. A verdict must then hold for both vocabularies.
	Earlier *Vocabulary
	// SourceDoubt says why the image may not be built from the source that was read. It is empty if the commit is certain.
	SourceDoubt string
	// SideBuild says that the image may be built from a side branch, while Engine is only main of the same day.
	SideBuild bool
	// Fallback is set where the change under check states the image's commit. It has the Engine, Earlier and SourceDoubt
	// that apply without that statement. Its verdicts count too, so that a false statement silences nothing.
	Fallback *Server
	// JobDoubt, if set, returns why the job may not run the image's engine as it is, or "". It is called only for a verdict.
	JobDoubt func() string
	// Replaced, if set, returns the vocabularies of the images that the job ran before the change.
	Replaced func() []*Vocabulary

	// InDynamo says that Dynamo's worker parses the flags. Dynamo is that worker's vocabulary, or nil if it is not learnt.
	InDynamo bool
	Dynamo   *Vocabulary
	// Plugins says that a plugin may be loaded, which could add to a flag's choices.
	Plugins bool
}

// A Verdict says why an engine would not do what an argument asks.
type Verdict struct {
	// Status is never OK.
	Status Status
	// Name is the flag, variable or nested key at fault, as Argument.String writes it.
	Name string
	// Value is the value at fault. It is empty if the fault is in the name.
	Value string
	// Unknown says that the engine does not have the name at all.
	Unknown bool
	// Message continues a sentence that starts with the engine's name: "has no flag --x". Help says what to do.
	Message, Help string
	// Replacement is the name that the source recommends instead. Alias says that renaming the argument to Replacement is safe.
	Replacement string
	Alias       bool
	// Doubtful says that a refusal is not certain, and should be no more than a warning.
	Doubtful bool
	// Unsure is set at the level Likely. It is the reason, as a clause that can follow "since".
	Unsure string

	// lastOnly says that a later occurrence of the flag takes the fault away.
	lastOnly bool
}

// Same reports whether two verdicts find the same fault in the same name and value.
func (v Verdict) Same(other Verdict) bool {
	sameName := strings.ReplaceAll(v.Name, "_", "-") == strings.ReplaceAll(other.Name, "_", "-")
	return sameName && v.Status == other.Status && v.Value == other.Value
}

// IsError reports whether the engine certainly refuses the argument.
func (v Verdict) IsError() bool { return v.Status == Refused && !v.Doubtful }

// Advice returns Help, after the reason for which the verdict is unsure, if there is one.
func (v Verdict) Advice() string {
	if v.Unsure == "" {
		return v.Help
	}
	return "this is not certain, since " + v.Unsure + "; " + v.Help
}

// Judge returns what is wrong with one argument of a command whose other arguments are unknown.
// A variable that is not the engine's has no fault.
func (s Server) Judge(a Argument) []Verdict {
	j := s.newJudgement(Command{Arguments: []Argument{a}, Open: true})
	j.add(0, s.judgeAlone(a)...)
	j.setLevels()
	j.addFallbackVerdicts()
	return j.verdicts[0]
}

func (s Server) judgeAlone(a Argument) []Verdict {
	switch {
	case a.IsFalse:
		return nil
	case a.Kind == FlagArgument:
		return s.judgeFlag(a)
	case a.Kind == KeyArgument:
		return s.Engine.judgeKey(a.Name, a.Path, a.Value)
	}
	return s.judgeVariable(a.Name)
}

// Covers reports whether Judge knows enough to find a fault in an argument with this name.
func (s Server) Covers(a Argument) bool {
	switch a.Kind {
	case VariableArgument:
		return wording.HasAnyPrefix(a.Name, s.Engine.VariablePrefixes...)
	case KeyArgument:
		_, known := s.Engine.Key(a.Name, a.Path...)
		return known || len(s.judgeAlone(a)) > 0
	default:
		return !s.mayBeDynamos(a.Name)
	}
}

func (s Server) judgeFlag(a Argument) []Verdict {
	matches := s.matches(a.Name)
	flag, found := only(matches)
	if !found || s.mayBeDynamos(a.Name) {
		return s.judgeUnmatched(a.Name, matches)
	}
	name, keys := s.Engine.splitKeys(a.Name)
	verdicts := judgeStatus(name, flag.Status, flag.Replacement, flag.Alias)
	if len(keys) > 0 {
		return append(verdicts, s.Engine.judgeKey(name, keys, dottedValue(a))...)
	}
	if flag.Status == Refused {
		return verdicts
	}
	return append(verdicts, s.judgeValues(flag, a)...)
}

// judgeUnmatched judges a name that matches no flag, or several flags.
func (s Server) judgeUnmatched(name string, matches []*Flag) []Verdict {
	if s.mayBeDynamos(name) || s.isBuiltIn(name) {
		return nil
	}
	name, _ = s.Engine.splitKeys(name)
	verdict := Verdict{Status: Refused, Name: name, Unknown: true}
	switch _, inFrontend := s.Engine.Flag(name); {
	case len(matches) > 1:
		var names []string
		for _, flag := range matches {
			names = append(names, flag.Names[0])
		}
		verdict.Message = fmt.Sprintf("has several flags that start with %s", name)
		verdict.Help = "write it out: " + wording.Or(wording.Few(names, 4))
	case hasExtraDashes(name):
		verdict = extraDashes(name)
	case inFrontend:
		verdict.Message = fmt.Sprintf("has %s only in its own front end, which Dynamo's worker does not run", name)
		verdict.Help = "remove it, or give Dynamo its own option for this"
		if own := dynamoPrefix + strings.TrimLeft(name, "-"); s.worker().has(own) {
			verdict.Help = "Dynamo's own option is " + own
		}
	default:
		verdict.Message = "has no flag " + name
		verdict.Help = helpWithNear(name, s.flagNames(), "remove it, or use an image that has it")
	}
	return []Verdict{verdict}
}

func hasExtraDashes(name string) bool { return strings.HasPrefix(name, "---") }

func extraDashes(name string) Verdict {
	return Verdict{
		Status: Refused, Name: name, Unknown: true, Message: "has no flag " + name,
		Help: "a flag starts with two dashes, which srt-slurm adds to a recipe's key, so write the key without any",
	}
}

// isBuiltIn reports whether the parser takes a name without a definition of its own: --help, or -O3 for -O 3.
func (s Server) isBuiltIn(name string) bool {
	isOptimisationLevel := s.Engine.DottedKeys && strings.HasPrefix(name, "-O")
	if name == "--help" || name == "-h" || isOptimisationLevel {
		return true
	}
	if len(name) <= 2 || name[1] == '-' {
		return false
	}
	flag, found := s.Flag(name[:2])
	return found && flag.Takes != NoValue
}

// Flags returns the flags that the server takes, including the flags of Dynamo's worker.
func (s Server) Flags() []Flag {
	return slices.DeleteFunc(slices.Concat(s.Engine.Flags, s.worker().Flags), func(flag Flag) bool { return flag.Frontend && !s.hasFrontend() })
}

func (s Server) flagNames() (names []string) {
	for _, flag := range s.Flags() {
		if flag.Status == OK {
			names = append(names, flag.Names...)
		}
	}
	return names
}

// helpWithNear adds the nearest known name to a help text. The name is not recommended, since a near name can mean the opposite.
func helpWithNear(name string, known []string, help string) string {
	if near := wording.Within(4, name, known); len(near) > 0 {
		return fmt.Sprintf("%s; the nearest name is %s, which may mean something else", help, near[0])
	}
	return help
}

// judgeStatus judges a name that the engine knows.
func judgeStatus(name string, status Status, replacement string, alias bool) []Verdict {
	verdict := Verdict{Status: status, Name: name, Replacement: replacement, Alias: alias && replacement != "", Help: "remove it"}
	switch status {
	case Deprecated:
		verdict.Message = fmt.Sprintf("has deprecated %s, which still works", name)
		verdict.Help = "the engine's release notes say what replaces it"
	case NoEffect:
		verdict.Message = fmt.Sprintf("accepts %s, but it has no effect", name)
	case Refused:
		verdict.Message = "no longer accepts " + name
	default:
		return nil
	}
	if replacement != "" {
		verdict.Help = "its source says to use " + replacement
	}
	return []Verdict{verdict}
}

func (s Server) judgeVariable(name string) []Verdict {
	if variable, known := s.Engine.Variable(name); known {
		return judgeStatus(name, variable.Status, variable.Replacement, variable.Alias)
	}
	for old, prefix := range s.Engine.RenamedPrefixes {
		if rest, isOld := strings.CutPrefix(name, old); isOld {
			if variable, known := s.Engine.Variable(prefix + rest); known && variable.Status != NoEffect {
				return judgeStatus(name, Deprecated, variable.Name, true)
			}
		}
	}
	if !wording.HasAnyPrefix(name, s.Engine.VariablePrefixes...) || wording.HasAnyPrefix(name, s.Engine.VariableStems...) || s.dynamoReads(name) {
		return nil
	}
	var names []string
	for _, variable := range s.Engine.Variables {
		if variable.Status == OK {
			names = append(names, variable.Name)
		}
	}
	return []Verdict{{
		Status: NoEffect, Name: name, Unknown: true, Message: "never reads " + name,
		Help: helpWithNear(name, names, "remove it, or use an image that reads it"),
	}}
}
