package enginesource

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

func isAddArgument(name string) bool { return name == "add_argument" }

// argparseFlags returns the flags that a file defines by calls of add_argument.
func (s *source) argparseFlags(f *sourceFile) (flags []engine.Flag) {
	for call := range f.block.Calls(isAddArgument) {
		if flag, ok := namedFlag(f, call); ok {
			s.applyKeywords(&flag, f, call.Keywords)
			if len(call.Spread) > 0 {
				flag.Takes = ""
			}
			flags = append(flags, flag)
		}
	}
	return flags
}

// namedFlag starts a flag from the names in a call. It fails for a positional argument, and for a name that is computed.
func namedFlag(f *sourceFile, call python.Call) (engine.Flag, bool) {
	var names []string
	for _, argument := range call.Args {
		if name := argument.Literal(); strings.HasPrefix(name, "-") {
			names = append(names, name)
		}
	}
	return newFlag(f.at(call.Line), names...), len(names) > 0
}

func newFlag(at string, names ...string) engine.Flag {
	// The usual name is the first long one.
	slices.SortStableFunc(names, func(a, b string) int {
		return strings.Count(b[:min(2, len(b))], "-") - strings.Count(a[:min(2, len(a))], "-")
	})
	return engine.Flag{Names: names, Status: engine.OK, Takes: engine.OneValue, At: at}
}

func flagName(field string) string { return "--" + strings.ReplaceAll(field, "_", "-") }

// applyKeywords lays the keyword arguments of add_argument over a flag.
func (s *source) applyKeywords(flag *engine.Flag, f *sourceFile, keywords map[string]python.Expr) {
	if help, _ := keywords["help"].Words(); help != "" {
		flag.Help = tidy(help)
	}
	if value := keywords["default"]; len(value) > 0 {
		flag.Default = s.defaultText(term{value, f})
	}
	if choices := keywords["choices"]; len(choices) > 0 {
		list := s.listOf(term{choices, f})
		flag.Choices = list.certain()
		flag.Extensible = list.extensible
	}
	applyType(flag, keywords["type"])
	s.applyAction(flag, f, keywords)
	switch count := keywords["nargs"]; {
	case count.Literal() == "?":
		flag.Takes = engine.OptionalValue
	case count.Is("0"):
		flag.Takes = engine.NoValue
	case len(count) > 0 && !count.Is("None"):
		flag.Takes = engine.ManyValues
	}
	if keywords["deprecated"].Is("True") || flag.Status == engine.OK && saysDeprecated().MatchString(flag.Help) {
		flag.Status = engine.Deprecated
	}
	if flag.Status != engine.OK && flag.Replacement == "" {
		message, _ := keywords["error_message"].Words()
		flag.Replacement = replacementIn(message+" "+flag.Help, flag.Names)
	}
}

// applyType notes what the function does that a value passes through before it is compared with the choices.
func applyType(flag *engine.Flag, function python.Expr) {
	switch text := function.Text(); {
	case text == "", text == "str", text == "int", strings.HasSuffix(text, "_str"), strings.HasSuffix(text, "(str)"):
	case strings.Contains(text, "json.loads"):
		flag.JSON = true
		flag.Choices = nil
	case strings.Contains(text, ".lower") || strings.Contains(text, ".upper"):
		flag.AnyCase = true
	default:
		flag.Choices = nil
	}
}

func (s *source) applyAction(flag *engine.Flag, f *sourceFile, keywords map[string]python.Expr) {
	switch action := cmp.Or(keywords["action"].Literal(), keywords["action"].Name()); {
	case len(keywords["action"]) == 0, action == "store", action == "append":
	case action == "BooleanOptionalAction":
		makeNegatable(flag)
	case slices.Contains([]string{"store_true", "store_false", "store_const", "append_const", "count", "version", "help"}, action):
		flag.Takes = engine.NoValue
		if action == "store_true" {
			flag.Default = cmp.Or(flag.Default, "False")
		}
	default:
		flag.Takes = ""
		if strings.Contains(action, "Deprecated") {
			c, _ := s.classNamed(action, f)
			flag.Status = deprecatedStatus(c, keywords)
			flag.Replacement = keywords["new_flag"].Literal()
			// It is just another name if it stores what it is given, and where the new flag does.
			flag.Alias = flag.Status == engine.Deprecated && flag.Replacement == flagName(keywords["dest"].Literal()) && len(keywords["const_value"]) == 0
		}
	}
}

// makeNegatable makes a flag a switch that also has --no-NAME.
func makeNegatable(flag *engine.Flag) {
	flag.Takes = engine.NoValue
	flag.Choices = nil
	if slices.Contains(flag.Names, "--no-"+strings.TrimPrefix(flag.Names[0], "--")) {
		return
	}
	for _, name := range flag.Names {
		if rest, isLong := strings.CutPrefix(name, "--"); isLong {
			flag.Names = append(flag.Names, "--no-"+rest)
		}
	}
}

// deprecatedStatus reads from an action's class what becomes of a flag that uses it.
func deprecatedStatus(action class, keywords map[string]python.Expr) engine.Status {
	if len(keywords["error_message"]) > 0 {
		return engine.Refused
	}
	for _, method := range action.Body.Definitions("def") {
		switch stores := slices.Collect(method.Body.Calls(func(name string) bool { return name == "setattr" })); {
		case method.Name != "__call__", len(stores) > 0:
		case slices.ContainsFunc(method.Body, func(s python.Statement) bool { return s.Starts("raise") }):
			return engine.Refused
		default:
			return engine.NoEffect
		}
	}
	return engine.Deprecated
}

// saysDeprecated fits a help text that opens by calling its own flag deprecated, and not one that says so of a value.
var saysDeprecated = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^[\[(]?deprecated\b`) })

var advice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?i)(?:use|alias (?:for|of)|favou?r of|replaced by|renamed to) [`'\"]?(--[a-z][\\w-]*(?:=[\\w-]+)?)")
})

// replacementIn returns the other flag that a text advises, or "".
func replacementIn(text string, own []string) string {
	if match := advice().FindStringSubmatch(text); match != nil && !slices.Contains(own, match[1]) {
		return match[1]
	}
	return ""
}

// tidy puts a help text on one line.
func tidy(help string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(help), " "), "%%", "%")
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

// overlaid returns the keywords of both maps. Those of the second win.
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
