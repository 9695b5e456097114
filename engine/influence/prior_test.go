package influence

import (
	"slices"
	"testing"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

func TestQuickSeedsKeepUpWithDegreeWhereNodesAreAlike(t *testing.T) {
	g, err := catalog.Open("small-world,nodes=5000,reach=5")
	if err != nil {
		t.Fatal(err)
	}
	net := spread.NewNetwork(g, spread.LT, spread.DegreeWeights(g))
	reach := func(seeds []int32) float64 {
		return spread.Simulate(t.Context(), net, seeds, 4000, rng.New(1, "forward"), nil).Size().Estimate().Mean
	}
	got := reach(Select(t.Context(), net, Options{K: 50, Epsilon: 0.1, Key: rng.New(1, "test")}).Seeds)
	if baseline := reach(ByDiscountedDegree(net, 50)); got < baseline { // plain greedy falls 5% short of it
		t.Errorf("the seeds reach %v, and those of degree discount %v", got, baseline)
	}
}

func TestPoorProspectsDoNotHideTheBestSeed(t *testing.T) {
	// Prospects fit 400 stars of 6 nodes exactly, and see only 4 nodes of the chain of 12.
	const chain, starSize, n = 12, 6, 12 + 400*6
	var r graph.Records
	for v := 1; v < n; v++ {
		if leaf := (v - chain) % starSize; v < chain {
			r.Add(v-1, v)
		} else if leaf > 0 {
			r.Add(v-leaf, v)
		}
	}
	g := graph.New(graph.Numbered(n), true, r)
	net := spread.NewNetwork(g, spread.IC, slices.Repeat([]float64{1}, g.Arcs()))
	if got := Select(t.Context(), net, Options{K: 5, Epsilon: 0.1, Key: rng.New(1, "test")}).Seeds; got[0] != 0 {
		t.Errorf("got %v, want the chain's head first", got)
	}
}
