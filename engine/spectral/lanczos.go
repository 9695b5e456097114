package spectral

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/parallel"
)

const (
	// lanczosRows is the least size at which Lanczos needs far fewer steps than there are rows.
	lanczosRows  = 400
	lanczosSteps = 20_000
	// keptNumbers limits the Lanczos vectors that are kept. Later ones are computed a second time.
	keptNumbers = 4_000_000
)

// lanczos finds the leading pairs by the three-term recurrence alone, with no reorthogonalization
// (Cullum and Willoughby 1985, "Lanczos algorithms for large symmetric eigenvalue computations").
//
// One run sees a single direction in each eigenspace. So a second one starts elsewhere, and must
// arrive at the same values and the same vectors, which are compared by their product with a
// random probe. If it does not, some eigenvalue is repeated, and the pairs are not Converged.
func (e Effort) lanczos(ctx context.Context, m *Matrix, k int, progress parallel.Progress) Pairs {
	a, steps := pack(m), int(min(lanczosSteps, float64(e)/float64(4*(len(m.Value)+m.Size()))))
	probe := a.random("probe")
	runs := []*recurrence{{packed: a, room: max(2*lanes, keptNumbers/m.Size())}, {packed: a, probe: probe}}
	var found [2][]ritzPair
	parallel.Each(ctx, min(k, 2), func(_, i int) {
		runs[i].start(a.random([]string{"first", "second"}[i]))
		found[i] = runs[i].converge(ctx, k, steps, []parallel.Progress{progress, nil}[i])
	})
	if found[0] == nil || k > 1 && found[1] == nil {
		return Pairs{}
	}
	vectors, reach := runs[0].vectors(ctx, found[0]), runs[0].reach
	for j, second := range found[1] {
		// Another copy of the last value would change nothing.
		differs := math.Abs(Dot(vectors[j], probe)) - math.Abs(Dot(second.mix, runs[1].probed))
		if math.Abs(second.value-found[0][j].value) > 2*Tolerance*reach || j < k-1 && math.Abs(differs) > 1e-5/math.Sqrt(float64(m.Size())) {
			return Pairs{}
		}
	}
	orthonormalize(vectors)
	pairs, scratch := Pairs{}, make([]float64, m.Size())
	for j, vector := range vectors {
		pairs.Values, pairs.Vectors = append(pairs.Values, found[0][j].value), append(pairs.Vectors, a.unpack(vector))
		pairs.Residual = max(pairs.Residual, m.residual(pairs.Values[j], pairs.Vectors[j], scratch))
	}
	pairs.Converged = pairs.Residual <= Tolerance*reach
	return pairs
}

// A recurrence is β_j·v_{j+1} = M·v_j − α_j·v_j − β_{j−1}·v_{j−1}. It holds u_j = length_j·v_j, which saves a pass.
type recurrence struct {
	*packed
	tridiagonal
	reach float64 // about the largest size of an eigenvalue

	older, newer []float64
	lengths      []float64
	kept         [][]float64 // the first vectors
	room         int
	probe        []float64
	probed       []float64 // the probe's product with each v_j
}

func (r *recurrence) start(v []float64) {
	r.older, r.newer, r.lengths = make([]float64, len(v)), v, []float64{1}
}

// advance writes u_{j+1} to next, which may be u_{j−1}, and returns α_j and β_j.
func (r *recurrence) advance(j int, next []float64) (alpha, beta float64) {
	length := r.lengths[j]
	alpha = r.multiply(r.newer, r.older, next, 1/length, length/r.lengths[max(0, j-1)]) / length
	beta = math.Sqrt(subtractAndSquare(next, alpha/length, r.newer))
	r.older, r.newer = r.newer, next
	return alpha, beta
}

// converge returns the k largest distinct Ritz pairs, or nil if the steps or the directions run out.
func (r *recurrence) converge(ctx context.Context, k, steps int, progress parallel.Progress) (found []ritzPair) {
	for j, check := 0, 0; j < steps && ctx.Err() == nil; j++ {
		if j < r.room {
			r.kept = append(r.kept, r.newer)
		}
		if r.probe != nil {
			r.probed = append(r.probed, Dot(r.newer, r.probe)/r.lengths[j])
		}
		next := r.older
		if j <= r.room {
			next = make([]float64, len(next))
		}
		alpha, beta := r.advance(j, next)
		r.alpha, r.beta, r.lengths = append(r.alpha, alpha), append(r.beta, beta), append(r.lengths, beta)
		if r.reach = max(r.reach, math.Abs(alpha)+beta+r.beta[max(0, j-1)]); beta <= 1e-8*r.reach {
			return nil
		}
		if j == check {
			if found = r.lock(found, k, r.reach); len(found) == k {
				return found
			}
			check += 1 + min(j/8, 8+j/32)
			progress.Report(len(found), k)
		}
	}
	return nil
}

// vectors returns the pairs' vectors, of length 1.
func (r *recurrence) vectors(ctx context.Context, pairs []ritzPair) [][]float64 {
	vectors, batch := make([][]float64, len(pairs)), r.kept
	for first, steps := 0, len(r.alpha); first < steps; first += len(batch) {
		if first > 0 { // the next vectors take the places of the last, whose final two are read before that
			r.older, r.newer, batch = batch[len(batch)-2], batch[len(batch)-1], batch[:min(len(batch), steps-first)]
			for i := 0; i < len(batch) && ctx.Err() == nil; i++ {
				r.advance(first+i-1, batch[i])
			}
		}
		parallel.Each(context.WithoutCancel(ctx), len(pairs), func(_, j int) {
			if first == 0 {
				vectors[j] = make([]float64, len(batch[0]))
			}
			mix := pairs[j].mix
			weights := slices.Clone(mix[min(first, len(mix)):min(first+len(batch), len(mix))])
			for i := range weights {
				weights[i] /= r.lengths[first+i]
			}
			addMix(vectors[j], weights, batch)
		})
	}
	for _, v := range vectors {
		scaled(v, 1/math.Sqrt(Dot(v, v)))
	}
	return vectors
}

// subtractAndSquare takes a·x from y, and returns the square of what is left. The lengths are multiples of lanes.
func subtractAndSquare(y []float64, a float64, x []float64) float64 {
	var p, q, r, s float64
	for ; len(y) >= lanes && len(x) >= lanes; x, y = x[lanes:], y[lanes:] {
		e, f, g, h := y[0]-float64(a*x[0]), y[1]-float64(a*x[1]), y[2]-float64(a*x[2]), y[3]-float64(a*x[3])
		y[0], y[1], y[2], y[3] = e, f, g, h
		p, q, r, s = p+float64(e*e), q+float64(f*f), r+float64(g*g), s+float64(h*h)
	}
	return p + q + r + s
}
