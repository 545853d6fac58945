package registry

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"sync"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

const (
	// pageSize is the number of tags that a request asks for. ghcr.io sends no more than 1,000.
	pageSize = 1000
	// maxPages and maxTags end a list that a faulty registry would continue for ever.
	maxPages = 2000
	maxTags  = 500_000
)

// A Listing is a registry's whole list of the tags in one repository.
type Listing struct {
	// Status is Found if the list was read to its end. Otherwise Reason has the cause and the remedy, and there are no tags.
	Status lint.Status
	Reason string
	// Tags are the registry's own texts, unsorted and unchecked.
	Tags []string
	// Address is the HOST[:PORT] that was asked: the registry's mirror, or else the registry itself.
	Address string
}

// ListTags lists the tags in the repositories of the images, concurrently, and returns the lists in the images' order. A repository is listed only once.
func (r *Resolver) ListTags(ctx context.Context, images []imageref.Image) []Listing {
	if len(images) == 0 {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	r.listed.add(0, len(images))
	listings := make([]Listing, len(images))
	var workers sync.WaitGroup
	for i, image := range images {
		workers.Go(func() {
			list := r.withRepository(ctx, image, func(repo *repository) reply { return repo.listTags(ctx) })
			listings[i] = Listing{Status: list.Status, Reason: list.Reason, Tags: list.tags, Address: r.AddressOf(image.Registry())}
			r.listed.add(1, 0)
		})
	}
	workers.Wait()
	return listings
}

func (r *repository) listTags(ctx context.Context) reply {
	readAll := func(ref name.Reference, options ...remote.Option) (reply, error) {
		tags, err := readTags(ctx, ref.Context(), options)
		return reply{Resolution: lint.Resolution{Status: lint.Found}, tags: tags}, err
	}
	// The list belongs to the repository, so any tag serves as the request's reference.
	return r.tags.Get(r.path, func() reply { return r.ask(ctx, name.DefaultTag, readAll) })
}

// readTags reads every page of a repository's tags. go-containerregistry's remote.List would neither bound the pages nor detect a circle.
func readTags(ctx context.Context, repo name.Repository, options []remote.Option) ([]string, error) {
	puller, err := remote.NewPuller(append(options, remote.WithPageSize(pageSize))...)
	if err != nil {
		return nil, err
	}
	lister, err := puller.Lister(ctx, repo)
	if err != nil {
		return nil, err
	}
	var tags []string
	asked := map[string]bool{}
	for lister.HasNext() {
		page, err := lister.Next(ctx)
		if err != nil {
			return nil, err
		}
		if page.Name == "" && page.Tags == nil {
			return nil, errNoTagList
		}
		tags = append(tags, page.Tags...)
		// The lister requests page.Next, so replacing the field decides which page follows.
		page.Next, err = nextPage(repo, page)
		switch {
		case err != nil:
			return nil, err
		case asked[page.Next]:
			return nil, errCircle
		case len(asked) >= maxPages, len(tags) > maxTags:
			return nil, safeError(fmt.Sprintf("the list of tags does not end within %d pages and %d tags; check the registry or mirror", maxPages, maxTags))
		}
		asked[page.Next] = true
	}
	return tags, nil
}

// nextPage returns the URL of the page that follows a page of tags, or "" after the last page.
func nextPage(repo name.Repository, page *remote.Tags) (string, error) {
	switch {
	case page.Next != "":
		// A field of the page's JSON can also set Next, and go-containerregistry does not check that URL's host.
		link, err := url.Parse(page.Next)
		if err != nil {
			return "", errBadLink
		}
		return pageURL(repo, link.RawQuery), nil
	case len(page.Tags) == pageSize:
		// A full page may have more tags behind it, even though the registry has sent no link.
		query := url.Values{"n": {strconv.Itoa(pageSize)}, "last": {page.Tags[pageSize-1]}}
		return pageURL(repo, query.Encode()), nil
	}
	return "", nil
}

func pageURL(repo name.Repository, query string) string {
	page := url.URL{Scheme: repo.Scheme(), Host: repo.RegistryStr(), Path: "/v2/" + repo.RepositoryStr() + tagListPath, RawQuery: query}
	return page.String()
}
