package workspace

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// AppendOnlyNote returns a note on how many jobs the change would save if its entries were append-only.
// It returns "" if no job would be saved or append-only would be refused. The call is slow only for a change that just adds points.
func (v *View) AppendOnlyNote(ctx context.Context, labels []string) (string, error) {
	return Read(v, func(head *sweep.Snapshot, change *diff.Change) (string, error) {
		if change == nil || slices.ContainsFunc(labels, plan.IsEvalLabel) || !mayBeAppendOnly(change) {
			return "", nil
		}
		text := draft.AllAppendOnly(change)
		if text == "" {
			return "", nil
		}
		flagged, err := v.With(Texts{head.Changelog.Path: text})
		if err != nil {
			return "", err
		}
		if obstacle, err := flagged.appendOnlyObstacle(ctx); obstacle != "" || err != nil {
			return "", err
		}
		full := plan.OfChange(change, labels)
		cheaper := plan.OfChange(flagged.change, labels)
		spared := len(full.Jobs) - len(cheaper.Jobs)
		if len(cheaper.Jobs) == 0 || spared <= 0 {
			return "", nil
		}
		return fmt.Sprintf("this change only adds points, so append-only: true in its entry would spare %d of the %d jobs and evals: "+
			"it runs only the new points, and keeps all published ones; sweeplint entry --append-only sets it", spared, len(full.Jobs)), nil
	})
}

// mayBeAppendOnly quickly rules out most changes that cannot be append-only, using only what a check has already computed.
func mayBeAppendOnly(change *diff.Change) bool {
	log := change.Changelog()
	if len(log.Added) == 0 || log.HeadBroken {
		return false
	}
	if slices.ContainsFunc(log.Added, cannotBecomeAppendOnly) || change.Unparsed() != nil {
		return false
	}
	addsPoints := false
	for _, config := range change.Configs() {
		onBothSides := config.Old != nil && config.New != nil
		if !onBothSides || len(config.Fields) > 0 || config.New.Malformed {
			return false
		}
		for _, points := range config.Concurrencies {
			addsPoints = addsPoints || len(points.Added()) > 0
		}
	}
	return addsPoints && change.UnparsedRecipe() == nil
}

func cannotBecomeAppendOnly(e *sweep.Entry) bool {
	altersEvals := e.EvalsOnly || e.AllEvals || e.Node.Get("eval-min-prefill-ep").IsSet()
	return e.AppendOnly || e.Retired || e.Malformed || altersEvals
}

// appendOnlyObstacle returns the reason why the view's append-only entries would be refused or would mislead, or "" if there is no reason.
func (v *View) appendOnlyObstacle(ctx context.Context) (string, error) {
	// The rule that checks append-only entries is found by its name, which is also the name of the entry's field.
	rules := v.rulesWhere(func(rule *lint.Rule) bool { return rule.Name == "append-only" })
	// The user's rule settings and waivers are ignored here, because they do not change what InferenceX's own changelog check refuses.
	result, err := driver.Run(ctx, driver.Request{Rules: rules, Head: v.head, Change: v.change, Commits: v.commits})
	switch {
	case err != nil:
		return "", err
	case len(result.Findings) > 0:
		return result.Findings[0].Message, nil
	case len(result.Waived) > 0:
		return result.Waived[0].Message, nil
	}
	return draft.AppendOnlyObstacle(v.change), nil
}
