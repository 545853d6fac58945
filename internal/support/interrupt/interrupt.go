// Package interrupt ends the program on Ctrl-C or SIGTERM, but never in the middle of a write.
//
// A signal before the first file is replaced cancels the command, and nothing is written.
// After a file is replaced, the command runs to its end, so that its output and exit status report what it wrote.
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

// ErrInterrupted is the error for a write that was cancelled by a signal.
var ErrInterrupted = errors.New("interrupted")

const (
	// cancelGrace is how long a cancelled command may take to clean up.
	cancelGrace = 200 * time.Millisecond
	// reportGrace is how long a command may take to print its report after writing files. A blocked pipe could delay the report for ever.
	reportGrace = 5 * time.Second
)

// A Guard decides whether a signal came before or after the first write to a file. The zero Guard is ready.
type Guard struct {
	writing sync.RWMutex

	mu                     sync.Mutex
	interrupted, committed bool
	cleanups               []func()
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
		Process.writing.Lock() // the lock is never released, so that no write starts before the exit
		Process.cleanUp()
		exit(committed)
	}()
	return ctx
}

// Interrupt records a signal. It reports whether files are already being replaced, in which case the signal cancels nothing.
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

// Err returns ErrInterrupted if a signal has cancelled the command, so that nothing may be written.
func (g *Guard) Err() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.interrupted {
		return ErrInterrupted
	}
	return nil
}

// Commit must be called just before a file is replaced. It returns ErrInterrupted if a signal has cancelled the command.
// Once Commit has returned nil, no later signal cancels the command.
func (g *Guard) Commit() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.interrupted {
		return ErrInterrupted
	}
	g.committed = true
	return nil
}

// BeforeExit registers a cleanup that must also run if a signal ends the program, which skips deferred calls.
// The caller runs the returned function in place of cleanup. The cleanup runs once, and the exit waits for it.
func (g *Guard) BeforeExit(cleanup func()) func() {
	once := sync.OnceFunc(cleanup)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.cleanups = append(g.cleanups, once)
	return once
}

func (g *Guard) cleanUp() {
	g.mu.Lock()
	cleanups := g.cleanups
	g.mu.Unlock()
	for _, cleanup := range cleanups {
		cleanup()
	}
}
