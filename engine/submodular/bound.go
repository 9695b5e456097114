package submodular

import (
	"context"
	"slices"
)

// Bounds are upper bounds on the optimum of a Problem.
type Bounds struct {
	Prefix      []float64 // the bound from the first 0, 1, 2, … items
	Least       float64   // the best of them; they need not fall as the set grows
	Evaluations int
	Partial     bool // the context ended first; Least is valid unless Prefix is empty
}

// Certified returns the share of the optimum that a value is proved to reach.
func (b Bounds) Certified(value float64) float64 {
	switch {
	case len(b.Prefix) == 0:
		return 0
	case b.Least <= value*slack:
		return 1
	}
	return value / b.Least
}

// Bound returns the online bound of Leskovec et al. (2007) at every prefix S of
// items, the empty one included:
//
//	OPT ≤ f(S) + the sum of the K largest gains outside S.
//
// With costs, the items outside S fill the whole budget in order of gain per cost,
// the last one in part. The distinct items may have been chosen in any way.
//
// The bounds are exact, but found lazily: n evaluations, and for each further
// prefix only those that settle its K largest gains.
func Bound(ctx context.Context, f Oracle, p Problem, items []int32) Bounds {
	p.OnStep = nil
	s := begin(ctx, f, p)
	h := s.singles(true, p.Progress.Part(0, 0.5))
	h.order()
	inside := make([]bool, f.Items())
	prefix := make([]float64, 0, len(items)+1)
	for i := 0; ; i++ {
		extra := s.fill(&h, inside)
		if s.Partial {
			break
		}
		prefix = append(prefix, s.Value+extra)
		p.Progress.Part(0.5, 1).Report(i+1, len(items)+1)
		if i == len(items) {
			break
		}
		inside[items[i]] = true
		s.take(items[i], s.gain(items[i]))
	}
	b := Bounds{Prefix: prefix, Evaluations: s.Evaluations, Partial: s.Partial}
	if len(prefix) > 0 {
		b.Least = slices.Min(prefix)
	}
	return b
}

// fill returns the gain of a fractional knapsack of the items outside the set.
func (s *search) fill(h *heap, inside []bool) (total float64) {
	var used []entry
	for room := s.budget(); room > 0 && len(*h) > 0 && (*h)[0].gain > 0 && !s.cancelled(); {
		switch top := (*h)[0]; {
		case inside[top.item]:
			h.pop()
		case int(top.size) == len(s.Items):
			used = append(used, h.pop())
			total += float64(top.gain * min(1, room/s.cost(top.item)))
			room -= s.cost(top.item)
		default:
			(*h)[0] = s.evaluate(top.item, true)
			h.sink(0)
		}
	}
	for _, e := range used {
		h.push(e)
	}
	return total
}
