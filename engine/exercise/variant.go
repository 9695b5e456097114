package exercise

import (
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/scenario"
)

// Marks rely on all of this file, so it is frozen.

// A variant weakens a share of the nodes, and drops a share of their edges: at most about a quarter of all.
// Dropping edges evenly would leave the same hubs, and with them the same best answer.
const weakened, dropped = 0.2, 0.7

// fold returns the form in which two spellings of one name are equal.
func fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// VariantOf returns the variant that a student's name draws. Case and spacing do not count.
func (s *Set) VariantOf(name string) int {
	return rng.Below(rng.New(Version, "variant").For(fold(name)).Bits(0), s.variants())
}

// droppedEdges tells which edges a variant lacks: none that is cut, or that holds the network together.
func droppedEdges(g *graph.Graph, s *scenario.Scenario) []bool {
	cut := map[[2]string]bool{}
	for _, ends := range s.Cut {
		cut[ends], cut[[2]string{ends[1], ends[0]}] = true, true
	}
	parent := make([]int32, g.Nodes())
	for v := range parent {
		parent[v] = int32(v)
	}
	root := func(v int32) int32 {
		for parent[v] != v {
			parent[v], v = parent[parent[v]], parent[parent[v]]
		}
		return v
	}
	key, lacks := rng.New(s.RNG, "variant"), make([]bool, g.Edges())
	weak := func(v int32) bool { return key.Unit(g.Edges()+int(v)) <= weakened }
	for e, u := range g.From {
		v := g.To[e]
		if lacks[e] = (weak(u) || weak(v)) && key.Unit(e) <= dropped && !cut[[2]string{g.IDs[u], g.IDs[v]}]; !lacks[e] {
			parent[root(u)] = root(v)
		}
	}
	for e, u := range g.From {
		if a, b := root(u), root(g.To[e]); a != b {
			parent[a], lacks[e] = b, false
		}
	}
	return lacks
}

// vary turns a scenario into a variant, with another random seed and fewer edges. Variant 0 is the scenario itself.
func vary(w *scenario.Whole, variant int) {
	if variant == 0 {
		return
	}
	s, g := w.Scenario, w.Graph
	s.RNG += variant
	lacks, place, next := droppedEdges(g, s), make([]int32, g.Edges()), g.Clone()
	next.From, next.To, next.Weight, next.TwoWay = nil, nil, nil, graph.TwoWay{}
	for e, u := range g.From {
		if lacks[e] {
			continue
		}
		place[e], next.From, next.To = int32(len(next.From)), append(next.From, u), append(next.To, g.To[e])
		if g.Weight != nil {
			next.Weight = append(next.Weight, g.Weight[e])
		}
	}
	for i, e := range g.TwoWay.Edges {
		if two := &next.TwoWay; !lacks[e] {
			if two.Edges = append(two.Edges, place[e]); g.TwoWay.Forward != nil {
				two.Forward, two.Back = append(two.Forward, g.TwoWay.Forward[i]), append(two.Back, g.TwoWay.Back[i])
			}
		}
	}
	w.Graph, s.Network.Source = next, ""
}
