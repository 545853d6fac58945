//go:build !unix

package source

import "os/exec"

// cancelWithChildren leaves the default, which ends git alone.
func cancelWithChildren(*exec.Cmd) {}
