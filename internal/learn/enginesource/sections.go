package enginesource

import (
	"cmp"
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
	u := r.unionOf(classes)
	section := engine.Section{Closed: true, Plain: len(u.variants) == 1}
	var keys [][]engine.Key
	for _, variant := range u.variants {
		own := r.readClass(variant.class)
		section.Closed = section.Closed && own.Closed
		section.Plain = section.Plain && own.Plain
		keys = append(keys, own.Keys)
	}
	section.Keys = u.keys(keys)
	if len(u.selector.Names) > 0 {
		section.Selector = u.selector.Names[0]
	}
	return section
}

func (r sectionReader) readClass(class definition) engine.Section {
	lineage, unread := r.lineage(class)
	hasUnreadFields := len(slices.DeleteFunc(unread, named("BaseModel", "ABC", "PybindMirror"))) > 0
	mappingPreparers := r.mappingPreparers(class)
	section := engine.Section{Closed: r.refusesUnknown(lineage) && !hasUnreadFields, Plain: len(mappingPreparers) == 0}
	methods := r.methods(class)
	for _, f := range r.fields(class) {
		section.Keys = append(section.Keys, r.key(f, methods))
	}
	for _, method := range mappingPreparers {
		taken, isComplete := r.keysTakenBy(method)
		section.Closed = section.Closed && isComplete
		for _, key := range taken {
			section.Keys = addMissingKey(section.Keys, key)
		}
	}
	return section
}

// addMissingKey appends a key, unless another key has its name.
func addMissingKey(keys []engine.Key, key engine.Key) []engine.Key {
	if slices.ContainsFunc(keys, func(other engine.Key) bool { return slices.Contains(other.Names, key.Names[0]) }) {
		return keys
	}
	return append(keys, key)
}

func (r sectionReader) key(f field, methods []definition) engine.Key {
	t := r.typeOf(term{f.Type, f.file})
	keywords := f.Value.Call().Keywords
	description, _ := keywords["description"].Words()
	key := engine.Key{
		Names: []string{f.Name}, Status: engine.OK, Registered: r.enumNames(f, t, methods),
		Default: r.defaultText(term{f.defaultValue(), f.file}), Help: tidy(cmp.Or(description, f.Doc)), At: f.file.at(f.Line),
	}
	validators := preparers(methods, f.Name)
	// A validator that removes keys from the value may accept keys that the value's class lacks.
	if !slices.ContainsFunc(validators, func(method definition) bool { return callsAny(method.Body, "pop") }) {
		key.Section = r.sectionOf(t)
	}
	if !t.unvalidated && len(validators) == 0 {
		r.applyAnnotation(&key, f, t)
	}
	for _, alias := range append(keywords["validation_alias"].Call().Args, keywords["validation_alias"], keywords["alias"]) {
		if name := alias.Literal(); name != "" {
			key.Names = wording.AppendNew(key.Names, name)
		}
	}
	applyDeprecation(&key, keywords)
	return key
}

// applyAnnotation sets what a key's value may be, for a field whose value reaches pydantic unchanged.
func (r sectionReader) applyAnnotation(key *engine.Key, f field, t fieldType) {
	key.Choices = t.choices()
	key.Type = r.keyType(t, 0)
	if key.Type != nil {
		key.Type.Range = r.rangeOf(f, t)
	}
	if key.Registered == nil || len(t.classes) != 1 {
		return
	}
	// Pydantic takes an enum's values as they are written, and not its members' names.
	if e, _ := r.enumNamed(t.classes[0].Name, f.file); len(e.texts) == len(e.names) {
		key.Choices = e.texts
		key.Registered = nil
	}
}

var (
	saysIgnored = lazyRegexp(`(?i)^deprecated\W+(and ignored|no-op)\b`)
	keyAdvice   = lazyRegexp(`(?:Use|alias for) ([a-z][\w.]*_\w+)`)
)

func applyDeprecation(key *engine.Key, keywords map[string]python.Expr) {
	isMarked := keywords["status"].Literal() == "deprecated" || len(keywords["deprecated"]) > 0
	if !isMarked && !saysDeprecated().MatchString(key.Help) {
		return
	}
	key.Status = engine.Deprecated
	if saysIgnored().MatchString(key.Help) {
		key.Status = engine.NoEffect
	}
	if match := keyAdvice().FindStringSubmatch(keywords["deprecated"].Literal() + " " + key.Help); match != nil {
		key.Replacement = match[1]
	}
}

var keyKinds = map[string]engine.ValueKind{
	"int": engine.Integer, "float": engine.Number, "bool": engine.Boolean, "str": engine.Text, "path": engine.Text, "dict": engine.Object,
	"list": engine.List, "tuple": engine.List, "set": engine.List, "sequence": engine.List,
}

// keyType returns what pydantic takes for an annotation, or nil if any alternative is not understood.
func (r sectionReader) keyType(t fieldType, depth int) *engine.Type {
	kinds := []engine.ValueKind{}
	// A key that is only a Literal has Choices. An item, or a Literal beside another type, has the Literal's values as Words.
	if t.hasLiterals() && t.only("None") && depth == 0 {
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
	isEmpty := len(kinds) == 0 && !t.hasLiterals()
	if isEmpty || t.literals.numeric || t.literals.incomplete || t.unvalidated {
		return nil
	}
	result := ofKind(kinds...)
	result.Range = r.rangeOf(field{}, t)
	if !result.Allows(engine.Text) {
		result.Words = t.literals.values
	}
	if len(t.items) == 1 && t.has("list", "set") && depth < maxHops {
		result.Item = r.keyType(r.typeOf(t.items[0]), depth+1)
	}
	return result
}
