package learn

import (
	"crypto/sha512"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"github.com/sweeplint/sweeplint/engine"
)

// commitAt adds a commit with the second release's files and a given date, and returns its ID. No branch moves.
func (u upstream) commitAt(date string, parents ...string) string {
	args := []string{"-C", u.dir, "commit-tree", "-m", date, u.second + "^{tree}"}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	cmd := exec.Command("git", args...)
	cmd.Env = append(cmd.Environ(), "GIT_COMMITTER_DATE="+date+":00Z")
	out, err := cmd.Output()
	must(u.T, err)
	return strings.TrimSpace(string(out))
}

// setMain replaces the branch main with one commit for each date, and returns their IDs.
func (u upstream) setMain(dates ...string) []string {
	var ids, parents []string
	for _, date := range dates {
		parents = []string{u.commitAt(date, parents...)}
		ids = append(ids, parents[0])
	}
	u.git("update-ref", "refs/heads/main", parents[0])
	return ids
}

// fromFolderAndURL runs a test twice with an empty cache: on the source's folder, and on its URL.
func (u upstream) fromFolderAndURL(test func(place string)) {
	url, _ := u.serve(nil)
	for _, place := range []string{u.dir, url} {
		u.Setenv("XDG_CACHE_HOME", u.TempDir())
		test(place)
	}
}

func (u upstream) expectPeriod(place, day, earlier, later string) {
	u.Helper()
	o := u.learn(Learner{}, place, "acme/sglang:"+day)
	expect(u.T, o, engine.Likely, later, "a day before and a day after "+day)
	if server := o.Server(); server.Earlier == nil || server.Earlier.Commit != earlier {
		u.Errorf("%s from %s: the earlier commit is %q, want %s", day, place, o.EarlierCommit, earlier)
	}
}

func TestMainADayBeforeAndADayAfter(t *testing.T) {
	u := newUpstream(t)
	ids := u.setMain("2026-03-01T12:00", "2026-03-08T23:59", "2026-03-09T00:00", "2026-03-11T23:59", "2026-03-12T00:00", "2026-06-01T00:00")
	u.fromFolderAndURL(func(place string) {
		u.expectPeriod(place, "2026-03-10", ids[1], ids[3])
		u.expectPeriod(place, "2026-05-25", ids[4], ids[4])
		u.expectPeriod(place, "2026-03-01", ids[0], ids[0])
		expect(t, u.learn(Learner{}, place, "acme/sglang:20260220"), engine.Unknown, "", "has no main branch as old as")
		expect(t, u.learn(Learner{}, place, "acme/sglang:20261001"), engine.Unknown, "", "ends on 2026-06-01, long before")
	})
}

func TestAMergedBranchCountsFromItsMerge(t *testing.T) {
	u := newUpstream(t)
	ids := u.setMain("2026-02-01T12:00", "2026-03-01T12:00", "2026-03-10T12:00", "2026-03-15T12:00", "2026-03-16T12:00")
	oldBranch := u.commitAt("2026-02-02T12:00", ids[0])
	sameDayBranch := u.commitAt("2026-03-11T12:00", oldBranch)
	merge := u.commitAt("2026-03-20T12:00", ids[4], oldBranch)
	u.git("update-ref", "refs/heads/main", u.commitAt("2026-03-21T12:00", merge, sameDayBranch))
	u.fromFolderAndURL(func(place string) { u.expectPeriod(place, "2026-03-10", ids[1], ids[2]) })
}

func TestWhichBranchIsMain(t *testing.T) {
	u := newUpstream(t)
	ids := u.setMain("2026-03-01T12:00", "2026-04-01T12:00")
	other := u.commitAt("2026-03-05T12:00", ids[0])
	u.git("update-ref", "refs/heads/trunk", other)
	u.git("symbolic-ref", "HEAD", "refs/heads/trunk")
	u.fromFolderAndURL(func(place string) { u.expectPeriod(place, "2026-03-10", ids[0], ids[0]) })
	u.git("update-ref", "-d", "refs/heads/main")
	u.fromFolderAndURL(func(place string) { u.expectPeriod(place, "2026-03-10", other, other) })
}

func TestACloneIsReadAsFarAsItIsFetched(t *testing.T) {
	u := newUpstream(t)
	ids := u.setMain("2026-03-01T12:00", "2026-03-10T12:00", "2026-04-01T12:00")
	clone := filepath.Join(t.TempDir(), "clone")
	u.git("clone", "-q", ".", clone)
	u.git("-C", clone, "reset", "-q", "--hard", ids[0])
	u.expectPeriod(clone, "2026-03-10", ids[0], ids[1])
}

