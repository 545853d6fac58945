package enginesource

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// vLLM makes most flags from the fields of its config classes: add_argument("--x", **cache_kwargs["x"]) for the
// engine, and every field of FrontendArgs for its own HTTP server.
var vllm = reader{
	name: "vllm", repository: "vllm-project/vllm", imageWords: []string{"vllm"},
	folders: []string{"vllm", "csrc", "rust"}, prefixes: []string{"VLLM_"}, read: readVLLM,
	defines: func(path string, text []byte) bool {
		return hasAnyPrefix(path, "vllm/config", "vllm/engine/", "vllm/envs", "vllm/entrypoints/cli/serve") ||
			strings.HasPrefix(path, "vllm/entrypoints/") && (bytes.Contains(text, []byte("FrontendArgs")) || bytes.Contains(text, []byte("def make_arg_parser")))
	},
}

func readVLLM(s *source, v *engine.Vocabulary) error {
	v.Abbreviations = true
	v.Underscores = true
	v.DottedKeys = true
	v.Sections = map[string]engine.Section{}
	r := vllmReader{sectionReader{s, v.Sections, vllmRefusesUnknown(s)}}
	for _, f := range s.under("vllm/engine/") {
		v.Flags = append(v.Flags, r.calledFlags(f)...)
	}
	var frontend []engine.Flag
	for _, f := range s.under("vllm/entrypoints/") {
		if c, ok := f.classes["FrontendArgs"]; ok {
			for _, field := range s.fields(class{c, f}) {
				flag := newFlag(field.file.at(field.Line), flagName(field.Name))
				r.applyField(&flag, field, f, assignedKeys(f, "frontend_kwargs", field.Name))
				frontend = append(frontend, flag)
			}
		}
		// Other commands, such as run-batch, have parsers of their own in this folder.
		if _, isServer := f.classes["FrontendArgs"]; isServer || strings.HasSuffix(f.path, "/cli_args.py") || strings.HasPrefix(f.path, "vllm/entrypoints/cli/serve") {
			frontend = append(frontend, r.calledFlags(f)...)
		}
	}
	err := cmp.Or(atLeast(100, len(v.Flags), "engine flags"), atLeast(10, len(frontend), "front-end flags"))
	v.Flags = append(v.Flags, asFrontend(frontend)...)
	markDeprecatedEntries(s, v)
	return err
}

type vllmReader struct{ sectionReader }

// vllmRefusesUnknown goes by the decorator @config, which has refused unknown keys since it says "forbid".
func vllmRefusesUnknown(s *source) func([]class) bool {
	forbids := false
	for _, f := range s.under("vllm/config") {
		for _, d := range f.block.Definitions("def") {
			for call := range d.Body.Calls(func(name string) bool { return d.Name == "config" && name == "ConfigDict" }) {
				forbids = forbids || call.Keywords["extra"].Literal() == "forbid"
			}
		}
	}
	return func(lineage []class) bool {
		return forbids && slices.ContainsFunc(lineage[0].Decorators, func(d python.Expr) bool { return d.Starts("config") && !strings.Contains(d.Text(), "extra") })
	}
}

func (r vllmReader) calledFlags(f *sourceFile) (flags []engine.Flag) {
	for call := range f.block.Calls(isAddArgument) {
		flag, ok := namedFlag(f, call)
		switch {
		case !ok:
			continue
		case len(call.Spread) == 0:
			r.applyKeywords(&flag, f, call.Keywords)
		default:
			field, keywords, found := r.spreadField(term{call.Spread[0], f}, 0)
			keywords = overlaid(keywords, call.Keywords)
			if found {
				r.applyField(&flag, field, f, keywords)
			} else {
				// It may be a switch, so --no-NAME must not be refused.
				makeNegatable(&flag)
				flag.Takes = ""
			}
		}
		flags = append(flags, flag)
	}
	return flags
}

// spreadField finds the field behind **x_kwargs["name"], also within a dictionary or behind a name, with the keywords that are laid over it.
func (r vllmReader) spreadField(spread term, hops int) (_ field, keywords map[string]python.Expr, found bool) {
	keywords, inner := entries(spread.Expr)
	table, key := spread.Applied("[")
	switch value, isName := r.valueOf(spread); {
	case hops > maxHops:
	case len(inner) > 0:
		field, under, found := r.spreadField(spread.with(inner[0]), hops+1)
		return field, overlaid(under, keywords), found
	case isName:
		field, under, found := r.spreadField(value, hops+1)
		return field, overlaid(under, assignedKeys(spread.file, spread.Name())), found
	case len(spread.file.values[table]) > 0:
		c, _ := r.classNamed(spread.file.values[table][0].Call().Arg(0).Name(), spread.file)
		for _, field := range r.fields(c) {
			if field.Name == key.Literal() {
				return field, assignedKeys(spread.file, table, field.Name), true
			}
		}
	}
	return field{}, nil, false
}

// assignedKeys returns what statements of the form TABLE["field"]["key"] = VALUE set. With +=, the value is unknown.
func assignedKeys(f *sourceFile, table string, path ...string) map[string]python.Expr {
	keywords := map[string]python.Expr{}
	for _, s := range f.subscripted[table] {
		if last := len(path) + 1; len(s) > last+2 && s[last].Is("[") && (len(path) == 0 || s[1].Inner.Literal() == path[0]) {
			keywords[s[last].Inner.Literal()] = s[last+2:]
			if !s[last+1].Is("=") {
				keywords[s[last].Inner.Literal()] = s
			}
		}
	}
	return keywords
}

// applyField does what vLLM's get_kwargs does with a field's type, and then applies the keywords that a file lays over that.
func (r vllmReader) applyField(flag *engine.Flag, field field, f *sourceFile, keywords map[string]python.Expr) {
	t := r.typeOf(term{field.Type, field.file})
	flag.Help = tidy(field.Doc)
	flag.Default = r.defaultText(term{field.defaultValue(), field.file})
	flag.Section = r.sectionOf(t)
	switch {
	case flag.Section != "":
		flag.JSON = true
	case t.has("bool") && t.has("str"):
		flag.Takes = engine.OptionalValue
	case t.has("bool") && len(keywords["action"]) == 0:
		makeNegatable(flag)
	case t.has(sequences...):
		flag.Takes = engine.ManyValues
	case t.only("dict", "None") && t.has("dict"):
		flag.JSON = true
	default:
		flag.Choices = t.choices()
		if flag.Choices != nil && t.has("None") {
			flag.Choices = append(flag.Choices, "None")
		}
	}
	r.applyKeywords(flag, f, keywords)
}

// markDeprecatedEntries reads "NAME": deprecated_env(...) in the table of variables.
func markDeprecatedEntries(s *source, v *engine.Vocabulary) {
	for _, f := range s.under("vllm/envs") {
		for call := range f.block.Calls(func(name string) bool { return name == "deprecated_env" }) {
			advice, _ := call.Arg(2).Words()
			mark(v, engine.Variable{Name: call.Arg(0).Literal(), Status: engine.Deprecated, Replacement: replacementIn(advice, nil)})
		}
	}
}
