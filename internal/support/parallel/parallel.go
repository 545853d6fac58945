// Package parallel spreads work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns what work gives for each item, in order. A panic in work is
// raised again in the caller, who can recover from it.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			results[i] = work(items[i])
		}
	}
	var workers sync.WaitGroup
	var raise atomic.Pointer[func()]
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					raise.Store(new(func() { panic(cause) }))
				}
			}()
			drain()
		})
	}
	drain()
	workers.Wait()
	if again := raise.Load(); again != nil {
		(*again)()
	}
	return results
}

// Start does work ahead of time, and does not wait for it. The work may be nil. A panic in it is dropped, since whoever needs the result meets the same fault.
func Start(work func()) {
	if work != nil {
		go func() {
			defer func() { _ = recover() }()
			work()
		}()
	}
}
