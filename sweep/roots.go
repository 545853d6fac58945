package sweep

import (
	"fmt"
	"sync"
)

// LoadSides loads the base and the head of a change concurrently. The head uses the base's root as long as the head has
// any project file there, so that a change cannot get a copy of the project checked in place of the real project.
func LoadSides(loadBase, loadHead func(root string) (*Snapshot, error)) (base, head *Snapshot, err error) {
	var baseErr error
	var loading sync.WaitGroup
	loading.Go(func() { base, baseErr = loadBase("") })
	head, err = loadHead("")
	loading.Wait()
	if isAmbiguous(baseErr) && err == nil {
		base, baseErr = loadBase(head.Root)
	}
	if baseErr == nil && !base.IsEmpty() {
		hasOtherRoot := err == nil && head.Root != base.Root
		if hasOtherRoot || isAmbiguous(err) {
			head, err = loadHead(base.Root)
		}
	}
	if err == nil && baseErr != nil {
		err = fmt.Errorf("in the base: %w", baseErr)
	}
	return base, head, err
}
