package newest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"

	"github.com/sweeplint/sweeplint/internal/bump/newest"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// serve starts a test registry. Each image is "TAG DAY NAME=VALUE...", with a day of January. Equal days and variables give equal digests.
func serve(t *testing.T, images ...string) *registrytest.Server {
	server := registrytest.Start(registrytest.Hub)
	t.Cleanup(server.Close)
	for _, image := range images {
		words := strings.Fields(image)
		if _, err := server.PushBuilt("acme/serve:"+words[0], "2027-01-"+words[1], words[2:]...); err != nil {
			t.Fatal(err)
		}
	}
	return server
}

func find(t *testing.T, server *registrytest.Server, tag string) newest.Result {
	options := registry.Options{Mirrors: map[string]string{"docker.io": server.Address}, Timeout: time.Minute, Keychain: authn.NewMultiKeychain()}
	image := imageref.Image{Repository: "acme/serve", Tag: tag}
	return newest.Find(t.Context(), registry.New(options), []imageref.Image{image}).Of(image)
}

func TestACommitNightlyFollowsItsMovingTag(t *testing.T) {
	server := serve(t,
		"nightly-aaaaaaa 01", "nightly-bbbbbbb 02", "nightly 02", "nightly-ccccccc 03", "base-nightly-0000aaa 02",
		"cu134-nightly-ddddddd 04", "cu134-nightly 04",
		"main-aaaaaaa 05", "main-bbbbbbb 06", "main 07 BUILD_COMMIT=bbbbbbb0123",
		"dev-aaaaaaa 08", "dev 09",
		"nightly-dev-arm64-aaaaaaa 10",
	)
	for current, want := range map[string]string{
		"nightly-aaaaaaa":           "behind nightly-bbbbbbb",
		"nightly-fffffff":           "behind nightly-bbbbbbb", // deleted from the registry
		"nightly-bbbbbbb":           "current ",
		"nightly-ccccccc":           "current ", // newer than the moving tag
		"cu134-nightly-aaaaaaa":     "behind cu134-nightly-ddddddd",
		"main-aaaaaaa":              "behind main-bbbbbbb", // only the label matches
		"dev-fffffff":               "unlisted ",
		"nightly-dev-arm64-fffffff": "unordered ",
		"base-nightly-fffffff":      "unordered ",
		"nightly":                   "unordered ",
	} {
		if got := find(t, server, current); fmt.Sprint(got.Status, " ", got.Tag) != want {
			t.Errorf("%s: got %+v, want %s", current, got, want)
		}
	}
}

func TestFollowingADeletedNightlyCostsNoPull(t *testing.T) {
	server := serve(t, "nightly-aaaaaaa 01", "nightly-bbbbbbb 02", "nightly 02")
	got := find(t, server, "nightly-fffffff")
	if pulls := server.Count("GET", "/manifests/"); got.Status != newest.Behind || pulls != 0 {
		t.Errorf("got %+v with %d pulls", got, pulls)
	}
}

func TestNightliesBeyondTheFirstBatchAreCompared(t *testing.T) {
	images := []string{"nightly 02", "nightly-fffffff 02"}
	for i := range 35 {
		images = append(images, fmt.Sprintf("nightly-a%06d 01", i))
	}
	if got := find(t, serve(t, images...), "nightly-bbbbbbb"); got.Tag != "nightly-fffffff" {
		t.Errorf("got %+v", got)
	}
}

func TestAFailedDigestGivesNoProposal(t *testing.T) {
	server := serve(t, "nightly-aaaaaaa 01", "nightly-bbbbbbb 02", "nightly 02")
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		fails := strings.HasSuffix(r.URL.Path, "bbbbbbb")
		if fails {
			w.WriteHeader(http.StatusBadGateway)
		}
		return fails
	})
	if got := find(t, server, "nightly-fffffff"); got.Status != newest.Failed || got.Tag != "" {
		t.Errorf("got %+v", got)
	}
}
