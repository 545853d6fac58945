package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// clickFlags reads a command's decorators, such as @click.option("--x/--no-x").
// Any other means by which the command may get options is recorded in unreadFlags.
func (s *source) clickFlags(command pyindex.Definition) []engine.Flag {
	var flags []engine.Flag
	mayHaveMore := isChangedLater(command)
	for _, decorator := range command.Decorators {
		call := decorator.Call()
		if !strings.HasSuffix(call.Name, "option") {
			mayHaveMore = mayHaveMore || !addsNoOption(decorator)
			continue
		}
		flag, isNamed := s.namedFlag(command.File, call)
		if isNamed {
			s.applyOption(&flag, command.File, call)
			flags = append(flags, flag)
		}
		mayHaveMore = mayHaveMore || !isNamed || !s.addsOnlyItsNames(call.Name, command.File)
	}
	if mayHaveMore {
		s.unreadFlags = wording.AppendNew(s.unreadFlags, "-")
	}
	return flags
}

// addsNoOption reports whether a decorator is one of click's own, and leaves the parsing of options as it is.
func addsNoOption(decorator python.Expr) bool {
	call := decorator.Call()
	if call.Name == "command" {
		// These keywords can make a command take unknown options, or other spellings.
		return len(call.Keywords["cls"]) == 0 && len(call.Keywords["context_settings"]) == 0 && len(call.Spread) == 0
	}
	return call.Name == "argument" || slices.Contains([]string{"pass_context", "pass_obj"}, decorator.Name())
}

// addsOnlyItsNames reports whether a decorator is one of click's, or a wrapper that passes its names to click once.
func (s *source) addsOnlyItsNames(decorator string, user *pyindex.File) bool {
	wrapper, isEngines := s.AnyDefinition(decorator, user)
	if decorator == "option" || !isEngines {
		return true
	}
	calls := slices.Collect(wrapper.Body.Calls(func(name string) bool { return strings.HasSuffix(name, "option") }))
	if len(calls) != 1 || len(calls[0].Args) != 1 || len(wrapper.Args) == 0 {
		return false
	}
	names := calls[0].Args[0]
	declared, _, _ := wrapper.Args[0].Cut(":")
	return names.Text() == declared.Text() && len(wrapper.File.Values[names[len(names)-1].Text]) == 0
}

// isChangedLater reports whether a command's file assigns to the command, uses its list of options, or passes it to a function.
func isChangedLater(command pyindex.Definition) bool {
	if len(command.File.Values[command.Name]) > 0 {
		return true
	}
	for call := range command.File.Block.Calls(func(name string) bool { return name != "add_command" }) {
		if slices.ContainsFunc(call.Args, func(arg python.Expr) bool { return arg.Is(command.Name) }) {
			return true
		}
	}
	for statement := range command.File.Block.Statements() {
		if statement.Starts(command.Name, ".", "params") {
			return true
		}
	}
	return false
}

func (s *source) applyOption(flag *engine.Flag, f *pyindex.File, call python.Call) {
	keywords := call.Keywords
	written := len(flag.Names)
	flag.Names = strings.FieldsFunc(strings.Join(flag.Names, "/"), func(r rune) bool { return r == '/' || r == ' ' })
	hasOwnValue := len(keywords["flag_value"]) > 0
	switch {
	case hasOwnValue && keywords["is_flag"].Is("False"):
		flag.Takes = engine.OptionalValue
	case hasOwnValue, len(flag.Names) > written, keywords["is_flag"].Is("True"), keywords["count"].Is("True"):
		flag.Takes = engine.NoValue
	}
	// The help may be wrapped in a function that adds how stable the flag is.
	if wrapped := keywords["help"].Call(); wrapped.Name != "" {
		keywords["help"] = wrapped.Arg(0)
		keywords["status"] = wrapped.Arg(1)
	}
	s.applyKeywords(flag, f, keywords)
	s.applyClickType(flag, pyindex.Term{Expr: keywords["type"], File: f})
	if keywords["status"].Literal() == "deprecated" {
		flag.Status = engine.Deprecated
	}
	if len(keywords["cls"]) > 0 || len(call.Spread) > 0 {
		flag.Takes = ""
		flag.Type = nil
		flag.Choices = nil
	}
}

var clickRanges = map[string]engine.ValueKind{"IntRange": engine.Integer, "FloatRange": engine.Number}

// applyClickType applies click's own types, which are objects and not functions.
func (s *source) applyClickType(flag *engine.Flag, object pyindex.Term) {
	call := object.Call()
	if kind, isRange := clickRanges[call.Name]; isRange {
		flag.Type = ofKind(kind)
		flag.Type.Range = s.clickRange(call, object.File)
		return
	}
	class, _ := s.ClassNamed(call.Name, object.File)
	extendsChoice := slices.ContainsFunc(class.Args, func(base python.Expr) bool { return base.Name() == "Choice" })
	switch {
	case call.Name == "Choice":
		s.applyChoices(flag, call, object.With(call.Arg(0)))
	case extendsChoice && len(call.Args) == 2:
		// A subclass with a second list takes that list's words too, as aliases.
		s.applyChoices(flag, call, object.With(call.Args[0]), object.With(call.Args[1]))
	}
}

func (s *source) applyChoices(flag *engine.Flag, call python.Call, lists ...pyindex.Term) {
	choices := s.ListOf(lists...)
	flag.Type = ofKind(engine.Text)
	flag.Choices = choices.Certain()
	flag.Extensible = choices.Extensible
	flag.AnyCase = call.Keywords["case_sensitive"].Is("False") || call.Arg(1).Is("False")
}

// clickRange reads the limits of IntRange(min, max). With clamp, click moves a value into the range and refuses none.
func (s *source) clickRange(call python.Call, f *pyindex.File) engine.Range {
	if len(call.Keywords["clamp"]) > 0 || len(call.Args) > 2 {
		return nil
	}
	var limits engine.Range
	for i, side := range []struct{ keyword, operator string }{{"min", ">"}, {"max", "<"}} {
		bound := compiler.Constant(s.Index, pyindex.Term{Expr: slices.Concat(call.Arg(i), call.Keywords[side.keyword]), File: f})
		if bound.Kind != validator.Int && bound.Kind != validator.Float {
			continue
		}
		limit := engine.Limit{Operator: side.operator + "=", Value: bound.Number}
		if call.Keywords[side.keyword+"_open"].Is("True") {
			limit.Operator = side.operator
		}
		limits = append(limits, limit)
	}
	return limits
}
