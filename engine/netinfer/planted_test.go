package netinfer

import (
	"math"
	"testing"

	"cascadelab/engine/cascades"
	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/rng"
	"cascadelab/internal/testfiles"
)

// directed draws 128 distinct arcs among 64 nodes.
func directed(key rng.Key, draw func(*rng.Stream) (u, v int)) *graph.Graph {
	var r graph.Records
	for seen, random := map[[2]int]bool{}, key.Stream(); len(seen) < 128; {
		if u, v := draw(random); u != v && !seen[[2]int{u, v}] {
			seen[[2]int{u, v}] = true
			r.Add(u, v)
		}
	}
	return graph.New(graph.Numbered(64), true, r)
}

// kronecker has the core-periphery initiator [0.9 0.5; 0.5 0.3].
func kronecker(key rng.Key) *graph.Graph {
	return directed(key, func(random *rng.Stream) (u, v int) {
		for range 6 {
			cell := []int{0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3}[random.IntN(22)]
			u, v = 2*u+cell/2, 2*v+cell%2
		}
		return u, v
	})
}

// blocks keeps nine arcs in ten within the sender's block of 16.
func blocks(key rng.Key) *graph.Graph {
	return directed(key, func(random *rng.Stream) (u, v int) {
		if u, v = random.IntN(64), random.IntN(64); random.IntN(10) > 0 {
			v = u/16*16 + v%16
		}
		return u, v
	})
}

func smallWorld(key rng.Key) *graph.Graph { return generate.SmallWorld(60, 2, 0.2, key) }

func plant(t testing.TB, g *graph.Graph, p Planting) (*cascades.Set, []cascades.Arc) {
	set, arcs, err := Plant(t.Context(), g, p)
	if err != nil {
		t.Fatal(err)
	}
	return set, arcs
}

func sample(t testing.TB, name string) (*cascades.Set, []cascades.Arc) {
	set, err := cascades.Read(graphio.File{Data: testfiles.Shared(t, "cascades/"+name+"-cascades.txt")}, cascades.Options{})
	if err != nil {
		t.Fatal(err)
	}
	arcs, _, err := cascades.ReadTruth(graphio.File{Data: testfiles.Shared(t, "cascades/"+name+"-network.txt")}, graphio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set, arcs
}

func accuracy(t testing.TB, set *cascades.Set, arcs []cascades.Arc, method Method, key rng.Key) Accuracy {
	truth, err := NewTruth(set, arcs, math.Inf(-1), math.Inf(1))
	if err != nil {
		t.Fatal(err)
	}
	result, err := Infer(t.Context(), set, Options{Method: method, Want: len(truth), Rounds: 20, Key: key})
	if err != nil {
		t.Fatal(err)
	}
	return truth.Score(result.Ranked, result.Suggested)
}

func BenchmarkThousandNodes(b *testing.B) {
	set, _ := plant(b, generate.ErdosRenyi(1000, 0.004, 1), Planting{Count: 5000, Chance: 0.265, Horizon: 10})
	for b.Loop() {
		if _, err := Infer(b.Context(), set, Options{Method: Dyference, Rounds: 20}); err != nil {
			b.Fatal(err)
		}
	}
}
