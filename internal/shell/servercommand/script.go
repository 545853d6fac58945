package servercommand

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// A script is what a shell script assigns, runs and writes, in the order of its text.
type script struct {
	text string
	// lists are the words of each command, array and assigned string.
	lists []wordList
	// assignments and uses are the lists that set and that splice in a variable. calls are the commands, by their first word.
	assignments, uses, calls map[string][]wordList
	// exports start with the functionExports that are within functions. The others follow in the order of the text.
	exports         []Argument
	functionExports int
	heredocs        map[string][]Range // the script's here-documents, by the file that each is written to
	// functions are the outermost functions, in the order of the text.
	functions []function
	// testedWords are the words of grep commands and [[ ]] tests, without leading dashes.
	testedWords map[string]bool
	readsHelp   bool
}

// A wordList is a command's words, or the words that are assigned to a variable.
type wordList struct {
	words []word
	start int
	// branch is the innermost part of the script around the list that may not run, or else the whole script.
	branch Range
	// prefix are the variables that are set in front of a command.
	prefix   []Argument
	variable string
	// appends is set for +=, and for an assignment that keeps a part of the old value.
	appends bool
	// deferred is set where the words are not run at the place where they are written.
	deferred bool
}

// after returns the list's words that follow the expansion of a variable.
func (l wordList) after(variable string) wordList {
	l.words = l.words[slices.IndexFunc(l.words, func(w word) bool { return w.splices == variable })+1:]
	return l
}

// A function is a shell function.
type function struct {
	Range
	name string
	// passesArguments says that the function uses "$@", and parses no options of its own from "$@".
	passesArguments bool
}

func newScript(file *syntax.File, text string) *script {
	s := &script{
		text: text, readsHelp: strings.Contains(text, "--help"),
		assignments: map[string][]wordList{}, uses: map[string][]wordList{}, calls: map[string][]wordList{},
		heredocs: map[string][]Range{}, testedWords: map[string]bool{},
	}
	s.walk(file, Range{0, len(text) + 1})
	s.sortExports()
	return s
}

// walk records all that is below a node, which runs whenever the given branch does.
func (s *script) walk(root syntax.Node, branch Range) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			s.addFunction(node)
		case *syntax.Stmt:
			s.addHeredoc(node)
		case *syntax.TestClause:
			s.addTest(node)
		case *syntax.CallExpr:
			s.addCall(node, branch)
		case *syntax.DeclClause:
			s.addDeclaration(node, branch)
		}
		if node == nil || node == root || !isBranch(node) {
			return true
		}
		s.walkBranch(node)
		return false
	})
}

// isBranch reports whether some of a node's statements may not run.
func isBranch(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.IfClause, *syntax.CaseItem, *syntax.ForClause, *syntax.WhileClause, *syntax.BinaryCmd, *syntax.FuncDecl, *syntax.Subshell:
		return true
	}
	return false
}

func (s *script) walkBranch(node syntax.Node) {
	branch := rangeOf(node)
	if clause, isIf := node.(*syntax.IfClause); isIf && clause.Else != nil {
		branch.End = rangeOf(clause.Else).Start
	}
	s.walk(node, branch)
}

func rangeOf(node syntax.Node) Range {
	return Range{int(node.Pos().Offset()), int(node.End().Offset())}
}

// slice returns a range of the text. The parser's offsets may lie beyond the text's end.
func (s *script) slice(r Range) string {
	end := min(r.End, len(s.text))
	return s.text[min(r.Start, end):end]
}

var (
	allArguments = memo.Regexp(`\$\{?[@*]`)
	readsOptions = memo.Regexp(`\bgetopts?\b|\bcase "?\$\{?1\b|\bset --`)
)

func (s *script) addFunction(declaration *syntax.FuncDecl) {
	at := rangeOf(declaration)
	if declaration.Name == nil || s.functionAt(at.Start) != nil {
		return
	}
	text := s.slice(at)
	s.functions = append(s.functions, function{at, declaration.Name.Value, allArguments().MatchString(text) && !readsOptions().MatchString(text)})
}

