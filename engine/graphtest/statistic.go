package graphtest

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// A Statistic measures how closely the infected nodes lie together on the alternative
// graph. None depends on how the nodes are numbered. Nodes with no path between them
// count as n apart.
type Statistic string

// The statistics.
const (
	// Edges counts the edges with both ends infected. Large is extreme.
	Edges Statistic = "edges"
	// Radius is the least, over all centres, of the greatest distance to an infected
	// node. Small is extreme.
	Radius Statistic = "radius"
	// Steiner is the weight of a minimum spanning tree of the distances between infected
	// nodes, which is one to two times that of their Steiner tree. Small is extreme.
	Steiner Statistic = "steiner"
)

// AsExtreme reports whether a value is at least as extreme as another.
func (s Statistic) AsExtreme(value, than int) bool {
	return value == than || (value > than) == (s == Edges)
}

// A meter measures a non-empty set of distinct nodes. It serves one goroutine.
type meter func(infected []int32) int

func (s Statistic) meter(g *graph.Graph) meter {
	switch s {
	case Radius:
		return newRadius(g).measure
	case Steiner:
		return newSteiner(g).measure
	}
	return edgesWithin(g)
}

// Cost is roughly how many steps measuring k nodes takes.
func (s Statistic) Cost(g *graph.Graph, k int) float64 {
	switch n := float64(g.Nodes()); {
	case s == Edges:
		return float64(k) * (2 + float64(g.Edges())/n)
	case s == Radius && g.Nodes() <= cachedNodes:
		return 4 * (n + float64(k))
	}
	return 2 * float64(g.Nodes()+g.Arcs())
}

// edgesWithin looks at each edge from its lower end. Every node's first few such
// neighbours sit in a block of fixed size, so that most nodes need no loop.
func edgesWithin(g *graph.Graph) meter {
	const inBlock = 4
	n, adj := int32(g.Nodes()), g.Out()
	blocks, start := make([][inBlock]int32, n), make([]int32, n+1)
	var rest []int32
	for v := range n {
		blocks[v] = [inBlock]int32{n, n, n, n} // node n is never marked
		higher := 0
		for _, w := range adj.Node[adj.Start[v]:adj.Start[v+1]] {
			switch {
			case w < v:
			case higher < inBlock:
				blocks[v][higher] = w
				higher++
			default:
				rest = append(rest, w)
			}
		}
		start[v+1] = int32(len(rest))
	}
	marks := make([]uint8, n+1)
	return func(infected []int32) int {
		marked, blocks, start, rest, within := marks, blocks, start, rest, 0 // locals are faster than captured variables
		for _, v := range infected {
			marked[v] = 1
		}
		for _, v := range infected {
			b := &blocks[v]
			within += int(marked[b[0]] + marked[b[1]] + marked[b[2]] + marked[b[3]])
			for _, w := range rest[start[v]:start[v+1]] {
				within += int(marked[w])
			}
		}
		for _, v := range infected {
			marked[v] = 0
		}
		return within
	}
}

// distances fills dist with each node's hops from the source, or n if there is no path.
func distances(adj *graph.Adjacency, source int32, dist, queue []int32) {
	far := int32(len(dist))
	for v := range dist {
		dist[v] = far
	}
	dist[source], queue = 0, append(queue[:0], source)
	for i := 0; i < len(queue); i++ {
		u := queue[i]
		for _, v := range adj.Node[adj.Start[u]:adj.Start[u+1]] {
			if dist[v] == far {
				dist[v], queue = dist[u]+1, append(queue, v)
			}
		}
	}
}

// cachedNodes is the size up to which a radius keeps the distances that it has found.
const cachedNodes = 1500

type radius struct {
	adj                   *graph.Adjacency
	component             []int32
	rows                  [][]int32 // nil in a large graph
	scratch, lower, queue []int32
}

