package learn

import (
	"cmp"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// placeSlots are the cache's slots for a name that a fork or a mirror may resolve differently: a tag, an abbreviated ID or a day.
// Each answer is cached under the place that gave the answer. A check prefers the answer of the configured place,
// and otherwise uses the place that was asked last, such as a folder named by --source.
type placeSlots[T any] struct {
	name string
	// configured identifies the place that the base's configuration names, or else the official repository or registry.
	configured string
}

// at returns the slot for one place's answer.
func (s placeSlots[T]) at(place string) slot[T] { return slot[T]{s.name + "\nat " + place} }

// latest returns the slot for the most recent answer of any place. Projects with different configured places do not share the slot.
func (s placeSlots[T]) latest() slot[T] { return slot[T]{s.name + "\ninstead of " + s.configured} }

// store caches a place's answer, also as the most recent answer.
func (s placeSlots[T]) store(place string, entry T) error {
	if err := s.at(place).storeIfChanged(entry); err != nil {
		return err
	}
	return s.latest().storeIfChanged(entry)
}

// configuredSource returns the place whose answers a check prefers. For a source that is off, that is the official repository.
func (p Project) configuredSource(name string) source.Place {
	place := p.Remotes.Sources[name]
	if place == "" || place == source.Off {
		return source.Official(name)
	}
	return place
}

func (p Project) answerSlots(q query) placeSlots[answer] {
	return placeSlots[answer]{name: "ref " + q.source + " " + q.String(), configured: p.configuredSource(q.source).Key()}
}

// preferredAnswer returns the cached answer to a query that a check uses. The answer is empty if no source was asked.
func (c *Cache) preferredAnswer(q query) answer {
	slots := c.answerSlots(q)
	if configured, _ := slots.at(slots.configured).load(); configured.Commit != "" {
		return configured
	}
	latest, _ := slots.latest().load()
	if latest.Commit != "" && c.configuredSource(q.source) != source.Official(q.source) {
		c.noteOtherPlace(q.source, latest.Place)
	}
	return latest
}

// tagSlots returns the slots for the metadata of an image that has no digest.
func (p Project) tagSlots(image imageref.Image) placeSlots[imageEntry] {
	registry := image.Registry()
	mirror := p.Remotes.Registries.CanonicalMirrors()[registry]
	return placeSlots[imageEntry]{name: "image " + image.Name(), configured: cmp.Or(mirror, registry)}
}

// metadataOf returns an image's cached metadata, and whether any registry has supplied the metadata.
func (c *Cache) metadataOf(image imageref.Image) (imageEntry, bool) {
	if image.Digest != "" {
		return digestSlot(image).load()
	}
	if entry, ok := c.inspected.metadata[image]; ok {
		return entry, true
	}
	slots := c.tagSlots(image)
	if entry, ok := slots.at(slots.configured).load(); ok {
		return entry, true
	}
	return slots.latest().load()
}
