package exercise

import (
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/scenario"
)

// Marks rely on all of this file, so it is frozen.

// A variant weakens a share of the nodes, and drops a share of their edges: about a quarter of all.
// Dropping edges evenly would leave the same hubs, and with them the same best answer.
const weakened, dropped = 0.2, 0.7

// fold returns the form in which two spellings of one name are equal.
func fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// VariantOf returns the variant that a student's name draws. Case and spacing do not count.
func (s *Set) VariantOf(name string) int {
	return rng.Below(rng.New(Version, "variant").For(fold(name)).Bits(0), s.variants())
}

// vary turns a scenario into a variant: it has another random seed, and lacks some edges, though
// none that is cut or is a node's last. Variant 0 is the scenario itself.
func vary(w *scenario.Whole, variant int) {
	if variant == 0 {
		return
	}
	s, g := w.Scenario, w.Graph
	s.RNG += variant
	degree, kept := make([]int, g.Nodes()), map[[2]string]bool{}
	for e, u := range g.From {
		degree[u]++
		degree[g.To[e]]++
	}
	for _, ends := range s.Cut {
		kept[ends], kept[[2]string{ends[1], ends[0]}] = true, true
	}
	key, place := rng.New(s.RNG, "variant"), make([]int32, g.Edges())
	weak := func(v int32) bool { return key.Unit(g.Edges()+int(v)) <= weakened }
	next := g.Clone()
	next.From, next.To, next.Weight, next.TwoWay = nil, nil, nil, graph.TwoWay{}
	for e, u := range g.From {
		v := g.To[e]
		if (weak(u) || weak(v)) && key.Unit(e) <= dropped && degree[u] > 1 && degree[v] > 1 && !kept[[2]string{g.IDs[u], g.IDs[v]}] {
			degree[u], degree[v], place[e] = degree[u]-1, degree[v]-1, -1
			continue
		}
		place[e], next.From, next.To = int32(len(next.From)), append(next.From, u), append(next.To, v)
		if g.Weight != nil {
			next.Weight = append(next.Weight, g.Weight[e])
		}
	}
	for i, e := range g.TwoWay.Edges {
		if two := &next.TwoWay; place[e] >= 0 {
			if two.Edges = append(two.Edges, place[e]); g.TwoWay.Forward != nil {
				two.Forward, two.Back = append(two.Forward, g.TwoWay.Forward[i]), append(two.Back, g.TwoWay.Back[i])
			}
		}
	}
	w.Graph, s.Network.Source = next, ""
}
