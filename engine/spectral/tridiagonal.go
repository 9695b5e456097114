package spectral

import (
	"cmp"
	"math"
)

// A tridiagonal matrix T has alpha on its diagonal and beta beside it. The last beta lies
// outside: it is the length of what the Lanczos vectors so far leave unexplained.
type tridiagonal struct{ alpha, beta []float64 }

// A ritzPair is an eigenpair of T. Its vector tells how to mix the Lanczos vectors.
type ritzPair struct {
	value float64
	mix   []float64
}

// tinyPivot stands in for a pivot of zero.
const tinyPivot = 1e-150

// lock adds the next values below those that were found, for as long as they have converged.
// Rounding makes copies of a converged value appear in T. Those that have arrived are passed
// over with it, and those on their way are known by having no part in the starting vector.
func (t tridiagonal) lock(found []ritzPair, k int, reach float64) []ritzPair {
	for rank, top := 0, 2*reach; len(found) < k; rank++ {
		if len(found) > 0 {
			top = found[len(found)-1].value - 2*Tolerance*reach
		}
		if rank = max(rank, t.above(top)); rank >= len(t.alpha) {
			break
		}
		low := -2 * reach
		for top-low > 1e-15*reach {
			if middle := (low + top) / 2; t.above(middle) > rank {
				low = middle
			} else {
				top = middle
			}
		}
		mix := t.vector(low)
		if last := len(mix) - 1; math.Abs(mix[0]) < 1e-10 {
			continue
		} else if t.beta[last]*math.Abs(mix[last]) > Tolerance*reach/2 {
			break
		}
		found = append(found, ritzPair{low, mix})
	}
	return found
}

// above counts the eigenvalues above x, which are as many as the positive pivots of T − x.
func (t tridiagonal) above(x float64) (count int) {
	carried := 0.0
	for i, alpha := range t.alpha {
		pivot := alpha - x - carried
		if pivot > 0 {
			count++
		} else if pivot == 0 {
			pivot = -tinyPivot
		}
		carried = t.beta[i] * t.beta[i] / pivot
	}
	return count
}

// vector returns the eigenvector for a value. T − value is factored from both ends, and solved
// outwards from the row where the two agree best (Parlett and Dhillon 1997, "Fernando's
// solution to Wilkinson's problem: an application of double factorization").
func (t tridiagonal) vector(value float64) []float64 {
	m := len(t.alpha)
	down, up, v := make([]float64, m), make([]float64, m), make([]float64, m)
	for i := range m {
		j := m - 1 - i
		if down[i], up[j] = t.alpha[i]-value, t.alpha[j]-value; i > 0 {
			down[i] -= t.beta[i-1] * t.beta[i-1] / down[i-1]
			up[j] -= t.beta[j] * t.beta[j] / up[j+1]
		}
		down[i], up[j] = cmp.Or(down[i], tinyPivot), cmp.Or(up[j], tinyPivot)
	}
	twist, least := 0, math.Inf(1)
	for i, alpha := range t.alpha {
		if gap := math.Abs(down[i] + up[i] - (alpha - value)); gap < least {
			twist, least = i, gap
		}
	}
	v[twist] = 1
	for i := twist - 1; i >= 0; i-- {
		v[i] = -t.beta[i] * v[i+1] / down[i]
	}
	for i := twist + 1; i < m; i++ {
		v[i] = -t.beta[i-1] * v[i-1] / up[i]
	}
	return scaled(v, 1/math.Sqrt(Dot(v, v)))
}
