package bump

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// resolve fills in the digests of the old and the new images. Only the new image has to exist, because old nightly images are often deleted.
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
		if answer.Status != lint.Found {
			return r.lookUpError(queries[i].Image, answer)
		}
		moves[i].Digest = answer.Digest
	}
	for i, answer := range answers[len(moves):] {
		unpinned[i].OldDigest = answer.Digest
	}
	return nil
}

// lookUpError explains why a new image that the registry has not found is not written.
func (r Request) lookUpError(image imageref.Image, answer lint.Resolution) error {
	switch {
	case r.Newest:
		return fmt.Errorf("%s is listed but cannot be looked up, so nothing is changed: %s; try again, or choose a tag with --to", image, answer.Reason)
	case answer.Status == lint.Absent:
		return fmt.Errorf("%s does not exist, so nothing is changed: %s; check its spelling", image, answer.Reason)
	}
	return fmt.Errorf("%s cannot be looked up, so nothing is changed: %s; without --online it is written unchecked", image, answer.Reason)
}

func (r Request) statesDigest() bool { return strings.Contains(r.To, "sha256:") }

// placeDigest decides whether the new image's digest is written after the tag or into the lock file. If pinning is off, the digest only appears in the report.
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
		// The lock file's digest is kept, because other configs may rely on it. If the tag has moved since, the check reports that.
		if locked != "" && !r.statesDigest() && move.Use.Image.Name() != move.To.Name() {
			move.Digest = locked
		}
	default:
		move.To.Tag = cmp.Or(move.To.Tag, "latest")
		move.To.Digest = move.Digest
	}
}
