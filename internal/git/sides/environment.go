package sides

import "strings"

// An Environment has the environment variables that show who runs the check: GitHub Actions, pre-commit or a git hook.
// The zero Environment means a person at a terminal.
type Environment struct {
	GitHub    GitHub
	PreCommit PreCommit
	// InCommit is set while git runs a commit hook.
	InCommit bool
	// MergeHeads are the commits being merged while the pre-merge-commit hook runs, before MERGE_HEAD is written.
	MergeHeads []string
}

// ReadEnvironment parses environment variables of the form NAME=value.
func ReadEnvironment(variables []string) Environment {
	var env Environment
	var otherStage string
	values := map[string]string{}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
		if id, ok := strings.CutPrefix(name, "GITHEAD_"); ok {
			env.MergeHeads = append(env.MergeHeads, id)
		}
		if stage := otherStages[name]; stage != "" && value != "" {
			otherStage = stage
		}
	}
	env.InCommit = values["GIT_INDEX_FILE"] != ""
	env.GitHub = GitHub{
		Actions:     values["GITHUB_ACTIONS"] == "true",
		EventName:   values["GITHUB_EVENT_NAME"],
		EventPath:   values["GITHUB_EVENT_PATH"],
		SHA:         values["GITHUB_SHA"],
		Ref:         values["GITHUB_REF"],
		BaseRef:     values["GITHUB_BASE_REF"],
		Repository:  values["GITHUB_REPOSITORY"],
		StepSummary: values["GITHUB_STEP_SUMMARY"],
	}
	env.PreCommit = PreCommit{
		Running:      values["PRE_COMMIT"] == "1",
		FromRef:      values["PRE_COMMIT_FROM_REF"],
		ToRef:        values["PRE_COMMIT_TO_REF"],
		RemoteName:   values["PRE_COMMIT_REMOTE_NAME"],
		RemoteBranch: values["PRE_COMMIT_REMOTE_BRANCH"],
		OtherStage:   otherStage,
	}
	return env
}
