package srt

import (
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/yamldoc"
)

var mountedPath = memo.Regexp(`(?:^|[^\w./-])/configs/([\w./-]+)`)

// A SetupScript is a file that a recipe runs from the folder that is mounted as /configs.
type SetupScript struct {
	Name string
	// Node is the value of setup_script, or a value that contains /configs/NAME.
	Node yamldoc.Node
}

// SetupScripts returns the recipe's setup_script, and the files under /configs that its other values name.
func (r Recipe) SetupScripts() (found []SetupScript) {
	if node := r.Get("setup_script"); node.Text() != "" {
		found = append(found, SetupScript{node.Text(), node})
	}
	r.EachText(func(text yamldoc.Node) {
		if strings.Contains(text.Text(), "/configs/") {
			for _, match := range mountedPath().FindAllStringSubmatch(text.Text(), -1) {
				found = append(found, SetupScript{match[1], text})
			}
		}
	})
	return found
}