func TestAnAnswerIsFinalOnlyOnceMainHasPassedTheDayAfter(t *testing.T) {
	u := newUpstream(t)
	dates := []string{"2026-03-01T12:00", "2026-03-10T06:00", "2026-03-11T06:00", "2026-03-13T06:00"}
	u.fromFolderAndURL(func(place string) {
		ids := u.setMain(dates[:2]...)
		expect(t, u.learn(Learner{}, place, "acme/sglang:20260310"), engine.Likely, ids[1], "main ends on 2026-03-10")
		ids = u.setMain(dates...)
		u.expectPeriod(place, "2026-03-10", ids[0], ids[2])
		u.setMain(dates[0])
		if o := u.learn(Learner{}, place, "acme/sglang:20260310"); o.Status != Cached || o.Commit != ids[2] {
			t.Errorf("from %s the final answer is %s at %q", place, o.Status, o.Commit)
		}
	})
}

func TestTheBuildDateServesWhereTheTagDoesNot(t *testing.T) {
	u := newUpstream(t)
	ids := u.setMain("2026-03-01T12:00", "2026-03-10T12:00", "2026-04-01T12:00")
	built := v1.ConfigFile{Created: v1.Time{Time: time.Date(2026, 3, 10, 20, 0, 0, 0, time.UTC)}}
	for _, tag := range []string{"demo-model", "demo-model-20240905", "nightly-abcdef1"} {
		expect(t, u.learnOnline("lmsysorg/sglang:"+tag, built), engine.Likely, ids[1], "2026-03-10, the build date")
	}
}

func TestAURLSendsNoCommitsFromBeforeTheDate(t *testing.T) {
	u := newUpstream(t)
	// A year of daily commits, whose messages are hashes and so do not compress.
	const days, messageBytes = 365, 64 * 32
	var stream strings.Builder
	for day := range days {
		var message []byte
		for part := range messageBytes / sha512.Size {
			message = fmt.Appendf(message, "%x", sha512.Sum512(fmt.Append(nil, day, " ", part)))
		}
		date := time.Date(2025, 1, 1+day, 12, 0, 0, 0, time.UTC)
		fmt.Fprintf(&stream, "commit refs/heads/year\ncommitter a <a@example.com> %d +0000\ndata %d\n%s\n", date.Unix(), len(message), message)
		if day == 0 {
			fmt.Fprintf(&stream, "from %s\n", u.second)
		}
	}
	load := exec.Command("git", "-C", u.dir, "fast-import", "--quiet")
	load.Stdin = strings.NewReader(stream.String())
	must(t, load.Run())
	u.git("update-ref", "refs/heads/main", "refs/heads/year")
	url, sent := u.serve(nil)
	u.expectPeriod(url, "2025-12-21", u.git("rev-parse", "main~12"), u.git("rev-parse", "main~9"))
	if limit := int64(days * messageBytes / 10); sent.Load() > limit {
		t.Errorf("the server sent %d bytes, want at most %d", sent.Load(), limit)
	}
}

func TestAShallowServerEndsTheSearch(t *testing.T) {
	u := newUpstream(t)
	u.setMain("2026-03-01T12:00", "2026-04-01T12:00", "2026-04-02T12:00")
	shallow := upstream{T: t, dir: filepath.Join(t.TempDir(), "shallow")}
	u.git("clone", "-q", "--depth=2", "file://"+u.dir, shallow.dir)
	url, _ := shallow.serve(nil)
	expect(t, u.learn(Learner{}, url, "acme/sglang:20260310"), engine.Unknown, "", "has no main branch as old as")
	expect(t, u.learn(Learner{}, url, "acme/sglang:fork-abcdef1"), engine.Unknown, "", "has no commit abcdef1")
}

func TestADatedTagWithANameOrALostCommitIsASideBuild(t *testing.T) {
	u := newUpstream(t)
	u.setMain("2026-03-01T12:00", "2026-03-20T12:00")
	for tag, want := range map[string]bool{
		"nightly-20260310": false, "v0.5.1-rocm720-mi35x-20260310": false, "nightly-0775fc6-20260310": true, "Demo-M3-20260310": true,
	} {
		server := u.learn(Learner{}, u.dir, "acme/sglang:"+tag).Server()
		if server.Engine == nil || server.SideBuild != want {
			t.Errorf("%s: learnt is %t and SideBuild %t, want %t", tag, server.Engine != nil, server.SideBuild, want)
		}
	}
}
