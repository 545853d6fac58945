package learn

import (
	"context"
	"sync"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

// inspect caches the labels of the targets' images, and returns why it could not for some. It comes before any source is
// read, since the registries' time-out runs from the first request.
func (l *Learner) inspect(ctx context.Context, targets []Target) map[sweep.Image]Outcome {
	if l.Registry == nil {
		return nil
	}
	refusals, asked := map[sweep.Image]Outcome{}, map[sweep.Image]bool{}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for _, t := range targets {
		if _, stated := l.Commits.Of(t.Image); stated || t.Version != "" || asked[t.Image] {
			continue
		}
		asked[t.Image] = true
		workers.Go(func() {
			if refusal, ok := l.inspectImage(ctx, t.Image); !ok {
				mu.Lock()
				defer mu.Unlock()
				refusals[t.Image] = refusal
			}
		})
	}
	workers.Wait()
	return refusals
}

// inspectImage caches an image's labels under its digest and, if it has none of its own, under its tag.
// Asking where a tag points does not count as a pull, so labels are fetched only for a digest that is new.
func (l *Learner) inspectImage(ctx context.Context, image sweep.Image) (refusal Outcome, ok bool) {
	pinned := image
	if image.Digest == "" {
		answer := l.Registry.Resolve(ctx, []lint.Query{{Image: image}})[0]
		if answer.Status != lint.Found {
			return registryRefusal(answer), false
		}
		pinned.Digest = answer.Digest
	}
	entry, cached := imageSlot(identity(pinned)).load()
	var err error
	if !cached {
		settings, answer := l.Registry.Inspect(ctx, pinned)
		if answer.Status != lint.Found {
			return registryRefusal(answer), false
		}
		entry.Commits = map[string]string{revisionLabel: settings[revisionLabel]}
		for _, name := range Engines() {
			for _, key := range commitKeys(name) {
				entry.Commits[key] = settings[key]
			}
		}
		err = imageSlot(identity(pinned)).store(entry)
	}
	if err == nil && image != pinned {
		err = imageSlot(identity(image)).store(entry)
	}
	if err != nil {
		return refusal.without(Failed, err.Error()), false
	}
	return refusal, true
}

func registryRefusal(answer lint.Resolution) Outcome {
	o := Outcome{Status: Unknown, Reason: "its tag names no commit, and its labels cannot be read: " + answer.Reason}
	if answer.Status == lint.Unavailable {
		o.Status = Failed
	}
	return o
}
