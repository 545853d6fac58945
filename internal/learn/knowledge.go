// Package learn gets from an image to its engine's commit, reads what the engine accepts from its source there, and
// caches that. It does the same for Dynamo and srt-slurm. A Learner fills the cache, and a Cache only reads it.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Project is what decides, besides the cache, which commit an image or a version is taken for.
type Project struct {
	// Root is the linted repository's working tree, in which submodules are looked for. It may be empty.
	Root    string
	Commits config.EngineCommits
	// HeadCommit, if set, returns the commit that a change states for an image of its own. It counts only where no other is known.
	HeadCommit func(imageref.Image) (source.Ref, bool)
	// Remotes are the base's, with no relative folder. Their answers are believed over those of any other place.
	Remotes config.Remotes
}

// Cache returns what is learnt at this moment.
func (p Project) Cache() *Cache { return &Cache{Project: p} }

// A Cache implements lint.Knowledge over the user's cache folder. It remembers each answer, so make a new one to see what was learnt since.
type Cache struct {
	Project

	// justInspected has the labels that a Learner has read in this run. They count whichever registry has answered.
	justInspected map[imageref.Image]imageEntry

	outcomes memo.Map[Target, Outcome]
	contents memo.Map[slot[contentEntry], *contentEntry]

	mu    sync.Mutex
	notes []string
}

// Notes returns a sentence for each place that the look-ups so far have used instead of a configured source.
func (c *Cache) Notes() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Sorted(slices.Values(c.notes))
}

func (c *Cache) noteSubstitute(name, place string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	note := fmt.Sprintf("%s is learnt from %s, not from the configured source; run sweeplint learn without --source to use that", name, place)
	c.notes = wording.AppendNew(c.notes, note)
}

// A Status says how far a target is learnt.
type Status string

// The statuses.
const (
	Learnt Status = "learnt" // just now
	Cached Status = "cached" // earlier
	// Unknown says that trying again would not help: there is no commit, its source is off, or it holds too little.
	Unknown Status = "unknown"
	// Failed says that a source, a registry or the cache could not be used.
	Failed Status = "failed"
	// NotLearnt says that sweeplint learn has not tried it. Only a Cache answers so.
	NotLearnt Status = "not learnt"
)

// An Outcome is what is known of a target.
type Outcome struct {
	Target
	Status Status
	// Commit and Origin are empty unless the commit was found.
	Commit string
	Origin Origin
	// Reason says why nothing is known, and what would help. It does not name the target.
	Reason string

	// Vocabulary is set for a known engine or Dynamo, and Schema for a known srt-slurm.
	Vocabulary *engine.Vocabulary
	Schema     string
}

// Known reports whether the target is learnt.
func (o Outcome) Known() bool { return o.Status == Learnt || o.Status == Cached }

// Server returns the target's engine as its own command starts it.
func (o Outcome) Server() engine.Server { return engine.Server{Engine: o.Vocabulary} }

// Err returns nil for a known target, and otherwise the reason with the target's name.
func (o Outcome) Err() error {
	switch {
	case o.Known():
		return nil
	case o.Status == NotLearnt:
		return fmt.Errorf("%s is not learnt; %w", o.Target, lint.ErrNotLearnt)
	}
	return fmt.Errorf("%s is not learnt: %s", o.Target, o.Reason)
}

func (o Outcome) without(status Status, reason string) Outcome {
	o.Status = status
	o.Reason = reason
	return o
}

func (o Outcome) with(status Status, content contentEntry) Outcome {
	if content.Problem != "" {
		return o.without(Unknown, content.Problem)
	}
	o.Status = status
	o.Reason = ""
	o.Vocabulary = content.Vocabulary
	o.Schema = content.Schema
	return o
}

// Lookup returns what the cache has about a target.
func (c *Cache) Lookup(t Target) Outcome {
	return c.outcomes.Get(t, func() Outcome { return c.firstCandidate(t, c.lookupCandidate) })
}

// firstCandidate returns what try gives for the first of a target's candidates that counts.
func (c *Cache) firstCandidate(t Target, try func(Target, candidate) Outcome) Outcome {
	if !slices.Contains(source.Names(), t.Source) {
		return Outcome{Target: t, Status: Unknown, Reason: "sweeplint reads no source of " + cmp.Or(t.Source, "its engine")}
	}
	for _, candidate := range c.candidates(t) {
		if o := try(t, candidate); !candidate.doubtful || o.Status != Unknown || o.Commit != "" {
			return o
		}
	}
	return Outcome{Target: t, Status: Unknown, Reason: c.noCandidate(t)}
}

func (c *Cache) lookupCandidate(t Target, from candidate) Outcome {
	return c.outcomeOf(t, from, c.resolveRef(t.Source, from.ref))
}

// outcomeOf returns what is cached for a candidate, given a source's answer about its ref. The answer may be empty.
func (c *Cache) outcomeOf(t Target, from candidate, answer refEntry) Outcome {
	o := Outcome{Target: t}
	if commit := cmp.Or(answer.Commit, from.ref.FullID()); commit != "" {
		content := c.content(t.Source, commit)
		if content == nil {
			content = c.readSubmodule(t)
		}
		if content != nil {
			o.Commit = commit
			o.Origin = from.origin
			return o.with(Cached, *content)
		}
	}
	if answer.Problem != "" {
		return o.without(Unknown, answer.Problem)
	}
	return o.without(NotLearnt, lint.ErrNotLearnt.Error())
}

// content returns nil for a commit that is not cached. Images of one commit share one Vocabulary.
func (c *Cache) content(name, commit string) *contentEntry {
	slot := contentSlot(name, commit)
	return c.contents.Get(slot, func() *contentEntry {
		if entry, ok := slot.load(); ok {
			return &entry
		}
		return nil
	})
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

// RecipeSchema implements lint.Knowledge.
func (c *Cache) RecipeSchema(snapshot *sweep.Snapshot) (lint.RecipeSchema, error) {
	t, pinned := pinOf(snapshot)
	if !pinned {
		// A plain folder, or a repository that has a copy in place of the submodule.
		if file := snapshot.ProjectFile(submodulePath + "/" + schemaPath); file != nil {
			return lint.RecipeSchema{Text: file.Text}, nil
		}
		return lint.RecipeSchema{}, lint.ErrNotPinned
	}
	o := c.Lookup(t)
	return lint.RecipeSchema{Commit: t.Version, Text: o.Schema}, o.Err()
}

// submoduleTimeout bounds the wait for a local git command in a check.
const submoduleTimeout = 10 * time.Second

// readSubmodule reads the schema from an initialised submodule. It takes the pinned commit and not the files,
// which are often another commit's after a pull.
func (c *Cache) readSubmodule(t Target) *contentEntry {
	if t.Submodule == "" || c.Root == "" {
		return nil
	}
	repo, err := source.OpenSubmodule(filepath.Join(c.Root, t.Submodule), submoduleTimeout)
	if err != nil {
		return nil
	}
	entry, err := readSchema(context.Background(), repo, t.Version)
	if err != nil {
		return nil
	}
	return &entry
}
