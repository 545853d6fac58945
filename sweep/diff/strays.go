package diff

import (
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
)

// Strays returns the changed changelogs and masters that lie in another folder which looks like the project's root.
// Paths start at the repository's root.
func (c *Change) Strays() []string {
	if !c.Head.Discovered {
		return nil
	}
	roots := []string{"."}
	for _, name := range c.Head.Names(".") {
		if c.Head.List("/")[name].Dir && !strings.HasPrefix(name, ".") {
			roots = append(roots, name)
		}
	}
	var strays []string
	for _, root := range roots {
		if entry := c.Head.List("/")[root]; root == c.Head.Root || entry.ID != "" && entry.ID == c.Base.List("/")[root].ID {
			continue
		}
		patterns := []string{"/" + path.Join(root, sweep.ChangelogName)}
		for _, master := range c.Head.Masters {
			for _, pattern := range sweep.MasterPatterns(root) {
				patterns = append(patterns, "/"+path.Join(path.Dir(pattern), path.Base(master.Path)))
			}
		}
		for _, name := range c.Files(patterns...) {
			if file := c.Head.ProjectFile(name); file != nil && !c.Head.IsLinkIn(file.Path) {
				strays = append(strays, file.Path)
			}
		}
	}
	return strays
}
