package enginesource

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A source is the files of one commit.
type source struct {
	// files are parsed, and in the order of their paths.
	files    []*sourceFile
	reserve  reserve
	mentions *mentions
	// decoded are the names that some code passes to a JSON decoder.
	decoded map[string]bool

	classFields map[string]classFields
	// defaults are the values of the fields whose flag has no default keyword, or a default that the validators may not see.
	defaults map[string]validator.Value
	// jsonConverters are the engine's own functions that decode a flag's JSON, by the flag's field.
	jsonConverters map[string]definition
	// unreadFlags are the starts of the flags' names that could not be read.
	unreadFlags []string
}

func newSource(prefixes []string) *source {
	return &source{
		reserve: reserve{}, mentions: newMentions(prefixes), decoded: map[string]bool{},
		classFields: map[string]classFields{}, defaults: map[string]validator.Value{}, jsonConverters: map[string]definition{},
	}
}

func (s *source) add(r reader, file string, text []byte) {
	s.mentions.add(text)
	if path.Ext(file) != ".py" {
		return
	}
	s.addDecoded(text)
	if r.defines(file, text) {
		s.files = append(s.files, newFile(file, python.Parse(string(text))))
	} else {
		s.reserve.add(file, text)
	}
}

// A sourceFile is a parsed Python file, with an index of its classes, functions and assignments.
type sourceFile struct {
	path  string
	block python.Block

	classes, functions map[string]python.Definition
	// values are the expressions that are assigned to each name anywhere in the file, except to the fields of classes.
	values map[string][]python.Expr
	// additions are the items that code appends to a list or set, by the list's name.
	additions map[string][]python.Expr
	// exposed are the lists whose append or extend method the file hands out, as in add_x = NAMES.extend.
	exposed map[string]bool
	// subscripted are the statements that start with NAME[...], by that name. A statement's leading del is left out.
	subscripted map[string][]python.Expr
}

func newFile(path string, block python.Block) *sourceFile {
	f := &sourceFile{
		path: path, block: block,
		classes: byName(block.Definitions("class")), functions: byName(block.Definitions("def")),
		values: map[string][]python.Expr{}, additions: map[string][]python.Expr{},
		exposed: map[string]bool{}, subscripted: map[string][]python.Expr{},
	}
	f.index(block, false)
	return f
}

func byName(definitions []python.Definition) map[string]python.Definition {
	named := make(map[string]python.Definition, len(definitions))
	for _, definition := range definitions {
		named[definition.Name] = definition
	}
	return named
}

// addingMethods are the methods that add to a list, a set or a dictionary.
var addingMethods = []string{"append", "add", "extend", "update", "insert", "setdefault"}

func (f *sourceFile) index(block python.Block, inClass bool) {
	for _, s := range block {
		a := s.Assignment()
		first := s.Expr[0].Text
		if method := a.Value.Bare(); len(method) == 3 && slices.Contains(addingMethods, method.Name()) {
			f.exposed[method[0].Text] = true
		}
		switch {
		case len(a.Value) > 0 && !inClass:
			f.values[a.Name] = append(f.values[a.Name], a.Value)
		case len(s.Expr) < 3:
		case s.Starts("del") && s.Expr[2].Is("["):
			f.subscripted[s.Expr[1].Text] = append(f.subscripted[s.Expr[1].Text], s.Expr[1:])
		case s.Expr[1].Is("+="), s.Expr[1].Is("|="):
			f.additions[first] = append(f.additions[first], s.Expr[2:])
		case s.Expr[1].Is("["):
			f.subscripted[first] = append(f.subscripted[first], s.Expr)
		case len(s.Expr) == 4 && slices.Contains(addingMethods, s.Call().Name):
			f.additions[first] = append(f.additions[first], s.Expr[3].Inner)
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

// named returns a test for any of the given names, to pass to Block.Calls.
func named(names ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(names, name) }
}

// definer returns the file that defines a name: the file that uses the name, or else the only other file with that definition.
func definer(files []*sourceFile, user *sourceFile, has func(*sourceFile) bool) *sourceFile {
	if user != nil && has(user) {
		return user
	}
	first := slices.IndexFunc(files, has)
	if first < 0 || slices.ContainsFunc(files[first+1:], has) {
		return nil
	}
	return files[first]
}

// A term is an expression with the file in which its names are looked up.
type term struct {
	python.Expr
	file *sourceFile
}

func (t term) with(expr python.Expr) term { return term{expr, t.file} }

// valueOf returns the value that is assigned to a plain name. It fails for a name with several values, as in the branches of an if.
func (s *source) valueOf(name term) (term, bool) {
	if len(name.Expr) != 1 || name.Expr[0].Kind != python.Name {
		return term{}, false
	}
	text := name.Name()
	f := definer(s.files, name.file, func(f *sourceFile) bool { return len(f.values[text]) > 0 })
	if f == nil || len(f.values[text]) > 1 {
		return term{}, false
	}
	return term{f.values[text][0], f}, true
}

// defaultText returns a default as Python code. The name of a class's field or of a constant is replaced by its value.
func (s *source) defaultText(value term) string {
	for range maxHops {
		next, ok := s.valueOf(value)
		if f, isField := s.fieldNamedBy(value); isField {
			next = term{f.defaultValue(), f.file}
		} else if !ok {
			break
		}
		value = next
	}
	if value.Name() == "SUPPRESS" {
		return ""
	}
	return value.Bare().Text()
}

// maxHops limits how many references from one name to another are followed, since the references may form a cycle.
const maxHops = 6
