package learn

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Project has the settings of a linted repository that decide which commit an image or a version means.
type Project struct {
	// Root is the working tree in which submodules are looked for. It may be empty.
	Root string
	// Commits is the setting engine-commits of the configuration that judges the change.
	Commits config.EngineCommits
	// HeadCommits is the head's engine-commits, where the base's configuration judges the change.
	// An entry counts only for an image that would otherwise be less than exact, and can only add findings.
	HeadCommits config.EngineCommits
	// Remotes are the base's sources and mirrors, with absolute folders. A check prefers their answers to any other repository's or mirror's.
	Remotes config.Remotes
}

// Cache returns a view of what is learnt at this moment.
func (p Project) Cache() *Cache { return &Cache{Project: p} }

// A Cache implements lint.Knowledge over the user's cache folder. A Cache remembers each lookup, so make a new Cache to see what was learnt since.
type Cache struct {
	Project

	// inspected has the metadata that a Learner has read in this run, which counts whichever registry or mirror has answered.
	inspected inspection
	// leftImages returns the images that configs move away from. The field is set only in the cache for a change's base.
	leftImages func() []imageref.Image

	outcomes memo.Map[Target, Outcome]
	contents memo.Map[slot[contentEntry], *contentEntry]

	mu    sync.Mutex
	notes []string
}

// Lookup returns what the cache has about a target.
func (c *Cache) Lookup(t Target) Outcome {
	return c.outcomes.Get(t, func() Outcome { return c.resolve(t, c.ask) })
}

// Engine implements lint.Knowledge.
func (c *Cache) Engine(engineName string, image imageref.Image) (engine.Server, error) {
	o := c.Lookup(Target{Source: engineName, Image: image})
	return o.Server(), o.Err()
}

// Dynamo implements lint.Knowledge.
func (c *Cache) Dynamo(version string) (*engine.Vocabulary, error) {
	if version == "" {
		return nil, errors.New("the recipe states no version of Dynamo")
	}
	o := c.Lookup(Target{Source: source.Dynamo, Version: version})
	return o.Vocabulary, o.Err()
}

// ask answers a query from the cache alone.
func (c *Cache) ask(q query) result { return c.cachedResult(q, c.preferredAnswer(q)) }

// cachedResult returns the cached content for a source's answer to a query. The answer is empty if the source was never asked.
func (c *Cache) cachedResult(q query, found answer) result {
	// A full ID means the same in every repository, so content from another source counts.
	found.Commit = cmp.Or(found.Commit, q.ref.FullID())
	content := c.content(q, found.Commit)
	earlier := &contentEntry{}
	if found.Earlier != "" {
		earlier = c.content(q, found.Earlier)
	}
	switch {
	case content != nil && earlier != nil:
		return foundResult(Cached, found, *content, *earlier)
	case found.Problem != "":
		found.Commit = ""
		return missingResult(found)
	}
	return result{status: notLearnt}
}

// content returns a commit's content from the cache or from the query's submodule, or else nil. Images of one commit share one Vocabulary.
func (c *Cache) content(q query, commit string) *contentEntry {
	if commit == "" {
		return nil
	}
	slot := contentSlot(q, commit)
	content := c.contents.Get(slot, func() *contentEntry {
		if entry, ok := slot.load(); ok {
			return &entry
		}
		return nil
	})
	if content == nil && q.submodule != "" {
		return c.readSubmodule(q.submodule, commit)
	}
	return content
}

// Notes returns a sentence for each place that the lookups so far have used instead of a configured source.
func (c *Cache) Notes() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(slices.Values(c.notes))
}

func (c *Cache) noteOtherPlace(name, place string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	note := fmt.Sprintf("%s is learnt from %s, not from the configured source; run sweeplint learn without --source to use that", name, place)
	c.notes = wording.AppendNew(c.notes, note)
}
