package sweep

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

// LoadSides loads the base and the head of a change at the same time. Both take the base's root as long as
// the head has anything there, so that a change cannot have itself judged by a copy of the project.
func LoadSides(loadBase func(root string) (*Snapshot, error), loadHead func(root string) (*Snapshot, error)) (base, head *Snapshot, err error) {
	var baseErr error
	var loading sync.WaitGroup
	loading.Go(func() { base, baseErr = loadBase("") })
	head, err = loadHead("")
	loading.Wait()
	if isAmbiguous(baseErr) && err == nil {
		base, baseErr = loadBase(head.Root)
	}
	if baseErr == nil && !base.IsEmpty() && (isAmbiguous(err) || err == nil && head.Root != base.Root) {
		head, err = loadHead(base.Root)
	}
	if err == nil && baseErr != nil {
		err = fmt.Errorf("in the base: %w", baseErr)
	}
	return base, head, err
}

// Strays returns the changed changelogs and masters that lie in another folder which looks like the project's root.
// Paths start at the repository's root.
func (c *Change) Strays() []string {
	if !c.Head.discovered {
		return nil
	}
	roots := []string{"."}
	for _, name := range c.Head.Names(".") {
		if c.Head.list("/")[name].Dir && !strings.HasPrefix(name, ".") {
			roots = append(roots, name)
		}
	}
	var strays []string
	for _, root := range roots {
		if entry := c.Head.list("/")[root]; root == c.Head.Root || entry.ID != "" && entry.ID == c.Base.list("/")[root].ID {
			continue
		}
		patterns := []string{"/" + path.Join(root, changelogName)}
		for _, master := range c.Head.Masters {
			for _, pattern := range masterPatterns(root) {
				patterns = append(patterns, "/"+path.Join(path.Dir(pattern), path.Base(master.Path)))
			}
		}
		for _, name := range c.Files(patterns...) {
			if file := c.Head.ProjectFile(name); file != nil && !c.Head.isLinkIn(file.Path) {
				strays = append(strays, file.Path)
			}
		}
	}
	return strays
}

// isLinkIn reports whether a path leads through a symbolic link to or from one of the project's own files, as one kept for old tools may.
func (s *Snapshot) isLinkIn(name string) bool {
	links, ok := s.files.(interface{ RealPath(string) string })
	return ok && slices.ContainsFunc(append([]*File{s.Changelog}, s.Masters...), func(own *File) bool { return links.RealPath(own.Path) == links.RealPath(name) })
}
