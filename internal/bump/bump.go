// Package bump gives configs a new image, and updates the copies of the image and its version in the configs' recipes.
package bump

import (
	"context"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Request says which configs get which image.
type Request struct {
	// Keys are config key patterns, and From is the image to replace. If both are given, only that image of the matching configs is replaced.
	Keys []string
	From string
	// To is the new image, or just a new tag for each config's current image repository.
	To string
	// Newest replaces To: each image gets the newest tag of its own family and build. Newest needs a Resolver.
	Newest  bool
	Options imagetext.Options
	// Resolver looks images up in registries. It is nil when offline.
	Resolver *registry.Resolver
}

// A Move is the replacement of one image in one config.
type Move struct {
	// Use is the image before this run. Old is the base's image, which the report shows, so that a second run prints the same report.
	Use, Old sweep.ImageUse
	// To is the new image, exactly as it will be written.
	To imageref.Image
	// OldDigest is the old image's pinned digest, or else the digest that its tag points to now. Digest is the new image's. An unknown digest is empty.
	OldDigest, Digest string
	// InLock is set if the new image's digest is in the lock file or will be added there.
	InLock bool
}

// An Outcome has the new texts of the edited files, the replaced images, and the shared values that had to stay unchanged.
type Outcome struct {
	Texts map[string]string
	Moves []Move
	Held  []carry.Held
	// Newest has what the registries list for each selected image, and Left has the images that get no new tag. Only Request.Newest sets these fields.
	Newest newest.Results
	Left   []sweep.ImageUse
}

// Run computes the edits of a bump without writing any file. It returns an error unless every selected image can be replaced.
func Run(ctx context.Context, change *diff.Change, request Request) (*Outcome, error) {
	outcome, err := request.selectImages(ctx, change)
	if err != nil {
		return nil, err
	}
	moves := outcome.Moves
	if err := request.resolve(ctx, moves); err != nil {
		return nil, err
	}
	e := editor{
		head:    change.Head,
		outcome: outcome,
		texts:   carry.NewMoves(change.Head, change),
		held:    map[yamldoc.Span]bool{},
	}
	for i := range moves {
		request.placeDigest(change.Head, &moves[i])
		e.texts.Add(moves[i].Use, moves[i].To.String())
	}
	for _, move := range moves {
		if err := e.edit(move); err != nil {
			return nil, err
		}
	}
	e.outcome.Texts = e.batch.Apply()
	return e.outcome, e.batch.Verify(e.outcome.Texts)
}

// An editor collects the text edits for all images that a bump replaces.
type editor struct {
	head    *sweep.Snapshot
	outcome *Outcome
	texts   *carry.Moves
	batch   fix.Batch
	held    map[yamldoc.Span]bool
}

// edit adds the edits for one move: the config's image, the lock file, and the copies of the image and its version in recipes.
func (e *editor) edit(move Move) error {
	use := move.Use
	if others := e.texts.SharedWith(use); len(others) > 0 {
		return fmt.Errorf("%s; %s", imagetext.DescribeSharing(use, others), e.sharingRemedy(others[0]))
	}
	edits, held := e.texts.Edits(use)
	editable := len(edits) > 0
	if move.InLock && e.head.Lock().Digest(move.To) != move.Digest {
		use.Image = move.To
		edits = append(edits, use.PinInLock(move.Digest)...)
	}
	if use.Field == "image" {
		for _, version := range e.texts.StaleVersions(use.Config) {
			edits = append(edits, version.Fix()...)
			if version.Shared {
				held = append(held, carry.Held{At: version.Node.Span(), Keys: version.SharedWith})
			}
		}
	}
	if !editable || !e.batch.Add(edits) {
		return fmt.Errorf("the image of %s at %s:%d cannot be edited in place; write it as plain text on a line of its own",
			use.Config.Key, use.At.File.Path, use.At.Line())
	}
	for _, value := range held {
		if !e.held[value.At] {
			e.held[value.At] = true
			e.outcome.Held = append(e.outcome.Held, value)
		}
	}
	return nil
}

func (e *editor) sharingRemedy(other string) string {
	if slices.ContainsFunc(e.outcome.Moves, func(m Move) bool { return m.Use.Config.Key == other }) {
		return "they need different texts there, so give each its own line"
	}
	return "name them all, or give each its own line"
}
