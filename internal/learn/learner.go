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
	// Registry supplies the images' labels, build history and build date. It is nil when offline.
	Registry *registry.Resolver
	// Timeout is how long a source may stay silent.
	Timeout time.Duration
	// Progress, if set, is called with each target before its source is read, and with nil at the end. Calls do not overlap.
	Progress func(next *Target, done, total int)
}

// Learn returns an outcome for each target, in order. Different sources are read at the same time.
func (l *Learner) Learn(ctx context.Context, targets []Target) []Outcome {
	return l.learn(ctx, targets, l.inspect(ctx, targets))
}

// A learningRun is the state that the targets of one call share.
type learningRun struct {
	project   Project
	inspected inspection
	readers   map[string]*sourceReader
	progress  progress
}

func (l *Learner) learn(ctx context.Context, targets []Target, inspected inspection) []Outcome {
	run := &learningRun{project: l.Project, inspected: inspected, readers: map[string]*sourceReader{}}
	run.progress.total = len(targets)
	run.progress.show = l.Progress
	for _, name := range source.Names() {
		place := cmp.Or(l.Sources[name], l.Remotes.Sources[name], source.Official(name))
		run.readers[name] = &sourceReader{project: l.Project, name: name, place: place, timeout: l.Timeout}
		defer run.readers[name].close()
	}
	bySource := map[string][]int{}
	for i, t := range targets {
		bySource[t.Source] = append(bySource[t.Source], i)
	}
	outcomes := make([]Outcome, len(targets))
	var workers sync.WaitGroup
	for _, indexes := range bySource {
		workers.Go(func() {
			for _, i := range indexes {
				outcomes[i] = run.learn(ctx, targets[i])
				run.progress.advance()
			}
		})
	}
	workers.Wait()
	run.progress.announce(nil)
	return outcomes
}

func (r *learningRun) learn(ctx context.Context, t Target) Outcome {
	announce := sync.OnceFunc(func() { r.progress.announce(&t) })
	cache := &Cache{Project: r.project, inspected: r.inspected}
	return cache.resolve(t, func(q query) result {
		// If the engine's own source is off, reading what Dynamo pins would be of no use.
		if own := r.readers[t.Source]; own.place == source.Off {
			return own.askWhileOff(q)
		}
		return r.readers[q.source].ask(ctx, q, announce)
	})
}

// LearnImages is Learn for images that belong to no config. If engineName is empty, it uses the
// engine that an image's name suggests, or else the first engine whose source has the image's commit.
func (l *Learner) LearnImages(ctx context.Context, engineName string, images []imageref.Image) []Outcome {
	targets := make([]Target, len(images))
	for i, image := range images {
		targets[i] = Target{Source: cmp.Or(engineName, EngineOf(image)), Image: image}
	}
	inspected := l.inspect(ctx, targets)
	outcomes := l.learn(ctx, targets, inspected)
	for i, t := range targets {
		if t.Source == "" {
			outcomes[i] = l.tryEngines(ctx, t, inspected)
		}
	}
	return outcomes
}

// tryEngines learns an image whose name suggests no engine. An engine whose commit is cached is preferred, since that needs no request.
func (l *Learner) tryEngines(ctx context.Context, t Target, inspected inspection) Outcome {
	var guesses []Target
	for _, name := range Engines() {
		guess := Target{Source: name, Image: t.Image, sourceIsGuess: true}
		if l.Cache().Lookup(guess).Known() {
			return l.learn(ctx, []Target{guess}, inspected)[0]
		}
		guesses = append(guesses, guess)
	}
	failure := Outcome{
		Target: t,
		Status: Unknown,
		Reason: "its name tells neither its engine nor its commit; pass --engine, with --online or with engine-commits in .sweeplint.yaml",
	}
	if refused, ok := inspected.refusals[t.Image]; ok {
		failure.Status = refused.status
		failure.Reason = "its tag names no commit, and " + refused.problem
	}
	for _, guess := range guesses {
		o := l.learn(ctx, []Target{guess}, inspected)[0]
		if o.Known() {
			return o
		}
		if o.Status == Failed {
			failure = o
		}
	}
	return failure
}

// A progress passes the progress of several goroutines to one function, which may be nil.
type progress struct {
	mu          sync.Mutex
	done, total int
	show        func(next *Target, done, total int)
}

func (p *progress) advance() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
}

func (p *progress) announce(next *Target) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.show != nil {
		p.show(next, p.done, p.total)
	}
}