// functionAt returns the outermost function around an offset, or nil.
func (s *script) functionAt(at int) *function {
	i := sort.Search(len(s.functions), func(i int) bool { return s.functions[i].End > at })
	if i == len(s.functions) || !s.functions[i].contains(at) {
		return nil
	}
	return &s.functions[i]
}

func (s *script) addTest(test syntax.Node) {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_' }
	for word := range strings.FieldsFuncSeq(s.slice(rangeOf(test)), isSeparator) {
		s.testedWords[strings.TrimLeft(word, "-")] = true
	}
}

func (s *script) addList(list wordList) {
	s.lists = append(s.lists, list)
	for _, w := range list.words {
		uses := s.uses[w.splices]
		isListed := len(uses) > 0 && uses[len(uses)-1].start == list.start
		if w.splices != "" && !isListed {
			s.uses[w.splices] = append(uses, list)
		}
	}
}

func (s *script) addCall(call *syntax.CallExpr, branch Range) {
	list := wordList{words: wordsOf(call.Args), start: rangeOf(call).Start, branch: branch}
	list.deferred = s.functionAt(list.start) != nil
	for _, assign := range call.Assigns {
		if len(call.Args) == 0 {
			s.addAssignment(assign, branch)
		} else {
			list.prefix = append(list.prefix, variable(assign.Name.Value, rangeOf(assign).Start))
		}
	}
	if len(call.Args) == 0 {
		return
	}
	s.calls[list.words[0].text] = append(s.calls[list.words[0].text], list)
	if slices.ContainsFunc(list.words, func(w word) bool { return w.text == "grep" }) {
		s.addTest(call)
	}
	s.addList(list)
	if i := commandString(list.words); i > 0 {
		list.words = splitString(call.Args[i].Parts)
		s.addList(list)
	}
}

// commandString returns the index of the word that eval or bash -c runs as a command line, or 0.
func commandString(words []word) int {
	for i := 1; i < len(words); i++ {
		switch before := words[i-1].text; {
		case before == "eval" && i == len(words)-1, before == "-c", before == "-lc":
			return i
		}
	}
	return 0
}

func (s *script) addDeclaration(declaration *syntax.DeclClause, branch Range) {
	exports := declaration.Variant.Value == "export"
	for _, assign := range declaration.Args {
		if assign.Name == nil {
			switch assign.Value.Lit() {
			case "-n":
				exports = false
			case "-x":
				exports = true
			}
			continue
		}
		if exports {
			s.exports = append(s.exports, variable(assign.Name.Value, rangeOf(assign).Start))
		}
		if !assign.Naked {
			s.addAssignment(assign, branch)
		}
	}
}

func (s *script) addAssignment(assign *syntax.Assign, branch Range) {
	list := wordList{start: rangeOf(assign).Start, branch: branch, variable: assign.Name.Value, deferred: true}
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
	keepsOld := slices.ContainsFunc(list.words, func(w word) bool { return w.splices == list.variable })
	list.appends = assign.Append || assign.Index != nil || keepsOld
	s.assignments[list.variable] = append(s.assignments[list.variable], list)
	s.addList(list)
}

// A value is an assignment that may be a variable's current value at some place in the script.
type value struct {
	wordList
	isCertain bool
}

// valuesOf returns the assignments that may be a variable's value at an offset. In a function, a later assignment counts too.
func (s *script) valuesOf(name string, at int) []value {
	var values []value
	for _, list := range s.assignments[name] {
		if list.start >= at && s.functionAt(at) == nil {
			break
		}
		isCertain := list.start < at && list.branch.contains(at)
		if !list.appends {
			for i := range values {
				values[i].isCertain = false
			}
		}
		if isCertain && !list.appends {
			values = nil
		}
		values = append(values, value{list, isCertain})
	}
	return values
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
	writes := redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut
	isStandardOutput := redirect.N == nil || redirect.N.Value == "1"
	return writes && isStandardOutput
}
