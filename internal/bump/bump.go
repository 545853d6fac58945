// Package bump gives configs a new image, and carries it into their recipes and versions.
package bump

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/bump/carry"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Request says which configs get which image.
type Request struct {
	// Keys are patterns, and From is an image. With both, only that image of those configs moves.
	Keys []string
	From string
	// To is an image, or a tag for each config's own repository.
	To      string
	Options imagetext.Options
	// Resolver is nil when offline.
	Resolver lint.Resolver
}

// A Move is one image of a config, and what becomes of it.
type Move struct {
	// Use is the image before this run. Old is the base's, so that a second run tells the same story.
	Use, Old sweep.ImageUse
	// To is the new image, as it is written.
	To imageref.Image
	// OldDigest is the old image's pin, or else where its tag points now. Digest is the new image's. Either may be unknown.
	OldDigest, Digest string
	// InLock is set if the lock file has the new image's digest, or gets it.
	InLock bool
}

// An Outcome is the files' new texts, and what became of each image.
type Outcome struct {
	Texts map[string]string
	Moves []Move
	Held  []carry.Held
}

// Run works out the edits. It writes nothing, and fails unless every image can be written.
func Run(ctx context.Context, change *diff.Change, request Request) (*Outcome, error) {
	moves, err := request.selectMoves(change)
	if err != nil {
		return nil, err
	}
	if err := request.checkBuilds(ctx, change.Head, moves); err != nil {
		return nil, err
	}
	if err := request.resolve(ctx, moves); err != nil {
		return nil, err
	}
	e := editor{head: change.Head, outcome: &Outcome{Moves: moves}, texts: carry.NewMoves(change.Head, change), held: map[yamldoc.Span]bool{}}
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

// resolve fills in the digests. Only the new image has to exist: an old nightly is often gone.
func (r Request) resolve(ctx context.Context, moves []Move) error {
	var queries []lint.Query
	var unpinned []*Move
	for i := range moves {
		move := &moves[i]
		move.Digest = move.To.Digest
		query := lint.Query{Image: move.To}
		if !r.statesDigest() {
			query = lint.TagQuery(move.To)
		}
		queries = append(queries, query)
		if move.Old.Err == nil {
			move.OldDigest = move.Old.Pinned()
			if move.OldDigest == "" {
				unpinned = append(unpinned, move)
			}
		}
	}
	if r.Resolver == nil {
		return nil
	}
	for _, move := range unpinned {
		queries = append(queries, lint.TagQuery(move.Old.Image))
	}
	answers := r.Resolver.Resolve(ctx, queries)
	for i, answer := range answers[:len(moves)] {
		switch answer.Status {
		case lint.Found:
			moves[i].Digest = answer.Digest
		case lint.Absent:
			return fmt.Errorf("%s does not exist, so nothing is changed: %s; check its spelling", queries[i].Image, answer.Reason)
		default:
			return fmt.Errorf("%s cannot be looked up, so nothing is changed: %s; without --online it is written unchecked", queries[i].Image, answer.Reason)
		}
	}
	for i, answer := range answers[len(moves):] {
		unpinned[i].OldDigest = answer.Digest
	}
	return nil
}

func (r Request) statesDigest() bool { return strings.Contains(r.To, "sha256:") }

// placeDigest puts a move's digest after the tag, or leaves it to the lock file. Where pins are not wanted, it only goes into the report.
func (r Request) placeDigest(head *sweep.Snapshot, move *Move) {
	locked := head.Lock().Digest(move.To)
	staysInline := move.Use.Image.Digest != "" && move.Use.Image.SameBuild(move.To) && move.To.Digest != ""
	switch {
	case move.To.DigestOnly():
	case move.Digest == "":
		move.Digest = locked
		move.InLock = locked != ""
	case move.To.Digest == "" && !r.Options.WantsPins(move.Use.Config):
		move.Digest = cmp.Or(locked, move.Digest)
		move.InLock = locked != ""
	case r.Options.PinsInLock(move.Use.Config) && !staysInline:
		move.To.Digest = ""
		move.InLock = true
		// Other configs may rely on the digest that is recorded. If the tag has moved since, the check says so.
		if locked != "" && !r.statesDigest() && move.Use.Image.Name() != move.To.Name() {
			move.Digest = locked
		}
	default:
		move.To.Tag = cmp.Or(move.To.Tag, "latest")
		move.To.Digest = move.Digest
	}
}

// An editor collects the edits of all moves.
type editor struct {
	head    *sweep.Snapshot
	outcome *Outcome
	texts   *carry.Moves
	batch   fix.Batch
	held    map[yamldoc.Span]bool
}

// edit adds the edits of a config's image, of its pin, and of all that follows it.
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
		return fmt.Errorf("the image of %s at %s:%d cannot be edited in place; write it as plain text on a line of its own", use.Config.Key, use.At.File.Path, use.At.Line())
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
