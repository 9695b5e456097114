package spread

import (
	"math"

	"cascadelab/engine/numeric"
)

// Under the rule of Watts a node is vulnerable if one active neighbour is enough. One
// seed can set off a global cascade in a large random network when the vulnerable
// nodes percolate: when Σ k(k-1)P(k) over their degrees k exceeds the mean degree.

// Branching returns that sum over the mean degree, for this network's own degrees and
// thresholds. In a directed network it uses in-degree times out-degree for k(k-1).
func (net *Network) Branching() float64 {
	g, sum := net.Graph, 0
	for _, v := range net.Open() {
		if onward := g.Out().Degree(v); net.Needs(v) <= 1 {
			if !g.Directed {
				onward--
			}
			sum += g.In().Degree(v) * onward
		}
	}
	return float64(sum) / float64(max(1, g.Arcs()))
}

// CascadeWindow returns the mean degrees between which a Poisson random network meets
// that condition, if every node needs the given share of its neighbours. There are
// none above a share of 1/4, and no upper end that matters below 1/500.
func CascadeWindow(share float64) (from, to float64, ok bool) {
	if share < 1./500 {
		return 0, 0, false
	}
	largest := int(math.Floor(1/share + slack))
	branching := func(z float64) float64 { // z · P(Poisson(z) ≤ largest - 2)
		sum, term := 0.0, numeric.Exp(-z)
		for k := 1; k < largest; k++ {
			sum, term = sum+term, term*z/float64(k)
		}
		return z * sum
	}
	end := float64(largest)*1.2 + 10
	peak, _ := numeric.Bisect(0, end, func(z float64) bool { return branching(z) < branching(z+1e-6) })
	if branching(peak) <= 1 {
		return 0, 0, false
	}
	from, _ = numeric.Bisect(0, peak, func(z float64) bool { return branching(z) < 1 })
	to, _ = numeric.Bisect(peak, end, func(z float64) bool { return branching(z) > 1 })
	return from, to, true
}

// Holdouts returns the nodes that never join under fixed thresholds, immune ones
// aside, and their cohesion: the least share of a holdout's in-neighbours that do not
// press it. With a threshold q for all, the cohesion exceeds 1 - q, and the seeds take
// over exactly when they leave no such set (Morris 2000, "Contagion").
func (net *Network) Holdouts(seeds []int32) (nodes []int32, cohesion float64) {
	c := NewCascade(net, 0)
	for _, v := range seeds {
		c.Seed(v)
	}
	c.Finish()
	cohesion = 1
	for _, v := range net.Open() {
		if !c.active[v] {
			nodes = append(nodes, v)
			cohesion = min(cohesion, 1-c.pressure[v]/float64(max(1, net.Graph.In().Degree(v))))
		}
	}
	return nodes, cohesion
}
