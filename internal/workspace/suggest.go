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
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Suggestions are a view's fixes in the forms in which a reviewer can take them, in the lines of the author's own files.
type Suggestions struct {
	// ByFinding holds replacements by the index of their finding. Each lies within the lines that the pull request's diff shows.
	ByFinding map[int][]fix.Suggestion
	// Patch holds all fixes. AfterMerge is set if it applies only once the target branch is merged in.
	Patch      string
	AfterMerge bool
}

// Suggest works the fixes of a check's result out, and writes nothing.
func (v *View) Suggest(ctx context.Context, c Check, result *driver.Result) (Suggestions, error) {
	fixes, err := v.Fix(ctx, c, result, false)
	if err != nil {
		return Suggestions{}, err
	}
	all := fix.Suggest(result.Findings, fixes.Texts)
	lines := v.AuthoredLines()
	s := Suggestions{ByFinding: lines.mapSuggestions(all)}
	fits := len(s.ByFinding) == len(all)
	var own fix.Batch
	for _, suggestions := range s.ByFinding {
		own.Add(suggestions)
	}
	rewrites, err := v.Rewrites(fixes.Texts)
	if ownTexts := own.Apply(); v.Authored != nil && fits && len(ownTexts) == len(rewrites) {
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

// mapSuggestions moves suggestions from a trial merge to the author's files. It leaves out a finding whose lines those lack.
func (a *AuthoredLines) mapSuggestions(byFinding map[int][]fix.Suggestion) map[int][]fix.Suggestion {
	moved := map[int][]fix.Suggestion{}
	for i, suggestions := range byFinding {
		for _, s := range suggestions {
			at, same := a.Map(s.At)
			if !same {
				delete(moved, i)
				break
			}
			moved[i] = append(moved[i], fix.Suggestion{At: at, Text: s.Text})
		}
	}
	return moved
}

// suggestParts offers the small fixes that withheld suggestions held, such as the link of an entry that cannot be moved.
func (v *View) suggestParts(findings []driver.Finding, withheld []fix.Suggestion, lines *AuthoredLines) (map[int][]fix.Suggestion, error) {
	extents := map[int][]fix.Suggestion{}
	for i, f := range findings {
		if extent, ok := extentOf(f); ok && slices.ContainsFunc(withheld, func(s fix.Suggestion) bool { return sharesLine(s.At, extent) }) {
			extents[i] = []fix.Suggestion{{At: extent}}
		}
	}
	extents = lines.mapSuggestions(extents)
	if err := v.keepInDiff(extents); err != nil {
		return nil, err
	}
	var batch fix.Batch
	small := make([]driver.Finding, len(findings)) // the others stay empty, so that the indexes hold
	for i, f := range findings {
		if extents[i] != nil && batch.Add(f.Fix) {
			small[i] = f
		}
	}
	texts := batch.Apply()
	if batch.Verify(texts) != nil {
		return nil, nil // the step summary's patch still has them
	}
	parts := lines.mapSuggestions(fix.Suggest(small, texts))
	return parts, v.keepInDiff(parts)
}

// extentOf returns the span from a fix's first edit to its last, if all are in the finding's file.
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

// keepInDiff drops the suggestions of a finding if one reaches outside the diff, where reviewdog would post an error in its place.
func (v *View) keepInDiff(byFinding map[int][]fix.Suggestion) error {
	if v.Base == nil || len(byFinding) == 0 {
		return nil
	}
	base, err := v.AuthoredBase()
	if base == nil {
		base = v.Base.Files
	}
	var shown memo.Map[*yamldoc.File, []textdiff.Range]
	maps.DeleteFunc(byFinding, func(_ int, suggestions []fix.Suggestion) bool {
		return slices.ContainsFunc(suggestions, func(s fix.Suggestion) bool {
			file := s.At.File
			ranges := shown.Get(file, func() []textdiff.Range {
				old := file.Path
				if moved := v.head.File(file.Path); moved != nil && v.change.BaseFile(moved) != nil {
					old = v.change.BaseFile(moved).Path
				}
				before, _ := base.Read(old) // without one, all lines are new
				return textdiff.Shown(textdiff.Lines(before), textdiff.Lines(file.Text))
			})
			first := s.At.Line() - 1
			last := file.Position(s.At.End).Line - 1
			return !slices.ContainsFunc(ranges, func(r textdiff.Range) bool { return r.Start <= first && last < r.End })
		})
	})
	return err
}
