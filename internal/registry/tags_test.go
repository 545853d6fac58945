package registry_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// answerLists makes the test registry answer each authenticated request for tags with a function.
func (f *fixture) answerLists(answer http.HandlerFunc) {
	f.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		isList := strings.HasSuffix(r.URL.Path, "/tags/list") && r.Header.Get("Authorization") != ""
		if isList {
			answer(w, r)
		}
		return isList
	})
}

func (f *fixture) list(repository string) registry.Listing {
	return registry.New(f.options).ListTags(f.tb.Context(), []imageref.Image{{Repository: repository}})[0]
}

func writeTags(w http.ResponseWriter, tags ...string) {
	var quoted []string
	for _, tag := range tags {
		quoted = append(quoted, strconv.Quote(tag))
	}
	_, _ = fmt.Fprintf(w, `{"name": "acme/serve", "tags": [%s]}`, strings.Join(quoted, ","))
}

func numberedTags(count int) (tags []string) {
	for i := range count {
		tags = append(tags, fmt.Sprintf("v1.%d", i))
	}
	return tags
}

func TestARepositoryIsListedOnce(t *testing.T) {
	f := start(t, registrytest.NVCR)
	f.push("acme/serve:v1.0", false, "linux/amd64")
	f.push("acme/serve:v1.1", false, "linux/amd64")
	finished := 0
	f.options.ListProgress = func(done, _ int) { finished = done }
	images := []imageref.Image{{Repository: "acme/serve", Tag: "v1.0"}, {Host: "docker.io", Repository: "acme/serve", Tag: "v0.1"}}
	for _, listing := range registry.New(f.options).ListTags(t.Context(), images) {
		if !slices.Equal(listing.Tags, numberedTags(2)) || listing.Address != f.Address {
			t.Errorf("got %+v", listing)
		}
	}
	if requests := f.Count("GET", "/tags/list"); requests != 1 || finished != 2 {
		t.Errorf("%d requests, and progress up to %d", requests, finished)
	}
}

func TestListsNeedTheSameAccessAsImages(t *testing.T) {
	f := start(t, registrytest.GHCR)
	f.push("acme/private:v1.0", false, "linux/amd64")
	f.push("acme/serve:v1.0", false, "linux/amd64")
	for _, c := range []struct {
		password, repository string
		want                 lint.Status
	}{
		{"", "acme/private", lint.Denied},
		{registrytest.Password, "acme/private", lint.Found},
		{"s3cret-expired", "acme/serve", lint.Found},
		{"", "acme/missing", lint.Absent},
	} {
		f.options.Keychain = keychain(c.password)
		if got := f.list(c.repository); got.Status != c.want || strings.Contains(got.Reason, "s3cret") {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
	f.options.Mirrors = nil
	if got := f.list("acme/serve"); got.Status != lint.NotAllowed {
		t.Errorf("got %+v", got)
	}
}

func TestEveryFormOfLinkIsFollowedAtTheSameHost(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was contacted") }))
	defer other.Close()
	for name, links := range map[string][]string{
		"relative":           {`</v2/acme/serve/tags/list?last=v1.0>; rel="next"`},
		"no relation":        {`<?last=v1.0>`},
		"another path":       {`</v2/serve/tags/list?last=v1.0>; rel=next`},
		"another host":       {`<` + other.URL + `/v2/acme/serve/tags/list?last=v1.0>; rel="next"`},
		"after another link": {`<?n=1>; rel="first", <?last=v1.0>; rel="next"`},
		"in a second header": {`<?n=1>; rel="prev"`, `<?last=v1.0>; rel="next"`},
		"in the body":        nil,
	} {
		f := start(t, registrytest.Hub)
		f.answerLists(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path != "/v2/acme/serve/tags/list":
				w.WriteHeader(http.StatusNotFound)
			case r.URL.Query().Get("last") == "v1.0":
				w.Header().Set("Link", `<?n=1>; rel="prev"`)
				writeTags(w, "v1.1")
			case links == nil:
				_, _ = fmt.Fprintf(w, `{"tags": ["v1.0"], "next": "%s/?last=v1.0"}`, other.URL)
			default:
				w.Header()["Link"] = links
				writeTags(w, "v1.0")
			}
		})
		if got := f.list("acme/serve"); !slices.Equal(got.Tags, numberedTags(2)) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAListWithoutLinksIsReadToItsEnd(t *testing.T) {
	for _, c := range []struct{ count, perPage int }{{2500, 1000}, {2000, 1000}, {2500, 2500}} {
		tags := numberedTags(c.count)
		f := start(t, registrytest.Hub)
		f.answerLists(func(w http.ResponseWriter, r *http.Request) {
			rest := tags[slices.Index(tags, r.URL.Query().Get("last"))+1:]
			writeTags(w, rest[:min(c.perPage, len(rest))]...)
		})
		if got := f.list("acme/serve"); !slices.Equal(got.Tags, tags) {
			t.Errorf("%+v: got %d tags, %s", c, len(got.Tags), got.Reason)
		}
	}
}

func TestAPageIsRetried(t *testing.T) {
	f := start(t, registrytest.Hub)
	var requests atomic.Int64
	f.answerLists(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		writeTags(w, "v1.0")
	})
	if got := f.list("acme/serve"); len(got.Tags) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAnIncompleteListGivesNoTags(t *testing.T) {
	for want, secondPage := range map[string]http.HandlerFunc{
		"HTTP 500":            func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"dropping":            func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, `{"tags": ["v1.1"`) },
		"answer is not valid": func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>s3cret</html>") },
		"no list of tags":     func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "{}") },
		"link to the next":    func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Link", "s3cret") },
		"circle": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Link", "<?last=1>")
			writeTags(w, "v1.1")
		},
		"does not end": func(w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.URL.Query().Get("last"))
			w.Header().Set("Link", fmt.Sprintf("<?last=%d>", page+1))
			writeTags(w)
		},
	} {
		f := start(t, registrytest.Hub)
		f.answerLists(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Has("last") {
				secondPage(w, r)
				return
			}
			w.Header().Set("Link", "<?last=1>")
			writeTags(w, "v1.0")
		})
		got := f.list("acme/serve")
		if got.Status != lint.Unavailable || got.Tags != nil || !strings.Contains(got.Reason, want) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}
