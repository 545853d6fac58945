package sides_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/sides"
)

func TestChoiceAmongCopiesOfTheTarget(t *testing.T) {
	const pushToFork = "git init -q --bare .git/fork; git remote add origin .git/fork; git push -q origin main"
	for name, c := range map[string]struct {
		script string
		want   outcome
	}{
		"stale upstream": {"remote upstream/main; add theirs; remote origin/main; branch work; add mine",
			outcome{own: "mine", against: "origin/main", note: "upstream/main is behind origin/main"}},
		"stale upstream that is dated in the future": {"GIT_COMMITTER_DATE=2090-01-01T00:00:00 git commit -q --amend -m root; remote upstream/main; add a b; remote origin/main; branch work; add mine",
			outcome{own: "mine", against: "origin/main", note: "upstream/main is behind origin/main"}},
		"stale upstream that changes nothing": {"remote upstream/main; branch work; add mine; on main; add theirs; remote origin/main; on work",
			outcome{own: "mine", against: "origin/main"}},
		"stale fork": {"remote origin/main; origin_head main; add theirs; remote upstream/main; branch work; add mine",
			outcome{own: "mine", against: "upstream/main"}},
		"stale fork of a master": {"git branch -m master; remote origin/master; origin_head master; add theirs; remote upstream/master; branch work; add mine",
			outcome{own: "mine", against: "upstream/master", note: "origin/master is behind upstream/master"}},
		"work on the fork's main": {"remote upstream/main; add mine; remote origin/main; origin_head main",
			outcome{own: "mine", against: "upstream/main", note: "origin/main has commits that upstream/main lacks"}},
		"work on the fork's synced main": {"remote upstream/main; land theirs; add mine; remote origin/main",
			outcome{own: "mine", against: "origin/main", note: "count as old"}},
		"branch from what was pushed to the fork's main": {"remote upstream/main; add first; " + pushToFork + "; branch work; add mine",
			outcome{own: "first mine", against: "upstream/main", note: "origin/main has commits that upstream/main lacks"}},
		"fork that has diverged": {"branch work; add first; remote origin/main; add mine; on main; add theirs; remote upstream/main; on work",
			outcome{own: "first mine", against: "upstream/main"}},

		"local main behind": {"branch work; add theirs; remote origin/main; add mine", outcome{own: "mine", against: "origin/main"}},
		"local main ahead by unpushed work": {"remote origin/main; add first; branch work; add mine",
			outcome{own: "first mine", against: "origin/main", note: "main has commits that origin/main lacks"}},
		"local main ahead by what has landed": {"remote origin/main; land theirs; add first; branch work; add mine",
			outcome{own: "first mine", against: "main", note: "origin/main is behind main"}},
		"own commit that names an issue": {"remote origin/main; add mine; git commit -q --amend -m 'mine (#7)'", outcome{own: "mine", against: "origin/main"}},
		"work on main":                   {"remote origin/main; add mine more", outcome{own: "mine more", against: "origin/main"}},
		"work on master":                 {"git branch -m master; remote origin/master; add mine", outcome{own: "mine", against: "origin/master"}},
		"remote of another name": {"git remote add team .; remote team/main; git branch -qu team/main; add mine",
			outcome{own: "mine", against: "team/main"}},
		"local branch called origin/main": {"remote origin/main; branch work; add mine; git branch origin/main", outcome{own: "mine"}},
		"tag called main":                 {"branch work; add mine; git tag main", outcome{own: "mine"}},

		"origin/HEAD is the branch": {"remote origin/main; branch work; add mine; remote origin/work; origin_head work; add more",
			outcome{own: "mine more", against: "origin/main", note: "origin/HEAD is the branch being checked"}},
		"origin/HEAD is the branch, beside an upstream": {"remote upstream/main; branch work; add mine; remote origin/work; origin_head work",
			outcome{own: "mine", against: "upstream/main"}},
		"origin/HEAD is the branch, beside a local main": {"branch work; add mine; remote origin/work; origin_head work",
			outcome{own: "mine", against: "main", note: "origin/HEAD is the branch being checked"}},
		"origin/HEAD is the detached head": {"remote origin/main; branch work; add mine; remote origin/work; origin_head work; on --detach",
			outcome{own: "mine", against: "origin/main", note: "origin/HEAD is the branch being checked"}},
		"origin/HEAD is the branch being rebased": {"remote origin/main; branch work; add mine more; remote origin/work; origin_head work; git rebase -q --exec false main || true",
			outcome{own: "mine", against: "origin/main", note: "origin/HEAD is the branch being checked"}},
		"origin/HEAD is the branch, and all there is": {"git branch -m work; remote origin/work; origin_head work; add mine",
			outcome{own: "mine", against: "origin/work", note: "the branch's own copy"}},
		"origin/HEAD is somebody else's branch": {"branch other; add other; remote origin/other; origin_head other; on main; add theirs; remote origin/main; branch work; add mine",
			outcome{own: "mine", against: "origin/main"}},
		"origin/HEAD is from before a renaming": {"remote origin/master; origin_head master; add theirs; remote origin/main; branch work; add mine",
			outcome{own: "mine", against: "origin/main", note: "origin/master is behind origin/main"}},
		"default branch of another name": {"remote origin/main; branch develop; add theirs; remote origin/develop; origin_head develop; branch work; add mine",
			outcome{own: "mine", against: "origin/develop"}},
		"no target": {"git branch -m work", outcome{failure: "no target branch to compare with"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newClone(t)
			r.sh(c.script)
			r.expect(sides.Options{}, c.want)
		})
	}
}

