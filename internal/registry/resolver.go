// Package registry resolves image references to their top-level digests, and reads their labels.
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

// perHost caps the look-ups in flight at one registry.
const perHost = 10

// Options configure a Resolver.
type Options struct {
	// Allow lists the hosts that may be contacted, besides those with a mirror.
	Allow []string
	// Mirrors sends a registry's requests to another HOST[:PORT].
	Mirrors map[string]string
	// Timeout bounds all look-ups together, counted from the first.
	Timeout time.Duration
	// Progress, if set, is told how many of the queries so far are answered.
	Progress func(done, total int)
	// Keychain supplies credentials. It defaults to the user's Docker configuration.
	Keychain authn.Keychain
}

// A Resolver implements lint.Resolver. It remembers the answer for each image, and is safe for concurrent use.
type Resolver struct {
	options  Options
	deadline func() time.Time

	hosts        memo.Map[string, *host]       // by address
	repositories memo.Map[string, *repository] // by address and path

	mu          sync.Mutex
	done, total int
}

// A host is what the repositories of one registry share.
type host struct {
	slots     chan struct{}
	transport http.RoundTripper
}

// New returns a resolver. It opens no connection until it is asked.
func New(options Options) *Resolver {
	if options.Keychain == nil {
		options.Keychain = authn.DefaultKeychain
	}
	return &Resolver{
		options:  options,
		deadline: sync.OnceValue(func() time.Time { return time.Now().Add(options.Timeout) }),
	}
}

// Resolve implements lint.Resolver. It returns as soon as ctx ends.
func (r *Resolver) Resolve(ctx context.Context, queries []lint.Query) []lint.Resolution {
	if len(queries) == 0 {
		return nil
	}
	ctx, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	r.count(0, len(queries))
	answers := make([]lint.Resolution, len(queries))
	var workers sync.WaitGroup
	for i, query := range queries {
		workers.Go(func() {
			answers[i] = r.resolve(ctx, query)
			r.count(1, 0)
		})
	}
	workers.Wait()
	return answers
}

func (r *Resolver) count(done, total int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done = r.done + done
	r.total = r.total + total
	if r.options.Progress != nil {
		r.options.Progress(r.done, r.total)
	}
}

func (r *Resolver) resolve(ctx context.Context, query lint.Query) lint.Resolution {
	return r.askAbout(ctx, query.Image, func(repo *repository) manifest { return manifest{Resolution: repo.lookUp(ctx, query)} }).Resolution
}

// Inspect returns the labels and environment variables of an image that has a digest, in one map. Docker Hub counts it as a pull.
func (r *Resolver) Inspect(ctx context.Context, image imageref.Image) (map[string]string, lint.Resolution) {
	ctx, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	answer := r.askAbout(ctx, image, func(repo *repository) manifest { return repo.ask(ctx, image.Digest, getSettings) })
	return answer.settings, answer.Resolution
}

// askAbout calls ask with an image's repository, if its registry may be contacted.
func (r *Resolver) askAbout(ctx context.Context, image imageref.Image, ask func(*repository) manifest) manifest {
	address, allowed := r.address(image.Registry())
	if !allowed {
		return manifest{Resolution: lint.Resolution{
			Status: lint.NotAllowed,
			Reason: image.Registry() + " is not an allowed registry; add it to registries.allow on the target branch, or pass --allow-registry",
		}}
	}
	return withinDeadline(ctx, func() manifest { return ask(r.repository(address, image.Path())) })
}

// AddressOf returns the HOST[:PORT] that answers for a registry: its mirror, or else the registry itself.
func (r *Resolver) AddressOf(registry string) string {
	address, _ := r.address(registry)
	return address
}

// address returns where a registry's requests go.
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
		return &host{slots: make(chan struct{}, perHost), transport: verifyingTransport{newRetryTransport(remote.DefaultTransport)}}
	})
	return r.repositories.Get(address+"/"+path, func() *repository {
		return &repository{host: shared, address: address, path: path, keychain: r.options.Keychain}
	})
}
