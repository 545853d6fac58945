package fix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Relint checks the head again with some files' texts replaced.
type Relint func(texts map[string]string) (*driver.Result, error)

// An Outcome is the state after fixing.
type Outcome struct {
	// Texts holds the new text of each changed file, by path.
	Texts map[string]string
	// Result is what a check of those texts finds.
	Result *driver.Result
	// Dropped are the findings whose fixes would have broken a file, and were left out.
	Dropped []driver.Finding
}

// maxRounds is far more than overlapping fixes need. It stops two rules that undo each other.
const maxRounds = 50

// Settle applies fixes in memory and checks again, until no fix is left. Fixes
// that overlap wait for a later round. Files for which frozen holds are not edited.
func Settle(result *driver.Result, relint Relint, frozen func(path string) bool) (Outcome, error) {
	outcome := Outcome{Texts: map[string]string{}, Result: result}
	for round := 0; round < maxRounds+len(outcome.Dropped); round++ {
		candidates := slices.DeleteFunc(slices.Clone(outcome.Result.Findings), func(f driver.Finding) bool {
			return !changesText(f.Fix) || outcome.isDropped(f) || slices.ContainsFunc(f.Fix, func(edit sweep.Edit) bool { return frozen(edit.At.File.Path) })
		})
		if len(candidates) == 0 {
			outcome.withdrawDropped()
			return outcome, nil
		}
		texts, harmful := applyAll(candidates)
		if harmful != nil {
			outcome.Dropped = append(outcome.Dropped, *harmful)
			continue
		}
		maps.Copy(outcome.Texts, texts)
		var err error
		outcome.Result, err = relint(maps.Clone(outcome.Texts))
		if err != nil {
			return Outcome{}, err
		}
	}
	return Outcome{}, errors.New("the fixes keep undoing each other, so nothing was written; choose among the rules with --only")
}

func changesText(edits []sweep.Edit) bool {
	return slices.ContainsFunc(edits, func(edit sweep.Edit) bool { return edit.At.Text() != edit.Text })
}

// applyAll applies the fixes that do not overlap. If that breaks a file, it returns the first finding whose fix does so instead.
func applyAll(findings []driver.Finding) (texts map[string]string, harmful *driver.Finding) {
	apply := func(n int) (map[string]string, error) {
		var batch Batch
		for _, finding := range findings[:n] {
			batch.Add(finding.Fix)
		}
		texts := batch.Apply()
		return texts, batch.Verify(texts)
	}
	if texts, err := apply(len(findings)); err == nil {
		return texts, nil
	}
	return nil, &findings[sort.Search(len(findings)-1, func(i int) bool {
		_, err := apply(i + 1)
		return err != nil
	})]
}

// SameFinding reports whether two findings, perhaps of different rounds, are about the same thing. Their lines may have moved.
func SameFinding(a, b driver.Finding) bool {
	return a.Rule == b.Rule && a.Key == b.Key && a.At.File.Path == b.At.File.Path && cmp.Or(a.Value, a.Message) == cmp.Or(b.Value, b.Message)
}

func (o *Outcome) isDropped(f driver.Finding) bool {
	line := func(f driver.Finding) string { return f.At.File.LineAt(f.At.Start).Text() }
	return slices.ContainsFunc(o.Dropped, func(dropped driver.Finding) bool { return SameFinding(dropped, f) && line(dropped) == line(f) })
}

// withdrawDropped keeps the result from promising the fixes that were left out.
func (o *Outcome) withdrawDropped() {
	if len(o.Dropped) == 0 {
		return
	}
	result := *o.Result
	result.Findings = slices.Clone(result.Findings)
	for i, f := range result.Findings {
		if o.isDropped(f) {
			result.Findings[i].Fix = nil
		}
	}
	o.Result = &result
}

// Verify checks that each YAML file or shell script that parsed before the edits still does, with no more faults.
func (b *Batch) Verify(texts map[string]string) error {
	for file := range b.edits {
		switch after := texts[file.Path]; {
		case strings.HasSuffix(file.Path, ".sh"):
			if len(shell.Parse(after).Faults) > len(shell.Parse(file.Text).Faults) {
				return fmt.Errorf("the edit would break the script %s", file.Path)
			}
		case IsYAML(file.Path) && breaksYAML(file, after):
			return fmt.Errorf("the edit would break the YAML of %s", file.Path)
		}
	}
	return nil
}

// IsYAML tells a YAML file by its name.
func IsYAML(path string) bool {
	return strings.HasSuffix(path, ".yaml") || strings.HasSuffix(path, ".yml")
}

func breaksYAML(file *yamldoc.File, text string) bool {
	after := yamldoc.NewFile(file.Path, text, nil).Whole()
	if !after.Broken() && len(after.Duplicates()) == 0 {
		return false
	}
	before := file.Whole()
	return !before.Broken() && (after.Broken() || len(after.Duplicates()) > len(before.Duplicates()))
}
