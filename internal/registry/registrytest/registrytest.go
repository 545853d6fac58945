// Package registrytest runs an in-memory container registry on loopback for tests.
// It imitates the documented authentication of Docker Hub, nvcr.io or ghcr.io.
package registrytest

import (
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// A Flavor selects which real registry's authentication the test server imitates.
type Flavor string

// The registries that the test server can imitate.
const (
	// Hub imitates Docker Hub, which gives anyone a token and refuses a private repository only when its manifest is requested.
	Hub Flavor = "hub"
	// NVCR imitates nvcr.io, whose authentication challenge names no service, and which refuses the token request with HTTP 401.
	NVCR Flavor = "nvcr"
	// GHCR imitates ghcr.io, which refuses the token request with HTTP 403, even for a public repository if the credentials are wrong.
	GHCR Flavor = "ghcr"
)

// User and Password are the only credentials that the test server accepts. Its tokens start with TokenPrefix.
const (
	User        = "robot"
	Password    = "s3cret-password"
	TokenPrefix = "s3cret-token-"
)

// A Server is a running test registry. A repository whose name contains "private" needs credentials.
type Server struct {
	// Address is the HOST:PORT to use as a mirror.
	Address string

	flavor      Flavor
	front, back *httptest.Server

	mu                 sync.Mutex
	intercept          func(http.ResponseWriter, *http.Request) bool
	latency            time.Duration
	requests           []string
	inFlight, mostBusy int
}

// Start starts a server, which must be closed.
func Start(flavor Flavor) *Server {
	s := &Server{flavor: flavor}
	s.back = httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	s.front = httptest.NewServer(http.HandlerFunc(s.serve))
	s.Address = s.front.Listener.Addr().String()
	return s
}

// Close stops the server.
func (s *Server) Close() {
	s.front.CloseClientConnections()
	s.front.Close()
	s.back.Close()
}

// Intercept sets a function that sees each request first. The function returns true if it has answered the request.
func (s *Server) Intercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

// Delay makes the server wait for the given time before it answers each request.
func (s *Server) Delay(latency time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latency = latency
}

// Count returns the number of requests so far that had the HTTP method and a path containing part. An empty method matches all methods.
func (s *Server) Count(method, part string) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, request := range s.requests {
		if strings.HasPrefix(request, method) && strings.Contains(request, part) {
			n++
		}
	}
	return n
}

// MostBusy returns the largest number of requests that were in flight at once.
func (s *Server) MostBusy() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mostBusy
}

// Serve answers a request as a plain registry would, without authentication or interception.
func (s *Server) Serve(w http.ResponseWriter, r *http.Request) { s.back.Config.Handler.ServeHTTP(w, r) }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path)
	s.inFlight++
	s.mostBusy = max(s.mostBusy, s.inFlight)
	intercept := s.intercept
	latency := s.latency
	s.mu.Unlock()
	time.Sleep(latency)
	s.mu.Lock()
	s.inFlight--
	s.mu.Unlock()
	token, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "+TokenPrefix)
	switch {
	case intercept != nil && intercept(w, r):
	case r.URL.Path == "/token":
		s.issueToken(w, r)
	case !bearer, strings.Contains(r.URL.Path, "private") && token != User:
		challenge := fmt.Sprintf(`Bearer realm="http://%s/token",service="test"`, s.Address)
		if s.flavor == NVCR {
			challenge = fmt.Sprintf(`Bearer realm="http://%s/token",scope=""`, s.Address)
		}
		w.Header().Set("WWW-Authenticate", challenge)
		http.Error(w, "<html>401 Authorization Required</html>", http.StatusUnauthorized)
	default:
		s.Serve(w, r)
	}
}

func (s *Server) issueToken(w http.ResponseWriter, r *http.Request) {
	user, password, given := r.BasicAuth()
	private := strings.Contains(r.URL.Query().Get("scope"), "private") && s.flavor != Hub
	refused := private
	if given {
		refused = user != User || password != Password
	}
	if refused {
		status := http.StatusUnauthorized
		if s.flavor == GHCR {
			status = http.StatusForbidden
		}
		// The error repeats the password, so that tests can check that sweeplint never prints a server's text.
		http.Error(w, "refused: "+password, status)
		return
	}
	_, _ = fmt.Fprintf(w, `{"token": "%s%s"}`, TokenPrefix, user)
}

// Pushed has the digests of an image that was stored in the test registry.
type Pushed struct {
	Digest string
	Builds []string // the digest of each platform's build, in the order of the platforms
}

// Push stores an image under the name repo:tag, as an index if there are several platforms. A different salt gives different digests.
func (s *Server) Push(image, salt string, docker bool, platforms ...string) (Pushed, error) {
	return s.push(image, v1.ConfigFile{Author: image + salt}, docker, platforms)
}

// PushBuilt stores an image for amd64 and arm64 that has a build date, as YYYY-MM-DD, and variables, as NAME=VALUE.
// Images with the same date and variables have the same digest.
func (s *Server) PushBuilt(image, date string, variables ...string) (Pushed, error) {
	created, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return Pushed{}, err
	}
	config := v1.ConfigFile{Created: v1.Time{Time: created}, Config: v1.Config{Env: variables}}
	return s.push(image, config, false, []string{"linux/amd64", "linux/arm64"})
}

func (s *Server) push(image string, config v1.ConfigFile, docker bool, platforms []string) (Pushed, error) {
	ref, err := name.ParseReference(s.back.Listener.Addr().String() + "/" + image)
	if err != nil {
		return Pushed{}, err
	}
	indexType := types.OCIImageIndex
	imageType := types.OCIManifestSchema1
	if docker {
		indexType = types.DockerManifestList
		imageType = types.DockerManifestSchema2
	}
	var pushed Pushed
	var top remote.Taggable
	index := mutate.IndexMediaType(empty.Index, indexType)
	for _, text := range platforms {
		system, arch, _ := strings.Cut(text, "/")
		buildConfig := config
		buildConfig.OS = system
		buildConfig.Architecture = arch
		build, err := mutate.ConfigFile(mutate.MediaType(empty.Image, imageType), &buildConfig)
		if err != nil {
			return Pushed{}, err
		}
		descriptor := v1.Descriptor{Platform: &v1.Platform{OS: system, Architecture: arch}}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: build, Descriptor: descriptor})
		top = build
		pushed.Builds = append(pushed.Builds, digestOf(build))
	}
	if len(platforms) > 1 {
		top = index
	}
	pushed.Digest = digestOf(top)
	return pushed, remote.Push(ref, top)
}

func digestOf(manifest remote.Taggable) string {
	raw, _ := manifest.RawManifest() // cannot fail, because the manifest was just built in memory
	return fmt.Sprintf("sha256:%x", sha256.Sum256(raw))
}
