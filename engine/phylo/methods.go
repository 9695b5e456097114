package phylo

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Method says how to rebuild a tree.
type Method struct {
	Name string // "nj", "levels" or "cherries"
	// Bounds are for cherry picking. One that is 0 is read off the neighbour-joining tree.
	Bounds Bounds
	NoUndo bool
	Key    rng.Key
}

// Rebuild runs the method, and fills in the bounds that it used.
func (m *Method) Rebuild(ctx context.Context, a *Alignment, progress parallel.Progress) (History, error) {
	switch m.Name {
	case "levels":
		return Levels(ctx, a, m.Key, progress)
	case "cherries":
		if err := CheckCherries(a); err != nil {
			return nil, err
		}
		if m.Bounds.Shortest == 0 || m.Bounds.Longest == 0 {
			rough, err := (&Method{Name: "nj"}).Rebuild(ctx, a, nil)
			if err != nil {
				return nil, err
			}
			tree, _ := rough.Tree(a.Names)
			guess := GuessBounds(tree)
			m.Bounds = Bounds{cmp.Or(m.Bounds.Shortest, guess.Shortest), cmp.Or(m.Bounds.Longest, guess.Longest)}
		}
		return Cherries(ctx, a, m.Bounds, !m.NoUndo, progress)
	}
	d, _, err := a.Distances(ctx)
	if err != nil {
		return nil, err
	}
	return NeighbourJoining(ctx, d)
}

// SitesNeeded returns, for each of some random complete trees with edges of one length, the
// fewest sites with which the method was seen to find the tree, in rising order. It doubles
// the sites until the method succeeds, and then narrows the last doubling to a fifth. A trial
// that fails with the limit gives the limit plus one.
func (m Method) SitesNeeded(ctx context.Context, leaves int, length float64, trials, limit int, key rng.Key) ([]int, error) {
	m.Bounds = Bounds{length, length}
	needed, failures := make([]int, trials), make([]error, trials)
	parallel.Each(ctx, trials, func(_, trial int) {
		truth := Generate("complete", leaves, length, length, key.At(trial).For("tree"))
		enough := func(sites int) bool {
			var h History
			a, _, err := Evolve(truth, sites, key.At(trial))
			if method := m; err == nil {
				h, err = method.Rebuild(ctx, a, nil)
			}
			if err != nil {
				failures[trial] = err
				return true
			}
			tree, _ := h.Tree(a.Names)
			return RobinsonFoulds(tree, truth) == 0
		}
		low, high := 8, min(16, limit)
		for !enough(high) {
			if high == limit {
				needed[trial] = limit + 1
				return
			}
			low, high = high, min(2*high, limit)
		}
		for range 2 {
			if mid := int(math.Sqrt(float64(low) * float64(high))); enough(mid) {
				high = mid
			} else {
				low = mid
			}
		}
		needed[trial] = high
	})
	slices.Sort(needed)
	return needed, cmp.Or(ctx.Err(), cmp.Or(failures...))
}
