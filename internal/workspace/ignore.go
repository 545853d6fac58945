package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/lint"
)

// linesUp is how far above a finding an ignore comment is tried, to get out of a value of several lines.
const linesUp = 8

// Ignore returns the finding's file with a comment that waives it and asks for a reason, or nil if no comment can.
func (v *View) Ignore(ctx context.Context, finding driver.Finding) (Texts, error) {
	file := finding.At.File
	if !v.Config.Settings.Waivers.For(finding.Rule).AllowsComment(finding.Rule.Name) || !fix.IsYAML(file.Path) {
		return nil, nil
	}
	comment := "# sweeplint:ignore " + finding.Rule.Name + " " + lint.PendingReason
	line := file.LineAt(finding.At.Start)
	for range linesUp {
		indent := line.Text()[:len(line.Text())-len(strings.TrimLeft(line.Text(), " "))]
		text := file.Text[:line.Start] + indent + comment + file.Newline() + file.Text[line.Start:]
		if file == v.head.Changelog && indent == "" {
			// Upstream's merge tool refuses a comment above an entry.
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
	return err == nil && slices.ContainsFunc(result.Waived, func(w driver.Waived) bool { return fix.SameFinding(w.Finding, finding) }), err
}
