// Package walk searches for the maximum of a function on a graph with Metropolis–Hastings
// walks, after Pydi, Jog and Loh 2018, "Graph-based ascent algorithms for function
// maximization". The graph is connected and undirected, with positive weights.
package walk

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// A Chain proposes a neighbour, and then moves there or stays. Either counts as a step.
type Chain struct {
	Landscape
	// Target is the stationary law p.
	Target []float64

	logTarget []float64
	// By position in Graph: the running sum of Q_ij along the row, the chance to accept, and P_ij.
	proposal, accept, move []float64
	stay                   []float64
	// m is a number with P_ij ≥ p_j/m on every edge of an unweighted graph, or 0 if none is known.
	m float64
}

// Vanilla moves to a neighbour in proportion to the edge's weight, whatever its height.
func (l Landscape) Vanilla() *Chain {
	degree := l.Graph.Degrees()
	c := l.metropolis(apply(degree, math.Log), nil)
	c.m = slices.Max(degree) * slices.Max(c.Target)
	return c
}

// Exponential proposes like [Landscape.Vanilla] and aims at p_i ∝ exp(γ·f_i).
func (l Landscape) Exponential(gamma float64) *Chain {
	top := slices.Max(l.Height)
	c := l.metropolis(apply(l.Height, func(f float64) float64 { return gamma * (f - top) }), nil)
	c.m = slices.Max(l.Graph.Degrees()) * slices.Max(c.Target)
	return c
}

// Laplacian aims at p_i ∝ f_i², for the heights f of [Landscape.Positive], and proposes
// neighbours in proportion to their squared coherence c_j = Σ_l U_jl². If corrected, that
// becomes (√c_j + ε)², which keeps the bounds for an f that is not smooth.
func (l Landscape) Laplacian(basis Basis, corrected bool) *Chain {
	f, _ := l.Positive()
	guide, epsilon := basis.Coherence(), basis.Roughness(f)
	if corrected {
		guide = apply(guide, func(c float64) float64 { return math.Pow(math.Sqrt(c)+epsilon, 2) })
	}
	c := l.metropolis(apply(f, func(f float64) float64 { return 2 * math.Log(f) }), guide)
	if corrected || epsilon == 0 {
		c.m = math.Pow(math.Sqrt(float64(len(basis.Vectors)))+float64(epsilon*math.Sqrt(float64(len(f)))), 2)
	}
	return c
}

// metropolis builds the walk that proposes Q_ij = w_ij·guide_j/Z_i and accepts with
// probability min(1, p_j·Q_ji/(p_i·Q_ij)). A nil guide is constant.
func (l Landscape) metropolis(logWeight, guide []float64) *Chain {
	g, n := l.Graph, len(l.Height)
	if n == 1 {
		return &Chain{Landscape: l, Target: []float64{1}, logTarget: []float64{0}, stay: []float64{1}}
	}
	if guide == nil {
		guide = slices.Repeat([]float64{1}, n)
	}
	top, total := slices.Max(logWeight), 0.0
	for _, w := range logWeight {
		total += numeric.Exp(w - top)
	}
	c := &Chain{
		Landscape: l, logTarget: apply(logWeight, func(w float64) float64 { return w - top - math.Log(total) }),
		proposal: make([]float64, len(g.Value)), accept: make([]float64, len(g.Value)),
		move: make([]float64, len(g.Value)), stay: make([]float64, n),
	}
	c.Target = apply(c.logTarget, numeric.Exp)
	z, appeal := make([]float64, n), make([]float64, n)
	g.Apply(guide, z)
	for i := range n {
		appeal[i] = logWeight[i] - math.Log(guide[i]*z[i])
	}
	for i := range n {
		sum := 0.0
		for p := g.Start[i]; p < g.Start[i+1]; p++ {
			j := g.Column[p]
			q := g.Value[p] * guide[j] / z[i]
			sum += q
			c.proposal[p], c.accept[p] = sum, numeric.Exp(min(0, appeal[j]-appeal[i]))
			c.move[p] = q * c.accept[p]
			c.stay[i] += float64(q * (1 - c.accept[p]))
		}
	}
	return c
}

func apply(values []float64, f func(float64) float64) []float64 {
	out := make([]float64, len(values))
	for i, x := range values {
		out[i] = f(x)
	}
	return out
}
