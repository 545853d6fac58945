package sides_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/sides"
)

// Git lists the later of two merge bases first, so each gets its turn.
var bothOrders = []string{"early=2001 theirs=2002", "early=2002 theirs=2001"}

func TestCrissCross(t *testing.T) {
	for _, dates := range bothOrders {
		r := newClone(t)
		r.sh(dates + `
			dated() { (export GIT_COMMITTER_DATE="$1-01-01T00:00:00"; add "$2"); }
			branch work; dated $early early; on main; dated $theirs theirs; git tag theirs
			add later; merge work; on work; add first; merge theirs; add mine`)
		for _, options := range []sides.Options{{}, {Base: "main"}, {Head: "work"}, {Staged: true}} {
			if s := r.expect(options, outcome{own: "first mine", note: "2 merge bases"}); r.read(s.Tip, "later") != "later\n" {
				t.Error("the tip is not main")
			}
		}
	}
}

func TestCrissCrossBaseHoldsBothSidesEdits(t *testing.T) {
	for _, dates := range bothOrders {
		r := newClone(t)
		r.sh(dates + `
			dated() { GIT_COMMITTER_DATE="$1-01-01T00:00:00" git commit -qam "$2"; }
			mkdir d gone; printf 'old\n' >d/log; printf '1\n2\n3\n' >d/list; echo 0 >d/value; echo x >d/dropped; echo x >gone/file; ln -s d/log link
			git add .; git commit -qm files
			branch work; echo early >>d/log; printf 'one\n2\n3\n' >d/list; echo 1 >d/value; git rm -qr gone d/dropped; dated $early early
			on main; echo theirs >>d/log; printf '1\n2\nthree\n' >d/list; echo 2 >d/value; echo y >d/dropped; echo x >d/new; git add .; dated $theirs theirs; git tag theirs
			resolve() { merge "$1" || true; printf 'old\ntheirs\nearly\n' >d/log; echo 2 >d/value; git rm -q d/dropped; git commit -qam merge; }
			resolve work; echo later >>d/log; git commit -qam later
			on work; resolve theirs; echo mine >>d/log; add mine`)
		s := r.expect(sides.Options{}, outcome{own: "mine", note: "2 merge bases"})
		for name, want := range map[string]string{
			"d/log": "old\ntheirs\nearly\n", "link": "old\ntheirs\nearly\n", "d/list": "one\n2\nthree\n", "d/value": "2\n",
			"d/new": "x\n", "d/dropped": "absent", "gone/file": "absent",
		} {
			if got := r.read(s.Base.Files, name); got != want {
				t.Errorf("with %s, the base's %s is %q, want %q", dates, name, got, want)
			}
		}
	}
}

func TestRepeatedCrissCross(t *testing.T) {
	r := newClone(t)
	r.sh(`git branch work
		for n in 1 2 3; do on work; add early$n; git tag -f w; on main; add theirs$n; git tag -f m; merge w; on work; merge m; done
		add mine`)
	r.expect(sides.Options{}, outcome{own: "mine", note: "2 merge bases"})
}

func TestMergeInProgress(t *testing.T) {
	r := newClone(t)
	r.sh("branch side; add side; branch work main; add mine; on main; add theirs; on work; merge --no-commit main")
	r.expect(sides.Options{Staged: true}, outcome{own: "mine"})
	r.expect(sides.Options{Head: "work"}, outcome{own: "mine"})

	// Git runs pre-merge-commit before it writes MERGE_HEAD.
	r.sh("rm .git/MERGE_HEAD")
	r.expect(sides.Options{Staged: true, Env: sides.ReadEnvironment([]string{"GITHEAD_" + r.id("main") + "=main"})}, outcome{own: "mine"})

	r.sh("git reset -q --hard; merge --no-commit side")
	r.expect(sides.Options{}, outcome{own: "mine side"})

	// Main has merged the branch's start, and the merge in progress brings an earlier commit of main.
	r.sh("git merge --abort; on main; merge work; on work; add more; merge --no-commit main~1")
	r.expect(sides.Options{}, outcome{own: "more", note: "2 merge bases"})
}

func TestOpenRepositoryGivesFreshAnswers(t *testing.T) {
	origin := newClone(t)
	origin.sh("add second; branch work; add mine; on main; add theirs")
	r := origin.cloned("--depth 1 --no-single-branch --branch work")
	repo := r.open()
	after := func(script string, options sides.Options, want outcome) {
		t.Helper()
		r.sh(script)
		s, err := choose(repo, options, "")
		r.compare(s, err, want)
	}
	after("", sides.Options{}, outcome{failure: "this shallow clone lacks"})
	after("", sides.Options{Base: "HEAD~1"}, outcome{failure: "no such revision in this shallow clone"})
	after("git fetch -q --unshallow", sides.Options{Base: "HEAD~1"}, outcome{own: "mine"})
	after("", sides.Options{Base: "nowhere"}, outcome{failure: "check its spelling"})
	after("add more", sides.Options{}, outcome{own: "mine more"})
	origin.sh("add newer")
	after("git fetch -q; git rebase -q origin/main", sides.Options{}, outcome{own: "mine more"})
	after("git reflog expire --expire=now --all; git gc -q --prune=now; add packed", sides.Options{}, outcome{own: "mine more packed"})
	after("branch other origin/main; add other", sides.Options{Base: "@{upstream}"}, outcome{own: "other"})
	after("touch untracked", sides.Options{}, outcome{own: "other untracked", commits: new("other")})
}

func TestLinkedWorktree(t *testing.T) {
	origin := newClone(t)
	origin.sh("add second third; branch work; add mine")
	r := origin.cloned("--depth 2 --no-single-branch")
	linked := clone{t, t.TempDir()}
	r.sh("on --detach; git worktree add -q '" + linked.dir + "' work")
	linked.expect(sides.Options{}, outcome{own: "mine", note: "origin/HEAD is the branch being checked"})
	linked.expect(sides.Options{Base: "HEAD~3"}, outcome{failure: "shallow clone"})
}
