// Package parallel runs independent work on all cores, and returns the results in input order.
package parallel

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns work(item) for every item, in order. A panic in work is propagated to the caller.
func Map[In, Out any](items []In, work func(In) Out) []Out {
	if len(items) == 1 {
		return []Out{work(items[0])}
	}
	results := make([]Out, len(items))
	var (
		next     atomic.Int64
		panicked atomic.Pointer[any]
		workers  sync.WaitGroup
	)
	runWorker := func() {
		defer func() {
			if panicValue := recover(); panicValue != nil {
				panicked.Store(&panicValue)
			}
		}()
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			results[i] = work(items[i])
			// With every core busy, the garbage collector runs only when a worker yields, and write barriers slow
			// every worker until it finishes.
			runtime.Gosched()
		}
	}
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		workers.Go(runWorker)
	}
	runWorker()
	workers.Wait()
	if panicValue := panicked.Load(); panicValue != nil {
		panic(*panicValue)
	}
	return results
}

// TryMap is [Map] for work that can fail. It returns all the errors, joined in the items' order.
func TryMap[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	type attempt struct {
		result Out
		err    error
	}
	results := make([]Out, len(items))
	var errs []error
	attempts := Map(items, func(item In) attempt {
		result, err := work(item)
		return attempt{result, err}
	})
	for i, done := range attempts {
		results[i] = done.result
		if done.err != nil {
			errs = append(errs, done.err)
		}
	}
	return results, errors.Join(errs...)
}
