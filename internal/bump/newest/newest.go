// Package newest finds the newest tag that can replace an image: a tag of the same repository, family and build, and never an older tag.
package newest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Status says whether an image has a newer tag. The values appear in JSON output.
type Status string

// The statuses.
const (
	// Behind means that the registry has a newer tag.
	Behind Status = "behind"
	// Current means that the registry lists tags of the image's family and build, and that no such tag is newer.
	Current Status = "current"
	// Unordered means that nothing says which tags are newer than the image's tag.
	Unordered Status = "unordered"
	// Unlisted means that the registry lists no tag of the image's family and build that could be the newest.
	Unlisted Status = "unlisted"
	// Failed means that the registry could not be asked, or did not answer in full.
	Failed Status = "failed"
)

// A Result is what a registry's tags say about one image.
type Result struct {
	Status Status
	// Tag is the newest tag. It is set only for the status Behind.
	Tag string
	// Reason explains the statuses Unordered, Unlisted and Failed.
	Reason string
	// OtherBuild is a release in another build that is newer than any release in the image's own build, or "".
	OtherBuild string
	// ListedBy is the HOST[:PORT] that was asked for the repository's tags, or "" if no list was needed.
	ListedBy string
}

// Results has a Result for each image, keyed by the image's canonical name.
type Results map[string]Result

// Of returns the result for an image. An image that could not be parsed, and so is the zero Image, has no order.
func (r Results) Of(image imageref.Image) Result {
	if image.Repository == "" {
		return Result{Status: Unordered, Reason: "it is no image reference"}
	}
	return r[image.Name()]
}

// Find looks for the newest tag of each image. A repository is listed only if some image's tag has an order.
func Find(ctx context.Context, resolver *registry.Resolver, images []imageref.Image) Results {
	results := Results{}
	var repositories [][]imageref.Image // the images to look up, grouped by repository
	for _, image := range images {
		if _, isRepeated := results[image.Name()]; isRepeated {
			continue
		}
		reason := whyUnordered(image)
		results[image.Name()] = Result{Status: Unordered, Reason: reason}
		if reason != "" {
			continue
		}
		at := slices.IndexFunc(repositories, func(group []imageref.Image) bool { return group[0].SameRepository(image) })
		if at < 0 {
			at = len(repositories)
			repositories = append(repositories, nil)
		}
		repositories[at] = append(repositories[at], image)
	}
	var firsts []imageref.Image
	for _, group := range repositories {
		firsts = append(firsts, group[0])
	}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for i, listing := range resolver.ListTags(ctx, firsts) {
		f := finder{resolver, listing, imageref.NewTagList(listing.Tags)}
		for _, image := range repositories[i] {
			workers.Go(func() {
				result := f.find(ctx, image)
				result.ListedBy = listing.Address
				mu.Lock()
				defer mu.Unlock()
				results[image.Name()] = result
			})
		}
	}
	workers.Wait()
	return results
}

// whyUnordered returns why no list of tags could show a newer image, or "" if a list could.
func whyUnordered(image imageref.Image) string {
	tag := image.ParsedTag()
	switch {
	case image.DigestOnly():
		return "it has a digest and no tag, so it has no order"
	case image.Floats():
		return "its tag moves, and has no order; sweeplint pin --update follows it"
	case !tag.HasOrder() && tag.MovingTag() == "":
		return "its tag is a name, which has no order"
	}
	return ""
}

// A finder finds the newest tags for the images of one repository.
type finder struct {
	resolver *registry.Resolver
	listing  registry.Listing
	tags     imageref.TagList
}

func (f finder) find(ctx context.Context, image imageref.Image) Result {
	if f.listing.Status != lint.Found {
		reason := fmt.Sprintf("the tags of %s/%s cannot be listed: %s", image.Registry(), image.Path(), f.listing.Reason)
		return Result{Status: Failed, Reason: reason}
	}
	tag := image.ParsedTag()
	if tag.Family == imageref.CommitOnly {
		return f.followMovingTag(ctx, image)
	}
	result := Result{Status: Current, Tag: f.tags.Newest(tag), OtherBuild: f.tags.NewerInOtherBuild(image)}
	switch {
	case result.Tag != "":
		result.Status = Behind
	case len(f.tags.Series(tag)) == 0:
		result.Status = Unlisted
		result.Reason = "the registry lists no tag of its family and build"
	}
	return result
}

// Failures returns the distinct reasons of the results that have the status Failed, sorted.
func (r Results) Failures() []string {
	var reasons []string
	for _, result := range r {
		if result.Status == Failed {
			reasons = append(reasons, result.Reason)
		}
	}
	return sets.Sorted(reasons)
}
