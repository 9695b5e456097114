package pathways

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
)

// The search for a few connectors tries each bridge once for every bridge that it takes.
const (
	maxBridgedMarks = 200
	maxBridges      = 300
)

// Through returns the forest that joins the marks and the given connectors, and no other
// node, at the least weight. A connector that leads to no mark is then left out.
func (p *Problem) Through(connectors []int32) Forest {
	nodes := union(p.marks, connectors)
	var arcs []Arc
	for _, u := range nodes {
		neighbours, _ := p.adj.Of(u)
		for _, v := range neighbours {
			if _, allowed := slices.BinarySearch(nodes, v); allowed {
				arcs = append(arcs, Arc{u, v})
			}
		}
	}
	return p.expand(nodes, arcs)
}

// Connectors lists the unmarked nodes of a forest, in rising order.
func (p *Problem) Connectors(forest Forest) (nodes []int32) {
	for _, tree := range forest {
		nodes = append(nodes, slices.DeleteFunc(tree.Nodes(), p.Marked)...)
	}
	slices.Sort(nodes)
	return nodes
}

// Connect chooses at most budget connectors, to lower the weight of [Problem.Through].
// One connector of a longer path saves nothing, so it takes whole bridges greedily: once
// by what they save, and once by what they save per connector. Nothing is proved of it.
func (p *Problem) Connect(ctx context.Context, budget int) ([]int32, error) {
	if len(p.marks) > maxBridgedMarks {
		return nil, fmt.Errorf("%d nodes are marked, and a budget of connectors can be spent on %d", len(p.marks), maxBridgedMarks)
	}
	bridges := p.bridges(ctx)
	var best []int32
	for _, perConnector := range []bool{true, false} {
		var chosen []int32
		for ctx.Err() == nil {
			weight, next, most := p.Weight(p.Through(chosen)), chosen, 0.0
			for _, bridge := range bridges {
				wider := union(chosen, bridge)
				if len(wider) == len(chosen) || len(wider) > budget {
					continue
				}
				saved := weight - p.Weight(p.Through(wider))
				if perConnector {
					saved /= float64(len(wider) - len(chosen))
				}
				if saved > most+Tolerance {
					next, most = wider, saved
				}
			}
			if most == 0 {
				break
			}
			chosen = next
		}
		if p.Weight(p.Through(chosen)) < p.Weight(p.Through(best))-Tolerance {
			best = chosen
		}
	}
	return best, ctx.Err()
}

// bridges lists sets of connectors that may pay together: those of each quick method's
// forest, of each of its trees, and of the shortest paths between marks.
func (p *Problem) bridges(ctx context.Context) (bridges [][]int32) {
	for _, method := range Methods {
		if p.Quick(method) {
			forest, _ := p.Solve(ctx, method) // only ctx can fail it
			bridges = append(bridges, p.Connectors(forest))
			for _, tree := range forest {
				bridges = append(bridges, p.Connectors(Forest{tree}))
			}
		}
	}
	paths := map[string][]int32{}
	for _, u := range p.marks {
		for _, v := range p.search.from(u, p.start, forwards) {
			if !p.marked[v] || v == u {
				continue
			}
			var inner []int32
			for v = p.search.via[v]; !p.marked[v]; v = p.search.via[v] {
				inner = append(inner, v)
			}
			slices.Sort(inner)
			paths[fmt.Sprint(inner)] = inner
		}
	}
	shortest := slices.SortedFunc(maps.Values(paths), func(a, b []int32) int { return cmp.Or(len(a)-len(b), slices.Compare(a, b)) })
	return append(bridges, shortest[:min(len(shortest), maxBridges)]...)
}

// union returns the nodes of two lists, once each and in rising order.
func union(a, b []int32) []int32 {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}
