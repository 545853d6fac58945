package enginesource

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A subject is what a registry lists, as two words such as "tool parser". A field has that subject if the field's name
// starts with the first word and ends with the second word.
type subject [2]string

var (
	registryTable = memo.Regexp(`^_?([A-Z]+)_([A-Z]+)S_TO_REGISTER$`)
	registryClass = memo.Regexp(`^([A-Z]+|[A-Z][a-z]+)([A-Z][a-z]+)(?:Manager|Factory)$`)
)

func subjectOf(pattern *regexp.Regexp, name string) (subject, bool) {
	match := pattern.FindStringSubmatch(name)
	if match == nil {
		return subject{}, false
	}
	return subject{strings.ToLower(match[1]), strings.ToLower(match[2])}, true
}

func (s subject) describes(field string) bool {
	return strings.HasPrefix(field, s[0]+"_") && strings.HasSuffix(field, "_"+s[1])
}

// isLoadedBy reports whether a field names a plugin that may register further names for the subject.
func (s subject) isLoadedBy(field string) bool {
	loadsCode := strings.HasSuffix(field, "_plugin") || strings.HasSuffix(field, "_module_path")
	return loadsCode && strings.HasPrefix(field, s[0]+"_")
}

// mayRegister reports whether a file may contain a table of registered names, or a call that registers a name.
func mayRegister(path string, text []byte) bool {
	contains := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	if strings.HasSuffix(path, "/registry.py") && contains("def register(") {
		return true
	}
	return slices.ContainsFunc([]string{"S_TO_REGISTER", "Factory.register_", "Manager.register_"}, contains)
}

// registrations returns the names in tables such as _TOOL_PARSERS_TO_REGISTER, and in calls such as KVConnectorFactory.register_connector("Name").
func (s *source) registrations() map[subject][]pyindex.Term {
	lists := map[subject][]pyindex.Term{}
	for _, f := range s.Files {
		tables := map[subject]bool{}
		for _, statement := range f.Block {
			a := statement.Assignment()
			if about, isTable := subjectOf(registryTable(), a.Name); isTable {
				tables[about] = true
				lists[about] = append(lists[about], pyindex.Term{Expr: a.Value, File: f})
			}
		}
		for owner, call := range registerCalls(f) {
			name := call.Keywords["name"]
			if len(name) == 0 {
				name = call.Arg(0)
			}
			// In a file with a table of names, a call whose name is a variable is the loop that registers the table.
			about, isRegistry := subjectOf(registryClass(), owner)
			isTableLoop := tables[about] && name.Name() != ""
			if isRegistry && !isTableLoop {
				lists[about] = append(lists[about], pyindex.Term{Expr: name, File: f})
			}
		}
	}
	return lists
}

// registerCalls yields each call of the form Owner.register_x(...), with the owner's name.
func registerCalls(f *pyindex.File) iter.Seq2[string, python.Call] {
	return func(yield func(string, python.Call) bool) {
		for expr := range f.Block.Exprs() {
			for i := range len(expr) - 3 {
				isCall := expr[i+1].Is(".") && strings.HasPrefix(expr[i+2].Text, "register_") && expr[i+3].Is("(")
				if isCall && !yield(expr[i].Text, expr[i:i+4].Call()) {
					return
				}
			}
		}
	}
}

// markRegistered gives each flag and key the names that are registered for its subject. A plugin can register more.
func (s *source) markRegistered(v *engine.Vocabulary) {
	for about, lists := range s.registrations() {
		names := s.ListOf(lists...).Certain()
		if len(names) == 0 {
			continue
		}
		var loaders []string
		for _, flag := range v.Flags {
			if about.isLoadedBy(flag.Field) {
				loaders = append(loaders, flag.Names[0])
			}
		}
		for i, flag := range v.Flags {
			if about.describes(flag.Field) && len(flag.Choices) == 0 {
				needs := s.switchFor(flag.Field, v.Flags)
				v.Flags[i].Registered = &engine.Registry{Names: names, Open: true, Loaders: loaders, Needs: needs}
			}
		}
		for _, section := range v.Sections {
			markRegisteredKeys(section, about, names)
		}
	}
}

