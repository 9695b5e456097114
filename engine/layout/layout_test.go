package layout

import (
	"math"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

func arranged(t *testing.T, g *graph.Graph) (distance func(u, v int32) float64) {
	x, y := Arrange(t.Context(), g, rng.New(1, "test"), nil)
	for v := range x {
		if sum := float64(x[v] + y[v]); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("node %d is at %v, %v", v, x[v], y[v])
		}
	}
	return func(u, v int32) float64 { return math.Hypot(float64(x[u]-x[v]), float64(y[u]-y[v])) }
}

func TestNodesKeepApartAndNeighboursClose(t *testing.T) {
	key := rng.New(1, "graph")
	for name, g := range map[string]*graph.Graph{
		"grid": generate.Grid(7, 9), "tree": generate.Tree(40, 3), "communities": generate.Communities(60, 3, 0.25, 0.01, key),
		"fragments": generate.ErdosRenyi(200, 0.004, key), "hubs": generate.PreferentialAttachment(600, 1, key),
	} {
		distance := arranged(t, g)
		n, least, pairs, edges := int32(g.Nodes()), math.Inf(1), 0.0, 0.0
		for u := range n {
			for v := range u {
				least, pairs = min(least, distance(u, v)), pairs+distance(u, v)/float64(n*(n-1)/2)
			}
		}
		for e := range g.From {
			edges += distance(g.From[e], g.To[e]) / float64(g.Edges())
		}
		if least < 0.15 && n < 500 || edges > 0.4*pairs {
			t.Errorf("%s: the closest pair is %.2f apart, an edge %.2f and any pair %.2f", name, least, edges, pairs)
		}
	}
}

func TestTinyGraphs(t *testing.T) {
	for n := range 4 {
		for _, g := range []*graph.Graph{graph.New(graph.Numbered(n), false, graph.Records{}), generate.Complete(n)} {
			if distance := arranged(t, g); n > 1 && distance(0, 1) < 0.5 {
				t.Errorf("%d nodes and %d edges: two are %v apart", n, g.Edges(), distance(0, 1))
			}
		}
	}
}

func TestPushesAreCloseToTheirSumOverAllPairs(t *testing.T) {
	for _, n := range []int{smallPart, 4 * smallPart} {
		key, at, pushes := rng.New(n, "points"), make([]point, n), make([]point, n)
		for v := range at {
			at[v] = point{key.Unit(2 * v), key.Unit(2*v + 1)}.times(float64(1 + v%3))
		}
		tree := newTree(n)
		tree.repel(at, pushes)
		wrong, all := 0.0, 0.0
		for i, b := range tree.bodies {
			var want point
			for _, other := range at {
				d := b.at.minus(other)
				want = want.plus(d.times(1 / (d.squared() + 1e-9)))
			}
			wrong, all = wrong+pushes[i].minus(want).squared(), all+want.squared()
		}
		if share := math.Sqrt(wrong / all); share > 0.025 {
			t.Errorf("the pushes on %d nodes are off by %.1f%%", n, 100*share)
		}
	}
}