func TestCloneOfAFeatureBranch(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine")
	c := r.cloned("")
	want := outcome{own: "mine", against: "origin/main", note: "origin/HEAD is the branch being checked"}
	c.expect(sides.Options{}, want)
	c.sh("on main")
	for _, head := range []string{"work", "origin/work", c.id("work")} {
		c.expect(sides.Options{Head: head}, want)
	}
}

func TestConfiguredTarget(t *testing.T) {
	r := newClone(t)
	r.sh("branch release; remote upstream/release; add theirs; remote origin/release; git tag v1; branch work; add mine")
	for branch, want := range map[string]outcome{
		"release":        {own: "mine", against: "origin/release", note: "upstream/release is behind"},
		"origin/release": {own: "mine", against: "origin/release"},
		"v1":             {own: "mine", against: "v1"},
	} {
		s, err := choose(r.open(), sides.Options{}, branch)
		r.compare(s, err, want)
	}
}

func TestTipIsTheTargetWhereItIsAhead(t *testing.T) {
	r := newClone(t)
	r.sh("remote upstream/main; branch work; add mine")
	if s := r.expect(sides.Options{}, outcome{own: "mine"}); s.Tip != nil {
		t.Error("there is a tip, though the target is the base")
	}
	r.sh("on main; add theirs; remote origin/main; on work")
	if s := r.expect(sides.Options{}, outcome{own: "mine"}); s.Tip == nil || r.read(s.Tip, "theirs") != "theirs\n" {
		t.Error("the tip is not the newest copy of the target")
	}
}

func TestNamedBaseIsObeyed(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add theirs; remote origin/main; origin_head main; add mine")
	r.expect(sides.Options{Base: "main"}, outcome{own: "mine theirs", note: "the base main is behind origin/main"})
	r.expect(sides.Options{Base: "HEAD~2"}, outcome{own: "mine theirs"})
	r.expect(sides.Options{Base: "origin/main"}, outcome{own: "mine"})
	r.expect(sides.Options{Base: "work", Head: "work"}, outcome{note: "already holds the head"})
	r.expect(sides.Options{Base: "mian"}, outcome{failure: "no such revision"})
}

func TestUsualPathStartsFewProcesses(t *testing.T) {
	r := newClone(t)
	r.sh("remote origin/main; origin_head main; add a b; branch newer; add c d; remote upstream/main; branch work main; add mine more")
	r.sh("git branch -f main main~1")
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	s, err := choose(r.open(), sides.Options{Staged: true}, "")
	r.compare(s, err, outcome{own: "mine more", against: "upstream/main"})
	text, err := os.ReadFile(trace)
	if err != nil {
		t.Fatal(err)
	}
	var commands []string
	for _, rest := range strings.Split(string(text), "built-in: git ")[1:] {
		commands = append(commands, strings.Fields(rest)[0])
	}
	const want = "cat-file ls-files merge-base rev-list rev-parse"
	if got := without(commands, nil); got != want {
		t.Errorf("git ran for %s, want %s", got, want)
	}
}
