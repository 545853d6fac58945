// Package registrytest serves an in-memory registry on loopback, behind the
// front ends that Docker Hub, nvcr.io and ghcr.io are documented to have.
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

// A Flavor is a way to ask for and refuse tokens.
type Flavor string

// The flavors.
const (
	// Hub gives anyone a token, and refuses a private repository at the manifest.
	Hub Flavor = "hub"
	// NVCR has a challenge without a service, an HTML body, and refuses with 401 at the token step.
	NVCR Flavor = "nvcr"
	// GHCR refuses with 403 at the token step, also a public repository if the credentials are stale.
	GHCR Flavor = "ghcr"
)

// The only credentials that are accepted. Tokens start with TokenPrefix.
const (
	User        = "robot"
	Password    = "s3cret-password"
	TokenPrefix = "s3cret-token-"
)

// A Server is a running registry. A repository whose name holds "private" needs credentials.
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

// Intercept lets a function answer requests first. It returns whether it has.
func (s *Server) Intercept(intercept func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

// Delay holds each request back.
func (s *Server) Delay(latency time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latency = latency
}

// Count returns how many requests had the method, or any if it is empty, and a path that holds part.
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

// Serve answers a request as the registry would without any front end.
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
	if given && (user != User || password != Password) || private && !given {
		status := http.StatusUnauthorized
		if s.flavor == GHCR {
			status = http.StatusForbidden
		}
		// A server may well repeat what it was sent.
		http.Error(w, "refused: "+password, status)
		return
	}
	_, _ = fmt.Fprintf(w, `{"token": "%s%s"}`, TokenPrefix, user)
}

// Pushed holds the digests of an image.
type Pushed struct {
	Digest string
	Builds []string // of an index's platforms, in order
}

// Push stores an image under repo:tag: an index if it has several platforms. Each call gives new digests for a new salt.
func (s *Server) Push(image, salt string, docker bool, platforms ...string) (Pushed, error) {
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
		build, err := mutate.ConfigFile(mutate.MediaType(empty.Image, imageType), &v1.ConfigFile{OS: system, Architecture: arch, Author: image + salt})
		if err != nil {
			return Pushed{}, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: build, Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: system, Architecture: arch}}})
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
	raw, _ := manifest.RawManifest() // made in memory just now
	return fmt.Sprintf("sha256:%x", sha256.Sum256(raw))
}
