package sweep

import (
	"path"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/parallel"
)

// A linkLister is a Files that finds its symbolic links faster than a listing of each folder would, and caches the result.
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
	links, err := files.Links(s.realLinkFolders())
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

func (s *Snapshot) realLinkFolders() []string {
	paths := make([]string, len(linkFolders))
	for i, dir := range linkFolders {
		paths[i] = s.RealPath(s.InRepository(dir))
	}
	return paths
}

// PrefetchLinks starts the search for the head's symbolic links in the background, so that the search overlaps with Load.
// It starts nothing unless the change edits the folder benchmarks, in which case a check needs the links.
func PrefetchLinks(base, head Files, layout Layout) {
	files, ok := head.(linkLister)
	if !ok {
		return
	}
	root, _, err := discover(head, layout)
	if err != nil {
		return // Load meets the same error, and reports it
	}
	before := newSnapshot(root, base, nil)
	after := newSnapshot(root, head, nil)
	if before.list(".")["benchmarks"].ID != after.list(".")["benchmarks"].ID {
		paths := after.realLinkFolders()
		parallel.Start(func() { _, _ = files.Links(paths) })
	}
}
