package bounds

import (
	"cmp"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
)

// Short is a submodular oracle of LB1, LB2 or LB3 under linear threshold. The gains of x are
//
//	Δ1 = 1 + r - a
//	Δ2 = (1-a)(1+r) + q - g
//	Δ3 = (1-a)(1+r+q) + t - g(1+r) + z - h
//
// where t and h weigh the paths of three arcs that start and end at x, and z those
// from A that a step back to x would close. A gain takes O(degree) time, and so does
// a new seed, except that LB3 then passes once over all arcs.
type Short struct {
	arcs    int // 1, 2 or 3
	out, in *graph.Adjacency
	b, back []float64
	seeded  []bool
	a, r    []float64

	q, g      []float64 // kept for LB3 only
	triangles []float64 // the diagonal of M³
	from      []float64 // scratch, all 0 between uses
}

// NewShort returns the oracle of the paths of at most the given number of arcs.
func NewShort(net *spread.Network, arcs int) *Short {
	n := net.Graph.Nodes()
	s := &Short{
		arcs: arcs, out: net.Graph.Out(), in: net.Graph.In(), b: net.Weight,
		seeded: make([]bool, n), a: make([]float64, n), r: make([]float64, n),
	}
	if arcs > 1 {
		s.back = reversed(net.Graph, net.Weight)
	}
	if arcs > 2 {
		s.q, s.g, s.triangles, s.from = make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	}
	s.Reset()
	return s
}

// Items returns the number of nodes.
func (s *Short) Items() int { return len(s.seeded) }

// Reset takes all seeds away.
func (s *Short) Reset() {
	if s.arcs > 2 {
		s.countTriangles()
	}
	clear(s.seeded)
	clear(s.a)
	for v := range s.r {
		total := 0.0
		for _, arc := range s.out.Arc[s.out.Start[v]:s.out.Start[v+1]] {
			total += s.b[arc]
		}
		s.r[v] = total
	}
	s.refresh()
}

// Add makes x a seed. A seed's a, r, q and g are 0, so that sums may run over it.
func (s *Short) Add(x int32) {
	if s.arcs > 2 {
		s.addTriangles(x, -1)
	}
	s.seeded[x], s.a[x], s.r[x] = true, 0, 0
	heads, leaving := s.out.Of(x)
	for i, v := range heads {
		if !s.seeded[v] {
			s.a[v] += s.b[leaving[i]]
		}
	}
	tails, entering := s.in.Of(x)
	for i, u := range tails {
		if !s.seeded[u] {
			s.r[u] -= s.b[entering[i]]
		}
	}
	s.refresh()
}

// Gain returns what seeding x would add to the bound.
func (s *Short) Gain(x int32) float64 {
	a, r := s.a[x], s.r[x]
	switch s.arcs {
	case 1:
		return max(0, 1+r-a)
	case 2:
		return max(0, float64((1-a)*(1+r))+s.onward(x)-s.inward(x, s.a))
	}
	c, t, z := 0.0, -s.triangles[x], 0.0
	heads, leaving := s.out.Of(x)
	for i, u := range heads {
		if b := s.b[leaving[i]]; !s.seeded[u] {
			both := float64(b * s.back[leaving[i]])
			c, t, z = c+both, t+float64(b*(s.q[u]+both)), z+float64(s.a[u]*both)
		}
	}
	t -= float64(c * r)
	h := s.inward(x, s.g) - float64(a*c)
	return max(0, float64((1-a)*(1+r+s.q[x]))+t-float64(s.g[x]*(1+r))+z-h)
}

// onward returns q(x).
func (s *Short) onward(x int32) (q float64) {
	heads, leaving := s.out.Of(x)
	for i, w := range heads {
		if arc := leaving[i]; !s.seeded[w] {
			q += float64(s.b[arc] * (s.r[w] - s.back[arc]))
		}
	}
	return q
}

// inward returns Σ_u values(u) b(u,x).
func (s *Short) inward(x int32, values []float64) (total float64) {
	tails, entering := s.in.Of(x)
	for i, u := range tails {
		total += float64(values[u] * s.b[entering[i]])
	}
	return total
}

func (s *Short) refresh() {
	for v := range int32(len(s.q)) {
		if s.q[v], s.g[v] = 0, 0; !s.seeded[v] {
			s.q[v], s.g[v] = s.onward(v), s.inward(v, s.a)
		}
	}
}

// countTriangles finds every triangle at its corner of highest degree, in O(m^1.5)
// (Chiba and Nishizeki 1985, "Arboricity and subgraph listing algorithms").
func (s *Short) countTriangles() {
	clear(s.triangles)
	clear(s.seeded)
	order := make([]int32, s.Items())
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortStableFunc(order, func(u, v int32) int { return cmp.Compare(s.out.Degree(v), s.out.Degree(u)) })
	for _, x := range order {
		s.addTriangles(x, 1)
		s.seeded[x] = true
	}
}

// addTriangles adds sign times the weight of each cycle x→u→w→x to its three corners.
func (s *Short) addTriangles(x int32, sign float64) {
	tails, entering := s.in.Of(x)
	for i, w := range tails {
		if !s.seeded[w] {
			s.from[w] = sign * s.b[entering[i]]
		}
	}
	heads, leaving := s.out.Of(x)
	for i, u := range heads {
		if s.seeded[u] {
			continue
		}
		next, arcs := s.out.Of(u)
		for j, w := range next {
			if s.from[w] != 0 {
				cycle := float64(s.b[leaving[i]] * s.b[arcs[j]] * s.from[w])
				s.triangles[x] += cycle
				s.triangles[u] += cycle
				s.triangles[w] += cycle
			}
		}
	}
	for _, w := range tails {
		s.from[w] = 0
	}
}
