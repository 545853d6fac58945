package learn

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	gcr "github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// startRegistry starts an empty registry on loopback, and returns its address.
func startRegistry(t *testing.T) string {
	server := httptest.NewServer(gcr.New(gcr.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	return strings.TrimPrefix(server.URL, "http://")
}

func push(t *testing.T, reference string, config v1.ConfigFile) {
	config.OS = "linux"
	config.Architecture = "amd64"
	image, err := mutate.ConfigFile(empty.Image, &config)
	must(t, err)
	parsed, err := name.ParseReference(reference)
	must(t, err)
	must(t, remote.Write(parsed, image))
}

// learnOnline pushes an image to a new mirror of Docker Hub, and learns the image from there.
func (u upstream) learnOnline(image string, config v1.ConfigFile) Outcome {
	address := startRegistry(u.T)
	push(u.T, address+"/"+image, config)
	resolver := registry.New(registry.Options{Mirrors: map[string]string{imageref.DockerHub: address}, Timeout: time.Minute})
	return u.learn(Learner{Registry: resolver}, u.dir, image)
}

// expect compares an outcome of learn, and what a later check finds in the cache, with a level, a commit and a part of the reason.
func expect(t *testing.T, learnt Outcome, level engine.Level, commit, reason string) {
	t.Helper()
	for _, o := range []Outcome{learnt, (&Cache{}).Lookup(learnt.Target)} {
		gotLevel, gotReason := o.Level()
		if gotLevel != level || o.Commit != commit || !strings.Contains(gotReason, reason) {
			t.Errorf("%s is %s and %s at %q: %s; want %s at %q: %s", o.Target, o.Status, gotLevel, o.Commit, gotReason, level, commit, reason)
		}
	}
}

func TestLevelsByMetadata(t *testing.T) {
	u := newUpstream(t)
	label := func(name, value string) v1.ConfigFile {
		return v1.ConfigFile{Config: v1.Config{Labels: map[string]string{name: value}}}
	}
	foreign := strings.Repeat("b", 40)
	variable := v1.ConfigFile{Config: v1.Config{Env: []string{"SGLANG_BUILD_COMMIT=" + u.first[:9]}}}
	history := label(revisionLabel, foreign)
	history.History = []v1.History{{CreatedBy: "RUN |1 " + pretendVersion + "=0.2.1+g" + u.second[:9] + " make", EmptyLayer: true}}
	for _, c := range []struct {
		tag            string
		config         v1.ConfigFile
		level          engine.Level
		commit, reason string
	}{
		{"label", label("ai.sglang.build.commit", u.first), engine.Likely, u.first, "ai.sglang.build.commit, which an image inherits"},
		{"variable", variable, engine.Likely, u.first, "SGLANG_BUILD_COMMIT"},
		{"revision", label(revisionLabel, u.second), engine.Likely, u.second, revisionLabel},
		{"history", history, engine.Likely, u.second, "build history"},
		{"v0.2.0", label("ai.sglang.build.commit", u.first), engine.Exact, u.second, "names the release"},
		{"preview-" + u.second[:7], label("ai.sglang.build.commit", u.first), engine.Likely, u.second, "may be patched"},
		{"preview-abcdef1", label("ai.sglang.build.commit", u.first), engine.Likely, u.first, "has no commit abcdef1"},
		{"foreign", label(revisionLabel, foreign), engine.Unknown, "", "neither its tag nor its labels"},
		{"v0.9.0", v1.ConfigFile{Created: v1.Time{Time: time.Now()}}, engine.Unknown, "", "has no tag v0.9.0"},
	} {
		expect(t, u.learnOnline("lmsysorg/sglang:"+c.tag, c.config), c.level, c.commit, c.reason)
	}
}

func TestTheReleaseThatDynamoPins(t *testing.T) {
	u := newUpstream(t)
	dynamo := upstream{T: t, dir: t.TempDir()}
	dynamo.git("init", "-qb", "main")
	for tag, requirement := range map[string]string{"v1.0.0": "sglang[all]==0.1.0", "v1.1.0": "sglang>=0.2.0", "v1.2.0": "sglang==0.3.0"} {
		project := "[project.optional-dependencies]\nsglang = [\n    \"" + requirement + "\",\n]\n"
		must(t, os.WriteFile(filepath.Join(dynamo.dir, "pyproject.toml"), []byte(project), 0o644))
		dynamo.git("add", "-A")
		dynamo.git("commit", "-qm", tag)
		dynamo.git("tag", tag)
	}
	url, _ := dynamo.serve(nil)
	for _, place := range []string{dynamo.dir, url} {
		t.Setenv("XDG_CACHE_HOME", t.TempDir())
		learn := func(tag string) Outcome {
			learner := Learner{Sources: map[string]source.Place{source.Dynamo: source.Place(place)}}
			return u.learn(learner, u.dir, "nvcr.io/nvidia/ai-dynamo/sglang-runtime:"+tag)
		}
		expect(t, learn("1.0.0-cuda13"), engine.Likely, u.first, "pins sglang 0.1.0")
		expect(t, learn("1.1.0"), engine.Unknown, "", "Dynamo pins no release of sglang")
		expect(t, learn("1.2.0"), engine.Unknown, "", "has no tag v0.3.0")
		expect(t, learn("9.0.0"), engine.Unknown, "", "--source dynamo=URL")
	}
}

func TestADateDoesNotGuessTheEngine(t *testing.T) {
	u := newUpstream(t)
	learner := Learner{Sources: map[string]source.Place{}, Timeout: time.Minute}
	for _, name := range source.Names() {
		learner.Sources[name] = source.Off
	}
	learner.Sources["sglang"] = source.Place(u.dir)
	dated := imageOf(t, "acme/serve:"+time.Now().UTC().Format("20060102"))
	withCommit := imageOf(t, "acme/serve:build-"+u.first[:8])
	outcomes := learner.LearnImages(t.Context(), "", []imageref.Image{dated, withCommit})
	if outcomes[0].Known() || outcomes[1].Commit != u.first {
		t.Errorf("the dated image is %s, and the other has the commit %q", outcomes[0].Status, outcomes[1].Commit)
	}
	if o := learner.LearnImages(t.Context(), "sglang", []imageref.Image{dated})[0]; o.Commit != u.second {
		t.Errorf("with its engine named, the dated image is %s: %s", o.Status, o.Reason)
	}
}
