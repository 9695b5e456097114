package graphtest

import (
	"cmp"
	"fmt"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// An Answer is yes, no, or undecided when a search ran out of steps.
type Answer string

// The answers.
const (
	Holds     Answer = "holds"
	Fails     Answer = "fails"
	Undecided Answer = "undecided"
)

// A Symmetry tells whether shuffling the nodes is a valid test, and why.
type Symmetry struct {
	Condition Answer `json:"condition"`
	Reason    string `json:"reason"`
}

// Decide settles the condition that every permutation of the nodes is a symmetry of the
// alternative after a symmetry of the null. It holds when either graph is empty or
// complete, or one is a star or a star's complement and the other is vertex-transitive.
// The second case is lost when the censored nodes are held fixed.
//
// No other case exists up to 8 nodes. One beyond that would only be tested by simulation.
func Decide(null, alternative *graph.Graph, fixedCensored bool) Symmetry {
	graphs, names := [2]*graph.Graph{null, alternative}, [2]string{"null", "alternative"}
	for i, g := range graphs {
		if shape := uniformShape(g); shape != "" {
			return Symmetry{Holds, fmt.Sprintf("The %s graph %s, so every shuffle of the nodes leaves it as it is.", names[i], shape)}
		}
	}
	for i, g := range graphs {
		shape, other := starShape(g), names[1-i]
		if shape == "" {
			continue
		}
		lead := fmt.Sprintf("The %s graph is %s, which singles out one node", names[i], shape)
		switch answer := vertexTransitive(graphs[1-i]); {
		case answer == Fails:
			return Symmetry{Fails, fmt.Sprintf("%s, and the nodes of the %s graph do not all look alike.", lead, other)}
		case fixedCensored:
			return Symmetry{Fails, lead + ". With the censored nodes held fixed, only an empty or complete graph allows shuffling."}
		case answer == Holds:
			return Symmetry{Holds, fmt.Sprintf("%s, and all nodes of the %s graph look alike: together their symmetries give every shuffle.", lead, other)}
		}
		return Symmetry{Undecided, fmt.Sprintf("%s, but the search could not tell whether all nodes of the %s graph look alike.", lead, other)}
	}
	return Symmetry{Fails, "Neither graph is empty, complete, a star or a star's complement, so their symmetries do not give every shuffle."}
}

func pairs(n int) int { return n * (n - 1) / 2 }

func uniformShape(g *graph.Graph) string {
	switch g.Edges() {
	case 0:
		return "has no edges"
	case pairs(g.Nodes()):
		return "is complete"
	}
	return ""
}

func starShape(g *graph.Graph) string {
	n := g.Nodes()
	for v := range int32(n) {
		switch d := g.Out().Degree(v); {
		case d == n-1 && g.Edges() == n-1:
			return "a star"
		case d == 0 && g.Edges() == pairs(n-1):
			return "a clique and one lone node"
		}
	}
	return ""
}

// vertexTransitive looks for an automorphism that sends node 0 to each other node.
func vertexTransitive(g *graph.Graph) Answer {
	n := int32(g.Nodes())
	for v := range n {
		if g.Out().Degree(v) != g.Out().Degree(0) {
			return Fails
		}
	}
	const steps = 50_000_000
	s := search{g: g, steps: steps, dist: make([]int32, n), queue: make([]int32, n)}
	orbits, blank := forest(nodesBut(int(n), nil)), make([]uint64, n)
	first := s.single(blank, 0)
	for v := range n {
		if orbits.find(v) == 0 {
			continue
		}
		image := s.match(first, s.single(blank, v))
		switch {
		case image == nil && s.steps < 0:
			return Undecided
		case image == nil:
			return Fails
		}
		for u, w := range image {
			orbits.union(int32(u), w)
		}
	}
	return Holds
}

// A search finds automorphisms by singling nodes out and refining colours. Colours are
// hashes that ignore numbering, and a mapping is checked edge by edge, so a collision
// costs time but never gives a wrong answer.
type search struct {
	g           *graph.Graph
	steps       int // left to spend
	dist, queue []int32
}

// single gives v a colour of its own and refines until no class splits.
func (s *search) single(old []uint64, v int32) []uint64 {
	adj := s.g.Out()
	distances(adj, v, s.dist, s.queue)
	colour, next := make([]uint64, len(old)), make([]uint64, len(old))
	for u := range colour {
		colour[u] = rng.Key(old[u]).Bits(int(s.dist[u]))
	}
	for before := 0; s.steps >= 0; colour, next = next, colour {
		s.steps -= 20*len(colour) + len(adj.Node)
		copy(next, colour)
		slices.Sort(next)
		classes := len(slices.Compact(next))
		if classes <= before {
			break
		}
		before = classes
		for u := range next {
			sum := colour[u]
			for _, w := range adj.Node[adj.Start[u]:adj.Start[u+1]] {
				sum += rng.Mix(colour[w])
			}
			next[u] = rng.Mix(sum)
		}
	}
	return colour
}

// match returns an automorphism that turns colouring a into b, or nil.
func (s *search) match(a, b []uint64) (image []int32) {
	if s.steps -= 40 * len(a); s.steps < 0 {
		return nil
	}
	from, to := byColour(a), byColour(b)
	image, tied := make([]int32, len(a)), int32(-1)
	for i, u := range from {
		if a[u] != b[to[i]] {
			return nil
		}
		if image[u] = to[i]; i > 0 && a[u] == a[from[i-1]] {
			tied = u
		}
	}
	if s.preserves(image) {
		return image
	}
	if tied < 0 {
		return nil
	}
	finer := s.single(a, tied)
	for w := range b {
		if b[w] == a[tied] && s.steps >= 0 {
			if image := s.match(finer, s.single(b, int32(w))); image != nil {
				return image
			}
		}
	}
	return nil
}

func (s *search) preserves(image []int32) bool {
	for e, u := range s.g.From {
		s.steps -= s.g.Out().Degree(u)
		if _, ok := s.g.FindArc(image[u], image[s.g.To[e]]); !ok {
			return false
		}
	}
	return true
}

func byColour(colour []uint64) []int32 {
	nodes := nodesBut(len(colour), nil)
	slices.SortFunc(nodes, func(u, v int32) int { return cmp.Or(cmp.Compare(colour[u], colour[v]), cmp.Compare(u, v)) })
	return nodes
}
