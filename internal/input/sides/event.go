package sides

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
)

// An event is what GitHub Actions says about the run. Outside Actions it is empty.
type event struct {
	env GitHub

	PullRequest *struct {
		Number     int
		Draft      bool
		Labels     []struct{ Name string }
		Base, Head struct {
			Ref, SHA string
			Repo     *struct {
				FullName string `json:"full_name"`
			}
		}
	} `json:"pull_request"`
	MergeGroup *struct {
		BaseSHA string `json:"base_sha"`
		HeadRef string `json:"head_ref"`
	} `json:"merge_group"`

	Ref, Before string
	Forced      bool
	Commits     []struct{ ID string }
	Repository  struct {
		DefaultBranch string `json:"default_branch"`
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

func (e *event) hasBase() bool {
	return e.PullRequest != nil || e.MergeGroup != nil || e.is("push") || e.is("pull_request")
}

// branch returns the branch into which changes merge.
func (e *event) branch(configured string) string {
	return cmp.Or(configured, e.Repository.DefaultBranch)
}

// lands reports whether the change is on its way into the target branch, or there.
func (e *event) lands(configured string) bool {
	pushed, toBranch := strings.CutPrefix(cmp.Or(e.Ref, e.env.Ref), "refs/heads/")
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
	known.Number, known.Draft = pr.Number, pr.Draft
	known.Fork = pr.Base.Repo != nil && (pr.Head.Repo == nil || pr.Head.Repo.FullName != pr.Base.Repo.FullName)
	if pr.Labels != nil {
		known.Labels = []string{}
	}
	for _, label := range pr.Labels {
		known.Labels = append(known.Labels, label.Name)
	}
	return known
}
