//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner keeps a run as root, as in a container, from taking a file away from its user.
func keepOwner(temp *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = temp.Chown(int(stat.Uid), int(stat.Gid)) // other users may not, and own what they write
	}
}
