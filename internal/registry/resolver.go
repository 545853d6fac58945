// Package registry resolves image references to their top-level digests, reads their labels, and lists the tags of their repositories.
//
// Each distinct image is looked up once. HEAD comes first, because Docker Hub counts each GET as a pull. GET follows only where
// platforms are needed, or HEAD gives no media type and digest. An image is found only if the answer is a manifest or an index
// with a well-formed sha256 digest, and a body must match the digest that was asked for or announced.
//
// A dropped connection, a time-out, or HTTP 408, 429, 499 or 5xx gets two more tries. Refused credentials are followed by one anonymous try.
// A redirect from HTTPS to HTTP is refused. No error quotes a token or a server's text.
package registry

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// DefaultAllow lists the registries that a linted repository may make sweeplint contact.
var DefaultAllow = []string{imageref.DockerHub, "nvcr.io", "ghcr.io", "quay.io", "public.ecr.aws"}

// maxRequestsPerHost limits the number of concurrent look-ups at one registry.
const maxRequestsPerHost = 10

// Options configure a Resolver.
type Options struct {
	// Allow lists the registry hosts that may be contacted. A registry that has a mirror is always allowed.
	Allow []string
	// Mirrors maps a registry's host to the HOST[:PORT] that its requests are sent to instead.
	Mirrors map[string]string
	// Timeout limits the total time of all look-ups, counted from the first look-up.
	Timeout time.Duration
	// Progress, if set, is called with the number of answered queries and the number of all queries so far.
	Progress func(done, total int)
	// ListProgress is like Progress, for lists of tags.
	ListProgress func(done, total int)
	// Keychain supplies credentials. It defaults to the user's Docker configuration.
	Keychain authn.Keychain
}

// A Resolver looks images up in container registries, and implements lint.Resolver. It caches each answer, and is safe for concurrent use.
type Resolver struct {
	options  Options
	deadline func() time.Time

	hosts        memo.Map[string, *host]       // keyed by the registry's address
	repositories memo.Map[string, *repository] // keyed by the registry's address and the repository's path

	resolved, listed progress
}

// A progress counts finished work, and passes the counts to a function, which may be nil.
type progress struct {
	mu          sync.Mutex
	done, total int
	show        func(done, total int)
}

func (p *progress) add(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += done
	p.total += total
	if p.show != nil {
		p.show(p.done, p.total)
	}
}

// A host has the concurrency limit and the HTTP transport that all repositories of one registry share.
type host struct {
	slots     chan struct{}
	transport http.RoundTripper
}

// New returns a resolver. No connection is opened until the first look-up.
func New(options Options) *Resolver {
	if options.Keychain == nil {
		options.Keychain = authn.DefaultKeychain
	}
	return &Resolver{
		options:  options,
		deadline: sync.OnceValue(func() time.Time { return time.Now().Add(options.Timeout) }),
		resolved: progress{show: options.Progress},
		listed:   progress{show: options.ListProgress},
	}
}

// Resolve answers the queries concurrently, and returns the answers in the same order. It returns promptly when ctx ends.
func (r *Resolver) Resolve(ctx context.Context, queries []lint.Query) []lint.Resolution {
	if len(queries) == 0 {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	r.resolved.add(0, len(queries))
	answers := make([]lint.Resolution, len(queries))
	var workers sync.WaitGroup
	for i, query := range queries {
		workers.Go(func() {
			answers[i] = r.resolve(ctx, query)
			r.resolved.add(1, 0)
		})
	}
	workers.Wait()
	return answers
}

func (r *Resolver) resolve(ctx context.Context, query lint.Query) lint.Resolution {
	answer := r.withRepository(ctx, query.Image, func(repo *repository) reply {
		return reply{Resolution: repo.lookUp(ctx, query)}
	})
	return answer.Resolution
}

// Inspect returns an image's labels, variables, build history and build date. The image must have a digest. Docker Hub counts the request as a pull.
func (r *Resolver) Inspect(ctx context.Context, image imageref.Image) (Metadata, lint.Resolution) {
	ctx, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	answer := r.withRepository(ctx, image, func(repo *repository) reply {
		return repo.configs.Get(image.Digest, func() reply { return repo.ask(ctx, image.Digest, getMetadata) })
	})
	return answer.metadata, answer.Resolution
}

// withRepository calls ask with an image's repository. If the image's registry is not allowed, it returns that as the answer.
func (r *Resolver) withRepository(ctx context.Context, image imageref.Image, ask func(*repository) reply) reply {
	address, allowed := r.address(image.Registry())
	if !allowed {
		return reply{Resolution: lint.Resolution{
			Status: lint.NotAllowed,
			Reason: image.Registry() + " is not an allowed registry; add it to registries.allow on the target branch, or pass --allow-registry",
		}}
	}
	return withinDeadline(ctx, func() reply { return ask(r.repository(address, image.Path())) })
}

// AddressOf returns the HOST[:PORT] that a registry's requests are sent to: the registry's mirror, or else the registry itself.
func (r *Resolver) AddressOf(registry string) string {
	address, _ := r.address(registry)
	return address
}

// address returns the HOST[:PORT] that a registry's requests are sent to, and whether the registry may be contacted.
func (r *Resolver) address(registry string) (address string, allowed bool) {
	for name, mirror := range r.options.Mirrors {
		if imageref.CanonicalHost(name) == registry {
			return mirror, true
		}
	}
	return registry, slices.ContainsFunc(r.options.Allow, func(name string) bool { return imageref.CanonicalHost(name) == registry })
}

func (r *Resolver) repository(address, path string) *repository {
	shared := r.hosts.Get(address, func() *host {
		return &host{
			slots:     make(chan struct{}, maxRequestsPerHost),
			transport: linkTransport{verifyingTransport{newRetryTransport(remote.DefaultTransport)}, address},
		}
	})
	return r.repositories.Get(address+"/"+path, func() *repository {
		return &repository{host: shared, address: address, path: path, keychain: r.options.Keychain}
	})
}
