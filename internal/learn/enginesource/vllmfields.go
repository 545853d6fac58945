package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// applyField derives a flag from a field's type, as vLLM's get_kwargs does. It then applies the keywords that a file overrides.
func (r *vllmReader) applyField(flag *engine.Flag, declared declaration, f *pyindex.File, keywords map[string]python.Expr) {
	field := declared.field
	t := r.TypeOf(field.Annotation())
	fieldDefault := r.DefaultText(field.Default())
	flag.Help = python.OneLine(field.Doc)
	flag.Default = fieldDefault
	flag.Section = r.sectionOf(t)
	switch {
	case flag.Section != "":
		flag.JSON = true
		flag.Type = r.objectType(t)
	case t.Has("bool") && t.Has("str"):
		flag.Takes = engine.OptionalValue
	case t.Has("bool") && len(keywords["action"]) == 0:
		makeNegatable(flag)
	case t.Has(pyindex.Sequences...):
		flag.Takes = engine.ManyValues
		flag.NeedsValue = true
		flag.Type = r.itemType(t)
	case t.Has("dict") && t.Only("dict", "None"):
		flag.JSON = true
		flag.Type = ofKind(engine.AnyJSON)
	case t.Has("dict") && !t.Has("int", "float") && !t.HasLiterals():
		flag.Type = ofKind(engine.Object, engine.Text)
	default:
		r.applyScalar(flag, declared, t)
	}
	if t.Has("None") {
		flag.Type = flag.Type.With(engine.Type{Words: []string{"None", ""}})
	}
	r.applyKeywords(flag, f, keywords)
	if len(keywords[unreadKeywords]) > 0 {
		flag.Takes = ""
		flag.Type = nil
		flag.Choices = nil
		flag.Stores = engine.StoresUnknown
	}
	if flag.Type.Allows(engine.Integer) || flag.Type.Allows(engine.Number) {
		flag.Type = flag.Type.With(engine.Type{})
		flag.Type.Range = compiler.RangeOf(r.Index, field, t)
	}
	// A switch whose default is None leaves the choice to the engine, which uses the field's default wherever possible.
	if isNegatable(flag) && flag.Default == "None" {
		flag.OnByDefault = fieldDefault == "True"
	}
	r.declared[flag.Field] = declared
}

// objectType returns the type of a flag for a config class. The type is nil if the class parses the word itself, and so may accept more than JSON.
func (r *vllmReader) objectType(t pyindex.Type) *engine.Type {
	for _, class := range t.Classes {
		if _, readsWord := pyindex.MethodNamed(r.Methods(class), "from_cli"); readsWord {
			return nil
		}
	}
	return ofKind(engine.Object)
}

func (r *vllmReader) applyScalar(flag *engine.Flag, declared declaration, t pyindex.Type) {
	if t.HasLiterals() {
		// Beside a Literal, vLLM ignores a class such as torch.dtype, which only Python code can pass.
		t.Names = slices.DeleteFunc(slices.Clone(t.Names), isTorchClass)
	}
	flag.Type = wordType(t)
	flag.Choices = t.Choices()
	if flag.Choices != nil && t.Has("None") {
		flag.Choices = append(flag.Choices, "None")
	}
	flag.Registered = r.EnumNames(declared.field, t, r.Methods(declared.class))
	switch converter, hasOwn := r.converters[declared.field.Name]; {
	case flag.Registered != nil:
		flag.Type = ofKind(engine.Text)
	case !flag.Type.Allows(engine.Integer), t.HasLiterals():
	case hasOwn || !r.knowsConverters:
		flag.Type = converter
	}
}

// isTorchClass reports whether a type's name is a class of PyTorch.
func isTorchClass(name string) bool {
	return strings.HasPrefix(name, "torch.")
}

// readConverters reads the statements by which get_kwargs gives some fields a converter of their own:
//
//	if name in ("a", "b"):
//	    kwargs[name]["type"] = converter
func (r *vllmReader) readConverters() {
	r.converters = map[string]*engine.Type{}
	r.knowsConverters = true
	for _, f := range r.Under("vllm/engine/") {
		for statement := range f.Block.Statements() {
			for _, inner := range statement.Body {
				r.readConverter(f, statement, inner)
			}
		}
	}
}

func (r *vllmReader) readConverter(f *pyindex.File, outer, inner python.Statement) {
	target, function, _ := inner.Cut("=")
	if len(target) != 3 || target[1].Inner.Name() == "" || target[2].Inner.Literal() != "type" {
		return
	}
	converter := r.converter(pyindex.Term{Expr: function, File: f})
	condition := outer.Condition()
	variable := target[1].Inner.Name()
	if !condition.Starts(variable, "==") && !condition.Starts(variable, "in") {
		takesSuffix := converter != nil && converter.Suffixed != ""
		r.knowsConverters = r.knowsConverters && !takesSuffix
		return
	}
	names := r.ListOf(pyindex.Term{Expr: condition[2:], File: f})
	r.knowsConverters = r.knowsConverters && !names.Incomplete
	for _, name := range names.Values {
		r.converters[name] = converter
	}
}
