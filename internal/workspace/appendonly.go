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

// AppendOnlyNote says how many jobs append-only would spare the change's entries. It is empty where
// the flag would spare none or be refused. Only a change that does nothing but add points costs it any time.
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
		full := plan.Make(planRequest(change, labels))
		cheaper := plan.Make(planRequest(flagged.change, labels))
		spared := len(full.Jobs) - len(cheaper.Jobs)
		if len(cheaper.Jobs) == 0 || spared <= 0 {
			return "", nil
		}
		return fmt.Sprintf("this change only adds points, so append-only: true in its entry would spare %d of the %d jobs and evals: it runs only the new points, and keeps all published ones; "+
			"sweeplint entry --append-only sets it", spared, len(full.Jobs)), nil
	})
}

// mayBeAppendOnly is a quick test, on what a check has worked out anyway, that most changes fail.
func mayBeAppendOnly(change *diff.Change) bool {
	log := change.Changelog()
	excludesFlag := func(e *sweep.Entry) bool {
		return e.AppendOnly || e.Retired || e.EvalsOnly || e.AllEvals || e.Malformed || e.Node.Get("eval-min-prefill-ep").IsSet()
	}
	if len(log.Added) == 0 || log.HeadBroken || slices.ContainsFunc(log.Added, excludesFlag) || change.Unparsed() != nil {
		return false
	}
	addsPoints := false
	for _, config := range change.Configs() {
		if config.Old == nil || config.New == nil || len(config.Fields) > 0 || config.New.Malformed {
			return false
		}
		addsPoints = addsPoints || slices.ContainsFunc(config.Concurrencies, func(c diff.ConcurrencyChange) bool { return len(c.Added()) > 0 })
	}
	return addsPoints && change.UnparsedRecipe() == nil
}

// appendOnlyObstacle says why the view's append-only entries would be refused or would mislead, or is empty.
func (v *View) appendOnlyObstacle(ctx context.Context) (string, error) {
	// The rule that judges the entry's field has the field's name.
	rules := v.rulesWhere(func(rule *lint.Rule) bool { return rule.Name == "append-only" })
	// The user's settings and waivers are left out, since they do not change what upstream refuses.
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
