package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/changelog/draft"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

// ImageOptions returns the settings that control how images are spelt and pinned.
func (v *View) ImageOptions() imagetext.Options {
	return imagetext.Options{Settings: v.Config.Settings, Rules: v.workspace.options.Rules}
}

// A Bump is a change of images together with its drafted changelog entry. No file is written yet.
type Bump struct {
	// Outcome has the new texts of all edited files, including the changelog.
	*bump.Outcome
	// Draft is the drafted entry. Its Plan is nil if the bump changes nothing that runs.
	Draft *Draft
	// View is the view with the edited files in place of the head's files.
	View *View
}

// Bump gives configs a new image, and drafts a changelog entry for the whole change.
func (v *View) Bump(ctx context.Context, request bump.Request, entry draft.Request, pr int) (*Bump, error) {
	request.Options = v.ImageOptions()
	outcome, err := Read(v, func(_ *sweep.Snapshot, change *diff.Change) (*bump.Outcome, error) {
		return bump.Run(ctx, change, request)
	})
	if err != nil {
		return nil, err
	}
	if len(outcome.Moves) == 0 {
		return &Bump{Outcome: outcome, Draft: &Draft{}, View: v}, nil
	}
	b := &Bump{Outcome: outcome}
	b.View, err = v.With(b.Texts)
	if err != nil {
		return nil, err
	}
	b.Draft, err = b.View.Draft(ctx, entry, pr)
	switch {
	case errors.Is(err, draft.ErrNotNeeded) && len(entry.Messages) > 0:
		b.Draft.Notes = append(b.Draft.Notes, "the text of -m is in no entry; to sweep these configs anyway, run sweeplint entry KEY -m TEXT")
	case err != nil && !errors.Is(err, draft.ErrNotNeeded):
		return nil, err
	}
	if entry.NoSiblings {
		// The draft's notes on the omitted sibling configs are dropped, because the check and the plan already report those configs.
		for _, key := range b.Draft.Siblings {
			b.Draft.Notes = slices.DeleteFunc(b.Draft.Notes, func(note string) bool { return strings.HasSuffix(note, " "+key) })
		}
	}
	b.Texts[b.Draft.Path] = b.Draft.Text
	b.View, err = v.With(b.Texts)
	return b, err
}
