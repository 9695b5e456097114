// Package structure finds a graph's clusters and ranking, tells whether two graphs are the
// same, and learns the graph of a Markov random field from its samples.
package structure

import (
	"cmp"
	"math"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

// A Sweep tries every prefix of the nodes, sorted by the second eigenvector.
type Sweep struct {
	// Position is y/√degree for the eigenvector y, scaled into [−1, 1].
	Position []float64
	Order    []int32
	// Conductance[i] is cut(S)/min(vol S, vol of the rest) for the first i+1 nodes S.
	Conductance []float64
	Size        int // of the best prefix
}

// SweepCut sweeps a graph of two or more nodes, none isolated, given the first two
// eigenvectors of its normalized Laplacian. By Cheeger's inequality no cut has a conductance
// below λ₂/2, and the best prefix has at most √(2λ₂).
func SweepCut(a *spectral.Matrix, vectors [][]float64) Sweep {
	n, degree := a.Size(), a.Degrees()
	// Of the two, take the one less like √degree. That matters if the eigenvalue 0 is repeated.
	likeness := func(y []float64) (sum float64) {
		for v, d := range degree {
			sum += float64(y[v] * math.Sqrt(d))
		}
		return math.Abs(sum)
	}
	s := Sweep{Position: position(slices.MinFunc(vectors[:2], func(y, z []float64) int { return cmp.Compare(likeness(y), likeness(z)) }), degree)}
	for v := range n {
		s.Order = append(s.Order, int32(v))
	}
	slices.SortFunc(s.Order, func(u, v int32) int {
		if s.Position[u] == s.Position[v] {
			return int(u - v)
		}
		return int(math.Copysign(1, s.Position[u]-s.Position[v]))
	})

	after := make([]float64, n+1) // the volume from each place in the order on
	for i, v := range slices.Backward(s.Order) {
		after[i] = after[i+1] + degree[v]
	}
	inside, cut, volume := make([]bool, n), 0.0, 0.0
	for i, v := range s.Order[:n-1] {
		neighbours, weights := a.Row(int(v))
		for p, u := range neighbours {
			if inside[u] {
				cut -= weights[p]
			} else {
				cut += weights[p]
			}
		}
		inside[v], volume = true, volume+degree[v]
		s.Conductance = append(s.Conductance, max(0, cut)/min(volume, after[i+1]))
	}
	s.Size = 1 + slices.Index(s.Conductance, slices.Min(s.Conductance))
	return s
}

// Parts returns 0 for the nodes of the best prefix, and 1 for the rest.
func (s Sweep) Parts() []int32 {
	parts := make([]int32, len(s.Order))
	for _, v := range s.Order[s.Size:] {
		parts[v] = 1
	}
	return parts
}

// centre gives x a degree-weighted mean of 0, and a largest size of 1.
func centre(x, degree []float64) {
	volume := 0.0
	for _, d := range degree {
		volume += d
	}
	mean := spectral.Dot(x, degree) / volume
	reach := cmp.Or(max(slices.Max(x)-mean, mean-slices.Min(x)), 1)
	for v := range x {
		x[v] = (x[v] - mean) / reach
	}
}

// Smoothing shows how the second eigenvector arises. It starts from noise, and each step moves
// every node halfway to the mean of its neighbours, which is the power method. It returns the
// positions at ever more widely spaced steps up to last, signed to agree with goal.
func Smoothing(a *spectral.Matrix, goal []float64, last int, key rng.Key) (steps []int, frames [][]float64) {
	x, sums, degree := make([]float64, a.Size()), make([]float64, a.Size()), a.Degrees()
	agreement := 0.0
	for v := range x {
		x[v] = key.Unit(v) - 0.5
		agreement += float64(x[v] * goal[v] * degree[v])
	}
	for v := range x {
		x[v] *= math.Copysign(1, agreement)
	}
	for t, next := 0, 0; t <= last; t++ {
		if centre(x, degree); t == next {
			steps, frames, next = append(steps, t), append(frames, slices.Clone(x)), t+1+t/3
		}
		a.Apply(x, sums)
		for v := range x {
			x[v] = (x[v] + sums[v]/degree[v]) / 2
		}
	}
	return steps, frames
}

// A Part is one cluster's size and how well it is separated.
type Part struct {
	Part        int     `json:"part"`
	Nodes       int     `json:"nodes"`
	Volume      float64 `json:"volume"`
	Cut         float64 `json:"cut"`
	Conductance float64 `json:"conductance"`
}

// Measure describes the parts, which are numbered from 0.
func Measure(a *spectral.Matrix, parts []int32) []Part {
	list := make([]Part, slices.Max(parts)+1)
	for v, part := range parts {
		list[part].Nodes++
		neighbours, weights := a.Row(v)
		for p, u := range neighbours {
			if list[part].Volume += weights[p]; parts[u] != part {
				list[part].Cut += weights[p]
			}
		}
	}
	for i := range list {
		rest := 0.0
		for j, other := range list {
			if j != i {
				rest += other.Volume
			}
		}
		if list[i].Part = i; list[i].Cut > 0 {
			list[i].Conductance = list[i].Cut / min(list[i].Volume, rest)
		}
	}
	return list
}

// Plane places each node by the second and third eigenvectors over √degree, within [−1, 1].
func Plane(a *spectral.Matrix, vectors [][]float64) (x, y []float64) {
	degree := a.Degrees()
	return position(vectors[1], degree), position(vectors[min(2, len(vectors)-1)], degree)
}

func position(vector, degree []float64) []float64 {
	x := make([]float64, len(vector))
	for v := range x {
		x[v] = vector[v] / math.Sqrt(degree[v])
	}
	centre(x, degree)
	return x
}
