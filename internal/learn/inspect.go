package learn

import (
	"context"
	"sync"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// An inspection is what the registries have said about the images of one run.
type inspection struct {
	labels map[imageref.Image]imageEntry
	// refusals say why the other images' labels could not be read.
	refusals map[imageref.Image]Outcome
}

// inspect caches the labels of the targets' images. It comes before any source is
// read, since the registries' time-out runs from the first request.
func (l *Learner) inspect(ctx context.Context, targets []Target) inspection {
	result := inspection{labels: map[imageref.Image]imageEntry{}, refusals: map[imageref.Image]Outcome{}}
	if l.Registry == nil {
		return result
	}
	asked := map[imageref.Image]bool{}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for _, t := range targets {
		if _, stated := l.Commits.Of(t.Image); stated || t.Version != "" || asked[t.Image] {
			continue
		}
		asked[t.Image] = true
		workers.Go(func() {
			entry, refusal := l.inspectImage(ctx, t.Image)
			mu.Lock()
			defer mu.Unlock()
			if refusal != nil {
				result.refusals[t.Image] = *refusal
			} else {
				result.labels[t.Image] = entry
			}
		})
	}
	workers.Wait()
	return result
}

// inspectImage caches an image's labels under its digest and, if it has none of its own, under its tag.
// Asking where a tag points does not count as a pull, so labels are fetched only for a digest that is new.
func (l *Learner) inspectImage(ctx context.Context, image imageref.Image) (entry imageEntry, refusal *Outcome) {
	pinned := image
	if image.Digest == "" {
		answer := l.Registry.Resolve(ctx, []lint.Query{{Image: image}})[0]
		if answer.Status != lint.Found {
			return entry, registryRefusal(answer)
		}
		pinned.Digest = answer.Digest
	}
	entry, cached := digestSlot(pinned).load()
	var err error
	if !cached {
		settings, answer := l.Registry.Inspect(ctx, pinned)
		if answer.Status != lint.Found {
			return entry, registryRefusal(answer)
		}
		entry.Commits = map[string]string{revisionLabel: settings[revisionLabel]}
		for _, name := range Engines() {
			for _, key := range commitKeys(name) {
				entry.Commits[key] = settings[key]
			}
		}
		err = digestSlot(pinned).store(entry)
	}
	if err == nil && image != pinned {
		err = l.Cache().tagSlots(image).store(l.Registry.AddressOf(image.Registry()), entry)
	}
	if err != nil {
		return entry, &Outcome{Status: Failed, Reason: err.Error()}
	}
	return entry, nil
}

func registryRefusal(answer lint.Resolution) *Outcome {
	o := &Outcome{Status: Unknown, Reason: "its tag names no commit, and its labels cannot be read: " + answer.Reason}
	if answer.Status == lint.Unavailable {
		o.Status = Failed
	}
	return o
}
