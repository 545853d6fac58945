package diff

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// sameMeaning reports whether two versions of a script or a mounted file differ only in comments and formatting.
// In a file of an unknown language, such as a template or a patch, every byte counts.
func sameMeaning(a, b *yamldoc.File) bool {
	before := withoutBOMAndCR(a.Text)
	after := withoutBOMAndCR(b.Text)
	if before == after {
		return true
	}
	switch language(b.Path, after) {
	case ".sh", ".bash", ".slurm":
		return shell.SameCommands(before, after)
	case ".py", ".toml":
		return shell.WithoutCommentLines(before) == shell.WithoutCommentLines(after)
	case ".yaml", ".yml":
		return sameYAML(a.Whole(), b.Whole())
	case ".json":
		return sameJSON(before, after)
	}
	return false
}

// withoutBOMAndCR drops a byte order mark and the CR of each line end, which an editor or a checkout may add.
func withoutBOMAndCR(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, yamldoc.BOM), "\r\n", "\n")
}

// language returns a file's extension, or .sh or .py if the file's #! line names a shell or Python.
func language(name, text string) string {
	firstLine, _, _ := strings.Cut(text, "\n")
	program := strings.TrimSpace(firstLine)
	switch {
	case !strings.HasPrefix(program, "#!"):
	case strings.Contains(program, "python"):
		return ".py"
	case strings.Contains(program, "bash"), strings.HasSuffix(program, "/sh"):
		return ".sh"
	}
	return path.Ext(name)
}

func sameYAML(a, b *yamldoc.Block) bool {
	return !a.Broken() && !b.Broken() && a.Value().Canonical() == b.Value().Canonical()
}

func sameJSON(a, b string) bool {
	var first, second bytes.Buffer
	areValid := json.Compact(&first, []byte(a)) == nil && json.Compact(&second, []byte(b)) == nil
	return areValid && first.String() == second.String()
}
