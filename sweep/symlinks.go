package sweep

import (
	"path"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/srt"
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
var linkFolders = []string{"benchmarks", "runners", srt.DefaultsFolder}

// maxLinkedFolders bounds the search where links to folders lead to further links, or back to a folder above.
const maxLinkedFolders = 1000

// findLinkedFiles returns the files in linkFolders that are symbolic links or lie behind one, relative to the project's root.
func (s *Snapshot) findLinkedFiles() (linked []string) {
	followed := 0
	mayHaveLinks := s.linkFilter()
	var walk func(dir string, behindLink bool)
	walk = func(dir string, behindLink bool) {
		if !behindLink && !mayHaveLinks(dir) {
			return
		}
		for _, name := range s.Names(s.InRepository(dir)) {
			switch entry, file := s.List(dir)[name], path.Join(dir, name); {
			case entry.Dir:
				walk(file, behindLink)
			case entry.ID == "" && s.IsLink(file) && len(s.List(file)) > 0:
				above := strings.HasPrefix(s.RealPath(s.InRepository(dir))+"/", s.RealPath(s.InRepository(file))+"/")
				followed++
				if !above && followed <= maxLinkedFolders {
					walk(file, true)
				}
			case behindLink, entry.ID == "" && s.IsLink(file):
				linked = append(linked, file)
			}
		}
	}
	for _, dir := range linkFolders {
		walk(dir, s.IsLink(dir))
	}
	return linked
}

// IsLink reports whether the last step of a path below the project's root is a symbolic link that leads somewhere.
func (s *Snapshot) IsLink(name string) bool {
	name = s.InRepository(name)
	actual := s.RealPath(name)
	return actual != name && actual != path.Join(s.RealPath(path.Dir(name)), path.Base(name))
}
