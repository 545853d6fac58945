package registry

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// tagListPath ends the path of a request for a repository's tags.
const tagListPath = "/tags/list"

func asksForTags(request *http.Request) bool { return strings.HasSuffix(request.URL.Path, tagListPath) }

// A linkTransport rewrites the Link header of a page of tags, since go-containerregistry follows the header's first link whatever its relation.
// Only the query of the link to the next page is kept: a proxy may pass on its origin's host, and Artifactory leaves out a part of the path.
type linkTransport struct {
	next http.RoundTripper
	// address is the registry's HOST[:PORT].
	address string
}

func (t linkTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	original := beforeRedirects(request)
	if err != nil || response.StatusCode != http.StatusOK || !asksForTags(original) {
		return response, err
	}
	if err := t.rewriteLink(response.Header, original.URL.Path); err != nil {
		_ = response.Body.Close() // the body is in memory, so closing cannot fail
		return nil, err
	}
	return response, nil
}

func (t linkTransport) rewriteLink(header http.Header, path string) error {
	next, err := nextLink(strings.Join(header.Values("Link"), ", "))
	header.Del("Link")
	if next == nil {
		return err
	}
	registry, err := name.NewRegistry(t.address)
	if err != nil {
		return err
	}
	link := url.URL{Scheme: registry.Scheme(), Host: registry.RegistryStr(), Path: path, RawQuery: next.RawQuery}
	header.Set("Link", "<"+link.String()+">")
	return nil
}

// linkPattern captures a link's target and parameters in a Link header. relationPattern captures the relations among the parameters.
var (
	linkPattern     = memo.Regexp(`<([^>]*)>([^<]*)`)
	relationPattern = memo.Regexp(`\brel\s*=\s*"?([^";,]*)`)
)

// nextLink returns the link to the next page in a Link header, or nil. A link that states no relation counts as the next page.
func nextLink(header string) (*url.URL, error) {
	links := linkPattern().FindAllStringSubmatch(header, -1)
	if len(links) == 0 && header != "" {
		return nil, errBadLink
	}
	for _, link := range links {
		relations := relationPattern().FindStringSubmatch(strings.ToLower(link[2]))
		isNext := relations == nil || slices.Contains(strings.Fields(relations[1]), "next")
		if isNext && link[1] != "" {
			return url.Parse(link[1])
		}
	}
	return nil, nil
}

// beforeRedirects returns the first request of a chain of redirects.
func beforeRedirects(request *http.Request) *http.Request {
	for request.Response != nil {
		request = request.Response.Request
	}
	return request
}
