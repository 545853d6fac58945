package learn

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// learnTags learns several tags of the official image in one run.
func (u upstream) learnTags(place string, timeout time.Duration, tags ...string) []Outcome {
	var targets []Target
	for _, tag := range tags {
		targets = append(targets, Target{Source: "sglang", Image: imageOf(u.T, "lmsysorg/sglang:"+tag)})
	}
	learner := Learner{Sources: map[string]source.Place{"sglang": source.Place(place)}, Timeout: timeout}
	return learner.Learn(u.Context(), targets)
}

func TestEitherHashFunctionUnderGit3sDefaults(t *testing.T) {
	for _, hash := range []string{"sha1", "sha256"} {
		t.Run(hash, func(t *testing.T) {
			t.Setenv("GIT_DEFAULT_HASH", hash)
			u := newUpstream(t)
			url, _ := u.serve(nil)
			bare := filepath.Join(t.TempDir(), "bare.git")
			u.git("clone", "-q", "--bare", ".", bare)
			settings := filepath.Join(t.TempDir(), "gitconfig")
			const git3Defaults = "[safe]\nbareRepository = explicit\n[init]\ndefaultObjectFormat = sha256\ndefaultRefFormat = reftable\n"
			must(t, os.WriteFile(settings, []byte(git3Defaults), 0o644))
			t.Setenv("GIT_CONFIG_GLOBAL", settings)
			for _, place := range []string{url, bare} {
				t.Setenv("XDG_CACHE_HOME", t.TempDir())
				outcomes := u.learnTags(place, time.Minute, "nightly-"+u.first, "v0.2.0", "nightly-20200101-"+u.first[:8], "nightly-"+strings.Repeat("a", 64))
				for i, want := range []string{u.first, u.second, u.first, ""} {
					if o := outcomes[i]; o.Commit != want || o.Status == Failed {
						t.Errorf("%s from %s: got %s at %q: %s", o.Target, place, o.Status, o.Commit, o.Reason)
					}
				}
			}
		})
	}
}

func TestAPassingFailureIsRetried(t *testing.T) {
	u := newUpstream(t)
	// The requests that list the refs, fetch a commit and fetch its files.
	for _, failing := range []int64{1, 5, 7} {
		t.Setenv("XDG_CACHE_HOME", t.TempDir())
		var requests atomic.Int64
		url, _ := u.serve(func(w http.ResponseWriter, _ *http.Request) bool {
			fails := requests.Add(1) == failing
			if fails {
				w.WriteHeader(http.StatusBadGateway)
			}
			return fails
		})
		for _, o := range u.learnTags(url, time.Minute, "v0.1.0", "v0.2.0") {
			if o.Status != Learnt || requests.Load() <= failing {
				t.Errorf("after a 502 for request %d of %d, %s is %s: %s", failing, requests.Load(), o.Target, o.Status, o.Reason)
			}
		}
	}
}

func TestASilentSourceIsWaitedForTwice(t *testing.T) {
	u := newUpstream(t)
	var requests atomic.Int64
	url, _ := u.serve(func(_ http.ResponseWriter, r *http.Request) bool {
		requests.Add(1)
		<-r.Context().Done()
		return true
	})
	for _, o := range u.learnTags(url, 500*time.Millisecond, "v0.1.0", "v0.2.0", "v0.3.0", "v0.4.0", "v0.5.0") {
		if o.Status != Failed || !strings.Contains(o.Reason, "sent nothing") {
			t.Errorf("%s is %s: %s", o.Target, o.Status, o.Reason)
		}
	}
	if requests.Load() > 2 {
		t.Errorf("the source got %d requests", requests.Load())
	}
}

func TestAServerCannotEchoCredentials(t *testing.T) {
	u := newUpstream(t)
	url, _ := u.serve(func(w http.ResponseWriter, r *http.Request) bool {
		user, password, _ := r.BasicAuth()
		w.Header().Set("WWW-Authenticate", `Basic realm="source"`)
		w.Header().Set("Content-Type", "text/plain")
		w.WriteHeader(http.StatusUnauthorized)
		_, _ = io.WriteString(w, "error: "+user+" "+password+" "+r.URL.RawQuery+" is wrong\n")
		return true
	})
	address := strings.TrimPrefix(url, "http://")
	for _, place := range []string{"http://sesame@" + address, "http://bot:%73esame@" + address, url + "?token=sesame"} {
		o := u.learnTags(place, time.Minute, "v0.1.0")[0]
		if o.Status != Failed || strings.Contains(o.Reason, "esame") || !strings.Contains(o.Reason, url) {
			t.Errorf("%s is %s: %s", place, o.Status, o.Reason)
		}
	}
}

// mirrorWith starts a registry whose image acme/own:1 names a commit in its label, and returns the registry's address.
func mirrorWith(t *testing.T, commit string) string {
	address := startRegistry(t)
	push(t, address+"/acme/own:1", v1.ConfigFile{Config: v1.Config{Labels: map[string]string{"ai.sglang.build.commit": commit}}})
	return address
}

func TestLabelsOfTheConfiguredMirrorAreBelieved(t *testing.T) {
	u := newUpstream(t)
	configured := mirrorWith(t, u.first)
	other := mirrorWith(t, u.second)
	var project Project
	project.Remotes.Registries.Mirrors = map[string]string{"index.docker.io": configured}
	for i, step := range []struct{ mirror, learnt, checked string }{
		{other, u.second, u.second},
		{configured, u.first, u.first},
		{other, u.second, u.first},
	} {
		resolver := registry.New(registry.Options{Mirrors: map[string]string{imageref.DockerHub: step.mirror}, Timeout: time.Minute})
		learnt := u.learn(Learner{Project: project, Registry: resolver}, u.dir, "acme/own:1")
		checked := project.Cache().Lookup(learnt.Target)
		if learnt.Commit != step.learnt || checked.Commit != step.checked {
			t.Errorf("step %d: learn gives %q (%s), and a check %q", i, learnt.Commit, learnt.Reason, checked.Commit)
		}
		if elsewhere := (Project{}).Cache().Lookup(learnt.Target); elsewhere.Known() {
			t.Errorf("step %d: a project without that mirror takes the image for %s", i, elsewhere.Commit)
		}
	}
}
