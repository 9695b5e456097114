package walk

import (
	"math"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

func path(heights ...float64) Landscape {
	return Landscape{Graph: spectral.Adjacency(generate.Grid(1, len(heights))), Height: heights}
}

func basisOf(t *testing.T, g *spectral.Matrix, k int) Basis {
	t.Helper()
	b, err := SmoothBasis(t.Context(), g, k, nil)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func row(c *Chain, i int) (all []float64) {
	law, next := make([]chances, len(c.Height)), make([]chances, len(c.Height))
	law[i].all = 1
	c.push(law, next)
	for _, x := range next {
		all = append(all, x.all)
	}
	return all
}

func TestDiameter(t *testing.T) {
	for want, g := range map[int]*spectral.Matrix{
		0: spectral.Adjacency(generate.Grid(1, 1)), 2: spectral.Adjacency(generate.Star(200)),
		28: spectral.Adjacency(generate.Grid(10, 20)), 75: spectral.Adjacency(generate.Ring(151, 1)),
	} {
		if got := Diameter(g); got != want {
			t.Errorf("the diameter is %d, want %d", got, want)
		}
	}
}

func near(t *testing.T, what string, got, want []float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-6*max(1, want[i])) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
}

// The expected numbers come from writing out and solving the small transition matrices.
func TestPaths(t *testing.T) {
	slope, trap := path(1, 2, 3), path(3, 1, 2, 4)
	near(t, "coherence", basisOf(t, slope.Graph, 2).Coherence(), []float64{5. / 6, 1. / 3, 5. / 6})
	for name, c := range map[string]struct {
		chain *Chain
		rows  [][]float64
		times []float64
	}{
		"vanilla":        {slope.Vanilla(), [][]float64{{0, 1, 0}, {.5, 0, .5}, {0, 1, 0}}, []float64{4, 3, 0}},
		"uniform":        {slope.Exponential(0), [][]float64{{.5, .5, 0}, {.5, 0, .5}, {0, .5, .5}}, []float64{6, 4, 0}},
		"doubling":       {slope.Exponential(math.Ln2), [][]float64{{0, 1, 0}, {.5, 0, .5}, {0, .25, .75}}, []float64{4, 3, 0}},
		"laplacian":      {slope.Laplacian(basisOf(t, slope.Graph, 2), true), [][]float64{{0, 1, 0}, {.25, .25, .5}, {0, 2. / 9, 7. / 9}}, []float64{3.5, 2.5, 0}},
		"trap vanilla":   {trap.Vanilla(), nil, []float64{9, 8, 5}},
		"trap doubling":  {trap.Exponential(math.Ln2), nil, []float64{25, 17, 7}},
		"trap steep":     {trap.Exponential(math.Log(16)), nil, []float64{1060.125, 548.125, 34.125}},
		"trap laplacian": {trap.Laplacian(basisOf(t, trap.Graph, 2), false), [][]float64{2: {0, 0.080806, 0.242417, 0.676777}}, []float64{49.408266, 36.109936, 5.171573}},
	} {
		for i, want := range c.rows {
			near(t, name, row(c.chain, i), want)
		}
		times, _ := c.chain.HittingTimes(t.Context())
		near(t, name, times, c.times)
	}
	if times, err := trap.Exponential(1000).HittingTimes(t.Context()); times != nil || err != nil {
		t.Errorf("a walk that never leaves its peak has the times %v, %v", times, err)
	}
	if _, ok := trap.Laplacian(basisOf(t, trap.Graph, 2), false).PathBounds(3); ok {
		t.Error("bounds are claimed for a rough function without the correction")
	}
}

func TestTiedEigenvaluesAreTakenTogether(t *testing.T) {
	b := basisOf(t, spectral.Adjacency(generate.Ring(100, 1)), 2)
	if len(b.Vectors) != 3 || b.Roughness(b.Random(1)) != 0 {
		t.Fatalf("%d vectors, roughness %v", len(b.Vectors), b.Roughness(b.Random(1)))
	}
	near(t, "coherence", b.Coherence(), []float64{.03, .03, .03, .03})
	if !basisOf(t, spectral.Adjacency(generate.Star(300)), 4).Arbitrary {
		t.Error("a star's basis is not marked arbitrary")
	}
}

func TestBalanceBoundsAndSimulation(t *testing.T) {
	steps := Checkpoints(60)
	for trial := range 60 {
		key := rng.New(trial, "test")
		part, _ := spectral.MainComponents(generate.ErdosRenyi(3+trial%6, 0.6, key), true, math.Inf(1))
		g, n := part.Adjacency, len(part.Nodes)
		if n < 2 {
			continue
		}
		basis := basisOf(t, g, 2)
		l, start := Landscape{Graph: g, Height: basis.Random(key)}, Start(trial%3-1)
		if trial%2 == 1 {
			l.Raise(0, -0.5)
		}
		for kind, c := range []*Chain{l.Vanilla(), l.Exponential(2), l.Laplacian(basis, true)} {
			for i := range n {
				for j := range i {
					near(t, "detailed balance", []float64{c.Target[i] * row(c, i)[j]}, []float64{c.Target[j] * row(c, j)[i]})
				}
			}
			times, _ := c.HittingTimes(t.Context())
			mean := spectral.Dot(times, start.Law(n))
			laws, _ := c.Laws(t.Context(), start, steps)
			paths, _ := c.PathBounds(Diameter(g))
			mixing, _ := c.MixingBound(t.Context(), start)
			for i, s := range steps {
				if laws.Missed[i] > paths.Missed(s)+1e-9 || laws.Lazy[i] > paths.Lazy(s)+1e-9 || laws.Distance[i] > mixing.At(s)+1e-7 || math.Log10(mean) > paths.Log10Hitting()+1e-9 {
					t.Fatalf("trial %d, walk %d: a bound fails at step %d", trial, kind, s)
				}
			}
			if mean > 50 {
				continue
			}
			runs, _ := c.Simulate(t.Context(), start, steps[:4], 1000, 1e7, key, nil)
			if math.Abs(runs.Hitting.Mean-mean) > 5*runs.Hitting.Stderr+0.02*mean || math.Abs(float64(runs.Found)/1000+laws.Missed[3]-1) > 0.07 {
				t.Errorf("trial %d, walk %d: simulated %+v, exact %v", trial, kind, runs.Hitting, mean)
			}
			one, _ := c.Simulate(t.Context(), start, steps, 1, 60, key, nil)
			if trace := c.Trace(start, 60, 0, key); trace.Found >= 0 && float64(trace.Found) != one.Hitting.Mean {
				t.Errorf("the trace finds a summit at %d, and run 0 at %v", trace.Found, one.Hitting.Mean)
			}
		}
	}
}
