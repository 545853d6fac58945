package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// OptionsVariable is the name under which the validators read the engine's file of options.
const OptionsVariable = "(options)"

// variables are the values that a command gives the validators, by field.
type variables = map[string]validator.Value

// noArgument is used in place of an argument's index.
const noArgument = -1

// runValidators adds the refusals that the engine's validators certainly give for the command.
func (j *judgement) runValidators() {
	j.runProgram(&j.Engine.Validators)
	if j.hasFrontend() {
		j.runProgram(&j.Engine.FrontendValidators)
	}
}

// runProgram runs a program with the arguments of a script's branches unknown, and then once for each such argument.
func (j *judgement) runProgram(program *validator.Program) {
	if len(program.Steps) == 0 {
		return
	}
	given := j.variables(program)
	j.addRefusals(program.Run(given), noArgument)
	for i, a := range j.Arguments {
		if !a.Conditional || j.flags[i] == nil {
			continue
		}
		field := j.flags[i].Field
		if _, isRead := program.Defaults[field]; isRead && !j.isOverridden(i) && !j.isDotted(a) {
			others := given[field]
			given[field] = j.valueOf(i)
			j.addRefusals(program.Run(given), i)
			given[field] = others
		}
	}
}

// variables returns the value of each field that the command sets. A field is unknown if the command or its launcher may or may not set the field.
func (j *judgement) variables(program *validator.Program) variables {
	given := variables{OptionsVariable: j.options()}
	maySetAny := j.maySetAnyFlag()
	for i := range j.Engine.Flags {
		flag := &j.Engine.Flags[i]
		standard, isRead := program.Defaults[flag.Field]
		if !isRead || standard.Kind == validator.SomeText {
			continue
		}
		if maySetAny || j.isSupplied(flag) {
			given[flag.Field] = validator.Value{}
		}
	}
	wasDotted := map[string]bool{}
	for i, a := range j.Arguments {
		flag := j.flags[i]
		if flag == nil || a.IsFalse {
			continue
		}
		standard, isRead := program.Defaults[flag.Field]
		switch {
		case !isRead:
		case standard.Kind == validator.SomeText:
			// The model's path stays out of the messages, although most validators are skipped for a dummy model.
			if len(a.Values) > 0 {
				given[flag.Field], _ = flag.Type.convert(a.Values[0])
			}
		case j.isDotted(a), wasDotted[flag.Field]:
			wasDotted[flag.Field] = true
			given[flag.Field] = validator.Value{}
		case a.Conditional, j.isSupplied(flag):
			given[flag.Field] = validator.Value{}
		default:
			given[flag.Field] = j.valueOf(i)
		}
	}
	return given
}

// maySetAnyFlag reports whether the command may set, or is meant to set, a flag that is not seen among its arguments.
// A flag that the engine lacks is reported by itself, and may be a misspelling of any flag.
func (j *judgement) maySetAnyFlag() bool {
	for i, a := range j.Arguments {
		if a.ReadsFlagsFromFile() {
			return true
		}
		isUnmatched := a.Kind == FlagArgument && j.flags[i] == nil && !strings.HasPrefix(a.Name, optimisationFlag)
		// A short flag may be joined to its value, as in -n2.
		isShort := !strings.HasPrefix(a.Name, "--")
		maySetAny := isShort || j.isRefused(i)
		if isUnmatched && maySetAny {
			return true
		}
	}
	return j.Open
}

// isSupplied reports whether a launcher may set a flag, or Dynamo's worker takes the flag for itself.
func (j *judgement) isSupplied(flag *Flag) bool {
	name := flag.Names[0]
	return j.worker().has(name) || slices.ContainsFunc(j.Supplied, func(pattern string) bool {
		prefix, suffix, hasStar := strings.Cut(pattern, "*")
		if !hasStar {
			return name == pattern
		}
		return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
	})
}

// valueOf returns the value that an argument stores in its flag's field. A refused argument gives an unknown value.
func (j *judgement) valueOf(argument int) validator.Value {
	flag := j.flags[argument]
	a := j.Arguments[argument]
	var value validator.Value
	switch {
	case j.isRefused(argument), flag.AnyCase, a.Name == optimisationFlag:
	case flag.Stores == StoresTrue:
		value = validator.Truth(!isNegation(flag, a.Name))
	case flag.Stores != StoresValue, len(a.Values) == 0:
	case flag.Takes == OneValue:
		value, _ = flag.Type.convert(a.Values[0])
		if flag.Section != "" && value.Kind == validator.Dict {
			value = j.Engine.instance(flag.Section, value)
		}
	case flag.Takes == ManyValues && a.Exact:
		value.Kind = validator.List
		for _, word := range a.Values {
			item, _ := flag.Type.convert(word)
			value.Items = append(value.Items, item)
		}
	}
	return value.GivenBy(argument)
}

