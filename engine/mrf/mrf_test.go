package mrf

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/rng"
	"cascadelab/internal/check"
	"cascadelab/internal/testfiles"
)

const (
	path     = "MARKOV\n3\n2 2 2\n3\n1 0\n2 0 1\n2 1 2\n2 1 3\n4 2 1 1 2\n4 2 1 1 2\n"
	triangle = "MARKOV\n3\n2 2 2\n4\n1 0\n2 0 1\n2 1 2\n2 0 2\n2 1 3\n4 2 1 1 2\n4 2 1 1 2\n4 2 1 1 2\n"
)

func TestThreeNodes(t *testing.T) {
	for _, c := range []struct {
		text         string
		z            float64
		exact, limit []float64
	}{
		{path, 36, []float64{3. / 4, 7. / 12, 19. / 36}, []float64{3. / 4, 7. / 12, 19. / 36}},
		{triangle, 56, []float64{3. / 4, 17. / 28, 17. / 28}, []float64{0.764010, 0.613147, 0.613147}},
	} {
		m := check.Must(ReadUAI("", c.text))
		s := check.Must(Solve(t.Context(), m))
		check.Near(t, "Z", math.Exp(s.LogZ), c.z, 1e-9)
		for _, damping := range []float64{0, 0.5} {
			p := NewPropagation(m, damping)
			if err := p.Run(t.Context(), 200, nil); err != nil || !p.Converged() || m.Acyclic() != (c.text == path) {
				t.Fatal(err, p.Change, m.Acyclic())
			}
			for v := range 3 {
				check.Near(t, "a marginal", s.Marginals()[v][1], c.exact[v], 1e-12)
				check.Near(t, "a belief", check.Must(p.Beliefs())[v][1], c.limit[v], 1e-6)
			}
		}
	}
	p := NewPropagation(check.Must(ReadUAI("", triangle)), 0)
	for _, want := range [][2]float64{{3. / 4, 7. / 12}, {3. / 4, 133. / 218}, {9075. / 11884, 133. / 218}} {
		_ = p.Step()
		check.Near(t, "a's belief", check.Must(p.Beliefs())[0][1], want[0], 1e-12)
		check.Near(t, "b's belief", check.Must(p.Beliefs())[1][1], want[1], 1e-12)
	}
	p = NewPropagation(check.Must(ReadUAI("", path)), 0)
	_ = p.Run(t.Context(), 2, nil)
	check.Near(t, "c's belief after two rounds", check.Must(p.Beliefs())[2][1], 19./36, 1e-12)
}

// randomModel has asymmetric tables on two or three variables with two or three states.
func randomModel(seed int, zeros float64) *Model {
	random, m := rng.New(seed, "model").Stream(), &Model{}
	table := func(size int) []float64 {
		logs := make([]float64, size)
		for i := range logs {
			if logs[i] = 2 * random.Float64(); random.Float64() < zeros {
				logs[i] = logZero
			}
		}
		return logs
	}
	order := []int32{0, 1, 2, 3, 4, 5}
	for range order {
		m.Unary = append(m.Unary, table(2+random.IntN(2)))
	}
	for range 1 + seed%6 {
		rng.Shuffle(random, order)
		scope, size := slices.Clone(order[:2+random.IntN(2)]), 1
		for _, v := range scope {
			size *= m.States(v)
		}
		m.Factors = append(m.Factors, Factor{scope, table(size)})
	}
	return m
}

func enumerate(m *Model) (marginals [][]float64, z float64) {
	state := make([]byte, m.Variables())
	for _, unary := range m.Unary {
		marginals = append(marginals, make([]float64, len(unary)))
	}
	var visit func(v int)
	visit = func(v int) {
		if v == len(state) {
			w := math.Exp(m.LogWeight(state))
			z += w
			for u, s := range state {
				marginals[u][s] += w
			}
			return
		}
		for s := range m.Unary[v] {
			state[v] = byte(s)
			visit(v + 1)
		}
	}
	visit(0)
	for _, law := range marginals {
		for s := range law {
			law[s] /= z
		}
	}
	return marginals, z
}

func TestAgainstEnumeration(t *testing.T) {
	for seed := range 120 {
		m := randomModel(seed, 0.15)
		want, z := enumerate(m)
		s, err := Solve(t.Context(), m)
		if z == 0 {
			if !errors.Is(err, ErrImpossible) {
				t.Errorf("seed %d: error %v", seed, err)
			}
			continue
		}
		check.Near(t, "ln Z", s.LogZ, math.Log(z), 1e-9)
		check.Near(t, "the error of elimination", slices.Max(Errors(s.Marginals(), want)), 0, 1e-9)
		p := NewPropagation(m, 0)
		for depth := range 4 {
			tree := m.Unroll(0, depth, 10000)
			root := check.Must(Solve(t.Context(), tree.Model)).Marginals()[:1]
			check.Near(t, "the gap to the computation tree", Errors(root, check.Must(p.Beliefs()))[0], 0, 1e-9)
			_ = p.Step()
		}
		if m.Acyclic() {
			_ = p.Run(t.Context(), 10, nil)
			check.Near(t, "the error on a forest", slices.Max(Errors(check.Must(p.Beliefs()), want)), 0, 1e-9)
		}
	}
}

