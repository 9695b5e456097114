// Package parallel spreads numbered blocks of work over all cores, in such a way
// that the result does not depend on how many there are.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many blocks can run at once: 1 in WebAssembly.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls do(worker, block) for every block in [0, blocks). Calls with the
// same worker, a number below [Workers], never overlap, so it can index scratch
// space. A block must draw its randomness from its own number and write only to
// its own slot, or add to its worker's integer totals.
//
// Each returns the number of blocks done. They are always the first ones, and
// fewer than all only if ctx ended.
func Each(ctx context.Context, blocks int, do func(worker, block int)) int {
	return EachOn(ctx, Workers(), blocks, do)
}

// EachOn is [Each] on at most the given number of workers.
func EachOn(ctx context.Context, workers, blocks int, do func(worker, block int)) int {
	var next atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			block := int(next.Add(1)) - 1
			if block >= blocks {
				return
			}
			do(worker, block)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(workers, blocks); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return min(int(next.Load()), blocks)
}

// A Progress hears what share of a job, from 0 to 1, is done. It may be nil.
// Reports come from one goroutine at a time.
type Progress func(done float64)

// Report tells p, if there is one, that done of total parts are finished.
func (p Progress) Report(done, total int) {
	if p != nil {
		p(float64(done) / float64(max(total, 1)))
	}
}

// Part returns the Progress of a step that covers [from, to] of p's job.
func (p Progress) Part(from, to float64) Progress {
	if p == nil {
		return nil
	}
	return func(done float64) { p(from + done*(to-from)) }
}

// Each is like the function [Each], and reports how far the blocks have come.
func (p Progress) Each(ctx context.Context, blocks int, do func(worker, block int)) int {
	return Each(ctx, blocks, func(worker, block int) {
		do(worker, block)
		if worker == 0 {
			p.Report(block+1, blocks)
		}
	})
}
