package pyindex

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A Definition is a class or a function, with the file that defines it.
type Definition struct {
	python.Definition
	File *File
}

// ClassNamed looks a class up among the parsed files. The file that uses the name may be nil.
func (x *Index) ClassNamed(name string, user *File) (Definition, bool) {
	f := definer(x.Files, user, func(f *File) bool { return f.Classes[name].Name != "" })
	if f == nil {
		return Definition{}, false
	}
	return Definition{Definition: f.Classes[name], File: f}, true
}

// FunctionNamed looks a top-level function up among the files. The file that uses the name may be nil.
func FunctionNamed(files []*File, name string, user *File) (Definition, bool) {
	f := definer(files, user, func(f *File) bool { return f.Functions[name].Name != "" })
	if f == nil {
		return Definition{}, false
	}
	return Definition{Definition: f.Functions[name], File: f}, true
}

// AnyDefinition looks a class or a function up in the parsed files, and then in the reserve.
func (x *Index) AnyDefinition(name string, user *File) (Definition, bool) {
	if class, ok := x.ClassNamed(name, user); ok {
		return class, true
	}
	if function, ok := FunctionNamed(x.Files, name, user); ok {
		return function, true
	}
	return x.reserve.find(name, user)
}

// Lineage returns a class and then its bases, as far as they are found. unread has the names of the other bases.
func (x *Index) Lineage(class Definition) (classes []Definition, unread []string) {
	classes = []Definition{class}
	for i := 0; i < len(classes); i++ {
		for _, name := range classes[i].Args {
			base, ok := x.ClassNamed(name.Name(), classes[i].File)
			if !ok {
				unread = append(unread, name.Name())
			} else if !slices.ContainsFunc(classes, func(seen Definition) bool { return seen.Name == base.Name }) {
				classes = append(classes, base)
			}
		}
	}
	return classes, unread
}

// Methods returns a class's methods, including the inherited methods that the class does not override.
func (x *Index) Methods(class Definition) []Definition {
	var methods []Definition
	seen := map[string]bool{}
	for _, method := range x.allMethods(class) {
		if !seen[method.Name] {
			methods = append(methods, method)
		}
		seen[method.Name] = true
	}
	return methods
}

// allMethods returns the methods of a class and then of its bases, overridden methods included.
func (x *Index) allMethods(class Definition) []Definition {
	var methods []Definition
	lineage, _ := x.Lineage(class)
	for _, owner := range lineage {
		for _, method := range owner.Body.Definitions("def") {
			methods = append(methods, Definition{Definition: method, File: owner.File})
		}
	}
	return methods
}

// MethodNamed picks a method from the result of Index.Methods.
func MethodNamed(methods []Definition, name string) (Definition, bool) {
	i := slices.IndexFunc(methods, func(method Definition) bool { return method.Name == name })
	if i < 0 {
		return Definition{}, false
	}
	return methods[i], true
}

// A Field is a field of a class, with the file that declares it.
type Field struct {
	python.Field
	File *File
}

// Fields returns the public fields of a class, inherited fields included.
func (x *Index) Fields(class Definition) []Field {
	if all, done := x.classFields[class.Name]; done && all.file == class.File {
		return all.fields
	}
	var all []Field
	seen := map[string]bool{}
	classes, _ := x.Lineage(class)
	for _, owner := range classes {
		for _, own := range owner.Body.Fields() {
			if own.Name[0] != '_' && !seen[own.Name] {
				all = append(all, Field{Field: own, File: owner.File})
			}
			seen[own.Name] = true
		}
	}
	x.classFields[class.Name] = classFields{class.File, all}
	return all
}

// classFields caches the fields of a class, by the class's name and file.
type classFields struct {
	file   *File
	fields []Field
}

// FieldOf returns a public field of a class or of its bases.
func (x *Index) FieldOf(class Definition, name string) (Field, bool) {
	fields := x.Fields(class)
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Name == name })
	if i < 0 {
		return Field{}, false
	}
	return fields[i], true
}

// fieldNamedBy returns the field that an expression of the form Class.field names.
func (x *Index) fieldNamedBy(value Term) (Field, bool) {
	if len(value.Expr) != 3 {
		return Field{}, false
	}
	class, _ := x.ClassNamed(value.Expr[0].Text, value.File)
	return x.FieldOf(class, value.Name())
}

// Annotation returns a field's type as written.
func (f Field) Annotation() Term { return Term{Expr: f.Type, File: f.File} }

// Default returns a field's default, from within field(...) or Field(...) if need be.
func (f Field) Default() Term { return Term{Expr: f.defaultValue(), File: f.File} }

func (f Field) defaultValue() python.Expr {
	call := f.Value.Call()
	switch {
	case !strings.EqualFold(call.Name, "field"):
		return f.Value
	case len(call.Keywords["default"]) > 0:
		return call.Keywords["default"]
	}
	return call.Arg(0)
}

// HasParameter reports whether a function has a parameter with that name.
func HasParameter(function python.Definition, name string) bool {
	return slices.ContainsFunc(function.Parameters(), func(p python.Parameter) bool { return p.Name == name })
}

// ClassAttribute returns the expression that a class's body assigns to a name.
func ClassAttribute(class Definition, name string) python.Expr {
	for _, statement := range class.Body {
		if statement.Starts(name) {
			return statement.Assignment().Value
		}
	}
	return nil
}
