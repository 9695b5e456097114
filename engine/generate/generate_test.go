package generate

import (
	"math"
	"testing"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

var key = rng.New(1, "test")

func TestCountsFollowTheirFormulas(t *testing.T) {
	for name, c := range map[string]struct {
		g            *graph.Graph
		nodes, edges int
	}{
		"grid":         {Grid(4, 6), 24, 4*5 + 6*3},
		"tree":         {Tree(40, 3), 40, 39},
		"star":         {Star(9), 9, 8},
		"ring":         {Ring(10, 2), 10, 20},
		"tight ring":   {Ring(4, 9), 4, 6},
		"complete":     {Complete(7), 7, 21},
		"small world":  {SmallWorld(200, 3, 0.2, key), 200, 600},
		"certain":      {ErdosRenyi(8, 1, key), 8, 28},
		"a single one": {PreferentialAttachment(1, 3, key), 1, 0},
	} {
		if _, sizes := c.g.Components(); c.g.Nodes() != c.nodes || c.g.Edges() != c.edges || len(sizes) != 1 {
			t.Errorf("%s: %d nodes and %d edges in %d components", name, c.g.Nodes(), c.g.Edges(), len(sizes))
		}
	}
}

func TestRandomEdgesHaveTheirChances(t *testing.T) {
	near := func(what string, count int, pairs, p float64) {
		if math.Abs(float64(count)-pairs*p) > 4*math.Sqrt(pairs*p*(1-p)) {
			t.Errorf("%s: %d, expected about %v", what, count, pairs*p)
		}
	}
	near("Erdős–Rényi edges", ErdosRenyi(2000, 0.01, key).Edges(), 2000*1999/2, 0.01)
	near("edges inside groups", Communities(1000, 4, 0.05, 0, key).Edges(), 4*250*249/2, 0.05)
	near("edges between groups", Communities(1000, 4, 0, 0.01, key).Edges(), 6*250*250, 0.01)

	// With m links per newcomer, a share of 2/(m+2) of the nodes never gains another (Bollobás, Riordan, Spencer and Tusnády 2001).
	g, least := PreferentialAttachment(20000, 3, key), 0
	for v := range int32(g.Nodes()) {
		if g.Out().Degree(v) == 3 {
			least++
		}
	}
	near("nodes of the least degree", least, 20000, 0.4)
}
