package diff_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep/diff"
)

func changeOfCommits(t *testing.T, base, head sweeptest.Repo) *diff.Change {
	t.Helper()
	return diff.Compare(sweeptest.Load(t, committed(t, base)), sweeptest.Load(t, committed(t, head)), nil)
}

// A symbolic link's folder keeps its git ID when only the link's target is edited.
func TestAnEditReachesTheLinksToItsFile(t *testing.T) {
	for _, c := range []struct {
		name  string
		links sweeptest.Repo
		want  string
	}{
		{"a link to the file", sweeptest.Repo{"benchmarks/deep/a.sh": "-> ../../lib/sub/edited.sh"}, "[benchmarks/deep/a.sh]"},
		{"a link to another file", sweeptest.Repo{"benchmarks/a.sh": "-> ../lib/same.sh"}, "[]"},
		{"a link to a folder", sweeptest.Repo{"runners/lib": "-> ../lib"}, "[runners/lib/sub/edited.sh]"},
		{"a link to a folder of one file", sweeptest.Repo{"runners/lib": "-> ../lib/sub"}, "[runners/lib/edited.sh]"},
		{"a searched folder that is a link", sweeptest.Repo{"runners": "-> lib"}, "[runners/sub/edited.sh]"},
		{"a link among the defaults", sweeptest.Repo{"configs/srt-recipes/a.sh": "-> ../../lib/sub/edited.sh"}, "[configs/srt-recipes/a.sh]"},
		{"a link that no job runs", sweeptest.Repo{"docs/a.sh": "-> ../lib/sub/edited.sh"}, "[]"},
		{"links to folders above", sweeptest.Repo{"benchmarks/self": "-> .", "benchmarks/deep/up": "-> ..", "benchmarks/a.sh": "-> ../lib/sub/edited.sh"}, "[benchmarks/a.sh]"},
	} {
		base := sweeptest.Repo{"perf-changelog.yaml": "[]", "lib/same.sh": "same", "lib/sub/edited.sh": "old"}.With(c.links)
		head := base.With(sweeptest.Repo{"lib/sub/edited.sh": "new"})
		change := changeOfCommits(t, base, head)
		if got := fmt.Sprint(change.Files("benchmarks/*.sh", "runners/*.sh", "configs/*.sh", "docs/*.sh")); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestARedirectedLinkChangesTheLinksThroughIt(t *testing.T) {
	base := sweeptest.Repo{"perf-changelog.yaml": "[]", "v1/a.sh": "old", "v2/a.sh": "new", "current": "-> v1", "benchmarks/a.sh": "-> ../current/a.sh"}
	head := base.With(sweeptest.Repo{"current": "-> v2"})
	change := changeOfCommits(t, base, head)
	if got := fmt.Sprint(change.Files("benchmarks/*")); got != "[benchmarks/a.sh]" {
		t.Errorf("got %s", got)
	}
}

func TestAFolderThatBecomesALinkChangesTheLinksThroughIt(t *testing.T) {
	shared := sweeptest.Repo{"perf-changelog.yaml": "[]", "v2/a.sh": "new", "benchmarks/a.sh": "-> ../current/a.sh"}
	base := shared.With(sweeptest.Repo{"current/a.sh": "old"})
	head := shared.With(sweeptest.Repo{"current": "-> v2"})
	change := changeOfCommits(t, base, head)
	if got := fmt.Sprint(change.Files("benchmarks/*")); got != "[benchmarks/a.sh]" {
		t.Errorf("got %s", got)
	}
}

func TestLinksAreSearchedOnlyWhenAnotherFileChanges(t *testing.T) {
	base := sweeptest.Repo{"perf-changelog.yaml": "[]", "configs/a-master.yaml": "{}", "configs/other": "", "benchmarks/a.sh": "", "link": "-> benchmarks/a.sh"}
	for edited, want := range map[string]bool{
		"perf-changelog.yaml": false, "configs/a-master.yaml": false, ".git/index": false,
		"configs/other": true, "new/file": true,
	} {
		head := committed(t, base.With(sweeptest.Repo{edited: "# edited"}))
		changed := diff.Compare(sweeptest.Load(t, committed(t, base)), sweeptest.Load(t, head), nil).Files("benchmarks/*")
		if got := head.hasVisited("runners"); got != want || len(changed) > 0 {
			t.Errorf("an edit of %s changes %v, and starts a search: %t", edited, changed, got)
		}
	}
}
