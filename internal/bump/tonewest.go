package bump

import (
	"context"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// moveToNewest gives each selected image the newest tag of its own family and build. An image that has no newer tag is left as it is.
func (r Request) moveToNewest(ctx context.Context, change *diff.Change, selected []Move) (*Outcome, error) {
	var images []imageref.Image
	for _, move := range selected {
		if move.Use.Err == nil {
			images = append(images, move.Use.Image)
		}
	}
	outcome := &Outcome{Newest: newest.Find(ctx, r.Resolver, images)}
	if failures := outcome.Newest.Failures(); len(failures) > 0 {
		return nil, fmt.Errorf("nothing is changed, since %s", strings.Join(failures, "; and since "))
	}
	for _, move := range selected {
		found := outcome.Newest.Of(move.Use.Image)
		to := move.Use.Image
		to.Digest = ""
		switch {
		case found.Status == newest.Behind:
			to.Tag = found.Tag
		case found.Status == newest.Current && move.Old.Image.Name() != to.Name():
			// An earlier run has moved the image. The move is kept, so that a second run prints the same report.
		default:
			outcome.Left = append(outcome.Left, move.Use)
			continue
		}
		move.To = r.asWritten(to, move.Use, change.Before(move.Use.Config.Key))
		outcome.Moves = append(outcome.Moves, move)
	}
	return outcome, nil
}
