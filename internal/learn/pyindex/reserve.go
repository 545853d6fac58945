package pyindex

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A reserve has the Python files that define no flag, by the names of their top-level classes and functions.
// Such a file is parsed only if a flag or a validator refers to an enum, a table or a function in the file.
type reserve map[string][]*reservedFile

type reservedFile struct {
	path  string
	parse func() *File
}

// bulkFolders contain most of an engine's code. Of their definitions, only the functions that take the parsed flags matter.
var bulkFolders = []string{"/models/", "/layers/", "/kernels/", "/multimodal_gen/", "/third_party/"}

const argumentsParameter = "(server_args"

// Reserve keeps a file that defines no flag, to be parsed only if a look-up needs a definition in the file.
func (x *Index) Reserve(path string, text []byte) {
	isBulk := slices.ContainsFunc(bulkFolders, func(folder string) bool { return strings.Contains(path, folder) })
	if isBulk && !bytes.Contains(text, []byte(argumentsParameter)) {
		return
	}
	kept := string(text)
	parse := func() *File { return newFile(path, python.Parse(kept)) }
	file := &reservedFile{path, sync.OnceValue(parse)}
	for line := range strings.Lines(kept) {
		if !wording.HasAnyPrefix(line, "class ", "def ") {
			continue
		}
		_, head, _ := strings.Cut(line, " ")
		isWanted := !isBulk || strings.Contains(head, argumentsParameter)
		if end := strings.IndexAny(head, "(:"); end > 0 && isWanted {
			x.reserve[head[:end]] = append(x.reserve[head[:end]], file)
		}
	}
}

// ReservedFiles returns the reserved files that define a function with that name, in the order of their paths.
func (x *Index) ReservedFiles(function string) []*File {
	var files []*File
	for _, file := range x.reserve[function] {
		if f := file.parse(); f.Functions[function].Name != "" {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// ReservedInAnyCase returns the only reserved class or function that has the name, in upper or lower case.
func (x *Index) ReservedInAnyCase(wanted string) (Definition, bool) {
	var names []string
	for name := range x.reserve {
		if strings.EqualFold(name, wanted) {
			names = append(names, name)
		}
	}
	if len(names) != 1 {
		return Definition{}, false
	}
	return x.reserve.find(names[0], nil)
}

// find returns the class or function with that name. If several files define the name, an import in the file that uses the name decides.
func (r reserve) find(name string, user *File) (Definition, bool) {
	candidates := r[name]
	if len(candidates) > 1 {
		imported := importedFile(user, name)
		isOther := func(file *reservedFile) bool { return !strings.HasSuffix("/"+file.path, imported) }
		candidates = slices.DeleteFunc(slices.Clone(candidates), isOther)
	}
	if len(candidates) != 1 {
		return Definition{}, false
	}
	f := candidates[0].parse()
	found, ok := f.Classes[name]
	if !ok {
		found, ok = f.Functions[name]
	}
	return Definition{Definition: found, File: f}, ok
}

// importedFile returns /a/b.py if a file has "from a.b import name" at its top level, and otherwise "".
func importedFile(user *File, name string) string {
	if user == nil {
		return ""
	}
	for _, statement := range user.Block {
		module, names, isImport := statement.Cut("import")
		if !isImport || !module.Starts("from") {
			continue
		}
		if names.Starts("(") {
			names = names[0].Inner
		}
		if slices.ContainsFunc(names.Split(","), func(imported python.Expr) bool { return imported.Is(name) }) {
			return "/" + strings.ReplaceAll(module[1:].Text(), ".", "/") + ".py"
		}
	}
	return ""
}
