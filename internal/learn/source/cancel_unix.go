//go:build unix

package source

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren has a cancelled git take its helpers with it, which would else keep waiting for a silent server.
// In a session of their own they also have no terminal to ask for a password at.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
