package sweep

import (
	"path"
	"slices"
	"sync"
)

// A linkLister is a Files that finds its symbolic links faster than a listing of each folder would.
type linkLister interface {
	Links(paths []string) ([]string, error)
}

// linkFilter returns a function that reports whether a folder within linkFolders may have a symbolic link somewhere below it.
// The search for links can start git, so it waits until the function is asked about a subfolder.
func (s *Snapshot) linkFilter() func(dir string) bool {
	files, ok := s.files.(linkLister)
	if !ok {
		return func(string) bool { return true }
	}
	aboveLinks := sync.OnceValue(func() map[string]bool { return s.foldersAboveLinks(files) })
	return func(dir string) bool {
		return slices.Contains(linkFolders, dir) || aboveLinks()[s.RealPath(s.InRepository(dir))]
	}
}

// foldersAboveLinks searches linkFolders for symbolic links, and returns the real paths of all folders above a link.
func (s *Snapshot) foldersAboveLinks(files linkLister) map[string]bool {
	paths := make([]string, len(linkFolders))
	for i, dir := range linkFolders {
		paths[i] = s.RealPath(s.InRepository(dir))
	}
	links, err := files.Links(paths)
	if err != nil {
		s.fail(err)
	}
	folders := map[string]bool{}
	for _, link := range links {
		for dir := path.Dir(link); dir != "."; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}
