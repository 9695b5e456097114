package walk

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/spectral"
)

// Diameter returns the most hops between two nodes of a connected graph. It searches from 64
// nodes at once, one for each bit of a word, in O(nodes·edges·min(1, diameter/64)).
func Diameter(g *spectral.Matrix) (diameter int) {
	n := g.Size()
	seen, fresh, arriving := make([]uint64, n), make([]uint64, n), make([]uint64, n)
	var front, next []int32
	for first := 0; first < n; first += 64 {
		clear(seen)
		for i := first; i < min(n, first+64); i++ {
			seen[i], fresh[i], front = 1<<(i-first), 1<<(i-first), append(front, int32(i))
		}
		for hops := 0; len(front) > 0; hops++ {
			for _, i := range front {
				neighbours, _ := g.Row(int(i))
				for _, j := range neighbours {
					if news := fresh[i] &^ seen[j]; news != 0 {
						if arriving[j] == 0 {
							next = append(next, j)
						}
						arriving[j], seen[j] = arriving[j]|news, seen[j]|news
					}
				}
				fresh[i] = 0
			}
			diameter, front, next, fresh, arriving = max(diameter, hops), next, front[:0], arriving, fresh
		}
	}
	return diameter
}

// PathBounds hold from any start. They come from the chance of following a shortest
// path, of at most r hops, when every edge has P_ij ≥ p_j/M.
type PathBounds struct {
	r               int
	logHit, logMeet float64
}

// PathBounds returns the bounds for a graph of the given diameter, if they hold: the
// graph is unweighted, and a Laplacian walk is corrected or its heights are smooth.
func (c *Chain) PathBounds(diameter int) (b PathBounds, ok bool) {
	if c.m == 0 || diameter == 0 || slices.ContainsFunc(c.Graph.Value, func(w float64) bool { return w != 1 }) {
		return b, false
	}
	r := float64(diameter)
	path := float64((r-1)*slices.Min(c.logTarget)) - float64(r*math.Log(c.m))
	return PathBounds{diameter, min(0, c.logTarget[c.Summits()[0]]+path), min(0, path-float64(r*math.Ln2))}, true
}

// Log10Hitting returns the logarithm of r/q, a bound on the expected hitting time, where
// q = p_summit·p_min^(r−1)/M^r.
func (b PathBounds) Log10Hitting() float64 { return (math.Log(float64(b.r)) - b.logHit) / math.Ln10 }

// Missed returns (1 − q)^⌊t/r⌋, a bound on the chance of no summit by step t.
func (b PathBounds) Missed(t int) float64 { return math.Pow(-math.Expm1(b.logHit), float64(t/b.r)) }

// Lazy returns (1 − p_min^(r−1)/(2M)^r)^⌊t/r⌋, a bound on the lazy walk's total variation.
func (b PathBounds) Lazy(t int) float64 { return math.Pow(-math.Expm1(b.logMeet), float64(t/b.r)) }

// A MixingBound bounds total variation by ½·χ·μ^t. From node i, χ² = (1 − p_i)/p_i.
type MixingBound struct {
	// Mu is the second largest absolute eigenvalue of P, rounded up by the solver's error.
	Mu     float64
	logChi float64
}

// MixingBound returns the bound, or nil if the eigenvalues are too close to tell apart.
func (c *Chain) MixingBound(ctx context.Context, start Start) (*MixingBound, error) {
	g := c.Graph
	if g.Size() == 1 {
		return nil, nil
	}
	s := &spectral.Matrix{Start: g.Start, Column: g.Column, Value: make([]float64, len(c.move)), Diagonal: c.stay}
	for i := range g.Size() {
		for p := g.Start[i]; p < g.Start[i+1]; p++ {
			// √(p_i/p_j)·P_ij, in logarithms since p can underflow. Where P_ij does, so does the entry.
			s.Value[p] = numeric.Exp((c.logTarget[i]-c.logTarget[g.Column[p]])/2 + math.Log(c.move[p]))
		}
	}
	const effort spectral.Effort = 2e8
	high, err := effort.Leading(ctx, s, 2, nil)
	if err != nil || !high.Converged {
		return nil, err
	}
	low, err := effort.Smallest(ctx, s, 1, nil)
	if err != nil || !low.Converged {
		return nil, err
	}
	// χ² = Σ ν_i²/p_i − 1 for the starting law ν, summed relative to its largest term.
	terms := apply(start.Law(g.Size()), math.Log)
	for i := range terms {
		terms[i] += terms[i] - c.logTarget[i]
	}
	top := slices.Max(terms)
	sum := -numeric.Exp(-top)
	for _, term := range terms {
		sum += numeric.Exp(term - top)
	}
	mu := min(1, max(high.Values[1]+high.Residual, low.Residual-low.Values[0], 1e-300))
	return &MixingBound{mu, (top + math.Log(max(sum, 1e-300))) / 2}, nil
}

// At returns the bound after t steps, at most 1.
func (b *MixingBound) At(t int) float64 {
	return min(1, numeric.Exp(b.logChi+float64(float64(t)*math.Log(b.Mu)))/2)
}
