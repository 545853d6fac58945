package sweep

import (
	"path"
	"slices"
	"strings"
)

// RealPath returns the path that a file's name leads to once symbolic links are followed, or the name if there is no such file.
// Both start at the repository's root.
func (s *Snapshot) RealPath(name string) string {
	if files, ok := s.files.(interface{ RealPath(string) string }); ok && name != "" {
		return files.RealPath(name)
	}
	return name
}

// linkFolders are searched for symbolic links. They hold what jobs run, below the project's root.
var linkFolders = []string{"benchmarks", "runners", DefaultsFolder}

// maxLinkedFolders bounds the search where links to folders lead to further links, or back to a folder above.
const maxLinkedFolders = 1000

// findLinkedFiles returns the files in linkFolders that are symbolic links or lie behind one, relative to the project's root.
func (s *Snapshot) findLinkedFiles() (linked []string) {
	followed := 0
	var walk func(dir string, behindLink bool)
	walk = func(dir string, behindLink bool) {
		for _, name := range s.Names(s.inRepository(dir)) {
			switch entry, file := s.list(dir)[name], path.Join(dir, name); {
			case entry.Dir:
				walk(file, behindLink)
			case entry.ID == "" && s.isLink(file) && len(s.list(file)) > 0:
				above := strings.HasPrefix(s.RealPath(s.inRepository(dir))+"/", s.RealPath(s.inRepository(file))+"/")
				if followed++; !above && followed <= maxLinkedFolders {
					walk(file, true)
				}
			case behindLink, entry.ID == "" && s.isLink(file):
				linked = append(linked, file)
			}
		}
	}
	for _, dir := range linkFolders {
		walk(dir, s.isLink(dir))
	}
	return linked
}

// isLink reports whether the last step of a path below the project's root is a symbolic link that leads somewhere.
func (s *Snapshot) isLink(name string) bool {
	name = s.inRepository(name)
	actual := s.RealPath(name)
	return actual != name && actual != path.Join(s.RealPath(path.Dir(name)), path.Base(name))
}

// changedBehindLinks returns the linked files whose content differs. The folders that hold them may be the same on both sides.
func (c *Change) changedBehindLinks() []string {
	const key = "\x00linked" // no pattern has this form
	return c.files.Get(key, func() []string {
		if !c.mayChangeOtherFiles("/") {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(c.Head.linkedFiles()), func(name string) bool { return c.Base.peek(name) == c.Head.peek(name) })
	})
}

// mayChangeOtherFiles reports, without reading any, whether a file below dir may differ that is neither a master nor the changelog.
// Most changes have none, and so need no search for links.
func (c *Change) mayChangeOtherFiles(dir string) bool {
	before, after := c.Base.list(dir), c.Head.list(dir)
	return slices.ContainsFunc(namesInEither(before, after), func(name string) bool {
		was, is, file := before[name], after[name], dir+name
		isAt := func(known *File) bool { return "/"+known.Path == file }
		switch {
		case was.ID != "" && was.ID == is.ID, name == ".git", isAt(c.Head.Changelog), slices.ContainsFunc(c.Head.Masters, isAt):
			return false
		case was.Dir && is.Dir:
			return c.mayChangeOtherFiles(file + "/")
		}
		return !c.Head.isLink(file) || c.Base.RealPath(file[1:]) != c.Head.RealPath(file[1:])
	})
}
