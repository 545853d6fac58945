package setup

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// manyEditsWithoutEntry is the number of config commits without a changelog entry from which init assumes that the team starts its sweeps by hand.
const manyEditsWithoutEntry = 10

// configuration writes .sweeplint.yaml from the template, with the settings that this project needs filled in.
func (in *installer) configuration() error {
	p := in.project
	text := configText
	var notes []string
	if p.branchIsGuessed {
		text = strings.Replace(text, "# target-branch: main", "target-branch: "+yamldoc.Scalar(p.branch), 1)
		notes = append(notes, "target-branch is "+p.branch+", since there is no main or master; correct it if changes merge elsewhere")
	}
	if p.ownsSweeps {
		text = strings.Replace(text, "# repository: OWNER/NAME     ", "repository: "+p.origin, 1)
		notes = append(notes, fmt.Sprintf("repository is %s, since this fork of %s has pull requests of its own; new entries link those", p.origin, p.parent))
	} else if p.origin != "" {
		notes = append(notes, fmt.Sprintf("origin is %s, and new entries link %s; if this fork runs its own sweeps, set repository: %[1]s", p.origin, p.parent))
	}
	if p.editsWithoutEntry >= manyEditsWithoutEntry {
		const rules = "rules:\n  changelog-missing: warning   # sweeps here start by hand; remove this once entries start them\n"
		text = strings.Replace(text, "# rules:\n", rules, 1)
		notes = append(notes, fmt.Sprintf("changelog-missing is only a warning, since the last %d commits to the configs came without an entry", p.editsWithoutEntry))
	}
	_, exists, err := in.read(config.Path)
	if err == nil {
		err = in.create(config.Path, text)
	}
	if err == nil && !exists {
		for _, note := range notes {
			in.say("note: " + note)
		}
	}
	return err
}
