// Package spectral finds a few extreme eigenpairs of a sparse symmetric matrix.
//
// Lanczos is tried first, since it is several times quicker. It cannot find the copies of a
// repeated eigenvalue, and grids, rings and trees are full of those. Where it notices one,
// subspace iteration takes over.
package spectral

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"cascadelab/engine/parallel"
)

const (
	// MaxNumbers limits the rows times the vectors that are iterated.
	MaxNumbers = 40_000_000
	// Tolerance is the residual, as a share of the spectrum's reach, at which a pair has converged.
	Tolerance = 1e-10

	usualEffort Effort = 2e10
)

// Pairs are eigenvalues with orthonormal eigenvectors. They are in the form that [Pairs.settle] gives.
type Pairs struct {
	Values  []float64
	Vectors [][]float64
	// Residual is the largest ‖Mv − λv‖. Each value is that close to an eigenvalue.
	Residual float64
	// Converged is false if the work limit came before [Tolerance].
	Converged bool
}

// Leading returns the k largest eigenpairs in falling order, or all if there are fewer.
// The result depends on the matrix and k alone. progress may be nil.
func Leading(ctx context.Context, m *Matrix, k int, progress parallel.Progress) (Pairs, error) {
	return usualEffort.Leading(ctx, m, k, progress)
}

// Smallest returns the k smallest eigenpairs in rising order, like [Leading].
func Smallest(ctx context.Context, m *Matrix, k int, progress parallel.Progress) (Pairs, error) {
	return usualEffort.Smallest(ctx, m, k, progress)
}

// An Effort is a number of multiplications, after which the best pairs so far are returned.
type Effort float64

// Smallest is the function [Smallest] within a chosen effort.
func (e Effort) Smallest(ctx context.Context, m *Matrix, k int, progress parallel.Progress) (Pairs, error) {
	pairs, err := e.Leading(ctx, m.negated(), k, progress)
	for i, x := range pairs.Values {
		pairs.Values[i] = 0 - x // not -x, which can be a negative zero
	}
	return pairs, err
}

// Leading is the function [Leading] within a chosen effort.
func (e Effort) Leading(ctx context.Context, m *Matrix, k int, progress parallel.Progress) (Pairs, error) {
	n := m.Size()
	if k = min(k, n); k <= 0 {
		return Pairs{Converged: true}, nil
	}
	width := min(n, (k+max(3, k/2)+lanes-1)/lanes*lanes) // spare vectors widen the gap to the unwanted ones
	if n*width > MaxNumbers {
		return Pairs{}, fmt.Errorf("%d eigenvectors of %d nodes are too many; the limit here is %d", k, n, max(0, MaxNumbers/n*2/3-lanes))
	}
	if size := Dot(m.Value, m.Value) + Dot(m.Diagonal, m.Diagonal); math.IsNaN(size) || math.IsInf(size, 0) {
		return Pairs{}, errors.New("the weights are too large to compute eigenvectors with")
	}
	var pairs Pairs
	var err error
	if n <= max(48, 3*width) {
		pairs, err = dense(m)
	} else if n >= lanczosRows {
		pairs = e.lanczos(ctx, m, k, progress)
	}
	if err = cmp.Or(err, ctx.Err()); err == nil && !pairs.Converged {
		pairs, err = e.iterate(ctx, m, k, width, progress)
	}
	if err != nil {
		return Pairs{}, err
	}
	pairs.settle(k)
	return pairs, nil
}

func dense(m *Matrix) (Pairs, error) {
	n := m.Size()
	full := mat.NewSymDense(n, nil)
	for i := range n {
		full.SetSym(i, i, m.Diagonal[i])
		columns, values := m.Row(i)
		for p, j := range columns {
			if int(j) > i {
				full.SetSym(i, int(j), full.At(i, int(j))+values[p])
			}
		}
	}
	values, vectors, err := decompose(full)
	if err != nil {
		return Pairs{}, err
	}
	pairs, scratch := Pairs{Values: values, Vectors: vectors, Converged: true}, make([]float64, n)
	for i, v := range pairs.Vectors {
		pairs.Residual = max(pairs.Residual, m.residual(values[i], v, scratch))
	}
	return pairs, nil
}

// decompose returns all eigenpairs in falling order.
func decompose(s *mat.SymDense) (values []float64, vectors [][]float64, err error) {
	var eigen mat.EigenSym
	if !eigen.Factorize(s, true) {
		return nil, nil, errors.New("the eigenvalues did not converge")
	}
	var columns mat.Dense
	eigen.VectorsTo(&columns)
	values = eigen.Values(nil)
	slices.Reverse(values)
	for i := range values {
		vectors = append(vectors, mat.Col(nil, len(values)-1-i, &columns))
	}
	return values, vectors, nil
}

func (m *Matrix) residual(value float64, vector, scratch []float64) float64 {
	m.Apply(vector, scratch)
	AddScaled(scratch, -value, vector)
	return math.Sqrt(Dot(scratch, scratch))
}
