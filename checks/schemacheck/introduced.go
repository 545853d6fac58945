package schemacheck

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// introduces reports whether the change teaches the repository's own validator a name: a pydantic
// module that it edits holds the name in quotes, and did not before.
func (c *checker) introduces(name string) bool {
	change := c.view.Change()
	quotes := func(file *yamldoc.File) bool {
		return file != nil && strings.Contains(file.Text, "pydantic") &&
			(strings.Contains(file.Text, "'"+name+"'") || strings.Contains(file.Text, `"`+name+`"`))
	}
	return change != nil && slices.ContainsFunc(change.Files("*.py"), func(path string) bool {
		return !strings.Contains("/"+path, "/test") && quotes(change.Head.ProjectFile(path)) && !quotes(change.Base.ProjectFile(path))
	})
}
