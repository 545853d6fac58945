package enginesource

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// argparseFlags returns the flags that a file defines by calls of add_argument.
func (s *source) argparseFlags(f *pyindex.File) []engine.Flag {
	var flags []engine.Flag
	for call := range f.Block.Calls(python.Named("add_argument")) {
		if flag, ok := s.namedFlag(f, call); ok {
			s.applyCall(&flag, f, call)
			flags = append(flags, flag)
		}
	}
	return flags
}

// namedFlag starts a flag from the names in a call. It fails for a positional argument, and for a name that is computed.
func (s *source) namedFlag(f *pyindex.File, call python.Call) (engine.Flag, bool) {
	var names []string
	for _, argument := range call.Args {
		list := s.ListOf(pyindex.Term{Expr: argument, File: f})
		isPositional := func(name string) bool { return !strings.HasPrefix(name, "-") }
		names = append(names, slices.DeleteFunc(list.Values, isPositional)...)
		if list.Incomplete && !isFieldLoop(f, call) && !isInParserClass(f, call) {
			text, _ := argument.Words()
			start, _, _ := strings.Cut(text, "{")
			s.unreadFlags = wording.AppendNew(s.unreadFlags, cmp.Or(start, "-"))
		}
	}
	if len(names) == 0 {
		return engine.Flag{}, false
	}
	return newFlag(f.At(call.Line), names...), true
}

// isFieldLoop reports whether a call of add_argument belongs to the engine's loop that makes a flag of each field, which the readers know.
func isFieldLoop(f *pyindex.File, call python.Call) bool {
	definesFields := f.Classes["FrontendArgs"].Name != "" || f.Classes["Arg"].Name != ""
	return definesFields && len(call.Spread) > 0
}

// isInParserClass reports whether a call is within a parser's own add_argument method, which only passes its arguments on.
func isInParserClass(f *pyindex.File, call python.Call) bool {
	for _, class := range f.Classes {
		method, isParser := pyindex.ByName(class.Body.Definitions("def"))["add_argument"]
		if isParser && method.Line < call.Line && call.Line <= lastLine(method.Body) {
			return true
		}
	}
	return false
}

func lastLine(block python.Block) (line int) {
	for statement := range block.Statements() {
		line = statement.Line()
	}
	return line
}

// applyCall applies a call of add_argument that does not take its keywords from a field.
func (s *source) applyCall(flag *engine.Flag, f *pyindex.File, call python.Call) {
	flag.Type = ofKind(engine.Text)
	s.applyKeywords(flag, f, call.Keywords)
	switch {
	case len(call.Spread) > 0:
		flag.Takes = ""
		flag.Type = nil
		flag.Stores = engine.StoresUnknown
	case call.Keywords["required"].Is("True"):
		s.parser.Defaults[flag.Field] = validator.Value{Kind: validator.SomeText}
	case len(call.Keywords["default"]) == 0 && flag.Stores == engine.StoresValue:
		s.parser.Defaults[flag.Field] = validator.Value{Kind: validator.None}
	}
}

func newFlag(at string, names ...string) engine.Flag {
	// A flag's usual name is its first long name, from which argparse derives the field's name.
	dashes := func(name string) int { return strings.Count(name[:min(2, len(name))], "-") }
	slices.SortStableFunc(names, func(a, b string) int { return dashes(b) - dashes(a) })
	field := strings.ReplaceAll(strings.TrimLeft(names[0], "-"), "-", "_")
	return engine.Flag{Names: names, Status: engine.OK, Takes: engine.OneValue, At: at, Field: field, Stores: engine.StoresValue}
}

func flagName(field string) string { return "--" + strings.ReplaceAll(field, "_", "-") }