func newRadius(g *graph.Graph) *radius {
	n := g.Nodes()
	r := &radius{adj: g.Out(), scratch: make([]int32, n), lower: make([]int32, n), queue: make([]int32, n)}
	r.component, _ = g.Components()
	if n <= cachedNodes {
		r.rows = make([][]int32, n)
	}
	return r
}

func (r *radius) from(v int32) []int32 {
	if r.rows == nil {
		distances(r.adj, v, r.scratch, r.queue)
		return r.scratch
	}
	if r.rows[v] == nil {
		r.rows[v] = make([]int32, len(r.rows))
		distances(r.adj, v, r.rows[v], r.queue)
	}
	return r.rows[v]
}

// measure bounds every centre from below by its distance to a few infected nodes, tries
// the most promising centre, and adds the infected node farthest from it, until the bounds meet.
func (r *radius) measure(infected []int32) int {
	best, farthest := int32(len(r.lower)), infected[0]
	if slices.ContainsFunc(infected, func(v int32) bool { return r.component[v] != r.component[farthest] }) {
		return int(best)
	}
	clear(r.lower)
	for {
		centre, least := int32(0), int32(math.MaxInt32)
		for v, d := range r.from(farthest) {
			if r.lower[v] = max(r.lower[v], d); r.lower[v] < least {
				centre, least = int32(v), r.lower[v]
			}
		}
		if least >= best {
			return int(best)
		}
		dist := r.from(centre)
		for _, v := range infected {
			if dist[v] > dist[farthest] {
				farthest = v
			}
		}
		best = min(best, dist[farthest])
	}
}

// A steiner grows a region around each infected node and joins regions across their
// borders, shortest path first. That gives a minimum spanning tree of the distances in
// linear time (Mehlhorn 1988, "A faster approximation algorithm for the Steiner problem in graphs").
type steiner struct {
	adj                 *graph.Adjacency
	dist, region, queue []int32
	sets                forest
	odd, even           [][2]int32
}

func newSteiner(g *graph.Graph) *steiner {
	n := g.Nodes()
	return &steiner{adj: g.Out(), dist: slices.Repeat([]int32{-1}, n), region: make([]int32, n), sets: make(forest, n)}
}

func (s *steiner) measure(infected []int32) int {
	queue := s.queue[:0]
	queue = append(queue, infected...)
	for _, v := range infected {
		s.dist[v], s.region[v], s.sets[v] = 0, v, v
	}
	weight, apart := 0, len(infected)-1
	join := func(borders [][2]int32, length int32) {
		for _, b := range borders {
			if s.sets.union(b[0], b[1]) {
				weight, apart = weight+int(length), apart-1
			}
		}
	}
	for i, level := 0, int32(0); i < len(queue) && apart > 0; level++ {
		s.odd, s.even = s.odd[:0], s.even[:0]
		for end := len(queue); i < end; i++ {
			u := queue[i]
			for _, v := range s.adj.Node[s.adj.Start[u]:s.adj.Start[u+1]] {
				switch {
				case s.dist[v] < 0:
					s.dist[v], s.region[v], queue = level+1, s.region[u], append(queue, v)
				case s.region[v] == s.region[u]:
				case s.dist[v] > level:
					s.even = append(s.even, [2]int32{s.region[u], s.region[v]})
				case s.dist[v] == level && u < v:
					s.odd = append(s.odd, [2]int32{s.region[u], s.region[v]})
				}
			}
		}
		join(s.odd, 2*level+1)
		join(s.even, 2*level+2)
	}
	for _, v := range queue {
		s.dist[v] = -1
	}
	s.queue = queue
	return weight + apart*len(s.dist)
}

// A forest holds disjoint sets: each entry is its parent, and a root is its own.
type forest []int32

func (f forest) find(v int32) int32 {
	for f[v] != v {
		f[v] = f[f[v]]
		v = f[v]
	}
	return v
}

// union merges two sets and reports whether they were apart.
func (f forest) union(u, v int32) bool {
	u, v = f.find(u), f.find(v)
	f[max(u, v)] = min(u, v)
	return u != v
}
