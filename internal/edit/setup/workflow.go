package setup

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// unpublished is the module's address on GitHub. Nothing of ours is there, so anybody might come to own it.
const unpublished = "sweeplint/sweeplint"

// DefaultAction is the action that the workflow's template names.
const DefaultAction = unpublished + "@main"

const workflowPath = ".github/workflows/sweeplint.yml"

// checkAction refuses what GitHub could not load as a step's uses.
func checkAction(action string) error {
	address, ref, _ := strings.Cut(action, "@")
	isRepository := regexp.MustCompile(`^\w[\w-]*(/[\w.-]+)+$`).MatchString(address)
	switch {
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
	if in.Action != DefaultAction {
		// The rest of the line is the reminder to replace the default.
		text = regexp.MustCompile(DefaultAction+".*").ReplaceAllLiteralString(text, in.Action)
	}
	kept, exists, err := in.read(workflowPath)
	if err == nil {
		err = in.create(workflowPath, text)
	}
	if err != nil {
		return err
	}
	if exists {
		text = kept // it may name that address too
	}
	if regexp.MustCompile(`(?im)^[ -]*uses: *["']?` + unpublished + `@`).MatchString(text) {
		in.say("warning: " + workflowPath + " uses " + unpublished + ", which is not published, and would run the code of whoever takes that name")
		in.say("help: before you commit it, replace that address with your team's own copy of sweeplint, as OWNER/REPO@COMMIT; for a public repository the copy must be public")
	}
	return nil
}
