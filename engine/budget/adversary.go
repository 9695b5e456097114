package budget

import (
	"cmp"
	"math"
	"slices"
)

// targets are what an adversary can do to each customer. It always lowers a
// customer's strongest edges first, so its only choice is how many.
type targets struct {
	start []int32   // customer t owns the positions start[t] to start[t+1]
	edge  []int32   // strongest first
	harm  []float64 // the value lost by lowering the customer's edges up to this one
}

func (g *targets) count(t int) int { return int(g.start[t+1] - g.start[t]) }

// harmOf returns the value lost by lowering the first j edges of customer t.
func (g *targets) harmOf(t, j int) float64 {
	if j == 0 {
		return 0
	}
	return g.harm[int(g.start[t])+j-1]
}

// attack returns the least value of x when at most gamma edges fall to their Low, and
// those edges in order. It is exact: sharing gamma among the customers is a
// multiple-choice knapsack, of which all but a small core is settled by its linear
// relaxation. That takes O(E log E), and the core at most O(E·gamma).
func (sc *Scenario) attack(customers int, x []float64, gamma int) (value float64, edges []int32) {
	depth := make([]float64, customers)
	sc.depths(x, depth)
	g := sc.targets(x, depth)
	taken, price, left := g.relax(gamma)
	if left > 0 {
		g.settle(taken, price, left, gamma)
	}
	value = reached(depth)
	for t, j := range taken {
		value -= g.harmOf(t, j)
		edges = append(edges, g.edge[g.start[t]:][:j]...)
	}
	slices.Sort(edges)
	return max(0, value), edges
}

func (sc *Scenario) targets(x, depth []float64) *targets {
	rate, low := sc.rates(), sc.lowRates()
	each := func(visit func(e, t int32, strength float64)) {
		for s, units := range x {
			for e := sc.Start[s]; units > 0 && e < sc.Start[s+1]; e++ {
				if low[e] < rate[e] {
					visit(e, sc.Customer[e], float64(units*(rate[e]-low[e])))
				}
			}
		}
	}
	start := make([]int32, len(depth)+1)
	each(func(_, t int32, _ float64) { start[t+1]++ })
	for t := range depth {
		start[t+1] += start[t]
	}
	type link struct {
		strength float64
		edge     int32
	}
	links, next := make([]link, start[len(depth)]), slices.Clone(start)
	each(func(e, t int32, strength float64) { links[next[t]] = link{strength, e}; next[t]++ })

	g := &targets{start, make([]int32, len(links)), make([]float64, len(links))}
	for t := range depth {
		slices.SortFunc(links[start[t]:start[t+1]], func(a, b link) int {
			return cmp.Or(cmp.Compare(b.strength, a.strength), cmp.Compare(a.edge, b.edge))
		})
		before, left := math.Expm1(-depth[t]), depth[t]
		for k := start[t]; k < start[t+1]; k++ {
			left -= links[k].strength
			g.edge[k], g.harm[k] = links[k].edge, math.Expm1(-max(0, left))-before
		}
	}
	return g
}

// relax takes the steps of the customers' concave hulls, steepest first, until one
// does not fit. It returns how many edges each customer loses, the slope of that step
// and how much of gamma is left. If nothing is, the choice is optimal.
func (g *targets) relax(gamma int) (taken []int, price float64, left int) {
	type step struct {
		slope        float64
		customer, to int32
	}
	taken = make([]int, len(g.start)-1)
	var steps []step
	for t := range taken {
		first := len(steps)
		for j := 1; j <= min(gamma, g.count(t)); j++ {
			for {
				from := 0
				if len(steps) > first {
					from = int(steps[len(steps)-1].to)
				}
				slope := (g.harmOf(t, j) - g.harmOf(t, from)) / float64(j-from)
				if from == 0 || slope < steps[len(steps)-1].slope {
					steps = append(steps, step{slope, int32(t), int32(j)})
					break
				}
				steps = steps[:len(steps)-1]
			}
		}
	}
	slices.SortFunc(steps, func(a, b step) int {
		if a.slope != b.slope {
			return cmp.Compare(b.slope, a.slope)
		}
		return cmp.Compare(a.customer, b.customer)
	})
	left = gamma
	for _, s := range steps {
		size := int(s.to) - taken[s.customer]
		if size > left {
			return taken, s.slope, left
		}
		taken[s.customer], left = int(s.to), left-size
	}
	return taken, 0, 0
}

