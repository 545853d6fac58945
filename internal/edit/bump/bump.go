// Package bump gives configs a new image, and carries it into their recipes and versions.
package bump

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/describe/imagetext"
	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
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
	To sweep.Image
	// OldDigest is the old image's pin, or else where its tag points now. Digest is the new image's. Either may be unknown.
	OldDigest, Digest string
	// InLock is set if the lock file has the new image's digest, or gets it.
	InLock bool
}

// An Outcome is the files' new texts, and what became of each image.
type Outcome struct {
	Texts map[string]string
	Moves []Move
	Held  []Held
}

// Held is a value that does not follow the new image, because other configs need it as it is.
type Held struct {
	At sweep.Span
	// Keys are the other configs that use its recipe. There are none for a shared default, or a value in a master.
	Keys []string
}

// Run works out the edits. It writes nothing, and fails unless every image can be written.
func Run(ctx context.Context, change *sweep.Change, request Request) (*Outcome, error) {
	moves, err := request.selectMoves(change)
	if err != nil {
		return nil, err
	}
	if err := request.resolve(ctx, moves); err != nil {
		return nil, err
	}
	e := editor{head: change.Head, outcome: &Outcome{Moves: moves}, texts: sweep.ImageMoves{}}
	for i := range moves {
		request.placeDigest(change.Head, &moves[i])
		e.texts.Add(moves[i].Use, moves[i].To.String())
	}
	for _, move := range moves {
		if !e.batch.Add(e.editsOf(move)) || move.Use.Replace("") == nil {
			at := move.Use.At
			return nil, fmt.Errorf("the image of %s at %s:%d cannot be edited in place; write it as plain text on a line of its own", move.Use.Config.Key, at.File.Path, at.Line())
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
			if move.OldDigest = move.Old.Pinned(); move.OldDigest == "" {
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

// placeDigest puts a move's digest after the tag, or leaves it to the lock file.
func (r Request) placeDigest(head *sweep.Snapshot, move *Move) {
	locked := head.Lock().Digest(move.To)
	staysInline := move.Use.Image.Digest != "" && move.Use.Image.SameBuild(move.To) && move.To.Digest != ""
	switch {
	case move.To.DigestOnly():
	case move.Digest == "":
		move.Digest, move.InLock = locked, locked != ""
	case r.Options.PinsInLock(move.Use.Config) && !staysInline:
		move.To.Digest, move.InLock = "", true
		// Other configs may rely on the digest that is recorded. If the tag has moved since, the check says so.
		if locked != "" && !r.statesDigest() && move.Use.Image.Name() != move.To.Name() {
			move.Digest = locked
		}
	default:
		move.To.Tag, move.To.Digest = cmp.Or(move.To.Tag, "latest"), move.Digest
	}
}

// An editor collects the edits of all moves.
type editor struct {
	head    *sweep.Snapshot
	outcome *Outcome
	texts   sweep.ImageMoves
	batch   fix.Batch
}

// editsOf returns the edits of a config's image, of its pin, and of all that follows it.
func (e *editor) editsOf(move Move) []sweep.Edit {
	edits := move.Use.Replace(move.To.String())
	if use := move.Use; move.InLock && e.head.Lock().Digest(move.To) != move.Digest {
		use.Image = move.To
		edits = append(edits, use.PinInLock(move.Digest)...)
	}
	// Where the master was edited by hand, the recipes still name the base's image.
	for _, old := range []sweep.ImageUse{move.Use, move.Old} {
		if old.Err != nil || old.Image == move.To {
			continue
		}
		use := move.Use
		use.Image = old.Image
		carried, held := e.texts.Carry(use)
		for _, version := range e.texts.StaleVersions(use) {
			if carried = append(carried, version.Fix()...); version.Shared {
				held = append(held, version.Node.Span())
			}
		}
		for _, edit := range carried {
			if !slices.ContainsFunc(edits, func(other sweep.Edit) bool { return other.At == edit.At }) {
				edits = append(edits, edit)
			}
		}
		for _, at := range held {
			e.hold(at)
		}
	}
	return edits
}

func (e *editor) hold(at sweep.Span) {
	if slices.ContainsFunc(e.outcome.Held, func(h Held) bool { return h.At == at }) {
		return
	}
	held := Held{At: at}
	for _, row := range e.head.RowsUsing(at.File.Path) {
		if !slices.ContainsFunc(e.outcome.Moves, func(m Move) bool { return m.Use.Config == row.Config }) {
			held.Keys = wording.AppendNew(held.Keys, row.Config.Key)
		}
	}
	e.outcome.Held = append(e.outcome.Held, held)
}
