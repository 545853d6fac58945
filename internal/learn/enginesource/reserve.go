package enginesource

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A reserve has the Python files that define no flag, by the names of their top-level classes and functions.
// Such a file is parsed only if a flag or a validator refers to an enum, a table or a function in the file.
type reserve map[string][]*reservedFile

type reservedFile struct {
	path  string
	parse func() *sourceFile
}

// bulkFolders contain most of an engine's code. Of their definitions, only the functions that take the parsed flags matter.
var bulkFolders = []string{"/models/", "/layers/", "/kernels/", "/multimodal_gen/", "/third_party/"}

const argumentsParameter = "(server_args"

func (r reserve) add(path string, text []byte) {
	isBulk := slices.ContainsFunc(bulkFolders, func(folder string) bool { return strings.Contains(path, folder) })
	if isBulk && !bytes.Contains(text, []byte(argumentsParameter)) {
		return
	}
	kept := string(text)
	parse := func() *sourceFile { return newFile(path, python.Parse(kept)) }
	file := &reservedFile{path, sync.OnceValue(parse)}
	for line := range strings.Lines(kept) {
		if !hasAnyPrefix(line, "class ", "def ") {
			continue
		}
		_, head, _ := strings.Cut(line, " ")
		isWanted := !isBulk || strings.Contains(head, argumentsParameter)
		if end := strings.IndexAny(head, "(:"); end > 0 && isWanted {
			r[head[:end]] = append(r[head[:end]], file)
		}
	}
}

// files returns the files that define a function with that name, in the order of their paths.
func (r reserve) files(function string) []*sourceFile {
	var files []*sourceFile
	for _, file := range r[function] {
		if f := file.parse(); f.functions[function].Name != "" {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, func(a, b *sourceFile) int { return strings.Compare(a.path, b.path) })
	return files
}

// find returns the class or function with that name. If several files define the name, an import in the file that uses the name decides.
func (r reserve) find(name string, user *sourceFile) (definition, bool) {
	candidates := r[name]
	if len(candidates) > 1 {
		imported := importedFile(user, name)
		isOther := func(file *reservedFile) bool { return !strings.HasSuffix("/"+file.path, imported) }
		candidates = slices.DeleteFunc(slices.Clone(candidates), isOther)
	}
	if len(candidates) != 1 {
		return definition{}, false
	}
	f := candidates[0].parse()
	found, ok := f.classes[name]
	if !ok {
		found, ok = f.functions[name]
	}
	return definition{found, f}, ok
}

// importedFile returns /a/b.py if a file has "from a.b import name" at its top level, and otherwise "".
func importedFile(user *sourceFile, name string) string {
	if user == nil {
		return ""
	}
	for _, statement := range user.block {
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
