package registry

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

const (
	maxRedirects = 10
	digestHeader = "Docker-Content-Digest"
)

// A verifyingTransport adds checks that go-containerregistry lacks. It limits redirects, refuses a redirect from HTTPS to HTTP,
// refuses a body that is not a manifest, and compares a manifest with the digest that the registry announces.
type verifyingTransport struct{ next http.RoundTripper }

func (s verifyingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	original := request
	redirects := 0
	announced := map[string]bool{} // a registry that redirects to its storage announces the digest in the redirect
	for ; original.Response != nil; original = original.Response.Request {
		redirects++
		announced[original.Response.Header.Get(digestHeader)] = true
	}
	switch {
	case redirects > maxRedirects:
		return nil, errRedirects
	case redirects > 0 && request.Response.Request.URL.Scheme == "https" && request.URL.Scheme != "https":
		return nil, errDowngrade
	}
	response, err := s.next.RoundTrip(request)
	if err != nil || response.StatusCode != http.StatusOK || !asksForManifest(original) {
		return response, err
	}
	announced[response.Header.Get(digestHeader)] = true
	delete(announced, "")
	if asked := path.Base(original.URL.Path); imageref.IsDigest(asked) {
		announced[asked] = true
	}
	if err := checkManifest(response, announced); err != nil {
		_ = response.Body.Close() // the body is in memory, so closing cannot fail
		return nil, err
	}
	return response, nil
}

func asksForManifest(request *http.Request) bool {
	return path.Base(path.Dir(request.URL.Path)) == "manifests"
}

// checkManifest returns an error unless a response is a manifest that matches all the requested and announced digests.
// It also sets the response's Content-Type to the manifest's media type, without parameters.
func checkManifest(response *http.Response, digests map[string]bool) error {
	for digest := range digests {
		if !imageref.IsDigest(digest) {
			return errBadDigest
		}
	}
	bare, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	mediaType := types.MediaType(strings.ToLower(strings.TrimSpace(bare)))
	if response.Request.Method != http.MethodHead {
		body, err := io.ReadAll(response.Body)
		if err != nil {
			return err
		}
		response.Body = io.NopCloser(bytes.NewReader(body))
		mediaType = manifestType(body, mediaType)
		if mediaType == "" {
			return errNoManifest
		}
		// The digest of a signed schema 1 manifest excludes the signatures, so it cannot be computed from the body.
		if mediaType != types.DockerManifestSchema1Signed {
			digests[fmt.Sprintf("sha256:%x", sha256.Sum256(body))] = true
		}
	}
	if len(digests) > 1 {
		return errWrongDigest
	}
	response.Header.Set("Content-Type", string(mediaType))
	return nil
}

func isManifest(t types.MediaType) bool { return t.IsIndex() || t.IsImage() || t.IsSchema1() }

// manifestType returns the media type of a manifest or an index, or "" if the body is neither.
// The body is trusted over the Content-Type header, because a plain file server may send any Content-Type.
func manifestType(body []byte, served types.MediaType) types.MediaType {
	var m struct {
		SchemaVersion int
		MediaType     types.MediaType
		Manifests     []v1.Descriptor
		Config        *v1.Descriptor
		FSLayers      []json.RawMessage
	}
	if json.Unmarshal(body, &m) != nil {
		return ""
	}
	var fits func(types.MediaType) bool
	var implied types.MediaType // an OCI manifest or index need not state its media type
	hasConfig := m.Config != nil && m.Config.Digest.Hex != ""
	switch {
	case m.SchemaVersion == 2 && m.Manifests != nil && !hasConfig:
		fits = types.MediaType.IsIndex
		implied = types.OCIImageIndex
	case m.SchemaVersion == 2 && m.Manifests == nil && hasConfig:
		fits = types.MediaType.IsImage
		implied = types.OCIManifestSchema1
	case m.SchemaVersion == 1 && m.FSLayers != nil:
		fits = types.MediaType.IsSchema1
		implied = types.DockerManifestSchema1
	default:
		return ""
	}
	switch {
	case fits(m.MediaType):
		return m.MediaType
	case m.MediaType != "":
		return ""
	case fits(served):
		return served
	}
	return implied
}
