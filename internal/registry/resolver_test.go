package registry_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"

	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A keychain gives the same password for every host. The empty keychain gives no credentials.
type keychain string

func (k keychain) Resolve(authn.Resource) (authn.Authenticator, error) {
	if k == "" {
		return authn.Anonymous, nil
	}
	return &authn.Basic{Username: registrytest.User, Password: string(k)}, nil
}

type fixture struct {
	*registrytest.Server
	tb      testing.TB
	options registry.Options
}

// start starts a test registry. The fixture allows no real host, so that only the mirror on loopback can be contacted.
func start(tb testing.TB, flavor registrytest.Flavor) *fixture {
	server := registrytest.Start(flavor)
	tb.Cleanup(server.Close)
	mirrors := map[string]string{"docker.io": server.Address, "nvcr.io": server.Address}
	return &fixture{server, tb, registry.Options{Mirrors: mirrors, Timeout: time.Minute, Keychain: keychain("")}}
}

func (f *fixture) push(image string, docker bool, platforms ...string) registrytest.Pushed {
	pushed, err := f.Push(image, "", docker, platforms...)
	if err != nil {
		f.tb.Fatal(err)
	}
	return pushed
}

func (f *fixture) queries(platforms bool, images ...string) (queries []lint.Query) {
	for _, text := range images {
		image, err := imageref.Parse(text)
		if err != nil {
			f.tb.Fatal(err)
		}
		queries = append(queries, lint.Query{Image: image, Platforms: platforms})
	}
	return queries
}

func (f *fixture) expect(image string, platforms bool, want lint.Status) lint.Resolution {
	f.tb.Helper()
	got := registry.New(f.options).Resolve(f.tb.Context(), f.queries(platforms, image))[0]
	if got.Status != want || strings.Contains(got.Reason, "s3cret") {
		f.tb.Errorf("%s: got %+v, want %s and no secret", image, got, want)
	}
	return got
}

func (f *fixture) expectCount(method, part string, want int) {
	f.tb.Helper()
	if got := f.Count(method, part); got != want {
		f.tb.Errorf("%d requests of %s %s, want %d", got, method, part, want)
	}
}

func (f *fixture) onManifest(answer func(http.ResponseWriter, *http.Request) bool) {
	f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		return strings.Contains(r.URL.Path, "/manifests/") && answer(w, r)
	})
}

func TestTopLevelDigest(t *testing.T) {
	for _, docker := range []bool{false, true} {
		f := start(t, registrytest.Hub)
		index := f.push("acme/serve:v1", docker, "linux/amd64", "linux/arm64", "unknown/unknown")
		single := f.push("library/serve:v1", docker, "linux/arm64")
		for _, spelling := range []string{"acme/serve:v1", "nvcr.io#acme/serve:v1", "index.docker.io/acme/serve:v1", "acme/serve:" + index.Digest} {
			got := f.expect(spelling, true, lint.Found)
			isRightType := got.Index && strings.Contains(got.MediaType, "docker") == docker
			if got.Digest != index.Digest || !isRightType || !slices.Equal(got.Platforms(), []string{"linux/amd64", "linux/arm64"}) {
				t.Errorf("%s: got %+v, want the index %s", spelling, got, index.Digest)
			}
		}
		if got := f.expect("serve:v1", true, lint.Found); got.Digest != single.Digest || got.Index || !slices.Equal(got.Platforms(), []string{"linux/arm64"}) {
			t.Errorf("got %+v, want the single image %s", got, single.Digest)
		}
	}
}

func TestCredentials(t *testing.T) {
	for _, flavor := range []registrytest.Flavor{registrytest.Hub, registrytest.NVCR, registrytest.GHCR} {
		t.Run(string(flavor), func(t *testing.T) {
			f := start(t, flavor)
			f.push("acme/serve:v1", false, "linux/amd64")
			f.push("acme/private:v1", false, "linux/amd64")
			for password, private := range map[keychain]lint.Status{"": lint.Denied, "s3cret-but-stale": lint.Denied, registrytest.Password: lint.Found} {
				f.options.Keychain = password
				f.expect("acme/serve:v1", false, lint.Found)
				f.expect("acme/serve:v2", false, lint.Absent)
				f.expect("acme/private:v1", false, private)
			}
		})
	}
}

func TestOneHeadForManyConfigs(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.push("acme/serve:v1", false, "linux/amd64", "linux/arm64")
	resolver := registry.New(f.options)
	for range 2 {
		resolver.Resolve(t.Context(), f.queries(false, slices.Repeat([]string{"acme/serve:v1", "docker.io#acme/serve:v1"}, 20)...))
	}
	f.expectCount("HEAD", "/manifests/", 1)
	f.expectCount("GET", "/manifests/", 0)
	f.expectCount("", "/token", 1)
}

