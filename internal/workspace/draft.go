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

// A Draft is the changelog's new text with the change's entry in it. No file is written yet.
type Draft struct {
	Path, Text string
	// Plan has the jobs that the change's entries start once the draft is written. It is nil if the change needs no entry.
	Plan *plan.Plan
	// Keys and Description are the drafted entry's fields. Siblings are the keys of unchanged configs that
	// the entry lists only to keep a published curve whole, or that --no-siblings has left out.
	Keys, Description, Siblings []string
	// Unmapped are the changed files, such as a launcher, that may affect a run but cannot be traced to any config.
	Unmapped []string
	// Notes are remarks on the draft for the change's author.
	Notes []string
}

// Draft appends a changelog entry for the change, or updates the entry that the change already has. Deleted old entries are restored first.
// If the change needs no entry, the error is draft.ErrNotNeeded, and the Draft still has the restored entries and the notes.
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
			// The last note is from foreignEntries, and explains why the -m text was not added to an existing entry.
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
		d.Keys = sweep.ValuesOf(outcome.Entry.Keys)
		d.Description = sweep.ValuesOf(outcome.Entry.Description)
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

// noteFiles records the changed files whose effect the drafted entry may miss.
func (d *Draft) noteFiles(change *diff.Change) {
	for _, file := range changedfiles.Of(change) {
		usedByNoRow := file.Kind != changedfiles.Defaults && len(file.Rows) == 0
		switch {
		case file.Err != nil:
			d.Notes = append(d.Notes, fmt.Sprintf("%v; the changes in that file cannot be read, so mend it and run sweeplint entry again", file.Err))
		case file.Kind == changedfiles.Launcher, usedByNoRow:
			d.Unmapped = append(d.Unmapped, file.Path)
		}
	}
}

// noteCorrections adds a note that explains why configs whose labels are only corrected need no entry.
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
	link := sweep.Link{Repository: cmp.Or(v.namedRepository(), v.change.Base.Repository())}
	pr = cmp.Or(pr, v.PullRequest.Number)
	if pr > 0 && link.Repository != "" {
		link.Number = strconv.Itoa(pr)
	} else if pr > 0 {
		d.Notes = append(d.Notes, "the link is the stand-in XXX, since no earlier link names the repository; set repository: OWNER/NAME in .sweeplint.yaml")
	}
	return link
}

// withRestored returns a view in which the changelog entries that the change deletes, for example by git revert, are restored.
// InferenceX's own changelog check refuses any deleted entry.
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

// foreignEntries returns the new entries that belong to the pull requests that this change is stacked on.
// It returns nil if the change's own pull request number is known, because the entries' links then show which entry is whose.
func (v *View) foreignEntries(d *Draft, link sweep.Link) (foreign diff.Coverage, err error) {
	if link.Number != "" || v.Repo == nil {
		return nil, nil
	}
	for _, entry := range v.change.Changelog().Added {
		other, numbered := sweep.ParseLink(entry.Link.Value)
		if !numbered {
			continue
		}
		stacked, err := v.CameFromAnotherBranch(entry.Link.Value, v.Head.Files.RealPath(d.Path))
		if err != nil {
			return nil, err
		}
		if stacked {
			foreign = append(foreign, entry)
			d.Notes = append(d.Notes, fmt.Sprintf("%s is on another branch too, so it is left alone; if it is this change's, pass --pr %s",
				entry.Label(), other.Number))
		}
	}
	return foreign, nil
}

// checkAppendOnly returns an error if --append-only was given and the change does not qualify.
// If the flag was not given and the change qualifies, checkAppendOnly adds a note with the smaller number of jobs.
func (v *View) checkAppendOnly(ctx context.Context, d *Draft, request draft.Request) error {
	flagged := v
	if !request.AppendOnly {
		request.AppendOnly = true
		outcome, err := draft.Entry(v.change, request)
		if err != nil || outcome.Text == d.Text {
			return nil // the entry is append-only already, or cannot be made append-only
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
