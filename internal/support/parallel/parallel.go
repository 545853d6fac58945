// Package parallel spreads work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls work for each item on all cores, and returns the results in the items' order.
// A panic in work is raised again in the caller's goroutine, where it can be recovered.
func Map[T, R any](items []T, work func(T) R) []R {
	results := make([]R, len(items))
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			results[i] = work(items[i])
		}
	}
	var workers sync.WaitGroup
	var failure atomic.Pointer[workerPanic]
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(&workerPanic{cause})
				}
			}()
			drain()
		})
	}
	drain()
	workers.Wait()
	if p := failure.Load(); p != nil {
		panic(p.cause)
	}
	return results
}

type workerPanic struct{ cause any }

// Start runs work in the background to fill a cache ahead of time. Work may be nil.
// A panic in work is ignored, since the code that needs the result will meet the same panic.
func Start(work func()) {
	if work != nil {
		go func() {
			defer func() { _ = recover() }()
			work()
		}()
	}
}
