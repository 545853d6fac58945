package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/sweeplint/sweeplint/internal/changelog/changedfiles"
	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// A Draft is the changelog with the change's entry in it. Nothing is written yet.
type Draft struct {
	Path, Text string
	// Plan is what the change's entries then start. It is nil where no entry is needed.
	Plan *plan.Plan
	// Keys and Description are the entry's. Siblings are the keys that it lists only to keep a curve whole, or with NoSiblings leaves out.
	Keys, Description, Siblings []string
	// Unmapped are changed files that may affect a run, and that bring no config into the entry, such as a launcher.
	Unmapped []string
	// Notes are what the author should know about it.
	Notes []string
}

// Draft appends an entry for the change, or brings the change's own up to date, after it has put back any that were deleted.
// Where none is needed, the error is draft.ErrNotNeeded, and the Draft still holds what was put back and the notes.
func (v *View) Draft(ctx context.Context, request draft.Request, pr int) (*Draft, error) {
	return Read(v, func(head *sweep.Snapshot, change *diff.Change) (*Draft, error) {
		d := &Draft{Path: head.Changelog.Path, Text: head.Changelog.Text}
		request.Link = v.link(d, pr)
		d.noteFiles(change)
		view, err := v.withRestored(d, &request)
		if err != nil {
			return nil, err
		}
		request.Foreign, err = view.foreignEntries(d, request.Link)
		if err != nil {
			return nil, err
		}
		outcome, err := Read(view, func(_ *sweep.Snapshot, change *diff.Change) (draft.Outcome, error) {
			return draft.Entry(change, request)
		})
		if len(request.Foreign) > 0 && len(request.Messages) > 0 && errors.Is(err, draft.ErrNotNeeded) {
			err = fmt.Errorf("%w; %s", err, d.Notes[len(d.Notes)-1])
		}
		if errors.Is(err, draft.ErrNotNeeded) {
			d.noteCorrections(change)
		}
		if err != nil {
			return d, err
		}
		d.Text = outcome.Text
		d.Siblings = outcome.Siblings
		d.Notes = append(d.Notes, outcome.Notes...)
		d.Keys = valuesOf(outcome.Entry.Keys)
		d.Description = valuesOf(outcome.Entry.Description)
		drafted, err := view.With(Texts{d.Path: d.Text})
		if err == nil {
			d.Plan, err = drafted.Plan(nil)
		}
		if err == nil {
			err = drafted.checkAppendOnly(ctx, d, request)
		}
		return d, err
	})
}

func valuesOf(texts []sweep.Text) (values []string) {
	for _, text := range texts {
		values = append(values, text.Value)
	}
	return values
}

// noteFiles tells of the changed files for which the entry may be incomplete.
func (d *Draft) noteFiles(change *diff.Change) {
	for _, file := range changedfiles.Of(change) {
		switch {
		case file.Err != nil:
			d.Notes = append(d.Notes, fmt.Sprintf("%v; what changes in that file cannot be told, so mend it and run sweeplint entry again", file.Err))
		case file.Kind == changedfiles.Launcher, file.Kind != changedfiles.Defaults && len(file.Rows) == 0:
			d.Unmapped = append(d.Unmapped, file.Path)
		}
	}
}

// noteCorrections says why configs whose labels change need no entry.
func (d *Draft) noteCorrections(change *diff.Change) {
	var keys []string
	for _, config := range change.Configs() {
		if len(config.Corrections) > 0 {
			keys = append(keys, config.Key())
		}
	}
	if len(keys) > 0 {
		d.Notes = append(d.Notes, "the labels of "+wording.And(wording.Few(keys, 3))+" are only corrected to what the recipes already do; "+
			"published points need a backfill and no new sweep, as sweeplint check explains")
	}
}

func (v *View) link(d *Draft, pr int) sweep.Link {
	link := sweep.Link{Repository: cmp.Or(v.Config.Settings.Repository, v.PullRequest.Repository, v.change.Base.Repository())}
	pr = cmp.Or(pr, v.PullRequest.Number)
	if pr > 0 && link.Repository != "" {
		link.Number = strconv.Itoa(pr)
	} else if pr > 0 {
		d.Notes = append(d.Notes, "the link is the stand-in XXX, since no earlier link tells the repository; set repository: OWNER/NAME in .sweeplint.yaml")
	}
	return link
}

// withRestored puts back deleted entries, as after git revert. Upstream's gate refuses any deletion.
func (v *View) withRestored(d *Draft, request *draft.Request) (*View, error) {
	var batch fix.Batch
	for _, gap := range entrytext.Gaps(v.change, func(*sweep.Entry) bool { return true }) {
		if len(gap.Restore) == 0 || !batch.Add(gap.Restore) {
			continue
		}
		for _, entry := range gap.Entries {
			d.Notes = append(d.Notes, "put back "+entry.Label()+", since upstream's gate refuses a change that deletes one")
			if link, numbered := sweep.ParseLink(entry.Link.Value); numbered && entrytext.IsRevert(v.change, entry) {
				request.Reverts = append(request.Reverts, link.Number)
			}
		}
	}
	texts := batch.Apply()
	if len(texts) == 0 {
		return v, nil
	}
	d.Text = texts[d.Path]
	return v.With(texts)
}

// foreignEntries returns the new entries of the pull requests that this one is stacked on, where no number tells them apart.
func (v *View) foreignEntries(d *Draft, link sweep.Link) (foreign diff.Coverage, err error) {
	if link.Number != "" || v.Repo == nil {
		return nil, nil
	}
	for _, entry := range v.change.Changelog().Added {
		other, numbered := sweep.ParseLink(entry.Link.Value)
		if !numbered {
			continue
		}
		switch stacked, err := v.CameFromAnotherBranch(entry.Link.Value, v.Head.Files.RealPath(d.Path)); {
		case err != nil:
			return nil, err
		case stacked:
			foreign = append(foreign, entry)
			d.Notes = append(d.Notes, fmt.Sprintf("%s is on another branch too, so it is left alone; if it is this change's, pass --pr %s", entry.Label(), other.Number))
		}
	}
	return foreign, nil
}

// checkAppendOnly refuses the flag where the change does not qualify, and hints at it where it does and would save jobs.
func (v *View) checkAppendOnly(ctx context.Context, d *Draft, request draft.Request) error {
	flagged := v
	if !request.AppendOnly {
		request.AppendOnly = true
		outcome, err := draft.Entry(v.change, request)
		if err != nil || outcome.Text == d.Text {
			return nil // the entry has the flag already, or cannot take it
		}
		flagged, err = v.With(Texts{d.Path: outcome.Text})
		if err != nil {
			return err
		}
	}
	obstacle, err := flagged.appendOnlyObstacle(ctx)
	if err != nil {
		return err
	}
	switch {
	case obstacle != "" && flagged == v:
		return fmt.Errorf("this change cannot be append-only: %s; drop --append-only", obstacle)
	case obstacle == "" && flagged != v:
		cheaper, err := flagged.Plan(nil)
		if err != nil {
			return err
		}
		d.Notes = append(d.Notes, fmt.Sprintf("this change only adds points, so with --append-only it would start just %s", plan.Total(cheaper.Jobs)))
	}
	return nil
}
