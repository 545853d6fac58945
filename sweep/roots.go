package sweep

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/yamldoc"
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

// IsLinkIn reports whether a path leads through a symbolic link to or from one of the project's own files, as one kept for old tools may.
func (s *Snapshot) IsLinkIn(name string) bool {
	links, ok := s.files.(interface{ RealPath(string) string })
	return ok && slices.ContainsFunc(append([]*yamldoc.File{s.Changelog}, s.Masters...), func(own *yamldoc.File) bool { return links.RealPath(own.Path) == links.RealPath(name) })
}