// instance returns the object that a config class builds from a mapping. A value that the class would convert becomes unknown.
func (v *Vocabulary) instance(section string, mapping validator.Value) validator.Value {
	object := validator.Value{Kind: validator.Instance, Fields: variables{}}
	for name, value := range mapping.Fields {
		key := v.Sections[section].key(name)
		if key == nil {
			return validator.Value{}
		}
		if key.Section != "" && value.Kind == validator.Dict {
			value = v.instance(key.Section, value)
		} else if !keepsValue(key, value) {
			value = validator.Value{}
		}
		object.Fields[key.Names[0]] = value
	}
	return object
}

// keepsValue reports whether pydantic stores a key's value as given. It converts values such as "8" for a number and 1 for a switch.
func keepsValue(key *Key, value validator.Value) bool {
	if key.Type == nil {
		return len(key.Choices) > 0
	}
	switch value.Kind {
	case validator.Text:
		return key.Type.Allows(Text)
	case validator.Bool:
		return key.Type.Allows(Boolean)
	case validator.Int:
		return key.Type.Allows(Integer) || key.Type.Allows(Number)
	case validator.Float:
		return key.Type.Allows(Number)
	case validator.List:
		isConverted := func(item validator.Value) bool { return !keepsValue(&Key{Type: key.Type.Item}, item) }
		return key.Type.Item == nil || !slices.ContainsFunc(value.Items, isConverted)
	}
	return true
}

// options returns the engine's file of options as one object.
func (j *judgement) options() validator.Value {
	root := validator.Value{Kind: validator.Dict, Fields: variables{}}
	for i, a := range j.Arguments {
		if a.Kind != KeyArgument || a.Name != "" {
			continue
		}
		if _, isKnown := j.Engine.Key("", a.Path...); !isKnown {
			continue
		}
		parent := root
		for _, name := range a.Path[:len(a.Path)-1] {
			parent = parent.Fields[name]
		}
		value := a.Value.GivenBy(i)
		if a.Conditional || len(j.verdicts[i]) > 0 {
			value = validator.Value{}
		} else if value.Kind == validator.Dict {
			value = validator.Value{Kind: validator.Dict, Fields: variables{}}
		}
		if parent.Fields != nil {
			parent.Fields[a.Path[len(a.Path)-1]] = value
		}
	}
	return j.Engine.instance(j.Engine.Config, root)
}

// addRefusals records each validator's refusal as a verdict on the argument that the innermost condition reads.
// If branch is the index of a conditional argument, only the refusals that involve that argument are added.
func (j *judgement) addRefusals(refusals []validator.Refusal, branch int) {
	for _, refusal := range refusals {
		at := refusal.Arguments[0]
		if branch != noArgument && !slices.Contains(refusal.Arguments, branch) {
			continue
		}
		if branch != noArgument && !refusal.IsRange {
			at = branch
		}
		if !j.isRefused(at) {
			j.add(at, j.refusalVerdict(refusal, at))
		}
	}
}

func (j *judgement) refusalVerdict(refusal validator.Refusal, at int) Verdict {
	a := j.Arguments[at]
	verdict := Verdict{Status: Refused, Name: a.String(), Value: strings.Join(a.Values, " "), Doubtful: true}
	if flag := j.flags[at]; refusal.IsRange && j.isOutOfRange(at) {
		verdict.Doubtful = j.Open // Arguments that cannot be followed may set the flag again.
		verdict.Message = fmt.Sprintf("needs %s to be %s, and is given %s", a, flag.Type.Range, verdict.Value)
		verdict.Help = "correct the value; the range is declared at " + refusal.At
		return verdict
	}
	if refusal.IsRange && len(refusal.Arguments) == 1 {
		verdict.Doubtful = j.Open
	}
	var others []string
	for _, argument := range refusal.Arguments {
		if argument != at {
			others = append(others, j.Arguments[argument].written())
		}
	}
	verdict.Message = "refuses " + a.written()
	if len(others) > 0 {
		verdict.Message += " with " + wording.And(wording.Few(others, 3))
	}
	verdict.Help = fmt.Sprintf("%s says: %s", refusal.At, refusal.Message)
	return verdict
}

// isOutOfRange reports whether an argument's own value is outside its flag's range. A range can also refuse a value that is computed from several flags.
func (j *judgement) isOutOfRange(argument int) bool {
	flag := j.flags[argument]
	return flag != nil && flag.Type != nil && flag.Type.Range.excludes(j.valueOf(argument))
}

// written returns an argument with its value, for a message.
func (a Argument) written() string {
	if a.Kind == KeyArgument {
		return a.String() + ": " + show(a.Value)
	}
	return strings.TrimSpace(a.Name + " " + wording.Clip(strings.Join(a.Values, " "), 40))
}
