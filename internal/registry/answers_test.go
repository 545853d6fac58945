package registry_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/lint"
)

const indexType = "application/vnd.oci.image.index.v1+json"

var (
	otherDigest = digestOf("other")
	indexBody   = `{"schemaVersion": 2, "manifests": [{"digest": "` + otherDigest + `", "platform": {"os": "linux", "architecture": "arm64"}}]}`
)

func digestOf(body string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(body))) }

// An answer is the headers and body of a registry's HTTP 200 response.
type answer struct{ contentType, digest, body string }

func (a answer) write(w http.ResponseWriter, _ *http.Request) bool {
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(a.body)))
	if a.digest != "" {
		w.Header().Set("Docker-Content-Digest", a.digest)
	}
	_, _ = w.Write([]byte(a.body))
	return true
}

func TestContentTypeIsReadLeniently(t *testing.T) {
	for contentType, gets := range map[string]int{
		indexType + "; charset=utf-8": 0, strings.ToUpper(indexType) + " ;": 0, "application/octet-stream": 1, "application/json": 1,
	} {
		f := start(t, registrytest.Hub)
		f.onManifest(answer{contentType, digestOf(indexBody), indexBody}.write)
		if got := f.expect("acme/serve:v1", false, lint.Found); got.MediaType != indexType || !got.Index || got.Digest != digestOf(indexBody) {
			t.Errorf("%s: got %+v", contentType, got)
		}
		f.expectCount("GET", "/manifests/", gets)
		if got := f.expect("acme/serve:v1", true, lint.Found); !slices.Equal(got.Platforms(), []string{"linux/arm64"}) {
			t.Errorf("%s: got %+v", contentType, got)
		}
	}
}

func TestOnlyManifestsAreFound(t *testing.T) {
	const page = "<html>s3cret</html>"
	for name, c := range map[string]struct {
		answer
		reason string
		// needsBody is set if the response's headers are valid, so that only a GET request can reveal the fault.
		needsBody bool
	}{
		"web page":               {answer{"text/html", "", page}, "no image manifest", false},
		"web page with a digest": {answer{"text/html", digestOf(page), page}, "no image manifest", false},
		"web page as an index":   {answer{indexType, digestOf(page), page}, "no image manifest", true},
		"nothing":                {answer{indexType, "", ""}, "no image manifest", false},
		"other JSON":             {answer{indexType, "", `{"errors": []}`}, "no image manifest", false},
		"only a version":         {answer{indexType, "", `{"schemaVersion": 2}`}, "no image manifest", false},
		"config without digest":  {answer{indexType, "", `{"schemaVersion": 2, "config": {}}`}, "no image manifest", false},
		"index of another type":  {answer{indexType, "", `{"schemaVersion": 2, "mediaType": "text/plain", "manifests": []}`}, "no image manifest", false},
		"short digest":           {answer{indexType, "sha256:abc", indexBody}, "not a valid sha256", false},
		"upper-case digest":      {answer{indexType, "sha256:" + strings.Repeat("A", 64), indexBody}, "not a valid sha256", false},
		"sha512":                 {answer{indexType, "sha512:" + strings.Repeat("a", 128), indexBody}, "not a valid sha256", false},
		"another body's digest":  {answer{indexType, otherDigest, indexBody}, "does not have the digest", true},
		"the same, only at GET":  {answer{"application/json", otherDigest, indexBody}, "does not have the digest", false},
		"huge":                   {answer{indexType, "", indexBody + strings.Repeat(" ", 16<<20)}, "larger than 16 MiB", false},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, registrytest.Hub)
			f.onManifest(c.write)
			for _, platforms := range []bool{true, c.needsBody} {
				if got := f.expect("acme/serve:v1", platforms, lint.Unavailable); !strings.Contains(got.Reason, c.reason) || got.Digest != "" {
					t.Errorf("got %+v, want the reason %q", got, c.reason)
				}
			}
		})
	}
}

func TestAnswerMustHaveTheDigestAskedFor(t *testing.T) {
	for _, announced := range []string{"", digestOf(indexBody)} {
		f := start(t, registrytest.Hub)
		f.onManifest(answer{indexType, announced, indexBody}.write)
		for _, platforms := range []bool{false, true} {
			f.expect("acme/serve@"+digestOf(indexBody), platforms, lint.Found)
			f.expect("acme/serve@"+otherDigest, platforms, lint.Unavailable)
		}
	}
}

func TestOldestFormatIsFound(t *testing.T) {
	f := start(t, registrytest.Hub)
	const signedSchema1 = "application/vnd.docker.distribution.manifest.v1+prettyjws"
	f.onManifest(answer{signedSchema1, otherDigest, `{"schemaVersion": 1, "fsLayers": [], "signatures": []}`}.write)
	if got := f.expect("acme/serve:v1", true, lint.Found); got.Digest != otherDigest {
		t.Errorf("got %+v, want the announced digest", got)
	}
}

func TestOnlyTheTagsOwn404IsAbsence(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.push("acme/manifests/serve:v1", false, "linux/amd64")
	for _, part := range []string{"/manifests/sha256:", "/blobs/"} {
		f.failFirst(1, requestFor("GET", part), status(http.StatusNotFound))
		f.expect("acme/manifests/serve:v1", true, lint.Unavailable)
	}
}

func TestGetServesWhereHeadDoesNot(t *testing.T) {
	for _, code := range []int{http.StatusMethodNotAllowed, http.StatusNotImplemented} {
		f := start(t, registrytest.Hub)
		f.push("acme/serve:v1", false, "linux/amd64")
		f.failFirst(100, requestFor("HEAD", "/manifests/"), status(code))
		f.expect("acme/serve:v1", false, lint.Found)
		f.expectCount("HEAD", "/manifests/", 1)
	}
}

func TestRedirectLoopEnds(t *testing.T) {
	f := start(t, registrytest.Hub)
	f.onManifest(func(w http.ResponseWriter, r *http.Request) bool {
		http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		return true
	})
	if got := f.expect("acme/serve:v1", false, lint.Unavailable); !strings.Contains(got.Reason, "redirects too often") {
		t.Errorf("the reason is %q", got.Reason)
	}
	f.expectCount("", "/manifests/", 11)
}

func TestRedirectedAnswerIsCheckedToo(t *testing.T) {
	for stored, want := range map[string]lint.Status{indexBody: lint.Found, indexBody + " ": lint.Unavailable, "<html>": lint.Unavailable} {
		f := start(t, registrytest.Hub)
		f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			if strings.Contains(r.URL.Path, "/manifests/") {
				w.Header().Set("Docker-Content-Digest", digestOf(indexBody))
				http.Redirect(w, r, "/storage", http.StatusTemporaryRedirect)
				return true
			}
			return r.URL.Path == "/storage" && answer{"binary/octet-stream", "", stored}.write(w, r)
		})
		f.expect("acme/serve:v1", false, want)
	}
}
