package engines

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An ownCode is the linted repository's own scripts and patches, which may read a variable or add a flag that the engine lacks.
// The files are read when they are first needed.
type ownCode struct {
	files func() []*yamldoc.File
	// reads has the variables that each file reads. A file is searched once for each prefix, such as VLLM_.
	reads memo.Map[prefixSearch, map[string]bool]
}

type prefixSearch struct {
	file   *yamldoc.File
	prefix string
}

// newOwnCode returns the code under a snapshot's benchmarks/ and runners/.
func newOwnCode(snapshot *sweep.Snapshot) *ownCode {
	var patterns []string
	for _, extension := range []string{".sh", ".slurm", ".py", ".patch", ".diff"} {
		patterns = append(patterns, "benchmarks/*"+extension, "runners/*"+extension)
	}
	read := func() []*yamldoc.File {
		files := parallel.Map(snapshot.ProjectPaths(patterns...), snapshot.ProjectFile)
		return slices.DeleteFunc(files, func(file *yamldoc.File) bool { return file == nil })
	}
	return &ownCode{files: sync.OnceValue(read)}
}

// addsFlag reports whether a patch adds a line that defines a flag, by its quoted name or as the field of a class.
func (c *ownCode) addsFlag(flag string) bool {
	field := strings.ReplaceAll(strings.TrimLeft(flag, "-"), "-", "_")
	return slices.ContainsFunc(c.files(), func(file *yamldoc.File) bool {
		for line := range strings.Lines(strings.TrimPrefix(file.Text, yamldoc.BOM)) {
			added, isAdded := strings.CutPrefix(line, "+")
			if !isAdded {
				continue
			}
			if strings.Contains(added, `"`+flag+`"`) || strings.HasPrefix(strings.TrimSpace(added), field+": ") {
				return true
			}
		}
		return false
	})
}

// readsVariable reports whether any of the code uses a variable's value. The file that sets the variable is searched first.
func (c *ownCode) readsVariable(name string, setIn *yamldoc.File) bool {
	prefix := name[:strings.Index(name, "_")+1]
	reads := func(file *yamldoc.File) bool {
		return c.reads.Get(prefixSearch{file, prefix}, func() map[string]bool { return variablesReadIn(file, prefix) })[name]
	}
	if setIn != nil && reads(setIn) {
		return true
	}
	return slices.ContainsFunc(c.files(), reads)
}

// variablesReadIn returns the variables with a prefix whose value a file uses. Setting, defaulting or printing a variable does not count.
func variablesReadIn(file *yamldoc.File, prefix string) map[string]bool {
	if prefix == "" || !strings.Contains(file.Text, prefix) {
		return nil
	}
	isShell := !slices.Contains([]string{".py", ".patch", ".diff"}, path.Ext(file.Path))
	names := map[string]bool{}
	for line := range strings.Lines(strings.TrimPrefix(file.Text, yamldoc.BOM)) {
		// A script may have a patch in a here-document.
		isEngineCode := !isShell || strings.HasPrefix(line, "+")
		line = strings.TrimSpace(line)
		if !strings.Contains(line, prefix) || hasNoEffect(line) {
			continue
		}
		seen := map[string]bool{} // only a name's first use counts, so that X=${X:-1} is no read
		for _, at := range variableName().FindAllStringIndex(line, -1) {
			name := line[at[0]:at[1]]
			isRead := isEngineCode || readsNext(line[:at[0]])
			if isRead && !seen[name] {
				names[name] = true
			}
			seen[name] = true
		}
	}
	return names
}

var variableName = memo.Regexp(`[A-Z][A-Za-z0-9_]*`)

// hasNoEffect reports whether a line is a comment, an echo or the shell's null command.
func hasNoEffect(line string) bool {
	return wording.HasAnyPrefix(line, "#", "echo ", ": ")
}

// readsNext reports whether the start of a script's line reads the variable that follows.
func readsNext(before string) bool {
	isExpansion := strings.HasSuffix(before, "$") || strings.HasSuffix(before, "${")
	return isExpansion || strings.Contains(before, "environ") || strings.Contains(before, "getenv")
}
