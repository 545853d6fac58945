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

// A Relint checks the head again, with the given texts in place of some files.
type Relint func(texts map[string]string) (*driver.Result, error)

// An Outcome is the fixed texts and the remaining findings, after all fixes are applied in memory.
type Outcome struct {
	// Texts maps the path of each fixed file to its new text.
	Texts map[string]string
	// Result is the outcome of checking the fixed texts.
	Result *driver.Result
	// Dropped are the findings whose fixes were left out, because the fixes would have broken a file.
	Dropped []driver.Finding
}

// maxRounds limits the rounds of fixing, in case two rules undo each other's fixes. Overlapping fixes need far fewer rounds.
const maxRounds = 50

// Settle applies fixes in memory and checks again, until no fix is left. Overlapping fixes wait for a later round.
// Files for which isReadOnly returns true are not edited.
func Settle(result *driver.Result, relint Relint, isReadOnly func(path string) bool) (Outcome, error) {
	outcome := Outcome{Texts: map[string]string{}, Result: result}
	editsReadOnly := func(edit sweep.Edit) bool { return isReadOnly(edit.At.File.Path) }
	for round := 0; round < maxRounds+len(outcome.Dropped); round++ {
		candidates := slices.DeleteFunc(slices.Clone(outcome.Result.Findings), func(f driver.Finding) bool {
			return !changesText(f.Fix) || outcome.isDropped(f) || slices.ContainsFunc(f.Fix, editsReadOnly)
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

// applyAll applies the fixes that do not overlap.
// If that breaks a file, it returns no texts, but the first finding whose fix breaks the file.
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
	first := sort.Search(len(findings)-1, func(i int) bool {
		_, err := apply(i + 1)
		return err != nil
	})
	return nil, &findings[first]
}

// SameFinding reports whether two findings describe the same fault. Positions are ignored, since fixes move lines between rounds.
func SameFinding(a, b driver.Finding) bool {
	sameSubject := a.Rule == b.Rule && a.Key == b.Key && a.At.File.Path == b.At.File.Path
	return sameSubject && cmp.Or(a.Value, a.Message) == cmp.Or(b.Value, b.Message)
}

func (o *Outcome) isDropped(f driver.Finding) bool {
	line := func(f driver.Finding) string { return f.At.File.LineAt(f.At.Start).Text() }
	return slices.ContainsFunc(o.Dropped, func(dropped driver.Finding) bool { return SameFinding(dropped, f) && line(dropped) == line(f) })
}

// withdrawDropped removes the dropped fixes from the result, so that the report does not call their findings fixable.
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

// Verify returns an error if the batch's edits break a YAML file or a shell script, or add a duplicate key or a script
// fault.
func (b *Batch) Verify(texts map[string]string) error {
	for file := range b.edits {
		switch after := texts[file.Path]; {
		case strings.HasSuffix(file.Path, ".sh"):
			if len(shell.Parse(after).Faults) > len(shell.Parse(file.Text).Faults) {
				return fmt.Errorf("the edit would break the script %s", file.Path)
			}
		case yamldoc.IsYAML(file.Path) && breaksYAML(file, after):
			return fmt.Errorf("the edit would break the YAML of %s", file.Path)
		}
	}
	return nil
}

func breaksYAML(file *yamldoc.File, text string) bool {
	after := yamldoc.NewFile(file.Path, text, nil).Whole()
	if !after.Broken() && len(after.Duplicates()) == 0 {
		return false
	}
	before := file.Whole()
	isWorse := after.Broken() || len(after.Duplicates()) > len(before.Duplicates())
	return !before.Broken() && isWorse
}
