package learn

import (
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// ForBaseOf returns the cache by which a change's base is judged. The change may be nil.
//
// A fault that the base has too is not reported. So the head's engine-commits counts in the base only for an image
// that no config leaves. Otherwise a false commit for the old image could make a fault of the new image look old.
func (c *Cache) ForBaseOf(change *diff.Change) *Cache {
	if change == nil || len(c.HeadCommits) == 0 {
		return c
	}
	return &Cache{Project: c.Project, leftImages: sync.OnceValue(func() []imageref.Image { return leftImages(change) })}
}

// headCommit returns the commit that the head's engine-commits states for an image, if the statement counts on this side.
func (c *Cache) headCommit(image imageref.Image) (source.Ref, bool) {
	ref, isStated := c.HeadCommits.Of(image)
	if !isStated || c.leftImages == nil {
		return ref, isStated
	}
	return ref, !slices.Contains(c.leftImages(), image)
}

// leftImages returns each image that a config runs in the base, if that config runs any other image at the head.
func leftImages(change *diff.Change) []imageref.Image {
	var left []imageref.Image
	for _, key := range change.Head.Keys() {
		before := change.Before(key)
		if before == nil {
			continue
		}
		now := TargetsOf(change.Head, change.Head.Config(key))
		for _, old := range launchTargets(change.Base, before) {
			isOtherImage := func(t Target) bool {
				isSame := t.Image.Name() == old.Image.Name() && t.Image.Digest == old.Image.Digest
				return t.Version == "" && !isSame
			}
			if old.Version == "" && slices.ContainsFunc(now, isOtherImage) {
				left = append(left, old.Image)
			}
		}
	}
	return left
}
