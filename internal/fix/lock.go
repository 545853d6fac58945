package fix

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// lockTimeout is far longer than a write takes, so it ends only the wait for a process that is stuck.
const lockTimeout = 10 * time.Second

// lockFolders keeps other runs from writing in the folders that hold the files.
//
// The lock is on the folder itself. A file's own lock would not outlast the
// rename, and a lock file would be left lying around or need a writable .git. The system
// releases it when the process ends, however that happens.
func lockFolders(root string, rewrites []Rewrite, timeout time.Duration) (unlock func(), err error) {
	var folders []string
	for _, r := range rewrites {
		folders = append(folders, filepath.Dir(filepath.Join(root, r.Path)))
	}
	// With one order for all, no two runs wait for each other.
	slices.Sort(folders)
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			_ = lock.Unlock() // at the latest, the end of the process does it
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	for _, folder := range slices.Compact(folders) {
		lock := flock.New(folder, flock.SetFlag(os.O_RDONLY))
		// Where the file system has no locks, a change is noticed only by the comparison just before the rename.
		if locked, _ := lock.TryLockContext(ctx, 5*time.Millisecond); locked {
			held = append(held, lock)
			removeStaleTempFiles(folder)
		} else if ctx.Err() != nil {
			unlock()
			return nil, fmt.Errorf("another process has kept %s locked for %v, so nothing was written; run again once it has ended", folder, timeout)
		}
	}
	return unlock, nil
}