func TestSamplersFindTheMarginals(t *testing.T) {
	check := func(m *Model, d Dynamics) {
		t.Helper()
		want, _ := enumerate(m)
		got, stderr, err := Sampled(t.Context(), m, d, Sampling{Sweeps: 800, Key: 1})
		if err != nil {
			t.Fatal(err)
		}
		const draws = 4000
		s, state, ones := check.Must(Solve(t.Context(), m)), make([]byte, m.Variables()), make([]float64, m.Variables())
		for i := range draws {
			s.Sample(state, rng.Key(2).At(i).Stream())
			for v := range state {
				ones[v] += float64(state[v]&1) / draws
			}
		}
		for v := range want {
			check.Near(t, "Glauber's marginal", got[v][1], want[v][1], min(0.04, 5*stderr[v][1]+1e-12))
			check.Near(t, "the exact sampler's marginal", ones[v], want[v][1], 0.035)
		}
	}
	general := randomModel(5, 0)
	general.Observe(2, 1)
	check(general, general.Glauber())
	for _, is := range []Ising{
		{generate.Grid(2, 3), []float64{0.4}, []float64{0.2}, 0},
		{generate.Complete(3), []float64{0.7, -0.5, 0.2}, []float64{math.Inf(-1), 0.3, 0}, 0},
	} {
		check(is.Model(), is)
		check(is.Model(), is.clusters())
	}
}

func TestKnownResultsOfTheIsingModel(t *testing.T) {
	opt := Sampling{Sweeps: 120, Key: 3}
	tree := Ising{generate.Tree(200, 2), []float64{0.5}, []float64{0}, 0}
	for d, e := range check.Must(tree.Correlations(t.Context(), 4, opt)) {
		check.Near(t, "a correlation on a tree", e.Mean, math.Pow(math.Tanh(0.5), float64(d+1)), 0.02)
		check.Near(t, "its formula", TreeCorrelation(0.5, d+1), math.Pow(math.Tanh(0.5), float64(d+1)), 1e-12)
	}
	// Onsager's energy gives 0.55304 for neighbours on the infinite lattice at T = 2.5.
	check.Near(t, "the correlation of neighbours", check.Must(Ising{Torus(48), []float64{0.4}, []float64{0}, 48}.Correlations(t.Context(), 1, opt))[0].Mean, 0.55304, 0.008)
	check.Near(t, "Yang's formula at T = 2", LatticeMagnetization(0.5), 0.911319, 1e-6)
	check.Near(t, "the cold lattice", check.Must(Ising{Torus(24), []float64{0.5}, []float64{0}, 24}.Order(t.Context(), opt)).Mean, 0.911319, 0.01)
	check.Near(t, "the hot lattice", check.Must(Ising{Torus(24), []float64{0.2}, []float64{0}, 24}.Order(t.Context(), opt)).Mean, 0, 0.08)
}

func TestLimits(t *testing.T) {
	m := Ising{Torus(40), []float64{0.5}, []float64{0}, 40}.Model()
	if _, err := Solve(t.Context(), m); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a 40 × 40 lattice gave %v", err)
	}
	if tree := m.Unroll(0, 50, 100); tree.Depth != 3 || len(tree.Parent) != 1+4+12+36 {
		t.Errorf("the tree has depth %d and %d nodes", tree.Depth, len(tree.Parent))
	}
}

func TestPublishedGrid(t *testing.T) {
	s := check.Must(Solve(t.Context(), check.Must(ReadUAI("", string(testfiles.Shared(t, "inference/Grids_12.uai"))))))
	check.Near(t, "log10 Z", s.LogZ/math.Ln10, 303.085957, 1e-6)
	published := strings.Fields(string(testfiles.Shared(t, "inference/Grids_12.uai.MAR")))
	for v, law := range s.Marginals() {
		check.Near(t, "a marginal", law[0], check.Must(strconv.ParseFloat(published[3+3*v], 64)), 1e-6)
	}
}

func TestReadUAI(t *testing.T) {
	twice := check.Must(ReadUAI("", "bayes # two tables\r\n2 2 2 2\r2 0 1 2 1 0 4 1 2 3 4 4 1 10 100 1000"))
	for i, want := range []float64{1, 200, 30, 4000} {
		check.Near(t, "a merged entry", math.Exp(twice.Factors[0].Log[i]), want, 1e-9)
	}
	for text, want := range map[string]string{
		"": "line 1",
		strings.Replace(path, "1 2\n", "1 7\n", 1):  "line 7: found \"7\"",
		strings.Replace(path, "2 1 3", "2 1 -3", 1): "line 8",
		strings.Replace(path, "2 1 3", "3 1 3", 1):  "line 8: the table of factor 0",
		strings.Replace(path, "2 0 1", "2 1 1", 1):  "line 6: variable 1 is twice",
		path[:len(path)-3]:                          "line 10: the file ends",
		path + "5":                                  "line 11",
	} {
		if _, err := ReadUAI("f", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func FuzzReadUAI(f *testing.F) {
	f.Add(triangle)
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := ReadUAI("f", text); err == nil {
			if s, err := Solve(t.Context(), m); err == nil {
				for _, law := range s.Marginals() {
					if !(slices.Max(law) > 0) {
						t.Errorf("a marginal is %v", law)
					}
				}
			}
		}
	})
}

func TestTheLatticeShortcutChangesNoDraw(t *testing.T) {
	for _, side := range []int{3, 4, 17} {
		for _, coupling := range []float64{0, 0.44, -0.7, 50} {
			general := Ising{Graph: Torus(side), Coupling: []float64{coupling}, Field: []float64{0.1}}
			quick := general
			quick.Side = side
			a, b := rng.New(side, "test").Stream(), rng.New(side, "test").Stream()
			want, got := general.Start(a), quick.Start(b)
			for range 20 {
				general.Update(want, 2000, a)
				if quick.Update(got, 2000, b); !slices.Equal(got, want) {
					t.Fatalf("side %d, coupling %v: got %v, want %v", side, coupling, got, want)
				}
			}
		}
	}
}
