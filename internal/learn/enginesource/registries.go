package enginesource

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// An enum is the members of a Python enum.
type enum struct {
	definition
	names []string
	// texts and numbers are the members' values, as far as they are literals.
	texts, numbers []string
}

func (s *source) enumNamed(name string, user *sourceFile) (enum, bool) {
	class, _ := s.anyDefinition(name, user)
	if !slices.ContainsFunc(class.Args, func(base python.Expr) bool { return strings.HasSuffix(base.Name(), "Enum") }) {
		return enum{}, false
	}
	e := enum{definition: class}
	for _, statement := range class.Body {
		member := statement.Assignment()
		if member.Name == "" || member.Name[0] == '_' {
			continue
		}
		e.names = append(e.names, member.Name)
		switch value := member.Value.Tree(); value.Op {
		case python.OpString:
			e.texts = append(e.texts, value.Text)
		case python.OpNumber:
			e.numbers = append(e.numbers, value.Text)
		}
	}
	// With _missing_, an enum takes further values.
	_, takesMore := methodNamed(s.methods(class), "_missing_")
	return e, len(e.names) > 0 && !takesMore
}

// enumNames returns the names that a field of an enum's type takes: the members in any case, their values,
// and the words that the field's validators compare it with. It returns nil for any other field.
func (s *source) enumNames(f field, t fieldType, methods []definition) *engine.Registry {
	names := slices.DeleteFunc(slices.Clone(t.names), named("None"))
	if len(names) != 1 || t.hasLiterals() || t.unvalidated || keyKinds[strings.ToLower(names[0])] != "" {
		return nil
	}
	e, ok := s.enumNamed(names[0], f.file)
	if !ok {
		return nil
	}
	registry := &engine.Registry{Names: slices.Concat(e.names, e.numbers), AnyCase: true}
	validators := preparers(methods, f.Name)
	for _, method := range validators {
		registry.Names = wording.AppendNew(registry.Names, comparedWords(method.Body, "")...)
		// A validator that does more than look the name up may accept any other spelling.
		registry.Open = registry.Open || len(slices.Collect(method.Body.Calls(named("replace", "get", "getattr")))) > 0
	}
	// A value that is a class's path is no name that anybody writes.
	for _, text := range e.texts {
		isMember := slices.ContainsFunc(e.names, func(name string) bool { return strings.EqualFold(name, text) })
		if text != "" && !isMember && !strings.Contains(text, ".") {
			registry.Names = append(registry.Names, text)
		}
	}
	return registry
}

// comparedWords returns the strings with which a block compares a variable or field. An empty name matches any variable.
func comparedWords(block python.Block, name string) []string {
	var words []string
	for expr := range block.Exprs() {
		for i := 1; i+1 < len(expr); i++ {
			isComparison := expr[i].Is("==") || expr[i].Is("in")
			isSubject := name == "" || expr[i-1].Is(name)
			if isComparison && isSubject {
				words = append(words, stringsIn(expr[i+1:i+2].Tree())...)
			}
		}
	}
	return words
}

// markEnumLookups finds the flags that take any text, and that the validators look up by Enum.from_string(args.field).
// A word with which the validators compare the field is accepted too, since the validators may rename the word before the look-up.
func (s *source) markEnumLookups(flags []engine.Flag, files []*sourceFile) {
	for field, e := range s.enumLookups(files) {
		i := slices.IndexFunc(flags, func(flag engine.Flag) bool { return flag.Field == field })
		if i < 0 || len(flags[i].Choices) > 0 {
			continue
		}
		names := e.names
		for _, f := range files {
			names = wording.AppendNew(names, comparedWords(f.block, field)...)
		}
		_, takesPlugins := methodNamed(s.methods(e.definition), "register")
		flags[i].Registered = &engine.Registry{Names: names, AnyCase: true, Open: takesPlugins}
	}
}

