package enginesource

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A sectionReader turns the classes that validate mappings into a vocabulary's sections.
type sectionReader struct {
	*source
	sections map[string]engine.Section
	// refusesUnknown reports whether a class, given with its bases, refuses a key that is none of its fields.
	refusesUnknown func(lineage []definition) bool
}

// sectionOf returns the section that describes a mapping of that type, or "" if any keys may do.
// A union of classes gets one section, which has the keys of all the classes.
func (r sectionReader) sectionOf(t fieldType) string {
	var names []string
	for _, class := range t.classes {
		if len(r.fields(class)) > 0 {
			names = append(names, class.Name)
		}
	}
	if len(names) == 0 || !t.only(append(names, "None")...) {
		return ""
	}
	name := strings.Join(names, " | ")
	if _, started := r.sections[name]; !started {
		r.sections[name] = engine.Section{} // a class may have a field of its own type
		r.sections[name] = r.read(t.classes)
	}
	return name
}

func (r sectionReader) read(classes []definition) engine.Section {
	section := engine.Section{Closed: true, Plain: len(classes) == 1}
	for _, class := range classes {
		lineage, unread := r.lineage(class)
		hasUnreadFields := len(slices.DeleteFunc(unread, named("BaseModel", "ABC", "PybindMirror"))) > 0
		methods := r.methods(class)
		section.Closed = section.Closed && r.refusesUnknown(lineage) && !hasUnreadFields
		section.Plain = section.Plain && !slices.ContainsFunc(methods, preparesMapping)
		for _, f := range r.fields(class) {
			addKey(&section, r.key(f, methods))
		}
		for _, key := range selectorKeys(methods) {
			if !hasKey(section.Keys, key.Names[0]) {
				section.Keys = append(section.Keys, key)
			}
		}
	}
	return section
}

func addKey(section *engine.Section, key engine.Key) {
	i := slices.IndexFunc(section.Keys, func(other engine.Key) bool { return other.Names[0] == key.Names[0] })
	if i < 0 {
		section.Keys = append(section.Keys, key)
	} else if other := &section.Keys[i]; other.At != key.At {
		// Which class of a union is meant is not known, so only the names are certain.
		*other = engine.Key{Names: wording.AppendNew(other.Names, key.Names...), Status: engine.OK, At: other.At}
	}
}

func hasKey(keys []engine.Key, name string) bool {
	return slices.ContainsFunc(keys, func(key engine.Key) bool { return slices.Contains(key.Names, name) })
}

// preparesMapping reports whether a method gets the mapping before its class validates it.
func preparesMapping(method definition) bool {
	decorator, isValidator := method.Decorator("model_validator")
	runsFirst := isValidator && decorator.Keywords["mode"].Literal() != "after"
	return runsFirst || slices.Contains([]string{"__init__", "from_cli", "from_dict"}, method.Name)
}

// selectorKeys returns the keys that a class takes from its mapping before validation, such as the key that picks a subclass.
func selectorKeys(methods []definition) []engine.Key {
	var keys []engine.Key
	for _, method := range methods {
		parameters := method.Parameters()
		if !preparesMapping(method) || len(parameters) < 2 {
			continue
		}
		for call := range callsOn(method.Body, parameters[1].Name, "get", "pop") {
			if name := call.Arg(0).Literal(); name != "" {
				keys = append(keys, engine.Key{Names: []string{name}, Status: engine.OK, At: method.file.at(call.Line)})
			}
		}
	}
	return keys
}

// callsOn yields the calls of some methods on the variable with that name.
func callsOn(block python.Block, variable string, methods ...string) iter.Seq[python.Call] {
	return func(yield func(python.Call) bool) {
		for expr := range block.Exprs() {
			for i := range len(expr) - 3 {
				isCall := expr[i:].Starts(variable, ".") && slices.Contains(methods, expr[i+2].Text) && expr[i+3].Is("(")
				if isCall && !yield(expr[i:i+4].Call()) {
					return
				}
			}
		}
	}
}

