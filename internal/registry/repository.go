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

// A repository is one image repository at a registry. It caches its log-ins and replies, so that no request is made twice.
type repository struct {
	*host
	address, path string
	keychain      authn.Keychain

	logins    memo.Map[loginKey, login]
	failed    atomic.Int64            // the number of log-ins that have failed temporarily
	heads     memo.Map[string, reply] // answers to HEAD requests, keyed by tag or digest
	manifests memo.Map[string, reply] // answers to GET requests, keyed by digest
	configs   memo.Map[string, reply] // the images' configurations, keyed by digest
	tags      memo.Map[string, reply] // the list of tags, keyed by the repository's path
}

type loginKey struct {
	stored bool  // whether the user's stored credentials are tried
	failed int64 // the repository's number of failed log-ins, so that a failed log-in is not reused
}

// A login is an HTTP transport that has authenticated with the registry, or the error from trying.
type login struct {
	transport http.RoundTripper
	stored    bool // whether the user's stored credentials were sent
	err       error
}

// A reply is a registry's answer about one tag or digest, or its list of a repository's tags.
type reply struct {
	lint.Resolution
	complete bool     // whether the list of builds has been read
	metadata Metadata // set only if the image's configuration was requested
	tags     []string // set only if the list of tags was requested
}

// withinDeadline runs work, but returns a failure as soon as ctx ends. The work may keep running, because a credential helper cannot be interrupted.
func withinDeadline(ctx context.Context, work func() reply) reply {
	answer := make(chan reply, 1)
	go func() { answer <- work() }()
	select {
	case resolution := <-answer:
		return resolution
	case <-ctx.Done():
		select {
		case resolution := <-answer:
			return resolution
		case <-time.After(grace):
			return reply{Resolution: failure(ctx.Err(), false)}
		}
	}
}

// grace is the short wait after the deadline that still lets a cached answer be returned.
const grace = 50 * time.Millisecond

func (r *repository) lookUp(ctx context.Context, query lint.Query) lint.Resolution {
	digest := query.Image.Digest
	if digest == "" || !query.Platforms {
		reference := cmp.Or(digest, query.Image.Tag, "latest")
		head := r.heads.Get(reference, func() reply { return r.ask(ctx, reference, headManifest) })
		if head.Status != lint.Found || !query.Platforms || head.complete {
			return head.Resolution
		}
		digest = head.Digest
	}
	full := r.manifests.Get(digest, func() reply { return r.ask(ctx, digest, getManifest) })
	if full.Status == lint.Absent && query.Image.Digest == "" {
		return failure(errVanished, false)
	}
	return full.Resolution
}

type request func(name.Reference, ...remote.Option) (reply, error)

// ask makes a request to the repository. If stored credentials are refused, the request is repeated anonymously,
// because some registries deny even public images to a client with expired credentials.
func (r *repository) ask(ctx context.Context, reference string, do request) reply {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return reply{Resolution: failure(ctx.Err(), false)}
	}
	registry, err := name.NewRegistry(r.address)
	if err != nil {
		return reply{Resolution: failure(err, false)}
	}
	repo := registry.Repo(r.path)
	var ref name.Reference = repo.Tag(reference)
	if strings.Contains(reference, ":") {
		ref = repo.Digest(reference)
	}
	attempt := func(l login) reply {
		if l.err != nil {
			return reply{Resolution: failure(l.err, false)}
		}
		answer, err := do(ref, remote.WithContext(ctx), remote.WithTransport(l.transport))
		if err != nil {
			return reply{Resolution: failure(err, true)}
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

// login returns the log-in that all look-ups in the repository share. If a log-in fails temporarily,
// only the look-up that started the log-in fails, and the look-ups that were waiting for it try once more.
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

// newLogin logs in with the credentials for the address that is actually contacted, so a mirror never receives the original registry's credentials.
func (r *repository) newLogin(ctx context.Context, repo name.Repository, useStored bool) login {
	auth := authn.Anonymous
	if useStored {
		// A broken credential helper must not keep public images from being checked.
		if stored, err := authn.Resolve(ctx, r.keychain, repo); err == nil {
			auth = stored
		}
	}
	base := transport.NewUserAgent(r.transport, "sweeplint")
	scopes := []string{repo.Scope(transport.PullScope)}
	t, err := transport.NewWithContext(ctx, repo.Registry, auth, base, scopes)
	return login{transport: t, stored: auth != authn.Anonymous, err: err}
}
