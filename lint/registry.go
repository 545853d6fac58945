package lint

import (
	"context"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Resolver asks registries. It answers queries in order, and asks about each distinct image once.
type Resolver interface {
	Resolve(ctx context.Context, queries []Query) []Resolution
}

// A Lookup is the function through which rules call a Resolver. Queries passed together run in parallel.
type Lookup func(queries ...Query) []Resolution

// A Query asks for an image by its digest or, if there is none, by its tag.
type Query struct {
	Image imageref.Image
	// Platforms also asks for the image's builds. That takes a GET, which Docker Hub counts as a pull.
	Platforms bool
}

// TagQuery asks where an image's tag points now, whatever digest the image is pinned to.
func TagQuery(image imageref.Image) Query {
	if image.Tag != "" {
		image.Digest = ""
	}
	return Query{Image: image}
}

// A Status is the outcome of a query.
type Status string

// The outcomes. Only Absent says that an image does not exist.
const (
	Found       Status = "found"
	Absent      Status = "absent"
	Denied      Status = "denied"      // the image is private or misspelt: the registry does not say which
	Unavailable Status = "unavailable" // the look-up met a rate limit, a server fault, a network fault or a time-out
	NotAllowed  Status = "not allowed" // the image's registry is not allowed, and was not contacted
)

// A Resolution is a registry's answer.
type Resolution struct {
	Status Status
	Reason string // why the image was not found; empty for the status Found
	// Digest is the digest of the top-level manifest, which is the index if the image has an index.
	Digest    string
	MediaType string
	Index     bool
	Builds    []Build // the image's builds, if the query asked for platforms
}

// A Build is an image's manifest for one platform.
type Build struct {
	Digest   string
	Platform string // the build's platform, such as linux/arm64/v8
}

// Platforms returns the platforms of the builds, without repeats. It is never nil.
func (r Resolution) Platforms() []string {
	platforms := []string{}
	for _, build := range r.Builds {
		platforms = wording.AppendNew(platforms, build.Platform)
	}
	return platforms
}