func (s *source) enumLookups(files []*sourceFile) map[string]enum {
	lookups := map[string]enum{}
	for _, f := range files {
		for expr := range f.block.Exprs() {
			for i := range len(expr) - 3 {
				if !expr[i+1:].Starts(".", "from_string", "(") {
					continue
				}
				if e, ok := s.enumNamed(expr[i].Text, f); ok {
					lookups[expr[i:i+4].Call().Arg(0).Name()] = e
				}
			}
		}
	}
	return lookups
}

// A subject is what a registry lists, as two words such as "tool parser". A field has that subject if its name starts
// with the first word and ends with the second.
type subject [2]string

var (
	registryTable = lazyRegexp(`^_?([A-Z]+)_([A-Z]+)S_TO_REGISTER$`)
	registryClass = lazyRegexp(`^([A-Z]+|[A-Z][a-z]+)([A-Z][a-z]+)(?:Manager|Factory)$`)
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

// isLoadedBy reports whether a field names code that may register more of the subject.
func (s subject) isLoadedBy(field string) bool {
	loadsCode := strings.HasSuffix(field, "_plugin") || strings.HasSuffix(field, "_module_path")
	return loadsCode && strings.HasPrefix(field, s[0]+"_")
}

// mayRegister reports whether a file may contain a table of registered names, or a call that registers a name.
func mayRegister(text []byte) bool {
	contains := func(mark string) bool { return bytes.Contains(text, []byte(mark)) }
	return slices.ContainsFunc([]string{"S_TO_REGISTER", "Factory.register_", "Manager.register_"}, contains)
}

// registrations returns the names in tables such as _TOOL_PARSERS_TO_REGISTER, and in calls such as KVConnectorFactory.register_connector("Name").
func (s *source) registrations() map[subject]*valueList {
	lists := map[subject]*valueList{}
	add := func(about subject, names term) {
		if lists[about] == nil {
			lists[about] = &valueList{}
		}
		s.collect(lists[about], names, 0)
	}
	for _, f := range s.files {
		tables := map[subject]bool{}
		for _, statement := range f.block {
			a := statement.Assignment()
			if about, isTable := subjectOf(registryTable(), a.Name); isTable {
				tables[about] = true
				add(about, term{a.Value, f})
			}
		}
		for owner, call := range registerCalls(f) {
			name := call.Keywords["name"]
			if len(name) == 0 {
				name = call.Arg(0)
			}
			// Beside a table, a call with a variable registers that table.
			about, isRegistry := subjectOf(registryClass(), owner)
			isTableLoop := tables[about] && name.Name() != ""
			if isRegistry && !isTableLoop {
				add(about, term{name, f})
			}
		}
	}
	return lists
}

// registerCalls yields each call of the form Owner.register_x(...), with the owner's name.
func registerCalls(f *sourceFile) iter.Seq2[string, python.Call] {
	return func(yield func(string, python.Call) bool) {
		for expr := range f.block.Exprs() {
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
	for about, list := range s.registrations() {
		names := list.certain()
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
				v.Flags[i].Registered = &engine.Registry{Names: names, Open: true, Loaders: loaders, Needs: s.switchFor(flag.Field, v.Flags)}
			}
		}
		for _, section := range v.Sections {
			markRegisteredKeys(section, about, names)
		}
	}
}

// markRegisteredKeys leaves a key unjudged unless its mapping shows whether a plugin is loaded.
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
	for _, f := range s.files {
		for statement := range f.block.Statements() {
			if !statement.Starts("if") || !slices.ContainsFunc(statement.Expr, func(token python.Token) bool { return token.Is(field) }) {
				continue
			}
			first, _, isBoth := conditionOf(statement).Cut("and")
			i := slices.IndexFunc(flags, func(flag engine.Flag) bool { return flag.Field == first.Name() && flag.Takes == engine.NoValue })
			if isBoth && i >= 0 && contains(statement.Body, "raise") {
				return flags[i].Names[0]
			}
		}
	}
	return ""
}
