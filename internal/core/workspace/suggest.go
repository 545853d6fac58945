package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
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
func (v *View) Suggest(ctx context.Context, c Check, result *lint.Result) (Suggestions, error) {
	fixes, err := v.Fix(ctx, c, result, false)
	if err != nil {
		return Suggestions{}, err
	}
	s := Suggestions{ByFinding: fix.Suggest(result.Findings, fixes.Texts)}
	var own fix.Batch
	fits, lines := true, v.AuthoredLines()
	for i, suggestions := range s.ByFinding {
		for j := range suggestions {
			var same bool
			if suggestions[j].At, same = lines.Map(suggestions[j].At); !same {
				delete(s.ByFinding, i)
				fits = false
			}
		}
		own.Add(s.ByFinding[i])
	}
	rewrites, err := v.Rewrites(fixes.Texts)
	if ownTexts := own.Apply(); v.Authored != nil && fits && len(ownTexts) == len(rewrites) {
		rewrites, err = rewritesOf(v.Authored, ownTexts, func(path string) string { return path })
	} else {
		s.AfterMerge = v.Authored != nil
	}
	s.Patch = Patch(rewrites)
	return s, cmp.Or(err, v.keepInDiff(s.ByFinding))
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
	var shown memo.Map[*sweep.File, []textdiff.Range]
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
			first, last := s.At.Line()-1, file.Position(s.At.End).Line-1
			return !slices.ContainsFunc(ranges, func(r textdiff.Range) bool { return r.Start <= first && last < r.End })
		})
	})
	return err
}
