package walk

import (
	"context"
	"math"
	"slices"
)

// A Start is a node, or [Anywhere].
type Start int32

// Anywhere starts a walk at a uniformly random node.
const Anywhere Start = -1

// Law returns the chance of starting at each of n nodes.
func (s Start) Law(n int) []float64 {
	if s == Anywhere {
		return slices.Repeat([]float64{1 / float64(n)}, n)
	}
	law := make([]float64, n)
	law[s] = 1
	return law
}

// Laws are exact curves, with a value for each of a rising list of steps.
type Laws struct {
	Missed   []float64 // the chance that no summit has been seen
	Distance []float64 // total variation from the target
	Lazy     []float64 // the same for the lazy walk (I + P)/2
}

// chances are a node's under three laws that are followed together: the walk's, the same
// without the walks that have seen a summit, and the lazy walk's.
type chances struct{ all, lost, lazy float64 }

// Laws follows the walk's whole distribution, at O(edges) a step.
func (c *Chain) Laws(ctx context.Context, start Start, steps []int) (Laws, error) {
	n, summits := len(c.Height), append(c.Summits(), c.Lifts...)
	law, next := make([]chances, n), make([]chances, n)
	for i, x := range start.Law(n) {
		law[i] = chances{x, x, x}
	}
	var out Laws
	for t := 0; len(steps) > 0 && ctx.Err() == nil; t++ {
		for _, i := range summits {
			law[i].lost = 0
		}
		if t == steps[0] {
			var missed, distance, lazy float64
			for i, x := range law {
				missed, distance, lazy = missed+x.lost, distance+math.Abs(x.all-c.Target[i]), lazy+math.Abs(x.lazy-c.Target[i])
			}
			out, steps = Laws{append(out.Missed, missed), append(out.Distance, distance/2), append(out.Lazy, lazy/2)}, steps[1:]
		}
		c.push(law, next)
		law, next = next, law
	}
	return out, ctx.Err()
}

// push sets next to the laws one step later.
func (c *Chain) push(law, next []chances) {
	// Less than this cannot matter, and arithmetic near underflow is slow.
	kept := func(x float64) float64 {
		if x < 1e-200 {
			return 0
		}
		return x
	}
	for i, x := range law {
		next[i] = chances{x.all * c.stay[i], x.lost * c.stay[i], x.lazy * (1 + c.stay[i]) / 2}
	}
	for i, x := range law {
		all, lost, lazy := kept(x.all), kept(x.lost), kept(x.lazy)/2
		neighbours, _ := c.Graph.Row(i)
		for p, move := range c.move[c.Graph.Start[i]:][:len(neighbours)] {
			to := &next[neighbours[p]]
			to.all, to.lost, to.lazy = to.all+float64(all*move), to.lost+float64(lost*move), to.lazy+float64(lazy*move)
		}
	}
}
