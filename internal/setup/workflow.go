package setup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// unpublishedOwner is the GitHub owner in sweeplint's module path. sweeplint is not published there, so anybody could register the name.
const unpublishedOwner = "sweeplint"

// actionPlaceholder marks where the action's address goes in the workflow template. The placeholder is not a valid name on GitHub.
const actionPlaceholder = "<your-org>/sweeplint@<commit>"

const workflowPath = ".github/workflows/sweeplint.yml"

const actionRemedy = "push a copy of sweeplint to your own organization and pass --action " + actionPlaceholder +
	", or pass --action ./path for a copy in this repository"

// checkWorkflowAction returns an error if --action is invalid, or is missing although a workflow has to be written.
func (in *installer) checkWorkflowAction() error {
	if in.Action != "" {
		return checkAction(in.Action)
	}
	if !in.Workflow {
		return nil
	}
	_, exists, err := in.read(workflowPath)
	if err != nil || exists {
		return err
	}
	return errors.New("--workflow needs the action's address, since sweeplint is not published; " + actionRemedy)
}

// checkAction returns an error if GitHub could not load an action from the address, or if the address is under the unpublished owner.
func checkAction(action string) error {
	address, ref, _ := strings.Cut(action, "@")
	isRepository := regexp.MustCompile(`^\w[\w-]*(/[\w.-]+)+$`).MatchString(address)
	switch {
	case strings.HasPrefix(strings.ToLower(address), unpublishedOwner+"/"):
		return fmt.Errorf("--action %q is not published, and would run the code of whoever registers that name; %s", action, actionRemedy)
	case regexp.MustCompile(`^\./[\w./-]*$`).MatchString(action):
		return nil
	case isRepository && regexp.MustCompile(`^[\w.+-]+(/[\w.+-]+)*$`).MatchString(ref):
		return nil
	case isRepository && ref == "":
		return fmt.Errorf("--action %q has no @REF, so GitHub could not load it; write %s@COMMIT, or ./%[2]s for a folder of this repository", action, address)
	}
	return fmt.Errorf("--action %q is not OWNER/REPO@REF or a local ./path", action)
}

func (in *installer) workflow() error {
	text := strings.Replace(workflowText, "[main]", "["+yamldoc.Scalar(in.project.branch)+"]", 1)
	if in.project.ownsSweeps {
		text += "          parent: " + in.project.parent + " # what a change takes from there counts as old\n"
	}
	text = strings.Replace(text, actionPlaceholder, in.Action, 1)
	kept, _, err := in.read(workflowPath)
	if err != nil {
		return err
	}
	if err := in.create(workflowPath, text); err != nil {
		return err
	}
	if regexp.MustCompile(`(?im)^[ -]*uses: *["']?` + unpublishedOwner + `/`).MatchString(kept) {
		in.say("warning: " + workflowPath + " uses an address under " + unpublishedOwner + "/, which is not published, " +
			"and would run the code of whoever registers that name")
		in.say("help: replace that address with your team's own copy of sweeplint, as " + actionPlaceholder +
			"; for a public repository the copy must be public")
	}
	return nil
}