// applyKeywords lays the keyword arguments of add_argument over a flag.
func (s *source) applyKeywords(flag *engine.Flag, f *pyindex.File, keywords map[string]python.Expr) {
	flag.Field = cmp.Or(keywords["dest"].Literal(), flag.Field)
	if help, _ := keywords["help"].Words(); help != "" {
		flag.Help = python.OneLine(help)
	}
	if value := keywords["default"]; len(value) > 0 {
		flag.Default = s.DefaultText(pyindex.Term{Expr: value, File: f})
	}
	if choices := keywords["choices"]; len(choices) > 0 {
		list := s.ListOf(pyindex.Term{Expr: choices, File: f})
		flag.Choices = list.Certain()
		if choices.Is("None") {
			flag.Choices = nil
		}
		flag.Extensible = list.Extensible
	}
	if function := keywords["type"]; len(function) > 0 {
		s.applyType(flag, pyindex.Term{Expr: function, File: f})
	}
	s.applyAction(flag, f, keywords)
	applyCount(flag, keywords["nargs"])
	if flag.Takes == engine.NoValue {
		flag.Type = nil
		flag.OnByDefault = isNegatable(flag) && flag.Default == "True"
	}
	helpDeprecates := flag.Status == engine.OK && saysDeprecated().MatchString(flag.Help)
	if keywords["deprecated"].Is("True") || helpDeprecates {
		flag.Status = engine.Deprecated
	}
	if flag.Status != engine.OK && flag.Replacement == "" {
		message, _ := keywords["error_message"].Words()
		flag.Replacement = replacementIn(message+" "+flag.Help, flag.Names)
	}
}

func applyCount(flag *engine.Flag, count python.Expr) {
	switch {
	case len(count) == 0:
	case count.Is("None"):
		if flag.Takes != "" && flag.Stores != engine.StoresTrue {
			flag.Takes = engine.OneValue
			flag.NeedsValue = false
		}
	case count.Literal() == "?":
		flag.Takes = engine.OptionalValue
	case count.Is("0"):
		flag.Takes = engine.NoValue
	default:
		flag.Takes = engine.ManyValues
		flag.NeedsValue = count.Literal() == "+"
	}
}

// applyType applies a flag's converter. argparse converts a value before comparing the value with the choices.
func (s *source) applyType(flag *engine.Flag, function pyindex.Term) {
	flag.Type = s.converter(function)
	if name := function.Bare(); flag.Type.Allows(engine.AnyJSON) && len(name) == 1 {
		if converter, ok := s.AnyDefinition(name.Name(), function.File); ok {
			s.parser.JSONConverters[flag.Field] = converter
		}
	}
	switch text := function.Text(); {
	case strings.Contains(text, "json.loads"), flag.Type.Allows(engine.AnyJSON):
		flag.JSON = true
		flag.Choices = nil
	case flag.Type.Allows(engine.Text), flag.Type.Allows(engine.Integer):
	case strings.HasSuffix(text, "_str"), strings.HasSuffix(text, "(str)"):
	case strings.Contains(text, ".lower"), strings.Contains(text, ".upper"):
		flag.AnyCase = true
	default:
		flag.Choices = nil
	}
}

func (s *source) applyAction(flag *engine.Flag, f *pyindex.File, keywords map[string]python.Expr) {
	action := cmp.Or(keywords["action"].Literal(), keywords["action"].Name())
	if len(keywords["action"]) == 0 || action == "store" {
		return
	}
	flag.Stores = engine.StoresUnknown
	switch action {
	case "append":
	case "BooleanOptionalAction":
		makeNegatable(flag)
	case "store_true":
		flag.Takes = engine.NoValue
		flag.Stores = engine.StoresTrue
		flag.Default = cmp.Or(flag.Default, "False")
	case "store_false", "store_const", "append_const", "count", "version", "help":
		flag.Takes = engine.NoValue
	default:
		class, _ := s.ClassNamed(action, f)
		flag.Takes = ""
		if takesNoValue(class) {
			flag.Takes = engine.NoValue
		}
		if strings.Contains(action, "Deprecated") {
			applyDeprecatedAction(flag, class, keywords)
		}
	}
}

