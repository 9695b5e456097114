package pathways

import (
	"slices"

	"cascadelab/engine/graph"
)

type weighted struct {
	from, to int32
	weight   float64
}

// minimumArborescence returns the parent of each of n nodes in the lightest tree that
// grows from node n, which must reach them all. It is the algorithm of Chu, Liu and
// Edmonds with mergeable heaps (Tarjan 1977, "Finding optimum branchings"), in O(m log m).
//
// Each node takes its lightest incoming arc. A cycle of such arcs becomes a new node,
// whose incoming arcs weigh what they would add to the cycle.
func minimumArborescence(n int, arcs []weighted) []int32 {
	h := heaps{arcs: arcs, links: make([]link, len(arcs))}
	size := 2*n + 1
	incoming, cycle := slices.Repeat([]int32{none}, size), slices.Repeat([]int32{none}, size)
	taken, walk, outer := make([]int32, size), make([]int32, size), graph.NewSets(size)
	for a, arc := range arcs {
		h.links[a] = link{left: none, right: none}
		incoming[arc.to] = h.merge(incoming[arc.to], int32(a))
	}

	walk[n] = none
	next := int32(n + 1)
	for first := range int32(n) {
		for v := outer.Root(first); walk[v] == 0; {
			for outer.Root(arcs[incoming[v]].from) == v {
				incoming[v] = h.pop(incoming[v])
			}
			a := incoming[v]
			walk[v], taken[v], incoming[v] = first+1, a, h.pop(a)
			h.add(incoming[v], -arcs[a].weight)
			if v = outer.Root(arcs[a].from); walk[v] == first+1 {
				for ; v != next; v = outer.Root(arcs[taken[v]].from) {
					cycle[v], outer[v], incoming[next] = next, next, h.merge(incoming[next], incoming[v])
				}
				next++
			}
		}
	}

	// From the outside in, the arc that enters a cycle replaces one arc of it.
	parent, entered := make([]int32, n), make([]bool, size)
	for v := next - 1; v >= 0; v-- {
		if v == int32(n) || entered[v] {
			continue
		}
		arc := arcs[taken[v]]
		parent[arc.to] = arc.from
		for inner := arc.to; inner != v; inner = cycle[inner] {
			entered[inner] = true
		}
	}
	return parent
}

// heaps are skew heaps of arcs, lightest first, each named by its top arc. They change
// the arcs' weights.
type heaps struct {
	arcs  []weighted
	links []link
}

type link struct {
	left, right int32
	pending     float64 // still to be added to the arcs below
}

func (h *heaps) add(top int32, amount float64) {
	if top != none {
		h.arcs[top].weight += amount
		h.links[top].pending += amount
	}
}

func (h *heaps) settle(top int32) *link {
	l := &h.links[top]
	h.add(l.left, l.pending)
	h.add(l.right, l.pending)
	l.pending = 0
	return l
}

func (h *heaps) merge(a, b int32) (top int32) {
	place := &top
	for a != none && b != none {
		if h.arcs[b].weight < h.arcs[a].weight-Tolerance || h.arcs[b].weight <= h.arcs[a].weight+Tolerance && b < a {
			a, b = b, a
		}
		l := h.settle(a)
		*place, place, a, l.right = a, &l.left, l.right, l.left
	}
	*place = max(a, b)
	return top
}

func (h *heaps) pop(top int32) int32 {
	l := h.settle(top)
	return h.merge(l.left, l.right)
}