// A change moves one customer from the relaxed choice by some edges. Its regret is
// how much that costs when every edge is paid for at the relaxation's price.
type change struct {
	customer, by int
	regret       float64
}

// settle makes the relaxed choice optimal, by the changes of least total regret that
// use exactly what is left.
//
// One change alone can do that, and those with more regret than it are of no use.
// Nor are more than 2d changes ever needed, where d is the largest: among more, some
// would cancel out (Steinitz's argument). So the best 2d of each size suffice.
func (g *targets) settle(taken []int, price float64, left, gamma int) {
	each := func(visit func(change)) {
		for t, base := range taken {
			for j := range min(gamma, g.count(t)) + 1 {
				if j != base {
					visit(change{t, j - base, max(0, g.harmOf(t, base)-g.harmOf(t, j)+float64(price*float64(j-base)))})
				}
			}
		}
	}
	single := change{regret: math.Inf(1)}
	each(func(c change) {
		if c.by == left && c.regret < single.regret {
			single = c
		}
	})
	useful, largest := []change{single}, left
	each(func(c change) {
		if c.regret < single.regret {
			useful, largest = append(useful, c), max(largest, c.by, -c.by)
		}
	})
	slices.SortFunc(useful, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.by, b.by), cmp.Compare(a.regret, b.regret), cmp.Compare(a.customer, b.customer))
	})
	var core []change
	for i, c := range useful {
		if i < 2*largest || useful[i-2*largest].by != c.by {
			core = append(core, c)
		}
	}
	slices.SortStableFunc(core, func(a, b change) int { return cmp.Compare(a.customer, b.customer) })

	// Count each customer's options from its lowest, so that no size is negative.
	var groups [][]change
	for from, to := 0, 0; from < len(core); from = to {
		t := core[from].customer
		for to < len(core) && core[to].customer == t {
			to++
		}
		group, lowest := append([]change{{customer: t}}, core[from:to]...), min(0, core[from].by)
		for i := range group {
			group[i].by -= lowest
		}
		taken[t], left, groups = taken[t]+lowest, left-lowest, append(groups, group)
	}
	choose(groups, left, taken)
}

// choose applies one change of each group, with the given total size and the least
// regret. Halving the groups keeps the memory linear (Hirschberg 1975, "A linear
// space algorithm for computing maximal common subsequences").
func choose(groups [][]change, size int, taken []int) {
	if len(groups) == 1 {
		taken[groups[0][0].customer] += size
		return
	}
	half := len(groups) / 2
	first, second := leastRegrets(groups[:half], size), leastRegrets(groups[half:], size)
	split := 0
	for k := range first {
		if first[k]+second[size-k] < first[split]+second[size-split] {
			split = k
		}
	}
	choose(groups[:half], split, taken)
	choose(groups[half:], size-split, taken)
}

// leastRegrets returns, for each total size up to the given one, the least regret of
// one change from each group.
func leastRegrets(groups [][]change, size int) []float64 {
	least := slices.Repeat([]float64{math.Inf(1)}, size+1)
	least[0] = 0
	for _, group := range groups {
		for k := size; k >= 0; k-- {
			best := math.Inf(1)
			for _, c := range group {
				if c.by <= k && least[k-c.by]+c.regret < best {
					best = least[k-c.by] + c.regret
				}
			}
			least[k] = best
		}
	}
	return least
}
