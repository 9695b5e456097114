package spectral

import (
	"context"
	"math"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/rng"
	"cascadelab/internal/testfiles"
)

func TestSparseAgreesWithDense(t *testing.T) {
	key := rng.New(1, "test")
	for name, g := range map[string]*graph.Graph{
		"grid": generate.Grid(9, 9), "ring": generate.Ring(90, 1), "star": generate.Star(80),
		"complete": generate.Complete(60), "tree": generate.Tree(85, 4), "empty": generate.ErdosRenyi(60, 0, key),
		"disconnected": generate.ErdosRenyi(90, 0.015, key), "hubs": generate.PreferentialAttachment(90, 2, key),
	} {
		a := Adjacency(g)
		for kind, m := range []*Matrix{a, a.Laplacian().negated(), a.NormalizedLaplacian().negated()} {
			want, _ := dense(m)
			for _, k := range []int{1, 4, 10} {
				got, err := Leading(t.Context(), m, k, nil)
				if err != nil || !got.Converged {
					t.Fatalf("%s, matrix %d, k = %d: residual %v, error %v", name, kind, k, got.Residual, err)
				}
				for i, v := range got.Vectors {
					if math.Abs(got.Values[i]-want.Values[i]) > 1e-8 || math.Abs(Dot(v, v)-1) > 1e-10 || i > 0 && math.Abs(Dot(v, got.Vectors[0])) > 1e-10 {
						t.Errorf("%s, matrix %d: pair %d has value %v, want %v and an orthonormal vector", name, kind, i, got.Values[i], want.Values[i])
					}
				}
			}
		}
	}
}

// A ring's Laplacian has the eigenvalues 2 − 2cos(2πj/n), each twice.
func TestRingHasEveryValueTwice(t *testing.T) {
	got, err := Smallest(t.Context(), Adjacency(generate.Ring(500, 1)).Laplacian(), 7, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, x := range got.Values {
		if want := 2 - 2*math.Cos(2*math.Pi*float64((i+1)/2)/500); math.Abs(x-want) > 1e-10 {
			t.Errorf("value %d is %v, want %v", i, x, want)
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Leading(ctx, Adjacency(generate.Ring(500, 1)), 2, nil); err == nil {
		t.Error("a cancelled call gave no error")
	}
}

func BenchmarkNetHEPT(b *testing.B) {
	g, err := graphio.Read(graphio.File{Name: "nethept.txt.gz", Data: testfiles.Shared(b, "graphs/nethept.txt.gz")}, nil, graphio.Options{})
	if err != nil {
		b.Fatal(err)
	}
	c, _ := MainComponents(g, true, math.Inf(1))
	for name, m := range map[string]*Matrix{"adjacency": c.Adjacency, "normalized": c.Adjacency.NormalizedLaplacian().negated(), "laplacian": c.Adjacency.Laplacian().negated()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if pairs, err := Leading(b.Context(), m, 10, nil); err != nil || !pairs.Converged {
					b.Fatal(pairs.Residual, err)
				}
			}
		})
	}
}
