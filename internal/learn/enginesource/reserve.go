package enginesource

import (
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A reserve has the Python files that define no flag, by the names of their top-level classes and functions.
// Such a file is parsed only if a flag refers to an enum, a table or a converter in the file.
type reserve map[string][]*reservedFile

type reservedFile struct {
	parse func() *sourceFile
}

// bulkFolders contain most of an engine's code, and nothing that the engine's flags refer to.
var bulkFolders = []string{"/models/", "/layers/", "/kernels/", "/multimodal_gen/", "/third_party/"}

func (r reserve) add(path string, text []byte) {
	if slices.ContainsFunc(bulkFolders, func(folder string) bool { return strings.Contains(path, folder) }) {
		return
	}
	kept := string(text)
	file := &reservedFile{sync.OnceValue(func() *sourceFile { return newFile(path, python.Parse(kept)) })}
	for line := range strings.Lines(kept) {
		if !hasAnyPrefix(line, "class ", "def ") {
			continue
		}
		_, head, _ := strings.Cut(line, " ")
		if end := strings.IndexAny(head, "(:"); end > 0 {
			r[head[:end]] = append(r[head[:end]], file)
		}
	}
}

// find returns the class or function with that name, if just one file defines it.
func (r reserve) find(name string) (definition, bool) {
	if len(r[name]) != 1 {
		return definition{}, false
	}
	f := r[name][0].parse()
	found, ok := f.classes[name]
	if !ok {
		found, ok = f.functions[name]
	}
	return definition{found, f}, ok
}
