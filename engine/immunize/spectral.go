package immunize

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// leading returns the largest eigenvalue of the non-negative matrix whose rows are one
// side of the graph, and its eigenvector of length 1, by power iteration. A multiple of
// the identity is added so that it does not oscillate on a bipartite graph. A ranking
// needs few digits, so it stops after 150 products.
func leading(side *graph.Adjacency, weight []float64) (value float64, vector []float64) {
	n := len(side.Start) - 1
	entries := make([]float64, len(side.Arc))
	for i, arc := range side.Arc {
		entries[i] = weight[arc]
	}
	x, y := slices.Repeat([]float64{1 / math.Sqrt(float64(n))}, n), make([]float64, n)
	for range 150 {
		shift, norm := value/4, 0.0
		for u := range y {
			sum, row := float64(shift*x[u]), entries[side.Start[u]:side.Start[u+1]]
			for i, v := range side.Node[side.Start[u]:side.Start[u+1]] {
				sum += float64(row[i] * x[v])
			}
			y[u], norm = sum, norm+float64(sum*sum)
		}
		if norm = math.Sqrt(norm); norm == 0 {
			return 0, x
		}
		change := 0.0
		for u := range y {
			y[u] /= norm
			change += math.Abs(y[u] - x[u])
		}
		if x, y, value = y, x, norm-shift; change < 1e-7*math.Sqrt(float64(n)) {
			break
		}
	}
	return value, x
}

// byNetShield is after Tong and others 2010, "On the vulnerability of large graphs".
// With (λ, x) the leading eigenpair of S = (b + bᵀ)/2, it takes the node i of the
// highest 2λx(i)² - 2x(i)·Σ S(i,j)x(j), the sum being over the nodes already taken.
func (p *Problem) byNetShield(nodes []int32) []int32 {
	g := p.Net.Graph
	both := &graph.Adjacency{Start: make([]int32, 1, g.Nodes()+1)}
	for v := range int32(g.Nodes()) {
		for _, side := range []*graph.Adjacency{g.Out(), g.In()} {
			ends, arcs := side.Of(v)
			both.Node, both.Arc = append(both.Node, ends...), append(both.Arc, arcs...)
		}
		both.Start = append(both.Start, int32(len(both.Node)))
	}
	value, x := leading(both, p.Net.Weight) // of 2S
	score := make([]float64, len(x))
	for v := range score {
		score[v] = value * x[v] * x[v]
	}
	return greedily(nodes, score, func(v int32) {
		ends, arcs := both.Of(v)
		for i, u := range ends {
			score[u] -= float64(p.Net.Weight[arcs[i]] * x[u] * x[v])
		}
	})
}

// byNetMelt is after Tong and others 2012, "Gelling, and melting, large graphs by edge
// manipulation". With l and r the leading left and right eigenvectors of b, it ranks u→v
// by l(u)·r(v), the fall in the eigenvalue per unit of weight, and v by l(v)·r(v).
// Without a cycle the eigenvalue is 0 already, and it has no answer.
func (p *Problem) byNetMelt(caps Plan) (order []int32, ok bool) {
	g := p.Net.Graph
	if !hasCycle(g, p.Net.Weight) {
		return nil, false
	}
	_, left := leading(g.In(), p.Net.Weight)
	_, right := leading(g.Out(), p.Net.Weight)
	score := make([]float64, len(caps))
	for i := range score {
		u, v := int32(i), int32(i)
		if p.Unit == Arcs {
			u, v = g.Ends(int32(i))
		}
		score[i] = left[u] * right[v]
	}
	return ranked(caps.Chosen(), score), true
}

// hasCycle peels off nodes that no arc of positive weight enters, until none is left.
func hasCycle(g *graph.Graph, weight []float64) bool {
	entering := make([]int32, g.Nodes())
	for _, arc := range Plan(weight).Chosen() {
		_, v := g.Ends(arc)
		entering[v]++
	}
	var peeled []int32
	for v, count := range entering {
		if count == 0 {
			peeled = append(peeled, int32(v))
		}
	}
	for at := 0; at < len(peeled); at++ {
		heads, arcs := g.Out().Of(peeled[at])
		for i, v := range heads {
			if weight[arcs[i]] > 0 {
				if entering[v]--; entering[v] == 0 {
					peeled = append(peeled, v)
				}
			}
		}
	}
	return len(peeled) < g.Nodes()
}
