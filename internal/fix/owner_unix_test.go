//go:build unix

package fix

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestWriteKeepsTheOwner(t *testing.T) {
	root := folderWith(t, map[string]string{"a": "one\n"})
	name := filepath.Join(root, "a")
	if os.Chown(name, 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	must(t, Write(root, []Rewrite{{Path: "a", Before: "one\n", After: "1\n"}}))
	var stat syscall.Stat_t
	must(t, syscall.Stat(name, &stat))
	if stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("it belongs to %d:%d", stat.Uid, stat.Gid)
	}
}
