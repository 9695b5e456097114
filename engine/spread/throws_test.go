package spread

import (
	"math"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

func TestFollowersHaveTheLawOfOtherNodes(t *testing.T) {
	// A triangle with two followers on node 0 and one on node 1, and a pair apart.
	var r graph.Records
	for _, edge := range [][2]int{{0, 1}, {1, 2}, {2, 0}, {0, 3}, {0, 4}, {1, 5}, {6, 7}} {
		r.Add(edge[0], edge[1])
	}
	g := graph.New(graph.Numbered(8), false, r)
	net := NewNetwork(g, IC, DegreeWeights(g))
	if got := net.forward().followers; len(got) != 3 {
		t.Fatalf("the followers are %v", got)
	}
	const runs = 20000
	for _, seeds := range [][]int32{{2}, {3}, {0, 4}, {5, 6}} {
		want, totals := exact(t, net, seeds...), Simulate(t.Context(), net, seeds, runs, rng.New(1, "test"), nil)
		for v, p := range want.Chances {
			near(t, "chance", float64(totals.Hits[v])/runs, p, 4.5*math.Sqrt(p*(1-p)/runs)+1e-6)
			p = want.Sizes[v+1]
			near(t, "size", float64(totals.Sizes[v+1])/runs, p, 4.5*math.Sqrt(p*(1-p)/runs)+1e-6)
		}
		_, curve := enumerate(net, seeds)
		for round, active := 0, 0; round < len(totals.Rounds); round++ {
			active += totals.Rounds[round]
			near(t, "curve", float64(active)/runs, curve[round], 0.06)
		}
	}
}
