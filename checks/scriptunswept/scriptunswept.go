// Package scriptunswept implements the script-unswept rule.
package scriptunswept

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/coverage"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a changed benchmark or setup script whose configs no new changelog entry covers.
var Rule = &lint.Rule{
	Name:     "script-unswept",
	Severity: lint.Warning,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,

	OffersEntry: true,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	for _, script := range change.Scripts() {
		if script.New == nil || len(script.Rows) == 0 || !script.Alters() {
			continue
		}
		entries, known := coverage.Entries(pass, change)
		if !known || slices.ContainsFunc(script.Rows, entries.Runs) {
			continue
		}
		var keys []string
		for _, row := range script.Rows {
			// If the config itself also changed, changelog-missing reports the missing entry.
			if own := change.Config(row.Config.Key); own == nil || len(own.Effects) == 0 {
				keys = wording.AppendNew(keys, row.Config.Key)
			}
		}
		if len(keys) > 0 {
			pass.Report(lint.Problem{
				At:      firstEdit(script),
				Key:     keys[0],
				Related: change.Head.Config(keys[0]).KeySpan(),
				Message: fmt.Sprintf("%s changes what runs for %s, and no new changelog entry covers that, so the published results would go stale",
					path.Base(script.New.Path), wording.And(wording.Few(keys, 4))),
				Help: "append an entry, which sweeplint entry drafts; an edit that cannot affect results needs none",
			})
		}
	}
}

// firstEdit returns a script's first changed line that is not a comment.
func firstEdit(script diff.ScriptChange) yamldoc.Span {
	file := script.New
	if script.Old == nil {
		return file.LineAt(0)
	}
	isCommand := func(line string) bool {
		words := strings.TrimSpace(strings.TrimPrefix(line, yamldoc.BOM))
		return words != "" && words[0] != '#'
	}
	before := textdiff.Lines(script.Old.Text)
	after := textdiff.Lines(file.Text)
	for _, hunk := range textdiff.Hunks(before, after) {
		i := slices.IndexFunc(after[hunk.NewStart:hunk.NewEnd], isCommand)
		if i >= 0 || slices.ContainsFunc(before[hunk.OldStart:hunk.OldEnd], isCommand) {
			linesBefore := after[:hunk.NewStart+max(i, 0)]
			offset := len(strings.Join(linesBefore, ""))
			lastOffset := max(0, len(file.Text)-1)
			return file.LineAt(min(offset, lastOffset))
		}
	}
	return file.LineAt(0)
}
