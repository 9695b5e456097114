package structure

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/spectral"
)

// Sides measures small sets of nodes, at the cost of their own edges alone.
type Sides struct {
	graph  *spectral.Matrix
	degree []float64
	volume float64
	inside []bool
	links  []float64 // from each node into the set that is growing
}

// NewSides takes a graph with no isolated node.
func NewSides(a *spectral.Matrix) *Sides {
	degree := a.Degrees()
	return &Sides{a, degree, numeric.Sum(degree), make([]bool, a.Size()), make([]float64, a.Size())}
}

// conductance is +Inf if one side has no nodes.
func (s *Sides) conductance(nodes int, cut, volume float64) float64 {
	if lighter := min(volume, s.volume-volume); nodes < len(s.degree) && lighter > 0 {
		return max(0, cut) / lighter
	}
	return math.Inf(1)
}

// Measure describes a set of distinct nodes.
func (s *Sides) Measure(side []int32) Part {
	part := Part{Nodes: len(side)}
	s.mark(side, true)
	for _, v := range side {
		neighbours, weights := s.graph.Row(int(v))
		for p, u := range neighbours {
			if !s.inside[u] {
				part.Cut += weights[p]
			}
		}
		part.Volume += s.degree[v]
	}
	s.mark(side, false)
	part.Conductance = s.conductance(len(side), part.Cut, part.Volume)
	return part
}

func (s *Sides) mark(side []int32, inside bool) {
	for _, v := range side {
		s.inside[v] = inside
	}
}

// Grow starts at one node, and up to k times takes in the neighbour that leaves the least
// conductance. It returns the best set on the way, and the steps of work that it took.
func (s *Sides) Grow(first int32, k int) (side []int32, work int) {
	border, at := []int32{first}, 0
	cut, volume, least, size := 0.0, 0.0, math.Inf(1), 1
	for len(border) > 0 && len(side) < k {
		v := border[at]
		border, side, s.inside[v] = slices.Delete(border, at, at+1), append(side, v), true
		cut, volume = cut+s.degree[v]-2*s.links[v], volume+s.degree[v]
		if now := s.conductance(len(side), cut, volume); now < least {
			least, size = now, len(side)
		}
		neighbours, weights := s.graph.Row(int(v))
		for p, u := range neighbours {
			if s.links[u] == 0 && !s.inside[u] {
				border = append(border, u)
			}
			s.links[u] += weights[p]
		}
		at, work = 0, work+len(neighbours)+len(border)
		next := math.Inf(1)
		for i, u := range border {
			if with := s.conductance(len(side)+1, cut+s.degree[u]-2*s.links[u], volume+s.degree[u]); with < next {
				at, next = i, with
			}
		}
	}
	for _, v := range slices.Concat(side, border) {
		s.inside[v], s.links[v] = false, 0
	}
	return side[:size], work
}

// Ends returns the best set of at most k nodes at either end of the sweep.
func (s Sweep) Ends(k int) [][]int32 {
	k = min(k, len(s.Conductance))
	first, last := s.Conductance[:k], s.Conductance[len(s.Conductance)-k:]
	return [][]int32{s.Order[:1+slices.Index(first, slices.Min(first))], s.Order[len(s.Order)-k+slices.Index(last, slices.Min(last)):]}
}
