package graph

import (
	"math"
	"strconv"
)

// Fingerprint names all that an algorithm can see of the graph: direction, ids,
// edges and weights in their order, and attributes. Positions, labels and notes are
// left out, so it survives a new layout. Stored answers are kept under it, so it is frozen.
//
// It tells graphs apart that differ by accident, and is no defence against forgery.
func (g *Graph) Fingerprint() string {
	h := uint64(g.Arcs())
	add := func(word uint64) {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 29
	}
	addText := func(text string) {
		add(uint64(len(text)))
		for i := range len(text) {
			add(uint64(text[i]))
		}
	}
	addNumbers := func(values []float64) {
		add(uint64(len(values)))
		for _, x := range values {
			if math.IsNaN(x) {
				x = math.NaN() // it has many spellings
			}
			add(math.Float64bits(x))
		}
	}
	add(uint64(g.Nodes()))
	for _, id := range g.IDs {
		addText(id)
	}
	for e, u := range g.From {
		add(uint64(u)<<32 | uint64(g.To[e]))
	}
	addNumbers(g.Weight)
	for _, a := range g.Attributes {
		addText(a.Name)
		addNumbers(a.Values)
	}
	return strconv.FormatUint(h, 36)
}
