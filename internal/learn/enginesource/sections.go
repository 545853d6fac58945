package enginesource

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A sectionReader turns the classes that validate mappings into a vocabulary's sections.
type sectionReader struct {
	*source
	sections map[string]engine.Section
	// refusesUnknown reports whether a class, given with its bases, refuses a key that is none of its fields.
	refusesUnknown func(lineage []pyindex.Definition) bool
}

// sectionOf returns the section that describes a mapping of that type, or "" if any keys may do.
// A union of classes gets one section, which has the keys of all the classes.
func (r sectionReader) sectionOf(t pyindex.Type) string {
	var names []string
	for _, class := range t.Classes {
		if len(r.Fields(class)) > 0 {
			names = append(names, class.Name)
		}
	}
	if len(names) == 0 || !t.Only(append(names, "None")...) {
		return ""
	}
	name := strings.Join(names, " | ")
	if _, started := r.sections[name]; !started {
		r.sections[name] = engine.Section{} // a class may have a field of its own type
		r.sections[name] = r.read(t.Classes)
	}
	return name
}

func (r sectionReader) read(classes []pyindex.Definition) engine.Section {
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

func (r sectionReader) readClass(class pyindex.Definition) engine.Section {
	lineage, unread := r.Lineage(class)
	hasUnreadFields := len(slices.DeleteFunc(unread, python.Named("BaseModel", "ABC", "PybindMirror"))) > 0
	mappingPreparers := r.MappingPreparers(class)
	section := engine.Section{Closed: r.refusesUnknown(lineage) && !hasUnreadFields, Plain: len(mappingPreparers) == 0}
	methods := r.Methods(class)
	for _, f := range r.Fields(class) {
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

func (r sectionReader) key(f pyindex.Field, methods []pyindex.Definition) engine.Key {
	t := r.TypeOf(f.Annotation())
	keywords := f.Value.Call().Keywords
	description, _ := keywords["description"].Words()
	key := engine.Key{
		Names: []string{f.Name}, Status: engine.OK, Registered: r.EnumNames(f, t, methods),
		Default: r.DefaultText(f.Default()), Help: python.OneLine(cmp.Or(description, f.Doc)), At: f.File.At(f.Line),
	}
	validators := pyindex.Preparers(methods, f.Name)
	// A validator that removes keys from the value may accept keys that the value's class lacks.
	if !slices.ContainsFunc(validators, func(method pyindex.Definition) bool { return method.Body.HasCall(python.Named("pop")) }) {
		key.Section = r.sectionOf(t)
	}
	if !t.Unvalidated && len(validators) == 0 {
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
func (r sectionReader) applyAnnotation(key *engine.Key, f pyindex.Field, t pyindex.Type) {
	key.Choices = t.Choices()
	key.Type = r.keyType(t, 0)
	if key.Type != nil {
		key.Type.Range = compiler.RangeOf(r.Index, f, t)
	}
	if key.Registered == nil || len(t.Classes) != 1 {
		return
	}
	// Pydantic takes an enum's values as they are written, and not its members' names.
	if e, _ := r.EnumNamed(t.Classes[0].Name, f.File); len(e.Texts) == len(e.Names) {
		key.Choices = e.Texts
		key.Registered = nil
	}
}

var (
	saysIgnored = memo.Regexp(`(?i)^deprecated\W+(and ignored|no-op)\b`)
	keyAdvice   = memo.Regexp(`(?:Use|alias for) ([a-z][\w.]*_\w+)`)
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

// keyType returns what pydantic takes for an annotation, or nil if any alternative is not understood.
func (r sectionReader) keyType(t pyindex.Type, depth int) *engine.Type {
	kinds := []engine.ValueKind{}
	// A key that is only a Literal has Choices. An item, or a Literal beside another type, has the Literal's values as Words.
	if t.HasLiterals() && t.Only("None") && depth == 0 {
		kinds = []engine.ValueKind{engine.Text}
	}
	for _, name := range t.Names {
		kind := pyindex.KindOf(name)
		if slices.ContainsFunc(t.Classes, func(class pyindex.Definition) bool { return class.Name == name && len(r.Fields(class)) > 0 }) {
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
	isEmpty := len(kinds) == 0 && !t.HasLiterals()
	if isEmpty || t.Literals.Numeric || t.Literals.Incomplete || t.Unvalidated {
		return nil
	}
	result := ofKind(kinds...)
	result.Range = compiler.RangeOf(r.Index, pyindex.Field{}, t)
	if !result.Allows(engine.Text) {
		result.Words = t.Literals.Values
	}
	if len(t.Items) == 1 && t.Has("list", "set") && depth < pyindex.MaxHops {
		result.Item = r.keyType(r.TypeOf(t.Items[0]), depth+1)
	}
	return result
}
