package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// maxLinesUp is how many lines above a finding are tried for an ignore comment, since a comment cannot go inside a multi-line value.
const maxLinesUp = 8

// Ignore returns the text of a finding's file with an ignore comment added, whose reason is a placeholder for the user to fill in.
// It returns nil if no comment can waive the finding.
func (v *View) Ignore(ctx context.Context, finding driver.Finding) (Texts, error) {
	file := finding.At.File
	if !v.Config.Settings.Waivers.For(finding.Rule).AllowsComment(finding.Rule.Name) || !yamldoc.IsYAML(file.Path) {
		return nil, nil
	}
	comment := "# sweeplint:ignore " + finding.Rule.Name + " " + lint.PendingReason
	line := file.LineAt(finding.At.Start)
	for range maxLinesUp {
		indent := line.Text()[:len(line.Text())-len(strings.TrimLeft(line.Text(), " "))]
		text := file.Text[:line.Start] + indent + comment + file.Newline() + file.Text[line.Start:]
		if file == v.head.Changelog && indent == "" {
			// InferenceX's merge tool refuses a comment above a changelog entry, so the comment goes at the end of the entry's first line.
			text = file.Text[:line.End] + " " + comment + file.Text[line.End:]
		}
		if waived, err := v.waives(ctx, Texts{file.Path: text}, finding); waived || err != nil {
			return Texts{file.Path: text}, err
		}
		line = file.LineAt(max(0, line.Start-1))
	}
	return nil, nil
}

func (v *View) waives(ctx context.Context, texts Texts, finding driver.Finding) (bool, error) {
	edited, err := v.With(texts)
	if err != nil {
		return false, err
	}
	result, err := edited.Check(ctx, Check{Only: []string{finding.Rule.Name}})
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(result.Waived, func(w driver.Waived) bool { return fix.SameFinding(w.Finding, finding) }), nil
}
