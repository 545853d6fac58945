// Package sourcetest has made-up sources of the engines, for tests. They have the forms of the real sources, and none of their code.
package sourcetest

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"
)

//go:embed *.txtar
var archives embed.FS

// Files returns a source's files by path. A line with FILLER is repeated with numbers, since the readers distrust a small source.
func Files(name string) map[string]string {
	data, _ := archives.ReadFile(name + ".txtar") // an unknown name has no files
	files := map[string]string{}
	for _, file := range txtar.Parse(data).Files {
		var text strings.Builder
		for line := range strings.Lines(string(file.Data)) {
			copies := 1
			if strings.Contains(line, "FILLER") {
				copies = 110
			}
			for n := range copies {
				text.WriteString(strings.ReplaceAll(line, "FILLER", "filler"+strconv.Itoa(n)))
			}
		}
		files[file.Name] = text.String()
	}
	return files
}

// Release commits a source to the repository in dir, creating the repository if need be, and tags the commit. Edits are pairs of old and new text.
func Release(dir, name, tag string, edits ...string) error {
	for file, text := range Files(name) {
		file = filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(strings.NewReplacer(edits...).Replace(text)), 0o644); err != nil {
			return err
		}
	}
	for _, args := range [][]string{{"init", "-qb", "main"}, {"add", "."}, {"commit", "-qm", tag, "--allow-empty"}, {"tag", tag}} {
		if out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args[0], err, out)
		}
	}
	return nil
}
