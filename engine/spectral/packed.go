package spectral

import (
	"math"

	"cascadelab/engine/rng"
)

// A packed matrix has its rows sorted by length and taken four at a time, the shorter padded
// with zeros. Four sums then run side by side, and the processor foresees where each loop ends.
type packed struct {
	place    []int32 // of each row of the matrix
	diagonal []float64
	ends     []int32 // of each group's entries
	entries  []packedEntry
}

type packedEntry struct {
	column [lanes]int32
	value  [lanes]float64
}

func pack(m *Matrix) *packed {
	n, longest := m.Size(), int32(0)
	length := func(i int) int32 { return m.Start[i+1] - m.Start[i] }
	for i := range n {
		longest = max(longest, length(i))
	}
	longer := make([]int32, longest+1) // how many rows come before the next of each length
	for i := range n {
		if length(i) > 0 {
			longer[length(i)-1]++
		}
	}
	for l := longest - 1; l > 0; l-- {
		longer[l-1] += longer[l]
	}
	groups := (n + lanes - 1) / lanes
	a := &packed{place: make([]int32, n), diagonal: make([]float64, groups*lanes), ends: make([]int32, groups+1)}
	for i := range n {
		a.place[i] = longer[length(i)]
		longer[length(i)]++
		end := &a.ends[a.place[i]/lanes+1]
		*end = max(*end, length(i))
	}
	for group := range groups {
		a.ends[group+1] += a.ends[group]
	}
	a.entries = make([]packedEntry, a.ends[groups])
	for i, place := range a.place {
		columns, values := m.Row(i)
		a.diagonal[place] = m.Diagonal[i]
		for p, j := range columns {
			entry := &a.entries[int(a.ends[place/lanes])+p]
			entry.column[place%lanes], entry.value[place%lanes] = a.place[j], values[p]
		}
	}
	return a
}

// random returns a fixed vector of length 1.
func (a *packed) random(purpose string) []float64 {
	v, draws := make([]float64, len(a.diagonal)), rng.New(1, "eigenvectors").For(purpose).Stream()
	for _, place := range a.place {
		v[place] = draws.Float64() - 0.5
	}
	return scaled(v, 1/math.Sqrt(Dot(v, v)))
}

func (a *packed) unpack(packed []float64) []float64 {
	v := make([]float64, len(a.place))
	for i, place := range a.place {
		v[i] = packed[place]
	}
	return v
}

// multiply sets y to gain·M·x − loss·z, and returns its product with x. z may be y.
func (a *packed) multiply(x, z, y []float64, gain, loss float64) (product float64) {
	for group, end := range a.ends[1:] {
		at := group * lanes
		own, diagonal := (*[lanes]float64)(x[at:]), (*[lanes]float64)(a.diagonal[at:])
		p, q, r, s := float64(diagonal[0]*own[0]), float64(diagonal[1]*own[1]), float64(diagonal[2]*own[2]), float64(diagonal[3]*own[3])
		entries := a.entries[a.ends[group]:end]
		for i := range entries {
			e := &entries[i]
			p += float64(e.value[0] * x[uint32(e.column[0])])
			q += float64(e.value[1] * x[uint32(e.column[1])])
			r += float64(e.value[2] * x[uint32(e.column[2])])
			s += float64(e.value[3] * x[uint32(e.column[3])])
		}
		old, out := (*[lanes]float64)(z[at:]), (*[lanes]float64)(y[at:])
		p, q = float64(gain*p)-float64(loss*old[0]), float64(gain*q)-float64(loss*old[1])
		r, s = float64(gain*r)-float64(loss*old[2]), float64(gain*s)-float64(loss*old[3])
		out[0], out[1], out[2], out[3] = p, q, r, s
		product += float64(p*own[0]) + float64(q*own[1]) + (float64(r*own[2]) + float64(s*own[3]))
	}
	return product
}
