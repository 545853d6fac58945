package fix

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Relint checks the head again with some files' texts replaced.
type Relint func(texts map[string]string) (*lint.Result, error)

// An Outcome is the state after fixing.
type Outcome struct {
	// Texts holds the new text of each changed file, by path.
	Texts map[string]string
	// Result is what a check of those texts finds.
	Result *lint.Result
}

// maxRounds is far more than overlapping fixes need. It stops two rules that undo each other.
const maxRounds = 50

// Settle applies fixes in memory and checks again, until no fix is left. Fixes
// that overlap wait for a later round. Files for which frozen holds are not edited.
func Settle(result *lint.Result, relint Relint, frozen func(path string) bool) (Outcome, error) {
	outcome := Outcome{map[string]string{}, result}
	for range maxRounds {
		var batch Batch
		var applied []lint.Finding
		for _, finding := range outcome.Result.Findings {
			blocked := slices.ContainsFunc(finding.Fix, func(edit sweep.Edit) bool { return frozen(edit.At.File.Path) })
			if len(finding.Fix) > 0 && !blocked && batch.Add(finding.Fix) {
				applied = append(applied, finding)
			}
		}
		if len(applied) == 0 {
			return outcome, nil
		}
		texts := batch.Apply()
		if err := batch.Verify(texts); err != nil {
			return Outcome{}, fmt.Errorf("%w, so nothing was written; mend the %s finding by hand", err, applied[0].Rule.Name)
		}
		maps.Copy(outcome.Texts, texts)
		var err error
		if outcome.Result, err = relint(maps.Clone(outcome.Texts)); err != nil {
			return Outcome{}, err
		}
	}
	return Outcome{}, errors.New("the fixes keep undoing each other, so nothing was written; choose among the rules with --only")
}

// Verify checks that each YAML file that parsed before the edits still does, with no more repeated keys.
func (b *Batch) Verify(texts map[string]string) error {
	for file := range b.edits {
		if file.Path == sweep.LockPath {
			continue
		}
		after := yamldoc.NewFile(file.Path, texts[file.Path], nil).Whole()
		if !after.Broken() && len(after.Duplicates()) == 0 {
			continue
		}
		if before := file.Whole(); !before.Broken() && (after.Broken() || len(after.Duplicates()) > len(before.Duplicates())) {
			return fmt.Errorf("the edit would break the YAML of %s", file.Path)
		}
	}
	return nil
}