// takesNoValue reports whether an action's constructor gives argparse nargs=0, directly or as the default of a parameter.
func takesNoValue(action pyindex.Definition) bool {
	constructor := pyindex.ByName(action.Body.Definitions("def"))["__init__"]
	for expr := range constructor.Body.Exprs() {
		if !expr.Starts("super", "(", ".", "__init__", "(") {
			continue
		}
		count := expr[3:].Call().Keywords["nargs"]
		for _, parameter := range constructor.Parameters() {
			if count.Is(parameter.Name) {
				count = parameter.Default
			}
		}
		return count.Is("0")
	}
	return false
}

func applyDeprecatedAction(flag *engine.Flag, action pyindex.Definition, keywords map[string]python.Expr) {
	flag.Status = deprecatedStatus(action, keywords)
	flag.Replacement = keywords["new_flag"].Literal()
	// A deprecated flag is a plain alias if it stores its value unchanged in the new flag's field.
	storesInNewField := flag.Replacement == flagName(keywords["dest"].Literal())
	flag.Alias = flag.Status == engine.Deprecated && storesInNewField && len(keywords["const_value"]) == 0
}

func isNegatable(flag *engine.Flag) bool {
	return slices.Contains(flag.Names, "--no-"+strings.TrimPrefix(flag.Names[0], "--"))
}

// makeNegatable makes a flag a switch that also has --no-NAME.
func makeNegatable(flag *engine.Flag) {
	flag.Takes = engine.NoValue
	flag.Choices = nil
	flag.Stores = engine.StoresTrue
	if isNegatable(flag) {
		return
	}
	for _, name := range flag.Names {
		if rest, isLong := strings.CutPrefix(name, "--"); isLong {
			flag.Names = append(flag.Names, "--no-"+rest)
		}
	}
}

// deprecatedStatus reads from a deprecated flag's action class whether the flag still works, is ignored, or is refused.
func deprecatedStatus(action pyindex.Definition, keywords map[string]python.Expr) engine.Status {
	method, isFound := pyindex.ByName(action.Body.Definitions("def"))["__call__"]
	stores := method.Body.HasCall(python.Named("setattr"))
	switch {
	case len(keywords["error_message"]) > 0:
		return engine.Refused
	case !isFound, stores:
		return engine.Deprecated
	case slices.ContainsFunc(method.Body, func(s python.Statement) bool { return s.Starts("raise") }):
		return engine.Refused
	}
	return engine.NoEffect
}

var (
	// saysDeprecated matches a help text that starts with "deprecated". Later in a text, the word may refer to one of the flag's values.
	saysDeprecated = memo.Regexp(`(?i)^[\[(]?deprecated\b`)
	advice         = memo.Regexp("(?i)(?:use|alias (?:for|of)|favou?r of|replaced by|renamed to) [`'\"]?(--[a-z][\\w-]*(?:=[\\w-]+)?)")
)

// replacementIn returns the flag that a deprecation message recommends instead, or "".
func replacementIn(text string, own []string) string {
	if match := advice().FindStringSubmatch(text); match != nil && !slices.Contains(own, match[1]) {
		return match[1]
	}
	return ""
}

// entries returns the items of a dictionary that is written out, as keywords, and the expressions after its **.
func entries(dictionary python.Expr) (keywords map[string]python.Expr, spread []python.Expr) {
	keywords = map[string]python.Expr{}
	items, _ := dictionary.Items()
	for _, item := range items {
		if key, value, ok := item.Cut(":"); item.Starts("**") {
			spread = append(spread, item[1:])
		} else if ok {
			keywords[key.Literal()] = value
		}
	}
	return keywords, spread
}

// overlaid returns the keywords of both maps. The second map wins.
func overlaid(under, over map[string]python.Expr) map[string]python.Expr {
	all := map[string]python.Expr{}
	maps.Copy(all, under)
	maps.Copy(all, over)
	return all
}

func asFrontend(flags []engine.Flag) []engine.Flag {
	for i := range flags {
		flags[i].Frontend = true
	}
	return flags
}
