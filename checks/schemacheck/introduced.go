package schemacheck

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// introduces reports whether the change adds a field or value to the repository's own validator:
// an edited pydantic module now contains the name in quotes, and did not before.
func (c *checker) introduces(name string) bool {
	change := c.view.Change()
	if change == nil {
		return false
	}
	quotesName := func(file *yamldoc.File) bool {
		if file == nil || !strings.Contains(file.Text, "pydantic") {
			return false
		}
		return strings.Contains(file.Text, "'"+name+"'") || strings.Contains(file.Text, `"`+name+`"`)
	}
	return slices.ContainsFunc(change.Files("*.py"), func(path string) bool {
		isTest := strings.Contains("/"+path, "/test")
		return !isTest && quotesName(change.Head.ProjectFile(path)) && !quotesName(change.Base.ProjectFile(path))
	})
}
