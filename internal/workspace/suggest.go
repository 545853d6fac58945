package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Suggestions are a view's fixes as review suggestions and as a patch, located in the pull request's own files.
type Suggestions struct {
	// ByFinding has the suggested replacements, by the index of their finding. Each replacement is within the lines that the pull request's diff shows.
	ByFinding map[int][]fix.Suggestion
	// Patch has all the fixes. AfterMerge is set if the patch applies only after the target branch is merged into the pull request.
	Patch      string
	AfterMerge bool
}

// Suggest computes the fixes for a check's result as suggestions and as a patch. It writes no file.
func (v *View) Suggest(ctx context.Context, c Check, result *driver.Result) (Suggestions, error) {
	fixes, err := v.Fix(ctx, c, result, false)
	if err != nil {
		return Suggestions{}, err
	}
	all := fix.Suggest(result.Findings, fixes.Texts)
	lines := v.AuthoredLines()
	s := Suggestions{ByFinding: lines.mapSuggestions(all)}
	allMapped := len(s.ByFinding) == len(all)
	var own fix.Batch
	for _, suggestions := range s.ByFinding {
		own.Add(suggestions)
	}
	rewrites, err := v.Rewrites(fixes.Texts)
	ownTexts := own.Apply()
	if v.Authored != nil && allMapped && len(ownTexts) == len(rewrites) {
		rewrites, err = rewritesOf(v.Authored, ownTexts, func(path string) string { return path })
	} else {
		s.AfterMerge = v.Authored != nil
	}
	s.Patch = Patch(rewrites)
	err = cmp.Or(err, v.keepInDiff(s.ByFinding))
	if err != nil {
		return s, err
	}
	var withheld []fix.Suggestion
	for i, suggestions := range all {
		if s.ByFinding[i] == nil {
			withheld = append(withheld, suggestions...)
		}
	}
	parts, err := v.suggestParts(result.Findings, withheld, lines)
	for i, suggestions := range parts {
		s.ByFinding[i] = append(s.ByFinding[i], suggestions...)
	}
	return s, err
}

// mapSuggestions moves suggestions from GitHub's trial merge to the author's files. It drops a finding whose lines are not in the author's files.
func (a *AuthoredLines) mapSuggestions(byFinding map[int][]fix.Suggestion) map[int][]fix.Suggestion {
	moved := map[int][]fix.Suggestion{}
	for i, suggestions := range byFinding {
		for _, s := range suggestions {
			at, same := a.mapSpan(s.At)
			if !same {
				delete(moved, i)
				break
			}
			moved[i] = append(moved[i], fix.Suggestion{At: at, Text: s.Text})
		}
	}
	return moved
}

// suggestParts suggests the small fixes that were part of a larger, withheld suggestion.
// For example, an entry's link can be corrected by a suggestion even if the entry cannot be moved by a suggestion.
func (v *View) suggestParts(findings []driver.Finding, withheld []fix.Suggestion, lines *AuthoredLines) (map[int][]fix.Suggestion, error) {
	extents := map[int][]fix.Suggestion{}
	for i, f := range findings {
		extent, ok := extentOf(f)
		overlaps := func(s fix.Suggestion) bool { return sharesLine(s.At, extent) }
		if ok && slices.ContainsFunc(withheld, overlaps) {
			extents[i] = []fix.Suggestion{{At: extent}}
		}
	}
	extents = lines.mapSuggestions(extents)
	if err := v.keepInDiff(extents); err != nil {
		return nil, err
	}
	var batch fix.Batch
	small := make([]driver.Finding, len(findings)) // findings without a small fix stay empty, so that the indexes match
	for i, f := range findings {
		if extents[i] != nil && batch.Add(f.Fix) {
			small[i] = f
		}
	}
	texts := batch.Apply()
	if batch.Verify(texts) != nil {
		return nil, nil // the small fixes are still in the step summary's patch
	}
	parts := lines.mapSuggestions(fix.Suggest(small, texts))
	return parts, v.keepInDiff(parts)
}

// extentOf returns the span from the first to the last edit of a finding's fix. It returns false if there is no fix, or the fix edits another file.
func extentOf(f driver.Finding) (yamldoc.Span, bool) {
	start := len(f.At.File.Text)
	end := 0
	for _, edit := range f.Fix {
		if edit.At.File != f.At.File {
			return yamldoc.Span{}, false
		}
		start = min(start, edit.At.Start)
		end = max(end, edit.At.End)
	}
	return f.At.File.Span(min(start, end), end), len(f.Fix) > 0
}

func sharesLine(a, b yamldoc.Span) bool {
	return a.File == b.File && a.Line() <= b.File.Position(b.End).Line && b.Line() <= a.File.Position(a.End).Line
}

// keepInDiff drops all suggestions of a finding if any of them is outside the pull request's diff, where reviewdog would post an error instead.
func (v *View) keepInDiff(byFinding map[int][]fix.Suggestion) error {
	if v.Base == nil || len(byFinding) == 0 {
		return nil
	}
	base, err := v.AuthoredBase()
	if base == nil {
		base = v.Base.Files
	}
	var shown memo.Map[*yamldoc.File, []textdiff.Range]
	isOutsideDiff := func(s fix.Suggestion) bool {
		file := s.At.File
		ranges := shown.Get(file, func() []textdiff.Range { return v.linesInDiff(base, file) })
		first := s.At.Line() - 1
		last := file.Position(s.At.End).Line - 1
		return !slices.ContainsFunc(ranges, func(r textdiff.Range) bool { return r.Start <= first && last < r.End })
	}
	maps.DeleteFunc(byFinding, func(_ int, suggestions []fix.Suggestion) bool {
		return slices.ContainsFunc(suggestions, isOutsideDiff)
	})
	return err
}

// linesInDiff returns the lines of a file that a diff against the base shows, following a rename of the file.
func (v *View) linesInDiff(base sweep.Files, file *yamldoc.File) []textdiff.Range {
	oldPath := file.Path
	if headFile := v.head.File(file.Path); headFile != nil && v.change.BaseFile(headFile) != nil {
		oldPath = v.change.BaseFile(headFile).Path
	}
	before, _ := base.Read(oldPath) // if the base has no such file, all lines are new
	return textdiff.Shown(textdiff.Lines(before), textdiff.Lines(file.Text))
}
