package registry_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/lint"
)

const imageType = "application/vnd.oci.image.manifest.v1+json"

// documents are the manifests and blobs that a test serves, keyed by digest.
type documents map[string]answer

// add stores a manifest or a blob, and returns the JSON descriptor by which another manifest refers to it.
func (d documents) add(mediaType, body string) string {
	d[digestOf(body)] = answer{mediaType, digestOf(body), body}
	return fmt.Sprintf(`{"mediaType": %q, "size": %d, "digest": %q}`, mediaType, len(body), digestOf(body))
}

func (d documents) image(config string) string {
	return `{"schemaVersion": 2, "layers": [], "config": ` + d.add("application/vnd.oci.image.config.v1+json", config) + "}"
}

func (d documents) serve(w http.ResponseWriter, r *http.Request) bool {
	document, ok := d[path.Base(r.URL.Path)]
	return ok && document.write(w, r)
}

func TestChildrenWithoutPlatformAreRead(t *testing.T) {
	f := start(t, registrytest.Hub)
	d := documents{}
	build := func(arch string) string {
		return d.add(imageType, d.image(`{"os": "linux", "architecture": "`+arch+`"}`))
	}
	inner := d.add(indexType, `{"schemaVersion": 2, "manifests": [`+build("arm64")+"]}")
	outer := `{"schemaVersion": 2, "manifests": [` + build("amd64") + ", " + inner + "]}"
	d.add(indexType, outer)
	f.Intercept(d.serve)
	if got := f.expect("acme/serve@"+digestOf(outer), true, lint.Found); !slices.Equal(got.Platforms(), []string{"linux/amd64", "linux/arm64"}) {
		t.Errorf("got %+v", got)
	}
	// If one build of an index is missing, the image must not be reported as absent.
	delete(d, digestOf(d.image(`{"os": "linux", "architecture": "arm64"}`)))
	f.expect("acme/serve@"+digestOf(outer), true, lint.Unavailable)
}

func TestLabelsNeedNoPlatform(t *testing.T) {
	f := start(t, registrytest.Hub)
	d := documents{}
	manifest := d.image(`{"config": {"Labels": {"commit": "abc"}}}`)
	d.add(imageType, manifest)
	f.Intercept(d.serve)
	labels, got := registry.New(f.options).Inspect(t.Context(), f.queries(false, "acme/serve@"+digestOf(manifest))[0].Image)
	if got.Status != lint.Found || labels["commit"] != "abc" {
		t.Errorf("got %v and %+v", labels, got)
	}
}
