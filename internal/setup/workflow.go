package setup

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// unpublished is the owner in the module's path. Nothing of ours is on GitHub under that name, so anybody could register it.
const unpublished = "sweeplint"

// actionPlaceholder marks the action's address in the workflow's template. It is no valid name on GitHub.
const actionPlaceholder = "<your-org>/sweeplint@<commit>"

const workflowPath = ".github/workflows/sweeplint.yml"

const actionRemedy = "push a copy of sweeplint to your own organization and pass --action " + actionPlaceholder + ", or pass --action ./path for a copy in this repository"

// checkWorkflowAction refuses a bad --action, and a missing one if a workflow is to be written.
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

// checkAction refuses what GitHub could not load as a step's uses.
func checkAction(action string) error {
	address, ref, _ := strings.Cut(action, "@")
	isRepository := regexp.MustCompile(`^\w[\w-]*(/[\w.-]+)+$`).MatchString(address)
	switch {
	case strings.HasPrefix(strings.ToLower(address), unpublished+"/"):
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
	if regexp.MustCompile(`(?im)^[ -]*uses: *["']?` + unpublished + `/`).MatchString(kept) {
		in.say("warning: " + workflowPath + " uses an address under " + unpublished + "/, which is not published, and would run the code of whoever registers that name")
		in.say("help: replace that address with your team's own copy of sweeplint, as " + actionPlaceholder + "; for a public repository the copy must be public")
	}
	return nil
}
