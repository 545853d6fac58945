package fix

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/sweeplint/sweeplint/internal/support/sets"
)

// lockTimeout is how long to wait for a folder's lock.
// A write takes far less, so the timeout expires only if another process is stuck.
const lockTimeout = 10 * time.Second

// lockFolders keeps other sweeplint runs from writing in the folders of the rewritten files.
//
// The lock is on the folder itself. A lock on a file would not survive the rename, and a separate lock file would be left
// behind or need a writable .git. The system releases the lock when the process ends, however that happens.
func lockFolders(root string, rewrites []Rewrite, timeout time.Duration) (unlock func(), err error) {
	var folders []string
	for _, r := range rewrites {
		folders = append(folders, filepath.Dir(filepath.Join(root, r.Path)))
	}
	// All runs lock folders in sorted order, so two runs cannot deadlock.
	folders = sets.Sorted(folders)
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			_ = lock.Unlock() // if unlocking fails, the system releases the lock when the process ends
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	for _, folder := range folders {
		lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
		// On a file system without locks, another run's write is detected only by the comparison just before the rename.
		if locked, _ := lock.TryLockContext(ctx, 5*time.Millisecond); locked {
			held = append(held, lock)
			removeStaleTempFiles(folder)
		} else if ctx.Err() != nil {
			unlock()
			return nil, fmt.Errorf("another process has kept %s locked for %v, so nothing was written; run again once it has ended",
				folder, timeout)
		}
	}
	return unlock, nil
}
