package learn

import (
	"context"
	"sync"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// An inspection has the registries' replies about the images of one run.
type inspection struct {
	metadata map[imageref.Image]imageEntry
	refusals map[imageref.Image]refusal
}

// A refusal says why an image's metadata could not be read. The status is Unknown or Failed.
type refusal struct {
	status  Status
	problem string
}

// inspect reads and caches the metadata of the targets' images. It must run before any
// source is read, since the time-out for all registries starts with the first request.
func (l *Learner) inspect(ctx context.Context, targets []Target) inspection {
	result := inspection{metadata: map[imageref.Image]imageEntry{}, refusals: map[imageref.Image]refusal{}}
	if l.Registry == nil {
		return result
	}
	asked := map[imageref.Image]bool{}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for _, t := range targets {
		_, isStated := l.Commits.Of(t.Image)
		if isStated || t.Version != "" || asked[t.Image] {
			continue
		}
		asked[t.Image] = true
		workers.Go(func() {
			entry, refused := l.inspectImage(ctx, t.Image)
			mu.Lock()
			defer mu.Unlock()
			if refused != nil {
				result.refusals[t.Image] = *refused
			} else {
				result.metadata[t.Image] = entry
			}
		})
	}
	workers.Wait()
	return result
}

// inspectImage caches an image's metadata under the image's digest and, if the reference has no digest, also under its tag.
// Docker Hub counts reading metadata as a pull, but not resolving a tag. So the metadata is read only for a new digest.
func (l *Learner) inspectImage(ctx context.Context, image imageref.Image) (imageEntry, *refusal) {
	pinned := image
	if image.Digest == "" {
		reply := l.Registry.Resolve(ctx, []lint.Query{{Image: image}})[0]
		if reply.Status != lint.Found {
			return imageEntry{}, registryRefusal(reply)
		}
		pinned.Digest = reply.Digest
	}
	entry, cached := digestSlot(pinned).load()
	var err error
	if !cached {
		metadata, reply := l.Registry.Inspect(ctx, pinned)
		if reply.Status != lint.Found {
			return imageEntry{}, registryRefusal(reply)
		}
		entry = newImageEntry(metadata)
		err = digestSlot(pinned).store(entry)
	}
	if err == nil && image != pinned {
		err = l.tagSlots(image).store(l.Registry.AddressOf(image.Registry()), entry)
	}
	if err != nil {
		return imageEntry{}, &refusal{status: Failed, problem: "its labels are lost: " + err.Error()}
	}
	return entry, nil
}

func registryRefusal(reply lint.Resolution) *refusal {
	refused := &refusal{status: Unknown, problem: "its labels cannot be read: " + reply.Reason}
	if reply.Status == lint.Unavailable {
		refused.status = Failed
	}
	return refused
}
