package enginesource

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A source is the parsed files of one commit, in the order of their paths.
type source struct {
	files    []*sourceFile
	mentions *mentions
}

// A sourceFile is a parsed file, with what it defines by name.
type sourceFile struct {
	path  string
	block python.Block

	classes map[string]python.Definition
	// values are all that is assigned to a name anywhere in the file, but for the fields of classes.
	values map[string][]python.Expr
	// changed are what is added to a list or set after it is assigned, by its name.
	changed map[string][]python.Expr
	// subscripted are the statements that start with NAME[...], by that name.
	subscripted map[string][]python.Expr
}

func newFile(path string, block python.Block) *sourceFile {
	f := &sourceFile{
		path: path, block: block, classes: map[string]python.Definition{},
		values: map[string][]python.Expr{}, changed: map[string][]python.Expr{}, subscripted: map[string][]python.Expr{},
	}
	for _, class := range block.Definitions("class") {
		f.classes[class.Name] = class
	}
	f.index(block, false)
	return f
}

func (f *sourceFile) index(block python.Block, inClass bool) {
	for _, s := range block {
		switch a := s.Assignment(); {
		case len(a.Value) > 0 && !inClass:
			f.values[a.Name] = append(f.values[a.Name], a.Value)
		case len(s.Expr) > 2 && (s.Expr[1].Is("+=") || s.Expr[1].Is("|=")):
			f.changed[s.Expr[0].Text] = append(f.changed[s.Expr[0].Text], s.Expr[2:])
		case len(s.Expr) > 2 && s.Expr[1].Is("["):
			f.subscripted[s.Expr[0].Text] = append(f.subscripted[s.Expr[0].Text], s.Expr)
		case len(s.Expr) == 4 && slices.Contains([]string{"append", "add", "extend", "update", "insert"}, s.Call().Name):
			f.changed[s.Expr[0].Text] = append(f.changed[s.Expr[0].Text], s.Expr[3].Inner)
		}
		f.index(s.Body, s.Starts("class"))
	}
}

func (f *sourceFile) at(line int) string { return fmt.Sprintf("%s:%d", f.path, line) }

// under returns the files whose path starts with any of the prefixes.
func (s *source) under(prefixes ...string) []*sourceFile {
	return slices.DeleteFunc(slices.Clone(s.files), func(f *sourceFile) bool { return !hasAnyPrefix(f.path, prefixes...) })
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// definer returns the file that a name comes from: the one that uses it, or else the only other one that has it.
func (s *source) definer(user *sourceFile, has func(*sourceFile) bool) *sourceFile {
	if user != nil && has(user) {
		return user
	}
	if others := slices.DeleteFunc(slices.Clone(s.files), func(f *sourceFile) bool { return !has(f) }); len(others) == 1 {
		return others[0]
	}
	return nil
}

// A term is an expression with the file in which its names are looked up.
type term struct {
	python.Expr
	file *sourceFile
}

func (t term) with(expr python.Expr) term { return term{expr, t.file} }

// valueOf returns the one value that a plain name is given. A name that has several, as in the branches of an if, has none.
func (s *source) valueOf(name term) (term, bool) {
	if len(name.Expr) != 1 {
		return term{}, false
	}
	f := s.definer(name.file, func(f *sourceFile) bool { return len(f.values[name.Name()]) > 0 })
	if f == nil || len(f.values[name.Name()]) > 1 {
		return term{}, false
	}
	return term{f.values[name.Name()][0], f}, true
}

// A class is a class with the file that defines it.
type class struct {
	python.Definition
	file *sourceFile
}

// classNamed looks a class up from a file, which may be nil.
func (s *source) classNamed(name string, user *sourceFile) (class, bool) {
	f := s.definer(user, func(f *sourceFile) bool { return f.classes[name].Name != "" })
	if f == nil {
		return class{}, false
	}
	return class{f.classes[name], f}, true
}

// lineage returns a class and then its bases, as far as they are found. unread has the names of the others.
func (s *source) lineage(c class) (classes []class, unread []string) {
	classes = []class{c}
	for i := 0; i < len(classes); i++ {
		for _, name := range classes[i].Args {
			base, ok := s.classNamed(name.Name(), classes[i].file)
			if !ok {
				unread = append(unread, name.Name())
			} else if !slices.ContainsFunc(classes, func(seen class) bool { return seen.Name == base.Name }) {
				classes = append(classes, base)
			}
		}
	}
	return classes, unread
}

// A field is a field of a class, with the file that declares it.
type field struct {
	python.Field
	file *sourceFile
}

// fields returns the public fields of a class, inherited ones included.
func (s *source) fields(c class) (all []field) {
	classes, _ := s.lineage(c)
	for _, c := range classes {
		for _, own := range c.Body.Fields() {
			if own.Name[0] != '_' && !slices.ContainsFunc(all, func(f field) bool { return f.Name == own.Name }) {
				all = append(all, field{own, c.file})
			}
		}
	}
	return all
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

// defaultText writes a default. One that points at a class's field or at a constant is followed, so that it shows a value.
func (s *source) defaultText(value term) string {
	for range maxHops {
		next, ok := s.valueOf(value)
		if c, isClass := s.classNamed(firstText(value.Expr), value.file); isClass && len(value.Expr) == 3 {
			fields := s.fields(c)
			if i := slices.IndexFunc(fields, func(f field) bool { return f.Name == value.Name() }); i >= 0 {
				next = term{fields[i].defaultValue(), fields[i].file}
				ok = true
			}
		}
		if !ok {
			break
		}
		value = next
	}
	if value.Name() == "SUPPRESS" {
		return ""
	}
	return value.Bare().Text()
}

func firstText(e python.Expr) string {
	if len(e) == 0 {
		return ""
	}
	return e[0].Text
}

// maxHops bounds how far names that stand for other names are followed, since they may form a circle.
const maxHops = 6
