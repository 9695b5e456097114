package edit

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// closenessOf sums 1/d over the pairs of a graph with more edges, by Floyd and Warshall's method.
func closenessOf(g *graph.Graph, links ...Link) (sum float64) {
	n := g.Nodes()
	d := slices.Repeat([]float64{math.Inf(1)}, n*n)
	for e, u := range g.From {
		links = append(slices.Clip(links), Link{u, g.To[e]})
	}
	for _, link := range links {
		if d[int(link[0])*n+int(link[1])] = 1; !g.Directed {
			d[int(link[1])*n+int(link[0])] = 1
		}
	}
	for i := range n * n * n {
		via, u, v := i/n/n, i/n%n, i%n
		d[u*n+v] = min(d[u*n+v], d[u*n+via]+d[via*n+v])
	}
	for i, steps := range d {
		if i/n < i%n || i/n > i%n && g.Directed {
			sum += 1 / steps
		}
	}
	return sum
}

func TestShortcutsMatchEnumeration(t *testing.T) {
	const n = 11
	for seed := range 20 {
		key := rng.New(seed, "test")
		g := generate.ErdosRenyi(n, 0.2, key).WithDirection(seed%2 == 0)
		d, _ := Measure(g)
		base, draws := closenessOf(g), key.Stream()
		var links []Link
		for range 4 {
			links = append(links, Link{int32(draws.IntN(n)), int32(draws.IntN(n))})
			if got, want := d.With(links...).Since(d).Gain, closenessOf(g, links...)-base; math.Abs(got-want) > 1e-4 {
				t.Errorf("graph %d: %v gain %v, want %v", seed, links, got, want)
			}
		}
		most := base
		for i := range int32(n * n) {
			most = max(most, closenessOf(g, Link{i / n, i % n}))
		}
		if best, optimal := d.Shortcuts(t.Context(), 1, key, nil); !optimal || closenessOf(g, best...) < most-1e-9 {
			t.Errorf("graph %d: %v is not the best link", seed, best)
		}
	}
}

func TestShortcutsOnOddNetworks(t *testing.T) {
	key := rng.New(1, "test")
	for _, g := range []*graph.Graph{Blank(), generate.Complete(1), generate.Complete(5)} {
		d, _ := Measure(g)
		if links, _ := d.Shortcuts(t.Context(), 2, key, nil); links != nil {
			t.Errorf("%d nodes, all linked, get %v", g.Nodes(), links)
		}
	}
	// Too long for every pair to be tried. By symmetry the best link has its ends equally far from the middle.
	path := generate.Grid(1, 300)
	d, _ := Measure(path)
	links, optimal := d.Shortcuts(t.Context(), 1, key, nil)
	for u := range int32(150) {
		if optimal || float64(d.gain(Link{u, 299 - u})) > 1.001*float64(d.gain(links[0])) {
			t.Fatalf("on a path, %v is worse than the link from %d", links, u)
		}
	}
	if _, err := Measure(generate.Grid(1, MaxMeasured+1)); err == nil {
		t.Error("too many nodes were measured")
	}
}
