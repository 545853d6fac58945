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

// An event is what GitHub Actions says about the run. Outside Actions it is empty.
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

	// These describe a push.
	Ref, Before string
	Forced      bool
	Commits     []struct{ ID string }
	Repository  struct {
		DefaultBranch string `json:"default_branch"`
	}
}

type pullRequestPayload struct {
	Number        int
	Commits       int // how many it has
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

// mayFollowRetargeting reports whether the event can come after a change of target and before the next push.
func (e *event) mayFollowRetargeting() bool { return e.Action != "" && !e.bringsNewMerge() }

// bringsNewMerge reports whether GitHub has made a trial merge for this event.
func (e *event) bringsNewMerge() bool { return e.Action == "opened" || e.Action == "synchronize" }

// payload returns what is known of the pull request, which may be little or nothing.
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

// pushedBranch returns the branch that a push went to. For a tag there is none.
func (e *event) pushedBranch() (string, bool) {
	return strings.CutPrefix(cmp.Or(e.Ref, e.env.Ref), git.Heads)
}

// lands reports whether the event is the merge queue's, or a push to the target branch.
func (e *event) lands(configured string) bool {
	pushed, toBranch := e.pushedBranch()
	isTarget := pushed == e.branch(configured) || e.branch(configured) == "" && (pushed == "main" || pushed == "master")
	return e.MergeGroup != nil || e.is("push") && toBranch && isTarget
}

func (e *event) pullRequest() lint.PullRequest {
	known := lint.PullRequest{Repository: e.env.Repository}
	pr := e.PullRequest
	if pr == nil {
		if e.is("pull_request") {
			// Without a payload, the ref still holds the number. If it does not, the number stays unknown.
			_, _ = fmt.Sscanf(e.env.Ref, "refs/pull/%d/", &known.Number)
		}
		return known
	}
	known.Number = pr.Number
	known.Draft = pr.Draft
	known.Fork = pr.Base.Repo != nil && (pr.Head.Repo == nil || pr.Head.Repo.FullName != pr.Base.Repo.FullName)
	if pr.Labels != nil {
		known.Labels = []string{}
	}
	for _, label := range pr.Labels {
		known.Labels = append(known.Labels, label.Name)
	}
	return known
}
