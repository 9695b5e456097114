package graphtest

import (
	"context"
	"slices"

	"cascadelab/engine/graph"
)

// contrastWork is about the most steps that [Telling] spends on further starts.
const contrastWork = 20_000_000

// Within counts the edges of an undirected graph that join two of some distinct nodes.
func Within(g *graph.Graph, nodes []int32) (edges int) {
	in := make([]bool, g.Nodes())
	for _, v := range nodes {
		neighbours, _ := g.Out().Of(v)
		for _, u := range neighbours {
			if in[u] {
				edges++
			}
		}
		in[v] = true
	}
	return edges
}

// Telling looks for k nodes with many more edges within on the alternative than on the
// null. It grows a set greedily from each of the best connected nodes, and keeps the best.
// The problem holds that of the densest k-subgraph, so nothing is proved of the answer.
func Telling(ctx context.Context, null, alternative *graph.Graph, k int) (best []int32) {
	n := alternative.Nodes()
	order := nodesBut(n, nil)
	slices.SortStableFunc(order, func(u, v int32) int { return alternative.Out().Degree(v) - alternative.Out().Degree(u) })
	most, gain, taken := 0, make([]int, n), make([]bool, n)
	for _, next := range order[:min(n, 1+contrastWork/(1+n*k))] {
		clear(gain)
		clear(taken)
		var set []int32
		for lead := 0; len(set) < min(k, n) && ctx.Err() == nil; {
			set, lead, taken[next] = append(set, next), lead+gain[next], true
			if best == nil || lead > most || lead == most && len(set) > len(best) {
				best, most = set, lead
			}
			for i, g := range []*graph.Graph{null, alternative} {
				neighbours, _ := g.Out().Of(next)
				for _, u := range neighbours {
					gain[u] += 2*i - 1
				}
			}
			for _, v := range order {
				if !taken[v] && (taken[next] || gain[v] > gain[next]) {
					next = v
				}
			}
		}
	}
	return best
}
