package changedfiles

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/textdiff"
)

// Lines returns the lines that an edit removes and adds, prefixed with "- " or "+ ". Comments, blank lines and indentation
// are ignored. If nothing else differs in a script, they are compared too, since they may be part of a here-document.
func (f File) Lines() []string {
	if f.Status != Edited {
		return nil
	}
	lines := differingLines(commands(f.Old.Text), commands(f.New.Text))
	if len(lines) == 0 && f.isScriptOrLauncher() {
		return differingLines(strings.Split(f.Old.Text, "\n"), strings.Split(f.New.Text, "\n"))
	}
	return lines
}

func (f File) isScriptOrLauncher() bool { return f.Kind == Script || f.Kind == Launcher }

func commands(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return slices.DeleteFunc(lines, func(line string) bool {
		isDirective := strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "#SBATCH")
		isComment := strings.HasPrefix(line, "#") && !isDirective
		return line == "" || isComment
	})
}

func differingLines(before, after []string) (lines []string) {
	for _, hunk := range textdiff.Hunks(before, after) {
		for _, line := range before[hunk.OldStart:hunk.OldEnd] {
			lines = append(lines, "- "+line)
		}
		for _, line := range after[hunk.NewStart:hunk.NewEnd] {
			lines = append(lines, "+ "+line)
		}
	}
	return lines
}
