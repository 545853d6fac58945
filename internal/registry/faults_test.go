package registry_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-containerregistry/pkg/authn"

	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/lint"
)

// failFirst makes the test registry answer the first n matching requests with the function fail.
func (f *fixture) failFirst(n int64, matches func(*http.Request) bool, fail func(http.ResponseWriter)) {
	var seen atomic.Int64
	f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		// The connection is closed, because net/http itself would retry a request that fails on a reused connection.
		w.Header().Set("Connection", "close")
		failing := matches(r) && seen.Add(1) <= n
		if failing {
			fail(w)
		}
		return failing
	})
}

func requestFor(method, part string) func(*http.Request) bool {
	return func(r *http.Request) bool { return r.Method == method && strings.Contains(r.URL.Path, part) }
}

func status(code int) func(http.ResponseWriter) {
	return func(w http.ResponseWriter) { w.WriteHeader(code) }
}

func hangUp(http.ResponseWriter) { panic(http.ErrAbortHandler) }

func hangUpMidway(w http.ResponseWriter) {
	w.Header().Set("Content-Length", "100")
	_, _ = w.Write([]byte("{"))
	_ = http.NewResponseController(w).Flush()
	hangUp(w)
}

func statuses(answers []lint.Resolution) (list []lint.Status) {
	for _, answer := range answers {
		list = append(list, answer.Status)
	}
	return list
}

func TestOneFaultAtAnyStepIsRetried(t *testing.T) {
	t.Parallel()
	steps := map[string]func(*http.Request) bool{
		"ping":  func(r *http.Request) bool { return r.URL.Path == "/v2/" },
		"token": requestFor("GET", "/token"), "head": requestFor("HEAD", "/manifests/"),
		"manifest": requestFor("GET", "/manifests/"), "config": requestFor("GET", "/blobs/"),
	}
	faults := map[string]func(http.ResponseWriter){
		"dropped": hangUp, "dropped midway": hangUpMidway, "408": status(http.StatusRequestTimeout), "503": status(http.StatusServiceUnavailable),
	}
	for step, matches := range steps {
		for name, fail := range faults {
			t.Run(step+" "+name, func(t *testing.T) {
				t.Parallel()
				f := start(t, registrytest.Hub)
				want := f.push("acme/serve:v1", false, "linux/amd64")
				f.failFirst(1, matches, fail)
				if got := f.expect("acme/serve:v1", true, lint.Found); got.Digest != want.Digest || len(got.Builds) != 1 {
					t.Errorf("got %+v, want %s with its platform", got, want.Digest)
				}
			})
		}
	}
}

func TestLastingDropsAreNamed(t *testing.T) {
	t.Parallel()
	f := start(t, registrytest.Hub)
	f.failFirst(100, requestFor("HEAD", "/manifests/"), hangUp)
	if got := f.expect("acme/serve:v1", false, lint.Unavailable); !strings.Contains(got.Reason, "dropping the connection") {
		t.Errorf("the reason is %q", got.Reason)
	}
	f.expectCount("", "/manifests/", 3)
}

// identityToken is a keychain whose credentials make go-containerregistry request its token with a POST.
type identityToken struct{}

func (identityToken) Resolve(authn.Resource) (authn.Authenticator, error) {
	return authn.FromConfig(authn.AuthConfig{IdentityToken: "s3cret-identity"}), nil
}

func TestRetryRepeatsTheRequestBody(t *testing.T) {
	t.Parallel()
	f := start(t, registrytest.Hub)
	f.push("acme/serve:v1", false, "linux/amd64")
	f.options.Keychain = identityToken{}
	var complete atomic.Int64
	f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		first := r.PostFormValue("refresh_token") == "s3cret-identity" && complete.Add(1) == 1
		if first {
			w.WriteHeader(http.StatusBadGateway)
		}
		return first
	})
	f.expect("acme/serve:v1", false, lint.Found)
	if got := complete.Load(); got != 2 {
		t.Errorf("%d requests with the token, want 2", got)
	}
}

func TestFailedLoginCostsOneImage(t *testing.T) {
	t.Parallel()
	for _, batch := range []int{1, 3} {
		f := start(t, registrytest.Hub)
		images := []string{"acme/serve:v1", "acme/serve:v2", "acme/serve:v3"}
		for _, image := range images {
			f.push(image, false, "linux/amd64")
		}
		f.failFirst(3, requestFor("GET", "/token"), status(http.StatusServiceUnavailable))
		resolver := registry.New(f.options)
		var got []lint.Status
		for some := range slices.Chunk(f.queries(false, images...), batch) {
			got = append(got, statuses(resolver.Resolve(t.Context(), some))...)
		}
		slices.Sort(got)
		if !slices.Equal(got, []lint.Status{lint.Found, lint.Found, lint.Unavailable}) {
			t.Errorf("%d at a time: got %v, want two found", batch, got)
		}
		f.expectCount("", "/token", 4)
	}
}

func TestLongLimitOnOneImageSparesTheOthers(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.push("acme/other:v1", false, "linux/amd64")
	f.failFirst(1, requestFor("HEAD", "/acme/serve/"), func(w http.ResponseWriter) {
		w.Header().Set("Retry-After", "21600")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	resolver := registry.New(f.options)
	got := slices.Concat(resolver.Resolve(t.Context(), f.queries(false, "acme/serve:v1")), resolver.Resolve(t.Context(), f.queries(false, "acme/other:v1")))
	if !slices.Equal(statuses(got), []lint.Status{lint.Unavailable, lint.Found}) {
		t.Errorf("got %+v", got)
	}
}

func TestLimitWithoutEndIsWaitedOut(t *testing.T) {
	t.Parallel()
	f := start(t, registrytest.Hub)
	queries := f.manyImages(2, 0)
	f.failFirst(2, requestFor("HEAD", "/manifests/"), status(http.StatusTooManyRequests))
	if got := registry.New(f.options).Resolve(t.Context(), queries); !slices.Equal(statuses(got), []lint.Status{lint.Found, lint.Found}) {
		t.Errorf("got %+v", got)
	}
}

func TestLastingLimitIsWaitedForOnce(t *testing.T) {
	t.Parallel()
	f := start(t, registrytest.Hub)
	queries := f.manyImages(20, 0)
	f.failFirst(100, requestFor("HEAD", "/manifests/"), status(http.StatusTooManyRequests))
	for _, got := range registry.New(f.options).Resolve(t.Context(), queries) {
		if got.Status != lint.Unavailable || !strings.Contains(got.Reason, "rate limit") {
			t.Errorf("got %+v", got)
		}
	}
	f.expectCount("", "/manifests/", 20+2)
}

func TestLongErrorPageKeepsItsStatus(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.onManifest(func(w http.ResponseWriter, _ *http.Request) bool {
		http.Error(w, strings.Repeat("x", 1<<20), http.StatusNotFound)
		return true
	})
	f.expect("acme/serve@sha256:"+strings.Repeat("a", 64), true, lint.Absent)
}
