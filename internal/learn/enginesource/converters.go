package enginesource

import (
	"maps"
	"regexp"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A converterReader reads which words a flag's converter, its type= function, accepts. The reader knows Python's own converters,
// and functions that accept some words or suffixes and pass all other words to such a converter. Any other function gives nil.
type converterReader struct {
	*source
	file *pyindex.File
	// bound are the converters that an enclosing function was given, by parameter.
	bound map[string]*engine.Type
	hops  int
}

func (s *source) converter(function pyindex.Term) *engine.Type {
	return converterReader{source: s, file: function.File}.read(function.Tree())
}

var builtInConverters = map[string]engine.ValueKind{"int": engine.Integer, "float": engine.Number, "str": engine.Text}

func (r converterReader) read(function python.Node) *engine.Type {
	r.hops++
	given, isBound := r.bound[function.Text]
	switch {
	case r.hops > pyindex.MaxHops:
		return nil
	case function.Op == python.OpAttribute && function.Text == "loads":
		return ofKind(engine.AnyJSON)
	case function.Op == python.OpCall && len(function.Args) == 2:
		return r.readWrapper(function.Args[0], function.Args[1])
	case function.Op != python.OpName:
		return nil
	case isBound:
		return given
	case builtInConverters[function.Text] != "":
		return ofKind(builtInConverters[function.Text])
	}
	found, _ := r.AnyDefinition(function.Text, r.file)
	r.file = found.File
	r.bound = nil
	return r.readBody(found.Definition)
}

// readWrapper reads a call such as optional_type(int), which returns a nested function as the converter.
func (r converterReader) readWrapper(wrapper, wrapped python.Node) *engine.Type {
	found, _ := r.AnyDefinition(wrapper.Text, r.file)
	inner := found.Body.Definitions("def")
	parameters := found.Parameters()
	if len(inner) != 1 || len(parameters) != 1 {
		return nil
	}
	r.bound = map[string]*engine.Type{parameters[0].Name: r.read(wrapped)}
	r.file = found.File
	return r.readBody(inner[0])
}

func (r converterReader) readBody(function python.Definition) *engine.Type {
	parameters := function.Parameters()
	// A converter that catches an error may accept any word.
	if len(parameters) == 0 || slices.ContainsFunc(function.Body, python.Statement.SwallowsError) {
		return nil
	}
	word := parameters[0].Name
	if changesWord(function.Body, word) {
		return nil
	}
	var extra engine.Type
	var match string // match is the variable that is assigned the match of extra.Suffixed.
	for _, statement := range withoutTry(function.Body) {
		a := statement.Assignment()
		call := a.Value.Call()
		switch {
		case statement.Starts("return"):
			return r.readResult(statement.Expr[1:].Tree(), word, extra)
		case call.Name == "loads" && call.Arg(0).Is(word):
			return ofKind(engine.AnyJSON).With(extra)
		case isPlainFullMatch(call, word):
			match = a.Name
			extra.Suffixed = call.Arg(0).Literal()
		case statement.Starts("if", match, ":"):
			extra.WholeSuffixes = wholeSuffixes(function.Body)
		case !(python.Block{statement}).Contains("return"):
		case !statement.Starts("if") || !addWords(&extra, statement.Condition().Tree(), word):
			return nil
		}
	}
	return nil
}

// changesWord reports whether a converter assigns to its parameter, other than to strip white space.
func changesWord(body python.Block, word string) bool {
	for statement := range body.Statements() {
		target, value, assigns := statement.Cut("=")
		if i := slices.IndexFunc(statement.Expr, python.Token.IsAugmentedAssignment); i > 0 {
			target = statement.Expr[:i]
			assigns = true
		}
		isWord := slices.ContainsFunc(target, func(token python.Token) bool { return token.Is(word) })
		if assigns && isWord && value.Text() != word+".strip()" {
			return true
		}
	}
	return false
}

// isPlainFullMatch reports whether a call is re.fullmatch(pattern, word), without flags and with a pattern that Go understands.
func isPlainFullMatch(call python.Call, word string) bool {
	hasFlags := len(call.Args)+len(call.Keywords) > 2
	return call.Name == "fullmatch" && call.Arg(1).Is(word) && !hasFlags && compiles(call.Arg(0).Literal())
}

// readResult reads a converter's last return, which is the word itself or another converter's result.
func (r converterReader) readResult(result python.Node, word string, extra engine.Type) *engine.Type {
	switch {
	case result.IsName(word):
		return ofKind(engine.Text).With(extra)
	case result.Op == python.OpCall && len(result.Args) == 2 && result.Args[1].IsName(word):
		return r.read(result.Args[0]).With(extra)
	}
	return nil
}

func compiles(pattern string) bool {
	_, err := regexp.Compile(pattern)
	return pattern != "" && err == nil
}

// withoutTry returns a block with the statements of each try in place of the try.
func withoutTry(block python.Block) python.Block {
	var flat python.Block
	for _, statement := range block {
		if statement.Starts("try") {
			flat = append(flat, statement.Body...)
		} else {
			flat = append(flat, statement)
		}
	}
	return flat
}

// addWords adds the words for which a condition such as `not word or word.lower() == "auto"` is true.
// The result is false for a condition of any other form.
func addWords(t *engine.Type, condition python.Node, word string) bool {
	switch condition.Op {
	case "or":
		return addWords(t, condition.Args[0], word) && addWords(t, condition.Args[1], word)
	case python.OpNot:
		t.Words = append(t.Words, "")
		return condition.Args[0].IsName(word)
	case "==", "in":
		subject := condition.Args[0]
		words := condition.Args[1].Strings()
		if len(words) < len(condition.Args[1].Args) {
			return false
		}
		if subject.IsName(word) {
			t.Words = append(t.Words, words...)
			return len(words) > 0
		}
		t.AnyCaseWords = append(t.AnyCaseWords, words...)
		changesCase := subject.Op == python.OpCall && slices.Contains([]string{"lower", "upper"}, subject.Args[0].Text)
		return len(words) > 0 && changesCase
	}
	return false
}

// wholeSuffixes returns the suffixes that may not follow a fraction: the keys of each table whose branch "if suffix in TABLE" raises.
func wholeSuffixes(body python.Block) []string {
	tables := map[string]python.Expr{}
	var suffixes []string
	for statement := range body.Statements() {
		if a := statement.Assignment(); a.Name != "" {
			tables[a.Name] = a.Value
		}
		if _, table, tests := statement.Condition().Cut("in"); tests && statement.Body.Contains("raise") {
			keys, _ := entries(tables[table.Name()])
			suffixes = append(suffixes, slices.Sorted(maps.Keys(keys))...)
		}
	}
	return suffixes
}
