// Package interrupt ends the program on Ctrl-C or SIGTERM, but never in the middle of a write.
//
// A signal before the first file is replaced cancels the command, and nothing is written.
// After that, the command runs to its end, so that its output and exit status say what it wrote.
package interrupt

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// ErrInterrupted is the refusal to write after a signal.
var ErrInterrupted = errors.New("interrupted")

const (
	// cancelGrace lets a cancelled command clean up.
	cancelGrace = 200 * time.Millisecond
	// reportGrace lets a command that has written print its report, which a reader that is stuck could hold up for ever.
	reportGrace = 5 * time.Second
)

// A Guard orders a signal and the writes of a process. The zero Guard has seen neither.
type Guard struct {
	writing sync.RWMutex

	mu                     sync.Mutex
	interrupted, committed bool
}

// Process is the guard that Watch reports signals to.
var Process = &Guard{}

// Watch returns a context that a signal cancels. If the program has not ended soon after, Watch calls exit.
func Watch(exit func(written bool)) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		committed := Process.Interrupt()
		grace := reportGrace
		if !committed {
			cancel()
			grace = cancelGrace
		}
		Process.awaitWrites()
		time.Sleep(grace)
		Process.writing.Lock() // no further write may start
		exit(committed)
	}()
	return ctx
}

// Interrupt records a signal. It reports whether files are already being replaced, so that the signal comes too late.
func (g *Guard) Interrupt() (committed bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.interrupted = !g.committed
	return g.committed
}

func (g *Guard) awaitWrites() {
	g.writing.Lock()
	defer g.writing.Unlock()
}

// Hold keeps a signal from ending the program until release is called. Calls must not nest.
func (g *Guard) Hold() (release func()) {
	g.writing.RLock()
	return g.writing.RUnlock
}

// Err returns ErrInterrupted if a write should be given up.
func (g *Guard) Err() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.interrupted {
		return ErrInterrupted
	}
	return nil
}

// Commit is Err for the last moment before a file is replaced. If it returns nil, no later signal cancels the command.
func (g *Guard) Commit() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.interrupted {
		return ErrInterrupted
	}
	g.committed = true
	return nil
}
