package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/sweeplint/sweeplint/internal/core/workspace"
	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/output/report"
)

// publish writes the report, and the step summary where GitHub takes one.
func (c *checker) publish(r *report.Report) error {
	summaryFile := os.Getenv("GITHUB_STEP_SUMMARY")
	wantsSummary := c.format == "github" && summaryFile != ""
	var changes *report.Changes
	if wantsSummary && c.state.Change != nil {
		changes = report.Describe(c.state.Change, r.Base, r.Head, r.BaseName)
	}
	lines := c.AuthoredLines()
	var fixes report.Fixes
	if (wantsSummary || c.format == "rdjson") && !c.fix {
		// The findings stand without their fixes, so a failure here must not hide them.
		var err error
		if fixes, err = c.suggest(r, lines); err != nil {
			c.Notes = append(c.Notes, "no fixes are offered: "+err.Error())
		}
	}
	fixes.PR = c.request.PullRequest.Number
	for i := range r.Findings {
		r.Findings[i].At, _ = lines.Map(r.Findings[i].At)
	}
	for i := range r.Waived {
		r.Waived[i].At, _ = lines.Map(r.Waived[i].At)
	}
	r.Notes = c.Notes
	if err := r.Write(c.stdout, c.format); err != nil || !wantsSummary {
		return err
	}
	file, err := os.OpenFile(summaryFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.WriteString(r.StepSummary(changes, fixes))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w; unset GITHUB_STEP_SUMMARY to do without", err)
	}
	return nil
}

// suggest adds the fixes to the report in the author's own lines, and returns them as a patch.
func (c *checker) suggest(r *report.Report, lines *workspace.AuthoredLines) (report.Fixes, error) {
	outcome, _, err := c.settle(r.Result, never)
	if err != nil {
		return report.Fixes{}, err
	}
	r.Suggestions = fix.Suggest(r.Findings, outcome.Texts)
	var own fix.Batch
	fits := true
	for i, suggestions := range r.Suggestions {
		for j := range suggestions {
			var same bool
			if suggestions[j].At, same = lines.Map(suggestions[j].At); !same {
				delete(r.Suggestions, i)
				fits = false
			}
		}
		own.Add(r.Suggestions[i])
	}
	rewrites, err := c.Rewrites(outcome.Texts)
	ownTexts := own.Apply()
	if c.Authored == nil || !fits || len(ownTexts) < len(rewrites) {
		return report.Fixes{Patch: workspace.Patch(rewrites), AfterMerge: c.Authored != nil}, err
	}
	rewrites = nil
	for _, path := range slices.Sorted(maps.Keys(ownTexts)) {
		before, err := c.Authored.Read(path)
		if err != nil {
			return report.Fixes{}, err
		}
		rewrites = append(rewrites, fix.Rewrite{Path: path, Before: before, After: ownTexts[path]})
	}
	return report.Fixes{Patch: workspace.Patch(rewrites)}, err
}
