package learn

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Learner reads sources and fills the cache.
type Learner struct {
	Project
	// Sources replace the configured places for this run.
	Sources map[string]source.Place
	// Registry is asked for the images' labels, unless it is nil.
	Registry *registry.Resolver
	// Timeout is how long a source may stay silent.
	Timeout time.Duration
	// Progress, if set, is told of each target before its source is read, and of nil at the end. Calls do not overlap.
	Progress func(next *Target, done, total int)
}

// Learn returns an outcome for each target, in order. Different sources are read at the same time.
func (l *Learner) Learn(ctx context.Context, targets []Target) []Outcome {
	return l.learn(ctx, targets, l.inspect(ctx, targets))
}

func (l *Learner) learn(ctx context.Context, targets []Target, inspected inspection) []Outcome {
	bySource := map[string][]int{}
	for i, t := range targets {
		bySource[t.Source] = append(bySource[t.Source], i)
	}
	outcomes := make([]Outcome, len(targets))
	progress := &counter{total: len(targets), show: l.Progress}
	var workers sync.WaitGroup
	for name, indexes := range bySource {
		workers.Go(func() {
			place := cmp.Or(l.Sources[name], l.Remotes.Sources[name], source.Official(name))
			reader := &sourceReader{name: name, place: place, timeout: l.Timeout, announce: progress.announce}
			defer reader.close()
			for _, i := range indexes {
				outcomes[i] = l.learnTarget(ctx, reader, targets[i], inspected)
				progress.advance()
			}
		})
	}
	workers.Wait()
	progress.announce(nil)
	return outcomes
}

func (l *Learner) learnTarget(ctx context.Context, reader *sourceReader, t Target, inspected inspection) Outcome {
	// A new Cache sees what the previous target has stored.
	cache := &Cache{Project: l.Project, justInspected: inspected.labels}
	if refusal, ok := inspected.refusals[t.Image]; ok && len(cache.candidates(t)) == 0 {
		return Outcome{Target: t}.without(refusal.Status, refusal.Reason)
	}
	return cache.firstCandidate(t, func(t Target, from candidate) Outcome {
		return reader.learn(ctx, cache, t, from)
	})
}

// LearnImages is Learn for images that belong to no config. Unless an engine is given, it takes the one that an
// image's name suggests, or else the first whose source has the image's commit.
func (l *Learner) LearnImages(ctx context.Context, engineName string, images []imageref.Image) []Outcome {
	targets := make([]Target, len(images))
	for i, image := range images {
		targets[i] = Target{Source: cmp.Or(engineName, EngineOf(image)), Image: image}
	}
	inspected := l.inspect(ctx, targets)
	outcomes := l.learn(ctx, targets, inspected)
	for i, t := range targets {
		if _, refused := inspected.refusals[t.Image]; t.Source == "" && !refused {
			outcomes[i] = l.tryEngines(ctx, t, inspected)
		}
	}
	return outcomes
}

func (l *Learner) tryEngines(ctx context.Context, t Target, inspected inspection) Outcome {
	result := Outcome{Target: t}.without(Unknown, "its name tells neither its engine nor its commit; pass --engine, with --online or with engine-commits in .sweeplint.yaml")
	var tries []Target
	for _, name := range Engines() {
		t.Source = name
		if l.Cache().Lookup(t).Known() {
			return l.learn(ctx, []Target{t}, inspected)[0]
		}
		tries = append(tries, t)
	}
	for _, try := range tries {
		if o := l.learn(ctx, []Target{try}, inspected)[0]; o.Known() {
			return o
		} else if o.Status == Failed {
			result = o
		}
	}
	return result
}

// A counter passes the progress of several goroutines to one function, which may be nil.
type counter struct {
	mu          sync.Mutex
	done, total int
	show        func(next *Target, done, total int)
}

func (c *counter) advance() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done++
}

func (c *counter) announce(next *Target) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.show != nil {
		c.show(next, c.done, c.total)
	}
}
