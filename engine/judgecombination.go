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

// runValidators adds the refusals that the command certainly meets. An argument in a
// script's branch is tried by itself, with the arguments of all other branches unknown.
func (j *judgement) runValidators() {
	programs := []*validator.Program{&j.Engine.Validators}
	if j.hasFrontend() {
		programs = append(programs, &j.Engine.FrontendValidators)
	}
	for _, program := range programs {
		if len(program.Steps) == 0 {
			continue
		}
		given := j.variables(program)
		j.addRefusals(program.Run(given), -1)
		for i, a := range j.Arguments {
			if !a.Conditional || j.flags[i] == nil || j.isOverridden(i) || j.isDotted(a) {
				continue
			}
			field := j.flags[i].Field
			if _, isRead := program.Defaults[field]; isRead {
				others := given[field]
				given[field] = j.valueOf(i)
				j.addRefusals(program.Run(given), i)
				given[field] = others
			}
		}
	}
}

// variables returns the value of each field that the command sets. A field that the command or its launcher may set is unknown.
func (j *judgement) variables(program *validator.Program) variables {
	given := variables{OptionsVariable: j.options()}
	readsFile := slices.ContainsFunc(j.Arguments, func(a Argument) bool { return a.Name == "--config" })
	for i := range j.Engine.Flags {
		flag := &j.Engine.Flags[i]
		standard, isRead := program.Defaults[flag.Field]
		if !isRead || standard.Kind == validator.SomeText {
			continue
		}
		if j.Open || readsFile || j.isSupplied(flag) {
			given[flag.Field] = validator.Value{}
		}
	}
	wasDotted := map[string]bool{}
	for i, a := range j.Arguments {
		flag := j.flags[i]
		if flag == nil || a.IsFalse {
			continue
		}
		value := j.valueOf(i)
		isModel := program.Defaults[flag.Field].Kind == validator.SomeText
		switch {
		case isModel && value.Kind == validator.Unknown:
			continue
		case j.isDotted(a), wasDotted[flag.Field]:
			wasDotted[flag.Field] = true
			value = validator.Value{}
		case a.Conditional, j.isSupplied(flag):
			value = validator.Value{}
		}
		given[flag.Field] = value
	}
	return given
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
	isRefused := slices.ContainsFunc(j.verdicts[argument], func(v Verdict) bool { return v.Status == Refused })
	var value validator.Value
	switch {
	case isRefused, flag.AnyCase:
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

// instance returns the object that a class makes of a mapping. A value that the class would convert becomes unknown.
func (v *Vocabulary) instance(section string, mapping validator.Value) validator.Value {
	object := validator.Value{Kind: validator.Instance, Fields: variables{}}
	for name, value := range mapping.Fields {
		key := v.Sections[section].key(name)
		if key == nil {
			return validator.Value{}
		}
		switch isText := key.Type.Allows(Text) || len(key.Choices) > 0; {
		case key.Section != "" && value.Kind == validator.Dict:
			value = v.instance(key.Section, value)
		case key.Type == nil && len(key.Choices) == 0, value.Kind == validator.Text && !isText:
			value = validator.Value{}
		}
		object.Fields[key.Names[0]] = value
	}
	return object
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
// If branch is the index of a conditional argument, it adds only the refusals that involve that argument.
func (j *judgement) addRefusals(refusals []validator.Refusal, branch int) {
	for _, refusal := range refusals {
		at := refusal.Arguments[0]
		if branch >= 0 && !slices.Contains(refusal.Arguments, branch) {
			continue
		}
		if branch >= 0 && !refusal.IsRange {
			at = branch
		}
		if !slices.ContainsFunc(j.verdicts[at], func(v Verdict) bool { return v.Status == Refused }) {
			j.add(at, j.refusalVerdict(refusal, at))
		}
	}
}

func (j *judgement) refusalVerdict(refusal validator.Refusal, at int) Verdict {
	a := j.Arguments[at]
	verdict := Verdict{Status: Refused, Name: a.String(), Value: strings.Join(a.Values, " "), Doubtful: true}
	if flag := j.flags[at]; refusal.IsRange && flag != nil && flag.Type != nil && len(flag.Type.Range) > 0 {
		verdict.Doubtful = j.Open // a flag that cannot be followed may set the value again
		verdict.Message = fmt.Sprintf("needs %s to be %s, and is given %s", a, flag.Type.Range, verdict.Value)
		verdict.Help = "correct the value; the range is declared at " + refusal.At
		return verdict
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

// written returns an argument with its value, for a message.
func (a Argument) written() string {
	if a.Kind == KeyArgument {
		return a.String() + ": " + show(a.Value)
	}
	return strings.TrimSpace(a.Name + " " + wording.Clip(strings.Join(a.Values, " "), 40))
}
