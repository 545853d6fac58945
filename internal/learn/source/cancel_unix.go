//go:build unix

package source

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren makes cancelling kill git's child processes too, which would otherwise keep waiting for a silent server.
// Git runs in a new session, so it also has no terminal on which to ask for a password.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
