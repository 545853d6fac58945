package registry

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
)

// A repository makes each request about its images once.
type repository struct {
	*host
	address, path string
	keychain      authn.Keychain

	logins    memo.Map[loginKey, login]
	failed    atomic.Int64               // how many log-ins have met a temporary fault
	heads     memo.Map[string, manifest] // by tag or digest
	manifests memo.Map[string, manifest] // by digest
}

type loginKey struct {
	stored bool  // whether the user's credentials are tried
	failed int64 // the repository's count, so that a failed log-in is not used again
}

// A login is a transport that has passed the registry's challenge.
type login struct {
	transport http.RoundTripper
	stored    bool // with the user's credentials
	err       error
}

// A manifest is what a registry has said about a reference.
type manifest struct {
	lint.Resolution
	complete bool              // Builds is filled in
	settings map[string]string // the labels and environment, if they were asked for
}

// withinDeadline returns as soon as ctx ends. A credential helper cannot be interrupted, so work is left running if need be.
func withinDeadline(ctx context.Context, work func() manifest) manifest {
	answer := make(chan manifest, 1)
	go func() { answer <- work() }()
	select {
	case resolution := <-answer:
		return resolution
	case <-ctx.Done():
		select {
		case resolution := <-answer:
			return resolution
		case <-time.After(grace):
			return manifest{Resolution: failure(ctx.Err(), false)}
		}
	}
}

// grace lets a remembered answer through after the deadline has passed.
const grace = 50 * time.Millisecond

func (r *repository) lookUp(ctx context.Context, query lint.Query) lint.Resolution {
	digest := query.Image.Digest
	if digest == "" || !query.Platforms {
		reference := cmp.Or(digest, query.Image.Tag, "latest")
		head := r.heads.Get(reference, func() manifest { return r.ask(ctx, reference, headManifest) })
		if head.Status != lint.Found || !query.Platforms || head.complete {
			return head.Resolution
		}
		digest = head.Digest
	}
	full := r.manifests.Get(digest, func() manifest { return r.ask(ctx, digest, getManifest) })
	if full.Status == lint.Absent && query.Image.Digest == "" {
		return failure(errVanished, false)
	}
	return full.Resolution
}

type request func(name.Reference, ...remote.Option) (manifest, error)

// ask makes a request, and once more anonymously if stored credentials are
// refused: stale ones make some registries deny public images.
func (r *repository) ask(ctx context.Context, reference string, do request) manifest {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return manifest{Resolution: failure(ctx.Err(), false)}
	}
	registry, err := name.NewRegistry(r.address)
	if err != nil {
		return manifest{Resolution: failure(err, false)}
	}
	repo := registry.Repo(r.path)
	var ref name.Reference = repo.Tag(reference)
	if strings.Contains(reference, ":") {
		ref = repo.Digest(reference)
	}
	attempt := func(l login) manifest {
		if l.err != nil {
			return manifest{Resolution: failure(l.err, false)}
		}
		answer, err := do(ref, remote.WithContext(ctx), remote.WithTransport(l.transport))
		if err != nil {
			return manifest{Resolution: failure(err, true)}
		}
		return answer
	}
	first := r.login(ctx, repo, true)
	answer := attempt(first)
	if answer.Status == lint.Denied && first.stored {
		answer = attempt(r.login(ctx, repo, false))
	}
	return answer
}

// login returns the log-in that the repository's look-ups share. One that met a
// temporary fault fails only the look-up that made it; any that waited for it try once more.
func (r *repository) login(ctx context.Context, repo name.Repository, useStored bool) (l login) {
	for range 2 {
		mine := false
		l = r.logins.Get(loginKey{useStored, r.failed.Load()}, func() login {
			mine = true
			made := r.newLogin(ctx, repo, useStored)
			if made.isTemporary() {
				r.failed.Add(1)
			}
			return made
		})
		if mine || !l.isTemporary() {
			break
		}
	}
	return l
}

func (l login) isTemporary() bool {
	return l.err != nil && failure(l.err, false).Status == lint.Unavailable
}

// newLogin uses the credentials of the address that is contacted, so a mirror never sees the registry's.
func (r *repository) newLogin(ctx context.Context, repo name.Repository, useStored bool) login {
	auth := authn.Anonymous
	if useStored {
		// A broken credential helper must not keep public images from being checked.
		if stored, err := authn.Resolve(ctx, r.keychain, repo); err == nil {
			auth = stored
		}
	}
	t, err := transport.NewWithContext(ctx, repo.Registry, auth, transport.NewUserAgent(r.transport, "sweeplint"), []string{repo.Scope(transport.PullScope)})
	return login{t, auth != authn.Anonymous, err}
}
