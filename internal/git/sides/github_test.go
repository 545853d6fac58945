package sides_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/sides"
)

// event returns the options of a run whose GITHUB_SHA is c's HEAD.
func (c clone) event(name, payload string) sides.Options {
	file := filepath.Join(c.TempDir(), "event.json")
	if err := os.WriteFile(file, []byte(payload), 0o600); err != nil {
		c.Fatal(err)
	}
	return sides.Options{Env: sides.Environment{GitHub: sides.GitHub{Actions: true, EventName: name, EventPath: file, SHA: c.id("HEAD")}}}
}

// A pull is an event about the pull request from the branch work.
type pull struct {
	// action is "retargeted" for the edit that changes the target.
	action, target, baseSHA string
	// fields are further JSON fields of the pull request, each followed by a comma.
	fields string
}

func (c clone) pull(p pull) sides.Options {
	action := fmt.Sprintf(`"action": %q`, p.action)
	if p.action == "retargeted" {
		action = `"action": "edited", "changes": {"base": {"ref": {"from": "old"}}}`
	}
	const form = `{%s, "pull_request": {%s "number": 42, "base": {"ref": %q, "sha": %q}, "head": {"sha": %q}}}`
	return c.event("pull_request", fmt.Sprintf(form, action, p.fields, p.target, c.id(p.baseSHA), c.id("work")))
}

func TestOrdinaryTrialMerge(t *testing.T) {
	r := newClone(t)
	r.sh("git tag start; branch work; add mine; on main; add a b; branch trial; merge work")
	const one = `"commits": 1,`
	full := r.cloned("")
	two := r.cloned("--depth 2")
	r.sh("on main; add later; on trial")
	movedOn := r.cloned("")
	for _, action := range []string{"opened", "synchronize", "labeled", "retargeted"} {
		for _, baseSHA := range []string{"start", "trial^"} {
			options := r.pull(pull{action, "main", baseSHA, one})
			want := outcome{own: "mine", against: "main"}
			full.expect(options, want)
			movedOn.expect(options, want)
			switch action + " " + baseSHA {
			case "labeled start":
				want.note = "set fetch-depth: 0"
			case "retargeted start":
				want.failure = "set fetch-depth: 0"
			}
			two.expect(options, want)
		}
	}
	options := r.pull(pull{"opened", "main", "start", one})
	r.cloned("--depth 1").expect(options, outcome{failure: "at least fetch-depth: 2"})
	options.Base = r.id("start")
	if s := full.expect(options, outcome{own: "a b mine", note: "behind the trial merge's first parent"}); s.Authored == nil {
		t.Error("with --base, positions cannot be mapped to the author's lines")
	}
}

func TestRetargetedPullRequest(t *testing.T) {
	for name, c := range map[string]struct{ script, target, own string }{
		"down to main":           {"branch lower; add lower; branch work; add mine; branch trial lower", "main", "lower mine"},
		"to a main that went on": {"branch lower; add lower; branch work; add mine; on main; add theirs; branch trial lower", "main", "lower mine"},
		"from a branch that went on and is gone": {
			"branch work; add mine; branch trial main; add other", "main", "mine"},
		"up to the parent branch": {"branch lower; add lower; branch work; add mine; branch trial main", "lower", "mine"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newClone(t)
			r.sh(c.script + "; merge work")
			full := r.cloned("")
			for _, action := range []string{"retargeted", "labeled", "reopened"} {
				// The event's base.sha may name the new target or still the old target.
				for _, baseSHA := range []string{c.target, "trial^"} {
					s := full.expect(r.pull(pull{action, c.target, baseSHA, ""}), outcome{own: c.own, note: "trial merge was not made on " + c.target})
					if s.Head.ID != r.id("work") || s.Authored != nil {
						t.Errorf("the head is %s, want the pull request's own commit", s.Head.ID)
					}
				}
			}
			r.cloned("--depth 2").expect(r.pull(pull{"retargeted", c.target, c.target, ""}), outcome{failure: "set fetch-depth: 0 on actions/checkout, or push"})
		})
	}
}

func TestTrialMergeOfAnEarlierCommit(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine; branch trial main; merge work; on work; add more; on trial")
	options := r.pull(pull{"synchronize", "main", "main", ""})
	r.cloned("").expect(options, outcome{own: "mine more", note: "lacks the pull request's latest commit"})
	r.cloned("--depth 2").expect(options, outcome{failure: "lacks the pull request's latest commit"})
}

