package learn

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func imageOf(t *testing.T, text string) imageref.Image {
	image, err := imageref.Parse(text)
	must(t, err)
	return image
}

// An upstream is a made-up SGLang in a folder, with the IDs of its two releases.
type upstream struct {
	*testing.T
	dir           string
	first, second string
}

func newUpstream(t *testing.T) upstream {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	u := upstream{T: t, dir: t.TempDir()}
	must(t, sourcetest.Release(u.dir, "sglang", "v0.1.0"))
	must(t, sourcetest.Release(u.dir, "sglang", "v0.2.0", "stream_interval", "chunk_interval"))
	u.first = u.git("rev-parse", "v0.1.0")
	u.second = u.git("rev-parse", "v0.2.0")
	return u
}

func (u upstream) git(args ...string) string {
	out, err := exec.Command("git", append([]string{"-C", u.dir}, args...)...).Output()
	must(u.T, err)
	return strings.TrimSpace(string(out))
}

func (u upstream) learn(l Learner, place, image string) Outcome {
	l.Sources = map[string]source.Place{"sglang": source.Place(place), source.Dynamo: cmp.Or(l.Sources[source.Dynamo], source.Off)}
	if l.Timeout == 0 {
		l.Timeout = time.Minute
	}
	return l.Learn(u.Context(), []Target{{Source: "sglang", Image: imageOf(u.T, image)}})[0]
}

// serve starts git's own HTTP server on loopback, and counts the bytes sent. A request for which intercept returns true does not reach git.
func (u upstream) serve(intercept func(http.ResponseWriter, *http.Request) bool) (url string, sent *atomic.Int64) {
	u.git("config", "uploadpack.allowFilter", "true")
	u.git("config", "uploadpack.allowAnySHA1InWant", "true")
	backend := &cgi.Handler{
		Path: filepath.Join(u.git("--exec-path"), "git-http-backend"),
		Env:  []string{"GIT_PROJECT_ROOT=" + u.dir, "GIT_HTTP_EXPORT_ALL=1"},
	}
	sent = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if intercept == nil || !intercept(w, r) {
			backend.ServeHTTP(countingWriter{w, sent}, r)
		}
	}))
	u.Cleanup(server.Close)
	return server.URL + "/.git", sent
}

type countingWriter struct {
	http.ResponseWriter
	sent *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.sent.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

func TestAURLGivesOnlyWhatIsRead(t *testing.T) {
	u := newUpstream(t)
	// Random bytes, which do not compress, lie in another folder and in the history of a file that is read.
	const ballast = 1 << 20
	for _, script := range []string{"head -c 1048576 /dev/urandom | tee docs.bin | rev >python/sglang/old.py", "rm python/sglang/old.py"} {
		must(t, exec.Command("sh", "-c", `cd "$0"; `+script+"; git add -A; git commit -qm more", u.dir).Run())
	}
	u.git("tag", "v0.3.0")
	newest := u.git("rev-parse", "HEAD")
	url, sent := u.serve(nil)
	for tag, want := range map[string]string{"v0.3.0": newest, "nightly-" + u.second: u.second, "nightly-dev-20260101-" + u.first[:8]: u.first} {
		if o := u.learn(Learner{}, url, "lmsysorg/sglang:"+tag); o.Status != Learnt || o.Commit != want || len(o.Vocabulary.Flags) < 100 {
			t.Errorf("%s: got %s at %q: %s", tag, o.Status, o.Commit, o.Reason)
		}
	}
	if sent.Load() > ballast/10 {
		t.Errorf("the server sent %d bytes", sent.Load())
	}
	for _, tag := range []string{"v9.9.9", "nightly-" + strings.Repeat("a", 40), "nightly-abcdef1"} {
		if o := u.learn(Learner{}, url, "lmsysorg/sglang:"+tag); o.Status != Unknown || !strings.Contains(o.Reason, "has no ") {
			t.Errorf("%s: got %s at %q: %s", tag, o.Status, o.Commit, o.Reason)
		}
	}
}

func TestAFailingSourceLeavesNoCache(t *testing.T) {
	u := newUpstream(t)
	var posts atomic.Int64
	for reason, intercept := range map[string]func(http.ResponseWriter, *http.Request) bool{
		"it sent nothing for 2s": func(_ http.ResponseWriter, r *http.Request) bool {
			<-r.Context().Done()
			return true
		},
		// The first two requests list the refs and fetch the commit, and the next asks for its files.
		"cannot read the source sglang": func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method == http.MethodPost && posts.Add(1) > 2 {
				panic(http.ErrAbortHandler)
			}
			return false
		},
	} {
		url, _ := u.serve(intercept)
		if o := u.learn(Learner{Timeout: 2 * time.Second}, url, "lmsysorg/sglang:v0.1.0"); o.Status != Failed || !strings.Contains(o.Reason, reason) {
			t.Errorf("got %s: %s, want %q", o.Status, o.Reason, reason)
		}
		if left, _ := os.ReadDir(os.Getenv("XDG_CACHE_HOME")); len(left) > 0 {
			t.Errorf("the cache contains %v", left)
		}
	}
}

func TestAnAmbiguousID(t *testing.T) {
	u := newUpstream(t)
	// Among some ten thousand messages, two give commits that share their first seven digits.
	seen := map[string]string{}
	shared := ""
	tree := u.git("rev-parse", "HEAD^{tree}")
	for n := 0; shared == ""; n++ {
		commit := fmt.Sprintf("tree %s\nauthor a <a@example.com> 0 +0000\ncommitter a <a@example.com> 0 +0000\n\n%d\n", tree, n)
		short := fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "commit %d\x00%s", len(commit), commit)))[:7]
		if other := seen[short]; other != "" {
			shared = short
			must(t, exec.Command("sh", "-c", `for c; do printf %s "$c" | git -C "$0" hash-object -wt commit --stdin; done`, u.dir, commit, other).Run())
		}
		seen[short] = commit
	}
	if o := u.learn(Learner{}, u.dir, "lmsysorg/sglang:nightly-20200101-"+shared); o.Status != Unknown || !strings.Contains(o.Reason, "is ambiguous") {
		t.Errorf("%s: got %s: %s", shared, o.Status, o.Reason)
	}
}