// markRegisteredKeys gives a key the registered names only if another key of the same mapping shows whether a plugin is loaded.
func markRegisteredKeys(section engine.Section, about subject, names []string) {
	var loaders []string
	for _, key := range section.Keys {
		if about.isLoadedBy(key.Names[0]) {
			loaders = append(loaders, key.Names[0])
		}
	}
	for i, key := range section.Keys {
		if about.describes(key.Names[0]) && len(loaders) > 0 {
			section.Keys[i].Registered = &engine.Registry{Names: names, Open: true, Loaders: loaders}
		}
	}
}

// switchFor returns the switch that a refusal of a field depends on, as in "if args.switch and not args.field: raise".
func (s *source) switchFor(field string, flags []engine.Flag) string {
	isField := func(token python.Token) bool { return token.Is(field) }
	for _, f := range s.Files {
		for statement := range f.Block.Statements() {
			if !statement.Starts("if") || !slices.ContainsFunc(statement.Expr, isField) {
				continue
			}
			first, _, isBoth := statement.Condition().Cut("and")
			isSwitch := func(flag engine.Flag) bool { return flag.Field == first.Name() && flag.Takes == engine.NoValue }
			i := slices.IndexFunc(flags, isSwitch)
			if isBoth && i >= 0 && statement.Body.Contains("raise") {
				return flags[i].Names[0]
			}
		}
	}
	return ""
}

// markRegistryObjects gives a flag the names of a registry object whose method register(self, FIELD, ...) names the flag's field.
// The literals of the field's type, and the words that any code compares with the field or assigns to the field, count as names too.
// The code that looks a name up is not read, and may change its case or skip the look-up.
func (r *vllmReader) markRegistryObjects(flags []engine.Flag) {
	for _, f := range r.Files {
		for _, class := range f.Classes {
			parameters := pyindex.ByName(class.Body.Definitions("def"))["register"].Parameters()
			if len(parameters) < 2 {
				continue
			}
			field := parameters[1].Name
			i := slices.IndexFunc(flags, func(flag engine.Flag) bool { return flag.Field == field })
			names := r.initialNames(f, class.Name)
			if i < 0 || len(names) == 0 || len(flags[i].Choices) > 0 {
				continue
			}
			declared := r.declared[field].field
			names = wording.AppendNew(names, r.TypeOf(declared.Annotation()).Literals.Values...)
			for _, user := range r.Files {
				names = wording.AppendNew(names, slices.Concat(pyindex.ComparedWords(user.Block, field), assignedWords(user.Block, field))...)
			}
			flags[i].Registered = &engine.Registry{Names: names, Open: true, AnyCase: true, OnlyPunctuation: true}
		}
	}
}

// initialNames returns the keys of the table in Class({... for ... in TABLE.items()}). The result is nil if the file registers further names.
func (s *source) initialNames(f *pyindex.File, class string) []string {
	calls := slices.Collect(f.Block.Calls(python.Named(class, "register")))
	if len(calls) != 1 || !calls[0].Arg(0).Starts("{") {
		return nil
	}
	table := calls[0].Arg(0)
	if _, source, isComprehension := table[0].Inner.Cut("in"); isComprehension && source.Call().Name == "items" {
		table = source[:1]
	}
	return s.ListOf(pyindex.Term{Expr: table, File: f}).Certain()
}

// assignedWords returns the strings that a block assigns to a variable or field.
func assignedWords(block python.Block, name string) []string {
	var words []string
	for statement := range block.Statements() {
		target, value, _ := statement.Cut("=")
		if target.Name() == name && value.Literal() != "" {
			words = append(words, value.Literal())
		}
	}
	return words
}
