package learn

import (
	"cmp"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A commit's ID and an image's digest mean the same everywhere. A tag or a short ID does not: a fork or a mirror may
// resolve it differently. So each answer is cached under the place that gave it. A check prefers the answer of the
// configured place, and otherwise takes that of the place which was asked last, such as one named by --source.

// nameSlots are the cache's slots for what one name resolves to.
type nameSlots[T any] struct {
	name string
	// configured identifies the place that the base's configuration names, or else the official one.
	configured string
}

// at returns the slot for one place's answer.
func (n nameSlots[T]) at(place string) slot[T] { return slot[T]{n.name + "\nat " + place} }

// latest returns the slot for the most recent answer. Projects with different configured places do not share it.
func (n nameSlots[T]) latest() slot[T] { return slot[T]{n.name + "\ninstead of " + n.configured} }

// store caches a place's answer, and makes it the most recent one.
func (n nameSlots[T]) store(place string, answer T) error {
	if err := n.at(place).storeIfChanged(answer); err != nil {
		return err
	}
	return n.latest().storeIfChanged(answer)
}

// configuredSource returns the place that is believed over all others. A source that is off is still believed where it is cached.
func (c *Cache) configuredSource(name string) source.Place {
	place := c.Remotes.Sources[name]
	if place == "" || place == source.Off {
		return source.Official(name)
	}
	return place
}

func (c *Cache) refSlots(name string, ref source.Ref) nameSlots[refEntry] {
	return nameSlots[refEntry]{name: "ref " + name + " " + ref.String(), configured: c.configuredSource(name).Key()}
}

// resolveRef returns what a check takes a tag or a short ID for.
func (c *Cache) resolveRef(name string, ref source.Ref) refEntry {
	slots := c.refSlots(name, ref)
	if answer, _ := slots.at(slots.configured).load(); answer.Commit != "" {
		return answer
	}
	answer, _ := slots.latest().load()
	if answer.Commit != "" && c.configuredSource(name) != source.Official(name) {
		c.noteSubstitute(name, answer.Place)
	}
	return answer
}

func (c *Cache) tagSlots(image imageref.Image) nameSlots[imageEntry] {
	registry := image.Registry()
	return nameSlots[imageEntry]{name: "image " + image.Name(), configured: cmp.Or(c.Remotes.Registries.MirrorOf(registry), registry)}
}

// labelsOf returns what a check takes for an image's labels, and whether any registry has been asked for them.
func (c *Cache) labelsOf(image imageref.Image) (imageEntry, bool) {
	if image.Digest != "" {
		return digestSlot(image).load()
	}
	if entry, ok := c.justInspected[image]; ok {
		return entry, true
	}
	slots := c.tagSlots(image)
	if entry, ok := slots.at(slots.configured).load(); ok {
		return entry, true
	}
	return slots.latest().load()
}
