package servercommand

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// A script is what a shell script assigns, runs and writes, in the order of its text.
type script struct {
	text string
	// lists are the words of each command, array and assigned string.
	lists       []wordList
	assignments map[string][]wordList
	// exports start with the functionExports that are within functions. The others follow in the order of the text.
	exports         []Argument
	functionExports int
	heredocs        map[string][]Range // by the file that they are written to
	// functions are the outermost functions, in the order of the text.
	functions []Range
	// testedWords are the words of grep commands and [[ ]] tests, without leading dashes.
	testedWords map[string]bool
	readsHelp   bool
}

// A wordList is a command's words, or those that are assigned to a variable.
type wordList struct {
	words []word
	start int
	// prefix are the variables that are set in front of a command.
	prefix   []Argument
	variable string
	// appends is set for +=. replaces is set for an assignment that always runs, and so hides those above it.
	appends, replaces bool
	// deferred is set where the words are not run at the place where they stand.
	deferred bool
}

func newScript(file *syntax.File, text string) *script {
	s := &script{
		text: text, readsHelp: strings.Contains(text, "--help"),
		assignments: map[string][]wordList{}, heredocs: map[string][]Range{}, testedWords: map[string]bool{},
	}
	topLevel := map[syntax.Node]bool{}
	for _, statement := range file.Stmts {
		topLevel[statement.Cmd] = true
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			if at := rangeOf(node); !s.inFunction(at.Start) {
				s.functions = append(s.functions, at)
			}
		case *syntax.Stmt:
			s.addHeredoc(node)
		case *syntax.TestClause:
			s.addTest(node)
		case *syntax.CallExpr:
			s.addCall(node, topLevel[node])
		case *syntax.DeclClause:
			s.addDeclaration(node, topLevel[node])
		}
	}
	s.sortExports()
	return s
}

// sortExports puts the exports of functions first, since a function may be called before any command.
func (s *script) sortExports() {
	var inFunctions, topLevel []Argument
	for _, export := range s.exports {
		if s.inFunction(export.At.Start) {
			inFunctions = append(inFunctions, export)
		} else {
			topLevel = append(topLevel, export)
		}
	}
	s.exports = slices.Concat(inFunctions, topLevel)
	s.functionExports = len(inFunctions)
}

func (s *script) addTest(test syntax.Node) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	for word := range strings.FieldsFuncSeq(s.source(test), isSeparator) {
		s.testedWords[strings.TrimLeft(word, "-")] = true
	}
}

func rangeOf(node syntax.Node) Range {
	return Range{int(node.Pos().Offset()), int(node.End().Offset())}
}

func (s *script) source(node syntax.Node) string {
	r := rangeOf(node)
	return s.text[min(r.Start, r.End, len(s.text)):min(r.End, len(s.text))]
}

func (s *script) inFunction(at int) bool {
	i := sort.Search(len(s.functions), func(i int) bool { return s.functions[i].End > at })
	return i < len(s.functions) && s.functions[i].Start <= at
}

func (s *script) addCall(call *syntax.CallExpr, always bool) {
	list := wordList{words: wordsOf(call.Args), start: rangeOf(call).Start}
	list.deferred = s.inFunction(list.start)
	for _, assign := range call.Assigns {
		if len(call.Args) == 0 {
			s.addAssignment(assign, always)
		} else {
			list.prefix = append(list.prefix, variable(assign.Name.Value, rangeOf(assign).Start))
		}
	}
	s.lists = append(s.lists, list)
	for i, w := range list.words {
		switch {
		case w.text == "grep":
			s.addTest(call)
		case w.text == "eval" && i+2 == len(list.words), (w.text == "-c" || w.text == "-lc") && i+1 < len(list.words):
			list.words = splitString(call.Args[i+1].Parts)
			s.lists = append(s.lists, list)
			return
		}
	}
}

func (s *script) addDeclaration(declaration *syntax.DeclClause, always bool) {
	exports := declaration.Variant.Value == "export"
	for _, assign := range declaration.Args {
		if assign.Name == nil {
			exports = exports && assign.Value.Lit() != "-n" || assign.Value.Lit() == "-x"
			continue
		}
		if exports {
			s.exports = append(s.exports, variable(assign.Name.Value, rangeOf(assign).Start))
		}
		if !assign.Naked {
			s.addAssignment(assign, always)
		}
	}
}

func (s *script) addAssignment(assign *syntax.Assign, always bool) {
	list := wordList{start: rangeOf(assign).Start, variable: assign.Name.Value, appends: assign.Append, deferred: true}
	if assign.Array != nil {
		for _, element := range assign.Array.Elems {
			if element.Value != nil {
				list.words = append(list.words, wordOf(element.Value))
			}
		}
	} else if assign.Value != nil {
		list.words = splitString(assign.Value.Parts)
	}
	// X="$X more" adds to X, as += does.
	list.appends = list.appends || slices.ContainsFunc(list.words, func(w word) bool { return w.splices == list.variable })
	list.replaces = always && !list.appends && assign.Index == nil
	s.lists = append(s.lists, list)
	s.assignments[list.variable] = append(s.assignments[list.variable], list)
}

// valuesOf returns the assignments that a variable may hold at an offset.
func (s *script) valuesOf(name string, at int) (lists []wordList) {
	for _, list := range s.assignments[name] {
		if list.start >= at && !s.inFunction(at) {
			break
		}
		if list.replaces && list.start < at {
			lists = nil
		}
		lists = append(lists, list)
	}
	return lists
}

// addHeredoc records a statement's here-document, if the statement writes to a file.
func (s *script) addHeredoc(statement *syntax.Stmt) {
	var doc Range
	var file string
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc != nil {
			doc = rangeOf(redirect.Hdoc)
		} else if redirectsOutput(redirect) {
			file = s.fileName(rangeOf(redirect.Word))
		}
	}
	if file != "" && doc.End > doc.Start {
		s.heredocs[file] = append(s.heredocs[file], doc)
	}
}

// redirectsOutput reports whether a redirection sends the standard output to a file, which 2> does not.
func redirectsOutput(redirect *syntax.Redirect) bool {
	return (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) && (redirect.N == nil || redirect.N.Value == "1")
}