func TestNoDigestHeader(t *testing.T) {
	f := start(t, registrytest.Hub)
	want := f.push("acme/serve:v1", false, "linux/amd64", "linux/arm64")
	f.onManifest(func(w http.ResponseWriter, r *http.Request) bool {
		recorded := httptest.NewRecorder()
		f.Serve(recorded, r)
		w.Header().Set("Content-Type", recorded.Header().Get("Content-Type"))
		_, _ = w.Write(recorded.Body.Bytes())
		return true
	})
	if got := f.expect("acme/serve:v1", true, lint.Found); got.Digest != want.Digest {
		t.Errorf("got %s, want %s", got.Digest, want.Digest)
	}
	f.expectCount("GET", "/manifests/", 1)
}

func TestTroubleIsNeverAbsence(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		path, retryAfter string
		status, requests int
	}{
		"rate limit":            {"/manifests/", "", http.StatusTooManyRequests, 3},
		"request time-out":      {"/manifests/", "", http.StatusRequestTimeout, 3},
		"token service fault":   {"/token", "", http.StatusBadGateway, 3},
		"rate limit for hours":  {"/manifests/", "21600", http.StatusTooManyRequests, 1},
		"server fault":          {"/manifests/", "0", http.StatusServiceUnavailable, 3},
		"no token service":      {"/token", "", http.StatusNotFound, 1},
		"token that is no JSON": {"/token", "", http.StatusOK, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := start(t, registrytest.Hub)
			f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
				if !strings.Contains(r.URL.Path, c.path) {
					return false
				}
				w.Header().Set("Retry-After", c.retryAfter)
				http.Error(w, "s3cret", c.status)
				return true
			})
			f.expect("acme/serve:v1", true, lint.Unavailable)
			f.expectCount("", c.path, c.requests)
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	t.Parallel()
	f := start(t, registrytest.Hub)
	f.push("acme/serve:v1", false, "linux/amd64")
	var opens atomic.Int64
	f.onManifest(func(w http.ResponseWriter, _ *http.Request) bool {
		opens.CompareAndSwap(0, time.Now().Add(time.Second).UnixNano())
		limited := time.Now().UnixNano() < opens.Load()
		if limited {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		return limited
	})
	f.expect("acme/serve:v1", false, lint.Found)
	f.expectCount("HEAD", "/manifests/", 2)
}

func TestHangEndsAtTimeoutOrInterrupt(t *testing.T) {
	f := start(t, registrytest.Hub)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	f.onManifest(func(_ http.ResponseWriter, r *http.Request) bool {
		interrupt()
		<-r.Context().Done()
		return true
	})
	if got := registry.New(f.options).Resolve(ctx, f.queries(false, "acme/serve:v1"))[0]; got.Status != lint.Unavailable || got.Reason != "interrupted" {
		t.Errorf("got %+v after an interrupt", got)
	}
	f.options.Timeout = 100 * time.Millisecond
	if got := f.expect("acme/serve:v1", false, lint.Unavailable); !strings.Contains(got.Reason, "--timeout") {
		t.Errorf("the reason %q does not name the remedy", got.Reason)
	}
}

func TestOnlyAllowedHostsAreContacted(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.push("acme/serve:v1", false, "linux/amd64")
	f.expect(f.Address+"/acme/serve:v1", false, lint.NotAllowed)
	f.expectCount("", "", 0)
	f.options.Allow = []string{f.Address}
	f.expect(f.Address+"/acme/serve:v1", false, lint.Found)
	f.Close()
	f.expect("acme/serve:v1", false, lint.Unavailable)
}

func (f *fixture) manyImages(n int, latency time.Duration) []lint.Query {
	var images []string
	for i := range n {
		images = append(images, fmt.Sprintf("acme/serve%d:v%d", i%10, i))
		f.push(images[i], false, "linux/amd64")
	}
	f.Delay(latency)
	return f.queries(false, images...)
}

func TestRequestsPerHostAreCapped(t *testing.T) {
	f := start(t, registrytest.Hub)
	done := 0
	f.options.Progress = func(answered, _ int) { done = answered }
	registry.New(f.options).Resolve(t.Context(), f.manyImages(40, 20*time.Millisecond))
	if busy := f.MostBusy(); busy < 2 || busy > 10 || done != 40 {
		t.Errorf("%d requests at once and %d answers, want 2 to 10 and 40", busy, done)
	}
}

// BenchmarkHundredImages resolves 100 images in 10 repositories, with 100 ms of latency for each request.
func BenchmarkHundredImages(b *testing.B) {
	f := start(b, registrytest.Hub)
	queries := f.manyImages(100, 100*time.Millisecond)
	for _, batch := range []int{1, len(queries)} {
		b.Run(fmt.Sprintf("batch=%d", batch), func(b *testing.B) {
			for b.Loop() {
				resolver := registry.New(f.options)
				for some := range slices.Chunk(queries, batch) {
					if answers := resolver.Resolve(b.Context(), some); answers[0].Status != lint.Found {
						b.Fatal(answers[0])
					}
				}
			}
		})
	}
}
