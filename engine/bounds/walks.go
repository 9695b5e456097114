package bounds

import (
	"context"
	"fmt"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/spread"
)

// MaxWalkNodes is the most nodes that [NewWalks] takes.
const MaxWalkNodes = 2000

// leak is the share that is taken off every weight where I - M would be singular.
const leak = 1e-6

// Walks is a submodular oracle of UB under linear threshold. With G = (I-M)⁻¹,
//
//	ΔUB(x) = (1 - (aᵀG)(x)) · (G1)(x) / G(x,x).
//
// G takes O(n³) time to find and O(n²) to update for a new seed; a gain takes O(1).
type Walks struct {
	// Damped tells that some nodes take all their weight from one another, so that
	// walks among them never die out. Any seed that feeds them then has all of them in
	// its UB. The weights were shrunk by a millionth, which breaks that tie in favour
	// of short walks, but the values are no longer upper bounds.
	Damped bool

	n        int
	first, g []float64 // G with no seeds and now, row by row
	ahead    []float64 // G1
	reached  []float64 // aᵀG
}

// NewWalks returns the oracle, or refuses at once above [MaxWalkNodes].
func NewWalks(ctx context.Context, net *spread.Network, progress parallel.Progress) (*Walks, error) {
	n := net.Graph.Nodes()
	if n > MaxWalkNodes {
		return nil, fmt.Errorf("greedy on the upper bound inverts a matrix with a row for each of the %d nodes, and is limited to %d", n, MaxWalkNodes)
	}
	w := &Walks{
		Damped: closed(net), n: n, first: make([]float64, n*n), g: make([]float64, n*n),
		ahead: make([]float64, n), reached: make([]float64, n),
	}
	scale := 1.0
	if w.Damped {
		scale -= leak
	}
	m := w.first
	for arc, b := range net.Weight {
		u, v := net.Graph.Ends(int32(arc))
		m[int(u)*n+int(v)] = -scale * b
	}
	for v := range n {
		m[v*n+v] = 1
	}
	// Gauss-Jordan in place. The columns are diagonally dominant, so it needs no pivoting.
	for x := range n {
		if progress.Report(x, n); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		row, pivot := w.row(m, x), m[x*n+x]
		row[x] = 1
		for v := range row {
			row[v] /= pivot
		}
		for u := range n {
			if factor := m[u*n+x]; u != x && factor != 0 {
				m[u*n+x] = 0
				subtract(w.row(m, u), factor, row)
			}
		}
	}
	w.Reset()
	return w, nil
}

// closed reports whether some node is out of reach of all those whose incoming
// weights leave a gap below 1.
func closed(net *spread.Network) bool {
	var leaky []int32
	for v := range int32(net.Graph.Nodes()) {
		_, arcs := net.Graph.In().Of(v)
		gap := 1.0
		for _, arc := range arcs {
			gap -= net.Weight[arc]
		}
		if gap > leak {
			leaky = append(leaky, v)
		}
	}
	return len(net.Reachable(leaky)) < net.Graph.Nodes()
}

func (w *Walks) row(matrix []float64, u int) []float64 { return matrix[u*w.n : (u+1)*w.n] }

func subtract(from []float64, factor float64, row []float64) {
	from = from[:len(row)]
	for v, x := range row {
		from[v] -= float64(factor * x)
	}
}

// Items returns the number of nodes.
func (w *Walks) Items() int { return w.n }

// Reset takes all seeds away.
func (w *Walks) Reset() {
	copy(w.g, w.first)
	clear(w.reached)
	for u := range w.ahead {
		w.ahead[u] = numeric.Sum(w.row(w.g, u))
	}
}

// Gain returns what seeding x would add to the bound.
func (w *Walks) Gain(x int32) float64 {
	return max(0, (1-w.reached[x])*w.ahead[x]/w.g[int(x)*w.n+int(x)])
}

// Add makes x a seed, by taking the walks through it out of G.
func (w *Walks) Add(seed int32) {
	x := int(seed)
	row := w.row(w.g, x)
	subtract(w.reached, (w.reached[x]-1)/row[x], row)
	for u := range w.n {
		if factor := w.g[u*w.n+x] / row[x]; u != x && factor != 0 {
			subtract(w.row(w.g, u), factor, row)
			w.ahead[u] -= float64(factor * w.ahead[x])
		}
	}
	clear(row)
}
