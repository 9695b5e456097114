package immunize

import (
	"cmp"
	"context"
	"slices"

	"cascadelab/engine/spread"
)

// cutBatches is the most times that [Cuts] looks at the outbreaks again.
const cutBatches = 12

// Cuts chooses up to k whole edges that contain known seeds. In each of some runs an edge is
// credited with all who were infected by way of it. Those with most credit are cut, a batch at a
// time. The credit ignores other routes, so nothing is proved of the answer.
func Cuts(ctx context.Context, net *spread.Network, seeds []int32, k, runs, rngSeed int) (cut []int32) {
	g := net.Graph
	credit, below := make([]int, g.Edges()), make([]int, g.Nodes())
	for len(cut) < k && ctx.Err() == nil {
		clear(credit)
		c := spread.NewCascade(net.Without(nil, cut), rngSeed)
		for run := 0; run < runs && ctx.Err() == nil; run++ {
			clear(below)
			cause := c.Trace(run, seeds).Cause
			for _, v := range slices.Backward(c.Active()) {
				if u := cause[v]; u >= 0 {
					arc, _ := g.FindArc(u, v)
					credit[g.EdgeOf(arc)] += below[v] + 1
					below[u] += below[v] + 1
				}
			}
		}
		var used []int32
		for e, earned := range credit {
			if earned > 0 {
				used = append(used, int32(e))
			}
		}
		if used == nil {
			break
		}
		slices.SortStableFunc(used, func(a, b int32) int { return cmp.Compare(credit[b], credit[a]) })
		cut = append(cut, used[:min(len(used), k-len(cut), 1+k/cutBatches)]...)
	}
	return cut
}