func TestShallowTrialMergeCountsOnlyOwnCommits(t *testing.T) {
	r := newClone(t)
	r.sh("add older old; branch work; add first mine; on main; add a b c d e f; branch trial; merge work")
	for _, c := range []struct {
		depth, fields, commits string
		cutOff                 bool
	}{
		{"2", `"commits": 2,`, "mine", true},
		{"4", `"commits": 2,`, "first mine", false},
		{"6", `"commits": 2,`, "first mine", false}, // the clone reaches the root commit on only one side of the merge
		{"6", "", "mine", true},
		{"8", "", "first mine", false},
	} {
		r.cloned("--depth "+c.depth).expect(r.pull(pull{"opened", "main", "main", c.fields}), outcome{own: "first mine", commits: &c.commits, cutOff: c.cutOff})
	}
}

func TestOwnCommitCheckedOut(t *testing.T) {
	r := newClone(t)
	r.sh("git tag start; add theirs; branch work; add mine; on main; add later; on work")
	options := r.pull(pull{"synchronize", "main", "main~1", ""})
	c := r.cloned("")
	// Origin may also be the author's fork, whose main is stale or is the pull request.
	for _, originMain := range []string{"origin/main", "start", "work"} {
		c.sh("remote origin/main " + originMain)
		c.expect(options, outcome{own: "mine"})
	}
	for _, checkout := range []string{"main", "start"} {
		r.sh("on " + checkout)
		r.expect(options, outcome{failure: "the target branch is checked out"})
	}
}

func TestMergedPullRequest(t *testing.T) {
	r := newClone(t)
	r.sh("git tag start; branch work; add mine; on main; land mine; remote origin/main")
	options := r.pull(pull{"labeled", "main", "start", `"state": "closed", "merged": true,`})
	for _, options.Env.GitHub.EventName = range []string{"pull_request_target", "pull_request"} {
		if _, err := choose(r.open(), options, ""); !errors.Is(err, sides.ErrNothingToCheck) {
			t.Errorf("got %v", err)
		}
	}
	r.expect(sides.Options{Base: "start", Env: options.Env}, outcome{own: "mine"})
	if s := r.expect(sides.Options{Head: "work", Env: options.Env}, outcome{own: "mine"}); s.Tip != nil {
		t.Error("the pull request's landed entries would count as inherited")
	}
	if s, err := choose(r.open(), sides.Options{BaseOptional: true, Env: options.Env}, ""); err != nil || s.Base != nil {
		t.Errorf("got %v, want a check of all files without a base", err)
	}
}

func TestClosedPullRequestCannotPassUnchecked(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine; branch trial main; merge work")
	closed := pull{"labeled", "main", "main", `"state": "closed", "merged": false,`}
	r.expect(r.pull(closed), outcome{own: "mine"})
	r.sh("on main")
	r.expect(r.pull(closed), outcome{own: "mine", note: "closed and not checked out"})
	r.cloned("--depth 1").expect(r.pull(closed), outcome{failure: "closed and not checked out"})
}

func TestAuthoredBase(t *testing.T) {
	r := newClone(t)
	r.sh("add shared; branch work; add mine; on main; add theirs; branch trial; merge work")
	options := r.pull(pull{"opened", "main", "main", `"commits": 1,`})
	own := r.cloned("--branch work")
	for c, want := range map[clone]string{r: "root shared", r.cloned("--depth 3"): "root shared", r.cloned("--depth 2"): "", own: ""} {
		files, err := c.expect(options, outcome{own: "mine"}).AuthoredBase()
		got := ""
		if files != nil {
			got = strings.Join(c.files(files), " ")
		}
		if err != nil || got != want {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestPushToABranch(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine; on main; add theirs; on work; merge main; add more")
	options := r.event("push", fmt.Sprintf(`{"ref": "refs/heads/work", "before": %q, "repository": {"default_branch": "main"}}`, r.id("work~2")))
	r.cloned("").expect(options, outcome{own: "mine more", against: "origin/main"})
	r.cloned("--depth 3").expect(options, outcome{failure: "fetch-depth: 0"})
	r.cloned("--single-branch").expect(options, outcome{own: "more theirs", note: "only this push is checked"})
}

func TestPushToTheTargetAndQueue(t *testing.T) {
	r := newClone(t)
	r.sh("add theirs; land mine")
	before := r.id("main~1")
	for name, payload := range map[string]string{
		"push":        `{"ref": "refs/heads/main", "before": %q}`,
		"merge_group": `{"merge_group": {"base_sha": %q, "head_ref": "refs/heads/gh-readonly-queue/main/pr-7-0"}}`,
	} {
		s := r.expect(r.event(name, fmt.Sprintf(payload, before)), outcome{own: "mine"})
		if pr := s.PullRequest; !pr.Landed || pr.Number != 7 {
			t.Errorf("%s: got %+v, want pull request 7 as landed", name, pr)
		}
	}
}
