package submodular

import (
	"context"
	"slices"
)

// Improve is local search from a set that is allowed. It takes each item out in turn, and
// puts in the best one that then fits, until no such swap helps or it has made limit
// evaluations. A pass takes n evaluations for each item. The value never falls, so the
// set keeps its guarantee.
func Improve(ctx context.Context, f Oracle, p Problem, from Result, limit int) Result {
	p.OnStep = nil
	s := begin(ctx, f, p)
	items, all := slices.Clone(from.Items), p.candidates(f.Items())
	// The place after the last item takes nothing out, and so spends what swaps have saved.
	for place, idle := 0, 0; idle <= len(items) && s.Evaluations < limit && !s.cancelled(); place = (place + 1) % (len(items) + 1) {
		rest := slices.Delete(slices.Clone(items), place, min(place+1, len(items)))
		hold(f, rest)
		best, spent := entry{item: -1}, 0.0
		if place < len(items) {
			best.rank = s.gain(items[place]) * swapMargin
		}
		for _, x := range rest {
			spent += p.cost(x)
		}
		for _, x := range all {
			if p.fits(x, spent) && !slices.Contains(items, x) && !s.cancelled() {
				if gain := s.gain(x); gain > best.rank {
					best = entry{rank: gain, item: x}
				}
			}
		}
		if idle++; best.item >= 0 {
			items, idle = slices.Insert(rest, place, best.item), 0
		}
		p.Progress.Report(min(s.Evaluations, limit), limit)
	}
	hold(f, nil)
	for _, x := range items {
		s.take(x, s.gain(x))
	}
	s.Evaluations += from.Evaluations
	return s.finish(from.Guarantee)
}

// swapMargin keeps rounding from swapping two equal items for ever.
const swapMargin = 1 + 1e-10
