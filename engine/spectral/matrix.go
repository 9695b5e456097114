package spectral

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// A Matrix is sparse and symmetric. Row i has Diagonal[i], and Value[p] in column
// Column[p] for p from Start[i] up to Start[i+1]. Repeated entries add up.
type Matrix struct {
	Start, Column   []int32
	Value, Diagonal []float64
}

// OnEdges returns the matrix with a zero diagonal and entry(e) at both ends of each
// edge e. Direction is ignored, so two opposite arcs add up.
func OnEdges(g *graph.Graph, entry func(edge int32) float64) *Matrix {
	n := g.Nodes()
	m := &Matrix{make([]int32, n+1), make([]int32, 2*g.Edges()), make([]float64, 2*g.Edges()), make([]float64, n)}
	for e, u := range g.From {
		m.Start[u+1]++
		m.Start[g.To[e]+1]++
	}
	for v := range n {
		m.Start[v+1] += m.Start[v]
	}
	next := slices.Clone(m.Start)
	for e, u := range g.From {
		v, x := g.To[e], entry(int32(e))
		m.Column[next[u]], m.Value[next[u]] = v, x
		m.Column[next[v]], m.Value[next[v]] = u, x
		next[u]++
		next[v]++
	}
	return m
}

// Adjacency returns the matrix of g's weights, which are 1 if it has none.
func Adjacency(g *graph.Graph) *Matrix {
	return OnEdges(g, func(e int32) float64 {
		if g.Weight == nil {
			return 1
		}
		return g.Weight[e]
	})
}

// Size returns the number of rows.
func (m *Matrix) Size() int { return len(m.Diagonal) }

// Row returns the entries of row i that are off the diagonal.
func (m *Matrix) Row(i int) (columns []int32, values []float64) {
	return m.Column[m.Start[i]:m.Start[i+1]], m.Value[m.Start[i]:m.Start[i+1]]
}

// Degrees returns each row's sum off the diagonal.
func (m *Matrix) Degrees() []float64 {
	degree := make([]float64, m.Size())
	for i := range degree {
		_, values := m.Row(i)
		for _, x := range values {
			degree[i] += x
		}
	}
	return degree
}

// Laplacian returns D − A for an adjacency matrix A with degrees D.
func (m *Matrix) Laplacian() *Matrix {
	l := m.negated()
	l.Diagonal = m.Degrees()
	return l
}

// NormalizedLaplacian returns I − D^(−1/2) A D^(−1/2) for a non-negative adjacency
// matrix A. The row of an isolated node is zero.
func (m *Matrix) NormalizedLaplacian() *Matrix {
	l, scale := m.negated(), m.Degrees()
	for i, d := range scale {
		if d > 0 {
			l.Diagonal[i], scale[i] = 1, 1/math.Sqrt(d)
		}
	}
	for i := range scale {
		columns, values := l.Row(i)
		for p, j := range columns {
			values[p] *= scale[i] * scale[j]
		}
	}
	return l
}

func (m *Matrix) negated() *Matrix {
	return &Matrix{m.Start, m.Column, scaled(slices.Clone(m.Value), -1), scaled(slices.Clone(m.Diagonal), -1)}
}

// Apply sets y to the product of the matrix and x.
func (m *Matrix) Apply(x, y []float64) {
	for i, d := range m.Diagonal {
		columns, values := m.Row(i)
		sum := float64(d * x[i])
		for p, j := range columns {
			sum += float64(values[p] * x[j])
		}
		y[i] = sum
	}
}

// floor returns a number that no eigenvalue is below. It is Gershgorin's bound after
// a diagonal scaling, which a few steps of the power method make nearly the best one.
func (m *Matrix) floor() float64 {
	top, best := slices.Max(m.Diagonal), math.Inf(-1)
	scale, next := slices.Repeat([]float64{1}, m.Size()), make([]float64, m.Size())
	for range 12 {
		bound := math.Inf(1)
		for i, d := range m.Diagonal {
			columns, values := m.Row(i)
			next[i] = 0
			for p, j := range columns {
				next[i] += float64(math.Abs(values[p]) * scale[j])
			}
			bound = min(bound, d-next[i]/scale[i])
		}
		best = max(best, bound)
		width := top - best
		if width <= 0 {
			break
		}
		for i, d := range m.Diagonal {
			scale[i] = (next[i]+float64((top-d)*scale[i]))/width + scale[i]/4
		}
	}
	return best
}

func scaled(x []float64, by float64) []float64 {
	for i := range x {
		x[i] *= by
	}
	return x
}

// Dot returns the inner product of x and y, identically on every platform.
func Dot(x, y []float64) float64 {
	var a, b, c, d float64
	y = y[:len(x)]
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a += float64(x[0] * y[0])
		b += float64(x[1] * y[1])
		c += float64(x[2] * y[2])
		d += float64(x[3] * y[3])
	}
	for i := range x {
		a += float64(x[i] * y[i])
	}
	return a + b + c + d
}

// AddScaled adds a·x to y.
func AddScaled(y []float64, a float64, x []float64) {
	for y = y[:len(x)]; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		y[0], y[1], y[2], y[3] = y[0]+float64(a*x[0]), y[1]+float64(a*x[1]), y[2]+float64(a*x[2]), y[3]+float64(a*x[3])
	}
	for i, v := range x {
		y[i] += float64(a * v)
	}
}

// addMix adds the first vectors to y, each times its weight.
func addMix(y, weights []float64, vectors [][]float64) {
	for ; len(weights) >= 4; weights, vectors = weights[4:], vectors[4:] {
		a, b, c, d := vectors[0][:len(y)], vectors[1][:len(y)], vectors[2][:len(y)], vectors[3][:len(y)]
		wa, wb, wc, wd := weights[0], weights[1], weights[2], weights[3]
		for r := range y {
			y[r] += float64(wa*a[r]) + float64(wb*b[r]) + float64(wc*c[r]) + float64(wd*d[r])
		}
	}
	for i, weight := range weights {
		AddScaled(y, weight, vectors[i])
	}
}
