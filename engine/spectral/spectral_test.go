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

// Lanczos must answer where the values are simple, and must notice where they are not.
func TestLanczosAgreesWithSubspaceIteration(t *testing.T) {
	key := rng.New(1, "test")
	for name, c := range map[string]struct {
		g      *graph.Graph
		simple bool
	}{
		"hubs": {generate.PreferentialAttachment(601, 2, key), true}, "oblong": {generate.Grid(17, 31), true},
		"groups": {generate.Communities(500, 4, 0.1, 0.002, key), true}, "square": {generate.Grid(21, 21), false},
		"tree": {generate.Tree(511, 2), false}, "star": {generate.Star(450), false},
	} {
		a := Adjacency(c.g)
		for kind, m := range []*Matrix{a, a.Laplacian().negated(), a.NormalizedLaplacian().negated()} {
			got := usualEffort.lanczos(t.Context(), m, 6, nil)
			if got.Converged != c.simple {
				t.Errorf("%s, matrix %d: converged is %v, with the values %v and the residual %v", name, kind, got.Converged, got.Values, got.Residual)
			} else if c.simple {
				want, _ := usualEffort.iterate(t.Context(), m, 6, 12, nil)
				got.settle(6)
				want.settle(6)
				for j, v := range got.Vectors {
					if math.Abs(got.Values[j]-want.Values[j]) > 1e-9 || Dot(v, want.Vectors[j]) < 1-1e-9 {
						t.Errorf("%s, matrix %d: pair %d has the value %v, want %v and the same vector", name, kind, j, got.Values[j], want.Values[j])
					}
				}
			}
		}
	}
}

func TestLanczosVectorsAreTheSameWhenComputedAgain(t *testing.T) {
	a := pack(Adjacency(generate.Grid(17, 31)))
	var vectors [][]float64
	for _, room := range []int{8, 1000} {
		r := &recurrence{packed: a, room: room}
		r.start(a.random("test"))
		vectors = append(vectors, r.vectors(t.Context(), r.converge(t.Context(), 2, 1000, nil))[1])
	}
	if same := Dot(vectors[0], vectors[1]); math.Abs(same-1) > 1e-14 {
		t.Errorf("their product is %v", same)
	}
}

// Scaling the matrix changes the rounding, and must not change the vectors.
func TestVectorsDoNotDependOnRounding(t *testing.T) {
	for _, side := range []int{4, 12} {
		m := Adjacency(generate.Grid(side, side)).Laplacian()
		want, _ := Smallest(t.Context(), m, 6, nil)
		got, _ := Smallest(t.Context(), &Matrix{m.Start, m.Column, scaled(m.Value, 0.3), scaled(m.Diagonal, 0.3)}, 6, nil)
		for j, v := range got.Vectors {
			if Dot(v, want.Vectors[j]) < 1-1e-9 {
				t.Errorf("side %d: vector %d has changed", side, j)
			}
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
