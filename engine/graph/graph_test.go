package graph

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"cascadelab/engine/rng"
)

func TestRepeatsMerge(t *testing.T) {
	records := func() Records {
		return Records{From: []int32{0, 1, 2, 1, 1, 2, 0}, To: []int32{1, 0, 2, 2, 2, 0, 2}, Weight: []float64{3, 3, 9, 1, 1, 4, 5}}
	}
	// 0-1 is one edge written both ways, 1-2 is repeated, and 0-2 has two different weights.
	g := New(Numbered(3), false, records())
	if !slices.Equal(g.Weight, []float64{3, 2, 9}) || g.Origin.SelfLoops != 1 || g.Origin.Duplicates != 3 {
		t.Errorf("undirected: weights %v, origin %+v", g.Weight, g.Origin)
	}
	arcs := func(g *Graph) map[[2]int32]float64 {
		weights := map[[2]int32]float64{}
		for e := range g.From {
			weights[[2]int32{g.From[e], g.To[e]}] = g.Weight[e]
		}
		return weights
	}
	want := map[[2]int32]float64{{0, 1}: 3, {1, 0}: 3, {1, 2}: 2, {2, 0}: 4, {0, 2}: 5}
	for _, directed := range []*Graph{New(Numbered(3), true, records()), g.WithDirection(true)} {
		if !reflect.DeepEqual(arcs(directed), want) || directed.Origin.Duplicates != 1 {
			t.Errorf("directed: arcs %v, origin %+v", arcs(directed), directed.Origin)
		}
	}
}

func TestAdjacencyAndComponentsMatchAMatrix(t *testing.T) {
	const n = 14
	for seed := range 40 {
		draws, directed := rng.New(seed, "test").Stream(), seed%2 == 0
		var r Records
		var joined, connected [n][n]bool
		for range seed {
			u, v := draws.IntN(n), draws.IntN(n)
			r.Add(u, v)
			joined[u][v], joined[v][u] = u != v, u != v && (joined[v][u] || !directed)
			connected[u][v], connected[v][u] = true, true
		}
		for i := range n * n * n {
			via, u, v := i/n/n, i/n%n, i%n
			connected[u][v] = connected[u][v] || u == v || connected[u][via] && connected[via][v]
		}
		g := New(Numbered(n), directed, r)
		component, _ := g.Components()
		for i := range int32(n * n) {
			u, v := i/n, i%n
			arc, found := g.FindArc(u, v)
			tails, _ := g.In().Of(v)
			if found != joined[u][v] || slices.Contains(tails, u) != found || (component[u] == component[v]) != connected[u][v] {
				t.Fatalf("graph %d is wrong about %d and %d", seed, u, v)
			}
			if found {
				if from, to := g.Ends(arc); from != u || to != v {
					t.Fatalf("graph %d: the arc from %d to %d has the ends %d and %d", seed, u, v, from, to)
				}
			}
		}
	}
}

func stored() []byte {
	g := New([]string{"a", "b", "ç"}, false, Records{From: []int32{0, 1, 1}, To: []int32{1, 0, 2}, Weight: []float64{1, 2, 0.5}})
	g.Labels, g.X, g.Y = []string{"A", "", ""}, []float32{0, 1, 2}, []float32{2, 1, 0}
	g.Attributes, g.Origin.Notes = []Attribute{{"age", []float64{1, math.NaN(), 3}}}, []string{"note"}
	return g.Encode()
}

func TestStoredFormIsWholeOrRefused(t *testing.T) {
	data := stored()
	if g, err := Decode(data); err != nil || !bytes.Equal(g.Encode(), data) || g.Name(0) != "A" || g.WithDirection(true).Edges() != 3 {
		t.Fatalf("got %+v, %v", g, err)
	}
	for length := range data {
		if _, err := Decode(data[:length]); err == nil {
			t.Errorf("the first %d of %d bytes were accepted", length, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(stored())
	f.Fuzz(func(t *testing.T, data []byte) {
		if g, err := Decode(data); err == nil {
			g.WithDirection(!g.Directed).Components()
			if _, err := Decode(g.Encode()); err != nil {
				t.Error(err)
			}
		}
	})
}
