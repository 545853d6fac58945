package launch

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// patchDoubt names the file in which the job may patch or replace its engine. It returns "" if there is no such file.
func (l Launch) patchDoubt() string {
	for _, code := range l.Code() {
		if servercommand.ChangesEngine(code.Text, l.Engine) {
			return code.File.Path + " may patch the engine"
		}
	}
	return ""
}

// Code is a part of a file that a job runs.
type Code struct {
	File *yamldoc.File
	Text string
}

// Code returns the shell and Python that the job runs: its script or its recipe's commands and setup scripts, and their helpers.
func (l Launch) Code() []Code {
	search := &helperSearch{snapshot: l.snapshot, seen: map[*yamldoc.File]bool{}}
	if l.script != nil {
		search.addFile(l.script)
		return search.found
	}
	l.recipe.EachText(func(text yamldoc.Node) {
		if strings.Contains(text.Text(), " ") {
			search.found = append(search.found, Code{text.Span().File, text.Text()})
		}
	})
	for _, name := range l.recipe.SetupScripts() {
		for _, place := range l.snapshot.SetupScriptPaths(name.Name) {
			if file := l.snapshot.File(place); file != nil {
				search.addFile(file)
			}
		}
	}
	return search.found
}

// A helperSearch follows a script into the files and functions that the script uses.
type helperSearch struct {
	snapshot *sweep.Snapshot
	seen     map[*yamldoc.File]bool
	found    []Code
}

// helperNames returns the names of the shell and Python files that a text mentions outside comments.
func helperNames(text string) (names []string) {
	isSeparator := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
	}
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(" "+line, " #")
		if !strings.Contains(code, ".sh") && !strings.Contains(code, ".py") {
			continue
		}
		for word := range strings.FieldsFuncSeq(code, isSeparator) {
			if extension := path.Ext(word); extension == ".sh" || extension == ".py" {
				names = append(names, word)
			}
		}
	}
	return names
}

func (s *helperSearch) addFile(file *yamldoc.File) {
	s.seen[file] = true
	s.add(Code{file, strings.TrimPrefix(file.Text, yamldoc.BOM)})
}

// add records code, and the parts of other files that the code uses.
func (s *helperSearch) add(code Code) {
	s.found = append(s.found, code)
	for _, name := range helperNames(code.Text) {
		helper := s.nearest(path.Dir(code.File.Path), name)
		if helper == nil || s.seen[helper] {
			continue
		}
		s.seen[helper] = true
		for _, part := range s.usedParts(helper, code.Text) {
			s.add(Code{helper, strings.TrimPrefix(part, yamldoc.BOM)})
		}
	}
}

// nearest looks for a helper beside a script, in the folders above it, and then anywhere under benchmarks/.
func (s *helperSearch) nearest(dir, name string) *yamldoc.File {
	for ; dir != "." && dir != "/"; dir = path.Dir(dir) {
		if slices.Contains(s.snapshot.Names(dir), name) {
			return s.snapshot.File(path.Join(dir, name))
		}
	}
	if paths := s.snapshot.PathsNamed("benchmarks/*/*"+path.Ext(name), name); len(paths) == 1 {
		return s.snapshot.ProjectFile(paths[0])
	}
	return nil
}

// usedParts returns a helper's own commands, and each of its functions that those commands or the caller use.
// A library that all scripts share may contain a patch that few scripts apply.
func (s *helperSearch) usedParts(helper *yamldoc.File, caller string) []string {
	parsed := s.snapshot.ParseScript(helper)
	if parsed == nil || path.Ext(helper.Path) != ".sh" {
		return []string{helper.Text}
	}
	var outside strings.Builder // the helper's text outside its functions
	unused := map[string]string{}
	end := 0
	for _, statement := range parsed.Stmts {
		if function, ok := statement.Cmd.(*syntax.FuncDecl); ok && function.Name != nil {
			start := int(statement.Pos().Offset())
			outside.WriteString(helper.Text[min(end, start):start])
			end = min(int(statement.End().Offset()), len(helper.Text))
			unused[function.Name.Value] = helper.Text[start:end]
		}
	}
	own := outside.String() + helper.Text[end:]
	parts := []string{own}
	for unread := []string{caller, own}; len(unread) > 0; unread = unread[1:] {
		for word := range strings.FieldsFuncSeq(unread[0], endsShellWord) {
			if body, ok := unused[word]; ok {
				delete(unused, word)
				unread = append(unread, body)
				// A variable outside the function may contain the path that the function edits.
				parts = append(parts, own+body)
			}
		}
	}
	return parts
}

func endsShellWord(r rune) bool {
	switch r {
	case ' ', '\t', '\r', '\n', ';', '&', '|', '(', ')', '`', '"':
		return true
	}
	return false
}
