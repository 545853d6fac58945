// Package sweeplint is the sweeplint command as a function, so that a team can
// build it with rules of its own:
//
//	func main() { sweeplint.Main(append(checks.All(), mine.Rule)...) }
package sweeplint

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/sweeplint/sweeplint/internal/cli"
	"github.com/sweeplint/sweeplint/internal/support/interrupt"
	"github.com/sweeplint/sweeplint/lint"
)

// Main runs the command line with the given rules, and exits.
func Main(rules ...*lint.Rule) {
	postponeCollection()
	// A closed pipe becomes a write error, and not a death by signal, which old versions of pre-commit take for success.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx := interrupt.Watch(func(written bool) {
		if written {
			fmt.Fprintln(os.Stderr, "sweeplint: interrupted after the files were written")
			os.Exit(cli.ExitFindings)
		}
		fmt.Fprintln(os.Stderr, "sweeplint: interrupted")
		os.Exit(cli.ExitTrouble)
	})
	os.Exit(cli.Run(ctx, rules, os.Args[1:], os.Stdout, os.Stderr))
}

// postponeCollection puts the first garbage collection off until the heap has
// 24 MB. Most checks are over by then, and larger ones go on as usual.
func postponeCollection() {
	usual := debug.SetGCPercent(600)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
