package sides

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/lint"
)

// An event is the payload and the environment variables of a GitHub Actions run. Outside Actions the event is empty.
type event struct {
	env GitHub

	Action      string
	PullRequest *pullRequestPayload `json:"pull_request"`
	// Changes has a Base if this event is the edit that gave the pull request another target.
	Changes struct{ Base *struct{} }

	MergeGroup *struct {
		BaseSHA string `json:"base_sha"`
		HeadRef string `json:"head_ref"`
	} `json:"merge_group"`

	// The remaining fields describe a push event.
	Ref, Before string
	Forced      bool
	Commits     []struct{ ID string }
	Repository  struct {
		DefaultBranch string `json:"default_branch"`
	}
}

type pullRequestPayload struct {
	Number        int
	Commits       int // the number of commits in the pull request
	Draft, Merged bool
	State         string
	Labels        []struct{ Name string }
	Base, Head    struct {
		Ref, SHA string
		Repo     *struct {
			FullName string `json:"full_name"`
		}
	}
}

func readEvent(env GitHub) (*event, error) {
	e := &event{env: env}
	file := env.EventPath
	if file == "" {
		return e, nil
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, e)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the GitHub event: %w; unset GITHUB_EVENT_PATH and pass --base, --pr and --labels", err)
	}
	return e, nil
}

func (e *event) is(name string) bool { return e.env.EventName == name }

func (e *event) isPullRequest() bool { return e.PullRequest != nil || e.is("pull_request") }

// mayFollowRetargeting reports whether the event can occur between a change of the pull request's target and the next push.
func (e *event) mayFollowRetargeting() bool { return e.Action != "" && !e.bringsNewMerge() }

// bringsNewMerge reports whether GitHub has made a new trial merge for this event.
func (e *event) bringsNewMerge() bool { return e.Action == "opened" || e.Action == "synchronize" }

// payload returns the event's description of the pull request. Any field may be empty.
func (e *event) payload() pullRequestPayload {
	var pr pullRequestPayload
	if e.PullRequest != nil {
		pr = *e.PullRequest
	}
	pr.Base.Ref = cmp.Or(pr.Base.Ref, e.env.BaseRef)
	return pr
}

// branch returns the branch into which changes merge.
func (e *event) branch(configured string) string {
	return cmp.Or(configured, e.Repository.DefaultBranch)
}

// pushedBranch returns the branch that a push went to, or false if a tag was pushed.
func (e *event) pushedBranch() (string, bool) {
	return strings.CutPrefix(cmp.Or(e.Ref, e.env.Ref), git.Heads)
}

// lands reports whether the event is a run of the merge queue, or a push to the target branch.
func (e *event) lands(configured string) bool {
	if e.MergeGroup != nil {
		return true
	}
	pushed, toBranch := e.pushedBranch()
	if !e.is("push") || !toBranch {
		return false
	}
	if target := e.branch(configured); target != "" {
		return pushed == target
	}
	return isUsualTarget(pushed)
}

func (e *event) pullRequest() lint.PullRequest {
	known := lint.PullRequest{Repository: e.env.Repository}
	pr := e.PullRequest
	if pr == nil {
		if e.is("pull_request") {
			// Without a payload, GITHUB_REF usually still has the pull request's number. Otherwise the number stays 0.
			_, _ = fmt.Sscanf(e.env.Ref, "refs/pull/%d/", &known.Number)
		}
		return known
	}
	known.Number = pr.Number
	known.Draft = pr.Draft
	if pr.Base.Repo != nil {
		known.Fork = pr.Head.Repo == nil || pr.Head.Repo.FullName != pr.Base.Repo.FullName
	}
	if pr.Labels != nil {
		known.Labels = []string{}
	}
	for _, label := range pr.Labels {
		known.Labels = append(known.Labels, label.Name)
	}
	return known
}
