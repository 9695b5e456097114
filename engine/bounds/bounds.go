// Package bounds brackets the spread of a seed set without simulating it, after Khim,
// Jog and Loh 2016, "Computing and maximizing influence in linear threshold and
// triggering models".
//
// Throughout, A is the seed set, b(u,v) is the chance that u would activate v unaided,
// and M is b restricted to the nodes outside A. Sums run over those nodes:
//
//	a(v) = Σ_{u∈A} b(u,v)     r(v) = Σ_w b(v,w)     c(v) = Σ_w b(v,w) b(w,v)
//	g(v) = Σ_u a(u) b(u,v)    q(v) = Σ_w b(v,w) r(w) - c(v)
//
// Under linear threshold the spread is the total weight of the paths that start in A,
// never return to it and repeat no node. Leaving out the long paths gives lower
// bounds, and letting nodes repeat gives an upper one.
//
// The bounds are on the number of nodes reached, whatever the network's goal.
package bounds

import (
	"math"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/spread"
)

// Bounds hold for certain, up to rounding. One that does not apply is +Inf if it is
// an upper bound, and 0 if it is a lower one.
type Bounds struct {
	Lower, Upper float64
	// Least and Most bound each node's chance of being reached.
	Least, Most []float64

	// Short holds LB1, LB2 and LB3: the paths of at most 1, 2 and 3 arcs, which is the
	// expected number active after as many rounds. Linear threshold only.
	Short [3]float64
	// Heaviest counts each node's heaviest path from A. It holds for every model.
	Heaviest float64

	// Walks is UB = |A| + aᵀ(I-M)⁻¹1, with no node counted more than once. It holds for
	// every submodular model.
	Walks float64
	// Settled tells that the iterations for Walks and Product reached their limits.
	// They are upper bounds either way.
	Settled bool
	// Ratio is the least of |A| + (LBm - |A|)/(1 - λ^m) under linear threshold, where
	// λ = max r(v) < 1. Under independent cascade it is |A|/(1 - Λ), where Λ < 1 is
	// the largest out-weight of any node.
	Ratio float64
	// Product and Spectral hold for independent cascade: see their functions.
	Product, Spectral float64
}

// Of returns the bounds for distinct seeds, none of them immune. It takes a bounded
// number of passes over the arcs that they can reach.
func Of(net *spread.Network, seeds []int32) *Bounds {
	inf, size := math.Inf(1), float64(len(seeds))
	b := &Bounds{Walks: inf, Ratio: inf, Product: inf, Spectral: inf, Settled: true}
	if net.Model.Fixed() {
		b.Least = indicator(net.Graph.Nodes(), spread.Settle(net, seeds))
		b.Most, b.Lower = b.Least, numeric.Sum(b.Least)
		b.Upper = b.Lower
		return b
	}
	r := newRegion(net, seeds)
	heaviest := NewHeaviest(net, 0)
	heaviest.extend(seeds, true)
	b.Least, b.Heaviest = heaviest.best, numeric.Sum(heaviest.best)
	b.Lower = b.Heaviest

	x := r.ones()
	if net.Submodular() {
		b.Settled = r.descend(x, r.walks)
		b.Walks = size + numeric.Sum(x)
	}
	switch net.Model {
	case spread.LT:
		lambda, length := r.largestOutWeight(), size
		within := make([]float64, len(x))
		for m, chances := range r.rounds() {
			length += numeric.Sum(chances)
			if b.Short[m] = length; lambda < 1 {
				b.Ratio = min(b.Ratio, size+(length-size)/(1-numeric.Pow(lambda, float64(m+1))))
			}
			for i, p := range chances {
				within[i] += p
				b.Least[r.nodes[i]] = max(b.Least[r.nodes[i]], within[i])
			}
		}
		b.Lower = max(b.Lower, length)
	case spread.IC:
		if largest := LargestOutWeight(net); largest < 1 {
			b.Ratio = size / (1 - largest)
		}
		b.Settled = r.descend(x, r.product)
		b.Product, b.Spectral = size+numeric.Sum(x), spectral(net, seeds)
	}
	b.Most = indicator(net.Graph.Nodes(), seeds)
	for i, v := range r.nodes {
		b.Most[v] = max(x[i], b.Least[v])
	}
	b.Upper = max(b.Lower, min(size+numeric.Sum(x), b.Ratio, b.Spectral)) // where they meet, rounding must not cross them
	return b
}

// LargestOutWeight returns Λ, the largest sum of the weights that leave one node.
func LargestOutWeight(net *spread.Network) float64 {
	largest := 0.0
	for v := range int32(net.Graph.Nodes()) {
		_, arcs := net.Graph.Out().Of(v)
		total := 0.0
		for _, arc := range arcs {
			total += net.Weight[arc]
		}
		largest = max(largest, total)
	}
	return largest
}

// reversed returns, for each arc from u to v, the weight from v to u.
func reversed(g *graph.Graph, weight []float64) []float64 {
	back := make([]float64, len(weight))
	if !g.Directed {
		for arc := range back {
			back[arc] = weight[arc^1]
		}
		return back
	}
	from := make([]float64, g.Nodes())
	for u := range int32(g.Nodes()) {
		tails, entering := g.In().Of(u)
		for i, v := range tails {
			from[v] = weight[entering[i]]
		}
		heads, leaving := g.Out().Of(u)
		for i, v := range heads {
			back[leaving[i]] = from[v]
		}
		for _, v := range tails {
			from[v] = 0
		}
	}
	return back
}

func indicator(n int, nodes []int32) []float64 {
	x := make([]float64, n)
	for _, v := range nodes {
		x[v] = 1
	}
	return x
}
