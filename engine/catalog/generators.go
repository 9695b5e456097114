package catalog

import (
	"fmt"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// Limits on a generated network, which a link of a few characters can ask for.
const (
	maxNodes = 2_000_000
	maxEdges = 10_000_000
)

func whole(name, label string, value, lo, hi float64) Parameter {
	return Parameter{name, label, value, lo, hi, true}
}

func nodes(value float64) Parameter { return whole("nodes", "Nodes", value, 1, maxNodes) }

func (v values) key() rng.Key { return rng.New(v.int("rng"), "generate") }

// generator returns an entry that refuses at once what would be too large.
func generator(e Entry, edges func(values) float64, build func(values) *graph.Graph) Entry {
	e.open = func(v values) (*graph.Graph, error) {
		if n := v["rows"] * v["columns"]; n > maxNodes {
			return nil, fmt.Errorf("that would be %.0f nodes; a generated network may have %d", n, maxNodes)
		}
		if m := edges(v); m > maxEdges {
			return nil, fmt.Errorf("that would be about %.0f edges; a generated network may have %d", m, maxEdges)
		}
		return build(v), nil
	}
	return e
}

func generators() []Entry {
	seed := whole("rng", "Random seed", 1, 0, 1e9)
	perNode := func(name string, scale float64) func(values) float64 {
		return func(v values) float64 { return v["nodes"] * min(v[name]*scale, v["nodes"]/2) }
	}
	few := func(v values) float64 { return v["nodes"] }
	chance := func(neighbours, others float64) float64 { return min(1, neighbours/max(others, 1)) }
	return []Entry{
		generator(Entry{
			Name: "erdos-renyi", Title: "Random (Erdős–Rényi)", About: "Every pair is joined with the same chance.",
			Parameters: []Parameter{nodes(80), {"degree", "Mean neighbours", 4, 0, 1000, false}, seed},
		}, perNode("degree", 0.5), func(v values) *graph.Graph {
			return generate.ErdosRenyi(v.int("nodes"), chance(v["degree"], v["nodes"]-1), v.key())
		}),
		generator(Entry{
			Name: "preferential", Title: "Preferential attachment", About: "Newcomers link to the popular, so hubs grow.",
			Parameters: []Parameter{nodes(80), whole("links", "Links per newcomer", 2, 1, 100), seed},
		}, perNode("links", 1), func(v values) *graph.Graph {
			return generate.PreferentialAttachment(v.int("nodes"), v.int("links"), v.key())
		}),
		generator(Entry{
			Name: "small-world", Title: "Small world", About: "A ring with a few shortcuts.",
			Parameters: []Parameter{nodes(80), whole("reach", "Neighbours on each side", 2, 1, 100), {"rewire", "Chance of a shortcut", 0.1, 0, 1, false}, seed},
		}, perNode("reach", 1), func(v values) *graph.Graph {
			return generate.SmallWorld(v.int("nodes"), v.int("reach"), v["rewire"], v.key())
		}),
		generator(Entry{
			Name: "communities", Title: "Communities", About: "Close groups with a few ties between them.",
			Parameters: []Parameter{
				nodes(100), whole("groups", "Groups", 4, 1, 10000),
				{"inside", "Neighbours in the group", 5, 0, 1000, false}, {"outside", "Neighbours elsewhere", 0.3, 0, 1000, false}, seed,
			},
		}, func(v values) float64 { return perNode("inside", 0.5)(v) + perNode("outside", 0.5)(v) }, func(v values) *graph.Graph {
			size := v["nodes"] / v["groups"]
			return generate.Communities(v.int("nodes"), v.int("groups"), chance(v["inside"], size-1), chance(v["outside"], v["nodes"]-size), v.key())
		}),
		generator(Entry{
			Name: "grid", Title: "Grid", About: "Everyone has four neighbours, and no shortcut.",
			Parameters: []Parameter{whole("rows", "Rows", 10, 1, maxNodes), whole("columns", "Columns", 14, 1, maxNodes)},
		}, few, func(v values) *graph.Graph { return generate.Grid(v.int("rows"), v.int("columns")) }),
		generator(Entry{
			Name: "tree", Title: "Tree", About: "One path between any two nodes.",
			Parameters: []Parameter{nodes(40), whole("children", "Children per node", 3, 1, 1000)},
		}, few, func(v values) *graph.Graph { return generate.Tree(v.int("nodes"), v.int("children")) }),
		generator(Entry{
			Name: "star", Title: "Star", About: "One hub and its spokes.", Parameters: []Parameter{nodes(20)},
		}, few, func(v values) *graph.Graph { return generate.Star(v.int("nodes")) }),
		generator(Entry{
			Name: "ring", Title: "Ring", About: "A circle of neighbours.",
			Parameters: []Parameter{nodes(24), whole("reach", "Neighbours on each side", 1, 1, 100)},
		}, perNode("reach", 1), func(v values) *graph.Graph { return generate.Ring(v.int("nodes"), v.int("reach")) }),
		generator(Entry{
			Name: "complete", Title: "Complete", About: "Everyone knows everyone.", Parameters: []Parameter{nodes(12)},
		}, perNode("nodes", 0.5), func(v values) *graph.Graph { return generate.Complete(v.int("nodes")) }),
	}
}
