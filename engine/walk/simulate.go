package walk

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// first returns where a run begins. Draws are read by step, so walks that share a key
// start together and meet the same luck.
func (c *Chain) first(start Start, key rng.Key) int32 {
	if start == Anywhere {
		return int32(rng.Below(key.Bits(0), len(c.Height)))
	}
	return int32(start)
}

// step takes step t, from 1, at node i. It costs O(log degree).
func (c *Chain) step(i int32, t int, key rng.Key) (proposed, next int32) {
	from, to := c.Graph.Start[i], c.Graph.Start[i+1]
	if from == to {
		return i, i
	}
	for u := key.Unit(2 * t); to-from > 1; {
		if mid := (from + to) / 2; u > c.proposal[mid-1] {
			from = mid
		} else {
			to = mid
		}
	}
	if proposed = c.Graph.Column[from]; key.Unit(2*t+1) <= c.accept[from] {
		return proposed, proposed
	}
	return proposed, i
}

// A Trace is one run. Index 0 of each list is the start.
type Trace struct {
	At, Proposed, Best []int32
	Found              int // the first step at a summit or a lift, or −1
}

// Trace records one run of [Chain.Simulate].
func (c *Chain) Trace(start Start, steps, run int, key rng.Key) Trace {
	key = key.At(run)
	at := c.first(start, key)
	heights, top := c.reached()
	best, proposed, trace := at, at, Trace{Found: -1}
	for t := 0; t <= steps; t++ {
		if heights[at] > heights[best] {
			best = at
		}
		if trace.Found < 0 && heights[at] == top {
			trace.Found = t
		}
		trace.At, trace.Proposed, trace.Best = append(trace.At, at), append(trace.Proposed, proposed), append(trace.Best, best)
		proposed, at = c.step(at, t+1, key)
	}
	return trace
}

// Runs sum up many walks.
type Runs struct {
	Best []numeric.Estimate // the greatest height seen by each of the steps asked for
	// Hitting counts an unfinished run as its patience, so then it is too low.
	Hitting    numeric.Estimate
	Unfinished int
	Found      int // runs that saw a summit by the last of the steps
}

// Simulate walks until a summit is seen or patience, no less than the last of the rising steps, ends.
func (c *Chain) Simulate(ctx context.Context, start Start, steps []int, runs, patience int, key rng.Key, progress parallel.Progress) (Runs, error) {
	type block struct {
		best              []numeric.Tally
		hitting           numeric.Tally
		unfinished, found int
	}
	size := max(8, runs/256)
	heights, top := c.reached()
	blocks := make([]block, (runs+size-1)/size)
	progress.Each(ctx, len(blocks), func(_, index int) {
		b := &blocks[index]
		b.best = make([]numeric.Tally, len(steps))
		for run := index * size; run < min(runs, (index+1)*size); run++ {
			luck, t := key.At(run), 0
			at := c.first(start, luck)
			best := heights[at]
			walkUntil := func(end int) {
				for t < end && best < top {
					t++
					if _, at = c.step(at, t, luck); heights[at] > best {
						best = heights[at]
					}
				}
			}
			for i, end := range steps {
				walkUntil(end)
				b.best[i].Add(best)
			}
			if best == top {
				b.found++
			}
			if walkUntil(patience); best < top {
				b.unfinished++
			}
			b.hitting.Add(float64(t))
		}
	})
	if err := ctx.Err(); err != nil {
		return Runs{}, err
	}
	var out Runs
	var hitting numeric.Tally
	best := make([]numeric.Tally, len(steps))
	for _, b := range blocks {
		hitting.Merge(b.hitting)
		out.Unfinished, out.Found = out.Unfinished+b.unfinished, out.Found+b.found
		for i := range best {
			best[i].Merge(b.best[i])
		}
	}
	out.Hitting = hitting.Estimate()
	for i := range best {
		out.Best = append(out.Best, best[i].Estimate())
	}
	return out, nil
}

// Checkpoints returns about 120 steps from 0 to last, dense at first as for a logarithmic axis.
func Checkpoints(last int) []int {
	steps := []int{0}
	for t := 1; t < last; t += max(1, min(t/8, last/80)) {
		steps = append(steps, t)
	}
	return append(steps, last)
}
