package walk

import (
	"context"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

// reached returns the height that a walk gains at each node: a lift takes it to the top.
func (l Landscape) reached() (heights []float64, top float64) {
	heights, top = slices.Clone(l.Height), slices.Max(l.Height)
	for _, i := range l.Lifts {
		heights[i] = top
	}
	return heights, top
}

// WithLifts returns the same walk on the same heights, with other lifts.
func (c *Chain) WithLifts(lifts []int32) *Chain {
	other := *c
	other.Lifts = lifts
	return &other
}

// Savings samples walks from random starts, and returns the steps that a set of lifts would
// have saved them. A walk takes the first lift that it meets, so the function is submodular.
func (c *Chain) Savings(ctx context.Context, key rng.Key) submodular.Oracle {
	const visits, steps = 1_000_000, 5_000_000 // over all runs
	n, top := len(c.Height), slices.Max(c.Height)
	runs := max(50, min(1000, visits/n))
	s := &savings{visits: make([][]visit, n), saved: make([]int32, runs)}
	var seen []int32
	for run := int32(0); int(run) < runs && ctx.Err() == nil; run++ {
		luck, t := key.At(int(run)), 0
		seen = seen[:0]
		for at := c.first(Anywhere, luck); c.Height[at] < top && t < steps/runs; _, at = c.step(at, t, luck) {
			if own := s.visits[at]; len(own) == 0 || own[len(own)-1].run != run {
				s.visits[at], seen = append(own, visit{run, int32(-t)}), append(seen, at)
			}
			t++
		}
		for _, i := range seen {
			s.visits[i][len(s.visits[i])-1].saving += int32(t)
		}
	}
	return s
}

// A visit is a run's first to a node, with the steps that the run still had before it.
type visit struct{ run, saving int32 }

type savings struct {
	visits [][]visit // to each node
	saved  []int32   // for each run, by the lifts so far
}

func (s *savings) Items() int { return len(s.visits) }
func (s *savings) Reset()     { clear(s.saved) }

func (s *savings) Gain(node int32) (gain float64) {
	for _, v := range s.visits[node] {
		gain += float64(max(0, v.saving-s.saved[v.run]))
	}
	return gain
}

func (s *savings) Add(node int32) {
	for _, v := range s.visits[node] {
		s.saved[v.run] = max(s.saved[v.run], v.saving)
	}
}
