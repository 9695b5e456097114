package spectral

import (
	"math"
	"slices"

	"cascadelab/engine/rng"
)

// settle keeps the first k pairs, in a form that does not depend on rounding. A solver may
// return either sign of an eigenvector, and any basis for a repeated eigenvalue. So vector j
// becomes the projection of a fixed positive vector, the j-th probe, onto its eigenspace,
// made orthogonal to those before it. A vector whose entries share one sign is then positive.
func (p *Pairs) settle(k int) {
	tied := 1e-11*max(math.Abs(p.Values[0]), math.Abs(p.Values[len(p.Values)-1])) + min(p.Residual, Tolerance)
	probe := make([]float64, len(p.Vectors[0]))
	for first, end := 0, 0; first < k; first = end {
		for end < len(p.Values) && p.Values[first]-p.Values[end] <= tied {
			end++
		}
		space := slices.Clone(p.Vectors[first:end])
		for j := first; j < min(k, end); j++ {
			key := rng.New(1, "probes").At(j)
			for i := range probe {
				probe[i] = key.Unit(i)
			}
			p.Vectors[j] = make([]float64, len(probe))
			for _, v := range space {
				AddScaled(p.Vectors[j], Dot(v, probe), v)
			}
		}
		orthonormalize(p.Vectors[first:min(k, end)])
	}
	p.Values, p.Vectors = p.Values[:k], p.Vectors[:k]
}
