package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A definition is a class or a function, with the file that defines it.
type definition struct {
	python.Definition
	file *sourceFile
}

// classNamed looks a class up among the parsed files. The file that uses the name may be nil.
func (s *source) classNamed(name string, user *sourceFile) (definition, bool) {
	f := definer(s.files, user, func(f *sourceFile) bool { return f.classes[name].Name != "" })
	if f == nil {
		return definition{}, false
	}
	return definition{f.classes[name], f}, true
}

func functionNamed(files []*sourceFile, name string, user *sourceFile) (definition, bool) {
	f := definer(files, user, func(f *sourceFile) bool { return f.functions[name].Name != "" })
	if f == nil {
		return definition{}, false
	}
	return definition{f.functions[name], f}, true
}

// anyDefinition looks a class or a function up in the parsed files, and then in the reserve.
func (s *source) anyDefinition(name string, user *sourceFile) (definition, bool) {
	if class, ok := s.classNamed(name, user); ok {
		return class, true
	}
	if function, ok := functionNamed(s.files, name, user); ok {
		return function, true
	}
	return s.reserve.find(name, user)
}

// lineage returns a class and then its bases, as far as they are found. unread has the names of the other bases.
func (s *source) lineage(class definition) (classes []definition, unread []string) {
	classes = []definition{class}
	for i := 0; i < len(classes); i++ {
		for _, name := range classes[i].Args {
			base, ok := s.classNamed(name.Name(), classes[i].file)
			if !ok {
				unread = append(unread, name.Name())
			} else if !slices.ContainsFunc(classes, func(seen definition) bool { return seen.Name == base.Name }) {
				classes = append(classes, base)
			}
		}
	}
	return classes, unread
}

// methods returns a class's methods, including the inherited methods that the class does not override.
func (s *source) methods(class definition) []definition {
	var methods []definition
	seen := map[string]bool{}
	classes, _ := s.lineage(class)
	for _, owner := range classes {
		for _, method := range owner.Body.Definitions("def") {
			if !seen[method.Name] {
				methods = append(methods, definition{method, owner.file})
			}
			seen[method.Name] = true
		}
	}
	return methods
}

func methodNamed(methods []definition, name string) (definition, bool) {
	i := slices.IndexFunc(methods, func(method definition) bool { return method.Name == name })
	if i < 0 {
		return definition{}, false
	}
	return methods[i], true
}

// A field is a field of a class, with the file that declares it.
type field struct {
	python.Field
	file *sourceFile
}

// fields returns the public fields of a class, inherited fields included.
func (s *source) fields(class definition) []field {
	if all, done := s.classFields[class.Name]; done && all.file == class.file {
		return all.fields
	}
	var all []field
	seen := map[string]bool{}
	classes, _ := s.lineage(class)
	for _, owner := range classes {
		for _, own := range owner.Body.Fields() {
			if own.Name[0] != '_' && !seen[own.Name] {
				all = append(all, field{own, owner.file})
			}
			seen[own.Name] = true
		}
	}
	s.classFields[class.Name] = classFields{class.file, all}
	return all
}

// classFields caches the fields of a class, by the class's name and file.
type classFields struct {
	file   *sourceFile
	fields []field
}

func (s *source) fieldOf(class definition, name string) (field, bool) {
	fields := s.fields(class)
	i := slices.IndexFunc(fields, func(f field) bool { return f.Name == name })
	if i < 0 {
		return field{}, false
	}
	return fields[i], true
}

// fieldNamedBy returns the field that an expression of the form Class.field names.
func (s *source) fieldNamedBy(value term) (field, bool) {
	if len(value.Expr) != 3 {
		return field{}, false
	}
	class, _ := s.classNamed(value.Expr[0].Text, value.file)
	return s.fieldOf(class, value.Name())
}

// defaultValue returns a field's default, from within field(...) or Field(...) if need be.
func (f field) defaultValue() python.Expr {
	call := f.Value.Call()
	switch {
	case !strings.EqualFold(call.Name, "field"):
		return f.Value
	case len(call.Keywords["default"]) > 0:
		return call.Keywords["default"]
	}
	return call.Arg(0)
}

func hasParameter(function python.Definition, name string) bool {
	return slices.ContainsFunc(function.Parameters(), func(p python.Parameter) bool { return p.Name == name })
}
