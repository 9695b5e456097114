package walk

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

// A Landscape is a graph's adjacency matrix with a height for each node.
type Landscape struct {
	Graph  *spectral.Matrix
	Height []float64
	// Lifts are nodes from which a walk is taken straight to a summit. The walk cannot see them coming.
	Lifts []int32
}

// Span returns the distance from the lowest height to the highest, or 1 if all are equal.
func (l Landscape) Span() float64 {
	if span := slices.Max(l.Height) - slices.Min(l.Height); span > 0 {
		return span
	}
	return 1
}

// Summits returns the nodes of greatest height.
func (l Landscape) Summits() []int32 {
	top := slices.Max(l.Height)
	return l.where(func(i int) bool { return l.Height[i] == top })
}

// Peaks returns the nodes below the summits that are higher than all their neighbours.
func (l Landscape) Peaks() []int32 {
	top := slices.Max(l.Height)
	return l.where(func(i int) bool {
		neighbours, _ := l.Graph.Row(i)
		return l.Height[i] < top && !slices.ContainsFunc(neighbours, func(j int32) bool { return l.Height[j] >= l.Height[i] })
	})
}

func (l Landscape) where(holds func(int) bool) (nodes []int32) {
	for i := range l.Height {
		if holds(i) {
			nodes = append(nodes, int32(i))
		}
	}
	return nodes
}

// Positive returns the heights, raised if any is 0 or less so that the lowest is a
// thousandth of the span, and reports whether they were raised.
func (l Landscape) Positive() (heights []float64, raised bool) {
	low, span := slices.Min(l.Height), l.Span()
	if low > 0 {
		return l.Height, false
	}
	return apply(l.Height, func(f float64) float64 { return f - low + span/1000 }), true
}

// Raise adds a hill of the given height at a node. It halves with each hop, out to three.
func (l Landscape) Raise(node int32, height float64) {
	ring, seen := []int32{node}, map[int32]bool{node: true}
	for range 4 {
		var next []int32
		for _, i := range ring {
			l.Height[i] += height
			neighbours, _ := l.Graph.Row(int(i))
			for _, j := range neighbours {
				if !seen[j] {
					seen[j], next = true, append(next, j)
				}
			}
		}
		ring, height = next, height/2
	}
}

// A Basis holds the eigenvectors U for the smallest eigenvalues of the Laplacian D − W.
type Basis struct {
	Vectors [][]float64
	// Arbitrary is set if the last eigenvalue is tied with too many others to take them all.
	Arbitrary bool
}

// SmoothBasis returns k vectors, or more so as to end a group of tied eigenvalues: only
// then is their span a property of the graph.
func SmoothBasis(ctx context.Context, adjacency *spectral.Matrix, k int, progress parallel.Progress) (Basis, error) {
	n, laplacian := adjacency.Size(), adjacency.Laplacian()
	k = min(k, n)
	for spare := 3; ; spare *= 4 {
		pairs, err := spectral.Smallest(ctx, laplacian, k+spare, progress)
		if err != nil {
			return Basis{}, err
		}
		if !pairs.Converged {
			return Basis{}, errors.New("the network's smoothest eigenvectors did not converge: it is too long and thin, or its weights are too uneven")
		}
		end := k
		for end < len(pairs.Values) && pairs.Values[end]-pairs.Values[k-1] <= 1e-7*pairs.Values[end] {
			end++
		}
		if end < len(pairs.Values) || end == n {
			return Basis{Vectors: pairs.Vectors[:end]}, nil
		}
		if spare >= 48 || n*spare > 100_000 {
			return Basis{Vectors: pairs.Vectors[:k], Arbitrary: true}, nil
		}
	}
}

// Coherence returns c_i = Σ_l U_il², which sums to the number of vectors.
func (b Basis) Coherence() []float64 {
	c := make([]float64, len(b.Vectors[0]))
	for _, u := range b.Vectors {
		for i, x := range u {
			c[i] += float64(x * x)
		}
	}
	return c
}

// Roughness returns ε = max |f − UUᵀf| / ‖f‖, and 0 if that is mere rounding.
func (b Basis) Roughness(f []float64) float64 {
	top := slices.Max(f)
	rest := apply(f, func(x float64) float64 { return x / top })
	norm := math.Sqrt(spectral.Dot(rest, rest))
	for _, u := range b.Vectors {
		spectral.AddScaled(rest, -spectral.Dot(u, rest), u)
	}
	if epsilon := max(slices.Max(rest), -slices.Min(rest)) / norm; epsilon > 1e-6 {
		return epsilon
	}
	return 0
}

// Random returns a mix of the vectors with standard normal weights, scaled to run from
// 0.001 to 1.001. Heights are rounded to six decimals, far above the solver's error, so that
// symmetric nodes tie and marks do not depend on the solver.
func (b Basis) Random(key rng.Key) []float64 {
	f, draws := make([]float64, len(b.Vectors[0])), rand.New(key.Stream())
	for _, u := range b.Vectors[1:] {
		spectral.AddScaled(f, draws.NormFloat64(), u)
	}
	low, span := slices.Min(f), Landscape{Height: f}.Span()
	return apply(f, func(x float64) float64 { return math.Round((x-low)/span*1e6)/1e6 + 0.001 })
}
