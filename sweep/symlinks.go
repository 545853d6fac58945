package sweep

import (
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/srt"
)

// A linkResolver is a tree of Files that can follow symbolic links.
type linkResolver interface{ RealPath(name string) string }

// RealPath follows the symbolic links in a path. It returns the path unchanged if there is no such file.
// Both paths start at the repository's root.
func (s *Snapshot) RealPath(name string) string {
	if files, ok := s.files.(linkResolver); ok && name != "" {
		return files.RealPath(name)
	}
	return name
}

// linkFolders are the folders, relative to the project's root, that are searched for symbolic links. They contain the files that jobs run.
var linkFolders = []string{"benchmarks", "runners", srt.DefaultsFolder}

// maxLinkedFolders limits how many links to folders are followed, since such links may lead to further links or form a cycle.
const maxLinkedFolders = 1000

// findLinkedFiles returns the files in linkFolders that are symbolic links or lie in a linked folder. Paths start at the project's root.
func (s *Snapshot) findLinkedFiles() (linked []string) {
	followed := 0
	mayHaveLinks := s.linkFilter()
	var walk func(dir string, behindLink bool)
	walk = func(dir string, behindLink bool) {
		if !behindLink && !mayHaveLinks(dir) {
			return
		}
		for _, name := range s.Names(s.InRepository(dir)) {
			entry := s.list(dir)[name]
			file := path.Join(dir, name)
			switch {
			case entry.Dir:
				walk(file, behindLink)
			case entry.ID == "" && s.isLink(file) && len(s.list(file)) > 0:
				above := strings.HasPrefix(s.RealPath(s.InRepository(dir))+"/", s.RealPath(s.InRepository(file))+"/")
				followed++
				if !above && followed <= maxLinkedFolders {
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

// isLink reports whether the last element of a path is a symbolic link whose target exists. The path starts at the project's root.
func (s *Snapshot) isLink(name string) bool {
	name = s.InRepository(name)
	actual := s.RealPath(name)
	return actual != name && actual != path.Join(s.RealPath(path.Dir(name)), path.Base(name))
}

// isLinkedToOwnFile reports whether a path leads to the project's own changelog or master once symbolic links are followed.
// A repository may keep such a link for old tools.
func (s *Snapshot) isLinkedToOwnFile(name string) bool {
	links, ok := s.files.(linkResolver)
	return ok && slices.ContainsFunc(s.ownPaths(), func(own string) bool { return links.RealPath(own) == links.RealPath(name) })
}
