package sweep_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/sweep/diff"
)

func changeOfCommits(t *testing.T, base, head testRepo) *diff.Change {
	t.Helper()
	return diff.Compare(snapshotOfFiles(t, base.committed(t)), snapshotOfFiles(t, head.committed(t)), nil)
}

// The folder that holds a link keeps its ID when only the link's target is edited.
func TestAnEditReachesTheLinksToItsFile(t *testing.T) {
	for _, c := range []struct {
		name  string
		links testRepo
		want  string
	}{
		{"a link to the file", testRepo{"benchmarks/deep/a.sh": "-> ../../lib/sub/edited.sh"}, "[benchmarks/deep/a.sh]"},
		{"a link to another file", testRepo{"benchmarks/a.sh": "-> ../lib/same.sh"}, "[]"},
		{"a link to a folder", testRepo{"runners/lib": "-> ../lib"}, "[runners/lib/sub/edited.sh]"},
		{"a link to a folder of one file", testRepo{"runners/lib": "-> ../lib/sub"}, "[runners/lib/edited.sh]"},
		{"a searched folder that is a link", testRepo{"runners": "-> lib"}, "[runners/sub/edited.sh]"},
		{"a link among the defaults", testRepo{"configs/srt-recipes/a.sh": "-> ../../lib/sub/edited.sh"}, "[configs/srt-recipes/a.sh]"},
		{"a link that no job runs", testRepo{"docs/a.sh": "-> ../lib/sub/edited.sh"}, "[]"},
		{"links to folders above", testRepo{"benchmarks/self": "-> .", "benchmarks/deep/up": "-> ..", "benchmarks/a.sh": "-> ../lib/sub/edited.sh"}, "[benchmarks/a.sh]"},
	} {
		base := testRepo{"perf-changelog.yaml": "[]", "lib/same.sh": "same", "lib/sub/edited.sh": "old"}.with(c.links)
		head := base.with(testRepo{"lib/sub/edited.sh": "new"})
		change := changeOfCommits(t, base, head)
		if got := fmt.Sprint(change.Files("benchmarks/*.sh", "runners/*.sh", "configs/*.sh", "docs/*.sh")); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestARedirectedLinkChangesTheLinksThroughIt(t *testing.T) {
	base := testRepo{"perf-changelog.yaml": "[]", "v1/a.sh": "old", "v2/a.sh": "new", "current": "-> v1", "benchmarks/a.sh": "-> ../current/a.sh"}
	head := base.with(testRepo{"current": "-> v2"})
	change := changeOfCommits(t, base, head)
	if got := fmt.Sprint(change.Files("benchmarks/*")); got != "[benchmarks/a.sh]" {
		t.Errorf("got %s", got)
	}
}

func TestAFolderThatBecomesALinkChangesTheLinksThroughIt(t *testing.T) {
	shared := testRepo{"perf-changelog.yaml": "[]", "v2/a.sh": "new", "benchmarks/a.sh": "-> ../current/a.sh"}
	base := shared.with(testRepo{"current/a.sh": "old"})
	head := shared.with(testRepo{"current": "-> v2"})
	change := changeOfCommits(t, base, head)
	if got := fmt.Sprint(change.Files("benchmarks/*")); got != "[benchmarks/a.sh]" {
		t.Errorf("got %s", got)
	}
}

func TestLinksAreSearchedOnlyWhenAnotherFileChanges(t *testing.T) {
	base := testRepo{"perf-changelog.yaml": "[]", "configs/a-master.yaml": "{}", "configs/other": "", "benchmarks/a.sh": "", "link": "-> benchmarks/a.sh"}
	for edited, want := range map[string]bool{"perf-changelog.yaml": false, "configs/a-master.yaml": false, ".git/index": false, "configs/other": true, "new/file": true} {
		head := base.with(testRepo{edited: "# edited"}).committed(t)
		changed := diff.Compare(snapshotOfFiles(t, base.committed(t)), snapshotOfFiles(t, head), nil).Files("benchmarks/*")
		if got := head.hasVisited("runners"); got != want || len(changed) > 0 {
			t.Errorf("an edit of %s changes %v, and starts a search: %t", edited, changed, got)
		}
	}
}

func TestRealPathFollowsLinks(t *testing.T) {
	side := testRepo{"lib/a.sh": "", "link": "-> lib"}.load(t)
	for name, want := range map[string]string{"link/a.sh": "lib/a.sh", "lib/a.sh": "lib/a.sh", "link/absent": "link/absent", "": ""} {
		if got := side.RealPath(name); got != want {
			t.Errorf("%q leads to %q, want %q", name, got, want)
		}
	}
}
