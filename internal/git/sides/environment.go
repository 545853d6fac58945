package sides

import "strings"

// An Environment is what the process's variables say about who runs the check.
// The zero Environment is a person at a terminal.
type Environment struct {
	GitHub    GitHub
	PreCommit PreCommit
	// InCommit is set while git runs a commit hook.
	InCommit bool
	// MergeHeads are the commits being merged while the pre-merge-commit hook runs, before MERGE_HEAD is written.
	MergeHeads []string
}

// ReadEnvironment reads variables of the form NAME=value.
func ReadEnvironment(variables []string) Environment {
	var env Environment
	var idleStage string
	values := map[string]string{}
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		values[name] = value
		if id, ok := strings.CutPrefix(name, "GITHEAD_"); ok {
			env.MergeHeads = append(env.MergeHeads, id)
		}
		if stage := idleStages[name]; stage != "" && value != "" {
			idleStage = stage
		}
	}
	env.InCommit = values["GIT_INDEX_FILE"] != ""
	env.GitHub = GitHub{
		Actions: values["GITHUB_ACTIONS"] == "true", EventName: values["GITHUB_EVENT_NAME"], EventPath: values["GITHUB_EVENT_PATH"],
		SHA: values["GITHUB_SHA"], Ref: values["GITHUB_REF"], BaseRef: values["GITHUB_BASE_REF"], Repository: values["GITHUB_REPOSITORY"],
		StepSummary: values["GITHUB_STEP_SUMMARY"],
	}
	env.PreCommit = PreCommit{
		Running: values["PRE_COMMIT"] == "1", FromRef: values["PRE_COMMIT_FROM_REF"], ToRef: values["PRE_COMMIT_TO_REF"],
		RemoteName: values["PRE_COMMIT_REMOTE_NAME"], RemoteBranch: values["PRE_COMMIT_REMOTE_BRANCH"], IdleStage: idleStage,
	}
	return env
}
