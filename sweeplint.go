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
	// Catching SIGPIPE turns a closed pipe into a write error. Old versions of pre-commit treat a hook that is killed by a signal as a success.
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

// postponeCollection delays the first garbage collection until the heap reaches 24 MB.
// Most checks finish before that. After the first collection, the usual setting applies again.
func postponeCollection() {
	usual := debug.SetGCPercent(600)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