func (r sectionReader) key(f field, methods []definition) engine.Key {
	t := r.typeOf(term{f.Type, f.file})
	keywords := f.Value.Call().Keywords
	description, _ := keywords["description"].Words()
	key := engine.Key{
		Names: []string{f.Name}, Status: engine.OK, Section: r.sectionOf(t), Registered: r.enumNames(f, t, methods),
		Default: r.defaultText(term{f.defaultValue(), f.file}), Help: tidy(cmp.Or(description, f.Doc)), At: f.file.at(f.Line),
	}
	if !t.unvalidated && len(preparers(methods, f.Name)) == 0 {
		key.Choices = t.choices()
		key.Type = r.keyType(t, 0)
	}
	if key.Type != nil {
		key.Type.Range = r.rangeOf(f, t)
	}
	for _, alias := range append(keywords["validation_alias"].Call().Args, keywords["validation_alias"], keywords["alias"]) {
		if name := alias.Literal(); name != "" {
			key.Names = wording.AppendNew(key.Names, name)
		}
	}
	if keywords["status"].Literal() == "deprecated" || len(keywords["deprecated"]) > 0 || saysDeprecated().MatchString(key.Help) {
		key.Status = engine.Deprecated
	}
	return key
}

// fieldValidators returns the validators of one field that run in any of the modes, of which "after" is the default.
func fieldValidators(methods []definition, name string, modes ...string) []definition {
	return slices.DeleteFunc(slices.Clone(methods), func(method definition) bool {
		decorator, _ := method.Decorator("field_validator")
		namesField := slices.ContainsFunc(decorator.Args, func(arg python.Expr) bool {
			return arg.Literal() == name || arg.Literal() == "*" || arg.Starts("*")
		})
		return !namesField || !slices.Contains(modes, cmp.Or(decorator.Keywords["mode"].Literal(), "after"))
	})
}

// preparers returns the validators that may change a field's value before its type is checked.
func preparers(methods []definition, name string) []definition {
	return slices.DeleteFunc(fieldValidators(methods, name, "before", "wrap", "plain"), onlySkipsNone)
}

// onlySkipsNone reports whether a validator lets None pass, and hands every other value to pydantic.
func onlySkipsNone(method definition) bool {
	allowed := []string{"if", "else", "return", "is", "None", ":", "("}
	for _, parameter := range method.Parameters() {
		allowed = append(allowed, parameter.Name)
	}
	for expr := range method.Body.Exprs() {
		isOther := func(token python.Token) bool { return !slices.Contains(allowed, token.Text) }
		if _, isDoc := expr.Words(); !isDoc && slices.ContainsFunc(expr, isOther) {
			return false
		}
	}
	return true
}

var keyKinds = map[string]engine.ValueKind{
	"int": engine.Integer, "float": engine.Number, "bool": engine.Boolean, "str": engine.Text, "path": engine.Text, "dict": engine.Object,
	"list": engine.List, "tuple": engine.List, "set": engine.List, "sequence": engine.List,
}

// keyType returns what pydantic takes for an annotation, or nil if any alternative is not understood.
func (r sectionReader) keyType(t fieldType, depth int) *engine.Type {
	var kinds []engine.ValueKind
	if t.hasLiterals() {
		kinds = []engine.ValueKind{engine.Text}
	}
	for _, name := range t.names {
		kind := keyKinds[strings.ToLower(name)]
		if slices.ContainsFunc(t.classes, func(class definition) bool { return class.Name == name && len(r.fields(class)) > 0 }) {
			kind = engine.Object
		}
		switch {
		case name == "None", slices.Contains(kinds, kind):
		case kind == "":
			return nil
		default:
			kinds = append(kinds, kind)
		}
	}
	if len(kinds) == 0 || t.literals.numeric || t.literals.incomplete || t.unvalidated {
		return nil
	}
	result := ofKind(kinds...)
	if len(t.items) == 1 && t.has("list", "set") && depth < maxHops {
		result.Item = r.keyType(r.typeOf(t.items[0]), depth+1)
	}
	return result
}
