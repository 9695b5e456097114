package spectral

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

const (
	maxRounds = 300
	maxDegree = 2000
)

// iterate is subspace iteration with a Chebyshev filter (Zhou, Saad, Tiago and Chelikowsky 2006,
// "Self-consistent-field calculations using Chebyshev-filtered subspace iteration"). A round
// costs O(degree·k·entries + k²·rows).
func (e Effort) iterate(ctx context.Context, m *Matrix, k, width int, progress parallel.Progress) (Pairs, error) {
	n, floor, draws := m.Size(), m.floor(), rng.New(1, "eigenvectors").Stream()
	basis, spare := make([][]float64, width), make([][]float64, width)
	for j := range basis {
		basis[j], spare[j] = make([]float64, n), make([]float64, n)
		for i := range n {
			basis[j][i] = draws.Float64() - 0.5
		}
	}
	filters := slices.Repeat([]filter{{m: m}}, parallel.Workers())
	for round, degree, work := 0, 8, 0.0; ; round++ {
		orthonormalize(basis)
		values, err := m.rayleighRitz(basis, spare)
		if err != nil {
			return Pairs{}, err
		}
		basis, spare = spare, basis

		reach := max(math.Abs(floor), math.Abs(values[0]))
		worst, settled := 0.0, 0
		for j := range k {
			if worst = max(worst, m.residual(values[j], basis[j], spare[0])); worst <= Tolerance*reach {
				settled++
			}
		}
		if settled == k || work > float64(e) || round == maxRounds {
			return Pairs{values[:k], basis[:k], worst, settled == k}, nil
		}
		progress.Report(max(0, int(100*math.Log(worst/reach)/math.Log(Tolerance))), 100)

		// The filter damps [floor, cut]. The cut stays below the kth value even where
		// that is tied with all the spare ones, or nothing would be gained.
		low := floor - reach/1024
		degree = min(2*degree, maxDegree)
		cut := min(values[width-1], values[k-1]-(values[k-1]-low)/float64(degree*degree))
		rate := func(value float64) float64 { return math.Acosh((2*value - cut - low) / (cut - low)) }
		// The first vector may outgrow the others by e^18 before rounding drowns them.
		needed := (math.Log(worst/(Tolerance*reach)) + 2) / rate(values[k-1])
		degree = max(2, int(min(float64(degree), 18/rate(values[0]), needed+1)))
		open := basis[settled/lanes*lanes:]
		parallel.Each(ctx, len(open)/lanes, func(worker, block int) {
			filters[worker].apply(ctx, open[block*lanes:][:lanes], degree, low, cut)
		})
		if err := ctx.Err(); err != nil {
			return Pairs{}, err
		}
		work += float64(width) * (float64(degree)*float64(len(m.Value)+n) + 4*float64(width)*float64(n))
	}
}

// orthonormalize is Gram–Schmidt, repeated for a vector that lost most of its length.
func orthonormalize(basis [][]float64) {
	for j, v := range basis {
		scaled(v, 1/math.Sqrt(Dot(v, v)))
		for length := 0.0; length < 0.01; {
			for _, u := range basis[:j] {
				AddScaled(v, -Dot(u, v), u)
			}
			length = math.Sqrt(Dot(v, v))
			scaled(v, 1/length)
		}
	}
}

// rayleighRitz writes the best eigenvectors within the span of basis to out, and returns their values.
func (m *Matrix) rayleighRitz(basis, out [][]float64) ([]float64, error) {
	small := mat.NewSymDense(len(basis), nil)
	for j, v := range basis {
		m.Apply(v, out[0])
		for i, u := range basis[:j+1] {
			small.SetSym(i, j, Dot(u, out[0]))
		}
	}
	values, mixes, err := decompose(small)
	for j, mix := range mixes {
		clear(out[j])
		addMix(out[j], mix, basis)
	}
	return values, err
}

// lanes is the number of vectors that share one pass over the matrix.
const lanes = 4

type filter struct {
	m            *Matrix
	older, newer [][lanes]float64
}

// apply multiplies vectors by the Chebyshev polynomial of the matrix that stays within
// ±1 on [low, cut]: T₁ = x and Tₙ₊₁ = 2x·Tₙ − Tₙ₋₁. It gives up if ctx ends.
func (f *filter) apply(ctx context.Context, vectors [][]float64, degree int, low, cut float64) {
	if f.older == nil {
		f.older, f.newer = make([][lanes]float64, f.m.Size()), make([][lanes]float64, f.m.Size())
	}
	older, newer := f.older, f.newer
	clear(older)
	for lane, v := range vectors {
		for i, x := range v {
			newer[i][lane] = x
		}
	}
	centre, gain := (low+cut)/2, 2/(cut-low)
	for range degree {
		if ctx.Err() != nil {
			return
		}
		f.m.recur(newer, older, centre, gain)
		older, newer, gain = newer, older, 4/(cut-low)
	}
	for lane, v := range vectors {
		for i := range v {
			v[i] = newer[i][lane]
		}
	}
}

// recur sets y to gain·(M − centre)·x − y.
func (m *Matrix) recur(x, y [][lanes]float64, centre, gain float64) {
	start, column, value := m.Start, m.Column, m.Value[:len(m.Column)]
	for i, diagonal := range m.Diagonal {
		w, in := diagonal-centre, &x[i]
		a, b, c, d := float64(w*in[0]), float64(w*in[1]), float64(w*in[2]), float64(w*in[3])
		for p, end := int(start[i]), int(start[i+1]); p < end; p++ {
			w, in = value[p], &x[column[p]]
			a += float64(w * in[0])
			b += float64(w * in[1])
			c += float64(w * in[2])
			d += float64(w * in[3])
		}
		out := &y[i]
		out[0], out[1], out[2], out[3] = float64(gain*a)-out[0], float64(gain*b)-out[1], float64(gain*c)-out[2], float64(gain*d)-out[3]
	}
}
