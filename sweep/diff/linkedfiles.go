package diff

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// changedBehindLinks returns the linked files whose content differs. The folders that hold them may be the same on both sides.
func (c *Change) changedBehindLinks() []string {
	const key = "\x00linked" // no pattern has this form
	return c.files.Get(key, func() []string {
		if !c.mayChangeOtherFiles("/") {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(c.Head.LinkedFiles()), func(name string) bool { return c.Base.Peek(name) == c.Head.Peek(name) })
	})
}

// mayChangeOtherFiles reports, without reading any, whether a file below dir may differ that is neither a master nor the changelog.
// Most changes have none, and so need no search for links.
func (c *Change) mayChangeOtherFiles(dir string) bool {
	before := c.Base.List(dir)
	after := c.Head.List(dir)
	return slices.ContainsFunc(sets.KeysOfEither(before, after), func(name string) bool {
		was := before[name]
		is := after[name]
		file := dir + name
		isAt := func(known *yamldoc.File) bool { return "/"+known.Path == file }
		switch {
		case was.ID != "" && was.ID == is.ID, name == ".git", isAt(c.Head.Changelog), slices.ContainsFunc(c.Head.Masters, isAt):
			return false
		case was.Dir && is.Dir:
			return c.mayChangeOtherFiles(file + "/")
		}
		return !c.Head.IsLink(file) || c.Base.RealPath(file[1:]) != c.Head.RealPath(file[1:])
	})
}
