//go:build !unix

package source

import "os/exec"

// cancelWithChildren does nothing outside Unix, where cancelling ends git but not its child processes.
func cancelWithChildren(*exec.Cmd) {}
