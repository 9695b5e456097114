package structure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
)

func near(t *testing.T, what string, got []float64, want ...float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-6) {
			t.Fatalf("%s: got %v, want %v", what, got, want)
		}
	}
}

func smallest(t *testing.T, m *spectral.Matrix, k int) spectral.Pairs {
	t.Helper()
	pairs, err := spectral.Smallest(t.Context(), m, k, nil)
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

func TestTwoTriangles(t *testing.T) {
	triangles := []int{0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3}
	a := spectral.Adjacency(FromEnds(6, append(triangles, 2, 3)...))
	near(t, "Laplacian", smallest(t, a.Laplacian(), 6).Values, 0, (5-math.Sqrt(17))/2, 3, 3, 3, 4.561553)
	near(t, "normalized", smallest(t, a.NormalizedLaplacian(), 6).Values, 0, (11-math.Sqrt(73))/12, 7./6, 1.5, 1.5, 1.628667)
	for want, a := range map[float64]*spectral.Matrix{1. / 7: a, 0: spectral.Adjacency(FromEnds(6, triangles...))} {
		parts := SweepCut(a, smallest(t, a.NormalizedLaplacian(), 2).Vectors).Parts()
		if p := parts[0]; !slices.Equal(parts, []int32{p, p, p, 1 - p, 1 - p, 1 - p}) {
			t.Errorf("the parts are %v", parts)
		}
		near(t, "conductance", []float64{Measure(a, parts)[0].Conductance}, want)
	}
}

func TestCheegerAgainstAllCuts(t *testing.T) {
	for trial := range 100 {
		part, _ := spectral.MainComponents(generate.ErdosRenyi(9, 0.35, rng.New(trial, "test")), false, 0)
		a, n := part.Adjacency, len(part.Nodes)
		pairs, best, parts := smallest(t, a.NormalizedLaplacian(), 2), 1.0, make([]int32, n)
		for set := 1; set < 1<<(n-1); set++ {
			for v := range parts {
				parts[v] = int32(set >> v & 1)
			}
			best = min(best, Measure(a, parts)[0].Conductance)
		}
		sweep, lambda := SweepCut(a, pairs.Vectors), max(0, pairs.Values[1])
		found := sweep.Conductance[sweep.Size-1]
		near(t, "the sweep's conductance", []float64{found}, Measure(a, sweep.Parts())[0].Conductance)
		if lambda/2 > best+1e-9 || best > found+1e-9 || found > math.Sqrt(2*lambda)+1e-9 {
			t.Errorf("trial %d: λ₂ = %v, best %v, found %v", trial, lambda, best, found)
		}
	}
}

func TestPlantedGroups(t *testing.T) {
	a := spectral.Adjacency(generate.Communities(120, 4, 0.4, 0.01, 1))
	rounds, _ := KMeans(t.Context(), Embed(smallest(t, a.NormalizedLaplacian(), 4).Vectors), 4, 1, nil)
	if parts := rounds[len(rounds)-1]; slices.ContainsFunc(Measure(a, parts), func(p Part) bool { return p.Nodes != 30 }) || len(slices.Compact(parts)) != 4 {
		t.Errorf("the parts are %v", parts)
	}
	a = spectral.Adjacency(generate.Communities(60, 2, 0.4, 0.02, 1))
	goal := SweepCut(a, smallest(t, a.NormalizedLaplacian(), 2).Vectors).Position
	_, frames := Smoothing(a, goal, 300, 1)
	near(t, "the power method's limit", frames[len(frames)-1], goal...)
}

func arcs(n int, ends ...int32) *graph.Graph {
	var r graph.Records
	for pair := range slices.Chunk(ends, 2) {
		r.Add(int(pair[0]), int(pair[1]))
	}
	return graph.New(graph.Numbered(n), true, r)
}

// The expected laws solve the three-node linear systems exactly.
func TestStationaryLaws(t *testing.T) {
	cycle := arcs(3, 0, 1, 0, 2, 1, 2, 2, 0)
	for _, c := range []struct {
		g       *graph.Graph
		damping float64
		want    []float64
	}{
		{cycle, 1, []float64{.4, .2, .4}},
		{cycle, 0.85, []float64{686. / 1769, 380. / 1769, 703. / 1769}},
		{arcs(3, 0, 1, 0, 2, 1, 2), 0.85, []float64{800. / 4049, 1140. / 4049, 2109. / 4049}},
		{arcs(3, 0, 1, 1, 0, 1, 2, 2, 1), 1, []float64{.25, .5, .25}}, // periodic
		{arcs(3, 0, 1, 1, 2, 2, 1), 1, []float64{0, .5, .5}},
		{generate.Star(3), 1, []float64{.5, .25, .25}},
		{arcs(1), 1, []float64{1}},
	} {
		s, err := NewSurfer(c.g, true, c.damping, nil)
		if err != nil {
			t.Fatal(err)
		}
		law, _, _, _ := s.Stationary(t.Context(), nil)
		near(t, "law", law, c.want...)
		at, _ := s.Wander(20000, 1)
		visits := make([]float64, len(law))
		for _, v := range at {
			visits[v] += 1 / float64(len(at))
		}
		if l1(visits, law) > 0.03 {
			t.Errorf("the surfer visits %v, want %v", visits, law)
		}
	}
	if _, err := NewSurfer(FromEnds(4, 0, 1, 2, 3), true, 1, nil); err == nil {
		t.Error("two components have a unique ranking")
	}
	if got := Ranking([]float64{0.2, 0.4, 0, 0.4 + 1e-14, 0}); !slices.Equal(got, []int32{1, 3, 0, 2, 4}) {
		t.Errorf("the ranking is %v", got)
	}
}

func TestClassicPairs(t *testing.T) {
	for name, want := range map[string][2]string{
		"star": {"refinement", "x^5 - 4x^3"}, "connected": {"refinement", "x^6 - 7x^4 - 4x^3 + 7x^2 + 4x - 1"},
		"rook": {"search"}, "rings": {"search"}, "petersen": {"verified"},
	} {
		a, b := Pair(name, 1)
		verdict, _ := Isomorphic(t.Context(), a, b, 1e8, 10)
		p := Polynomial(a, false)
		if verdict.Reason != want[0] || (p == Polynomial(b, false)) != (name != "rings") || want[1] != "" && p != want[1] {
			t.Errorf("%s: %s, %s", name, verdict.Reason, p)
		}
	}
	a, b := Pair("star", 1)
	if p, q := Polynomial(a, true), Polynomial(b, true); p != "x^5 - 8x^4 + 18x^3 - 16x^2 + 5x" || q != "x^5 - 8x^4 + 20x^3 - 16x^2" {
		t.Errorf("the Laplacian polynomials are %s and %s", p, q)
	}
	a, b = Pair("rook", 1)
	if verdict, _ := Isomorphic(t.Context(), a, b, 1000, 0); verdict.Status != "undecided" {
		t.Errorf("with little budget the verdict is %s", verdict.Status)
	}
}

// The counts are in Haemers and Spence 2004, "Enumeration of cospectral graphs".
func TestCensus(t *testing.T) {
	specimens := []Specimen{{Graph: FromEnds(0)}}
	for _, want := range [][3]int{{1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {11, 0, 0}, {34, 2, 0}, {156, 10, 4}, {1044, 110, 130}} {
		specimens, _ = Grow(t.Context(), specimens)
		adjacency := slices.Concat(Families(specimens, func(s Specimen) string { return s.Adjacency })...)
		laplacian := slices.Concat(Families(specimens, func(s Specimen) string { return s.Laplacian })...)
		if got := [3]int{len(specimens), len(adjacency), len(laplacian)}; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestShuffledCopiesMatch(t *testing.T) {
	_, shrikhande := Pair("rook", 1)
	for i, g := range []*graph.Graph{
		shrikhande, generate.Grid(20, 20), generate.Tree(2000, 3), generate.Star(3000), generate.ErdosRenyi(3000, 0.0004, 1),
		generate.Ring(500, 2), generate.ErdosRenyi(200, 0.02, 1).WithDirection(true), FromEnds(1),
	} {
		h := Shuffled(g, 1)
		verdict, _ := Isomorphic(t.Context(), g, h, 2e8, 0)
		if verdict.Status != "isomorphic" || len(slices.Compact(slices.Sorted(slices.Values(verdict.Map)))) != g.Nodes() {
			t.Fatalf("graph %d: %s", i, verdict.Status)
		}
		for e, u := range g.From {
			if _, ok := h.FindArc(verdict.Map[u], verdict.Map[g.To[e]]); !ok {
				t.Fatalf("graph %d: the map loses edge %d", i, e)
			}
		}
	}
	if verdict, _ := Isomorphic(t.Context(), arcs(3, 0, 1, 0, 2), arcs(3, 1, 0, 2, 0), 1e6, 0); verdict.Status != "different" {
		t.Error("direction is ignored")
	}
}

// exactSamples lists each state 4^(agreeing edges) times, so that frequencies are the model's probabilities.
func exactSamples(g *graph.Graph) Samples {
	s := Samples{g.IDs, make([][]byte, g.Nodes())}
	for state := range 1 << g.Nodes() {
		weight := 1
		for e, u := range g.From {
			if state>>u&1 == state>>g.To[e]&1 {
				weight *= 4
			}
		}
		for v := range s.Columns {
			s.Columns[v] = append(s.Columns[v], slices.Repeat([]byte{byte(state >> v & 1)}, weight)...)
		}
	}
	return s
}

func TestLearning(t *testing.T) {
	information := func(s Samples, u, v int32, given ...int32) float64 {
		x, _ := newLearner(s).condition(u, given).information(v)
		return x
	}
	path := exactSamples(FromEnds(3, 0, 1, 1, 2))
	near(t, "path", []float64{information(path, 0, 1), information(path, 0, 2), information(path, 0, 2, 1)}, 0.192745, 0.066278, 0)
	if tree, _ := ChowLiu(t.Context(), path, nil); len(tree.Links) != 2 || tree.Links[0].V-tree.Links[0].U != 1 || tree.Links[1].V-tree.Links[1].U != 1 {
		t.Errorf("the path's tree is %v", tree.Links)
	}

	trap := exactSamples(FromEnds(5, 0, 2, 0, 3, 0, 4, 1, 2, 1, 3, 1, 4))
	near(t, "trap", []float64{
		float64(trap.Count()), information(trap, 0, 1), information(trap, 0, 2), information(trap, 2, 3),
		information(trap, 0, 1, 2, 3, 4), information(trap, 0, 2, 1, 3, 4), information(trap, 2, 3, 0, 1, 4),
	}, 10850, 0.380596, 0.367053, 0.274860, 0, 0.036649, 0)
	if tree, _ := ChowLiu(t.Context(), trap, nil); tree.Links[0].U != 0 || tree.Links[0].V != 1 {
		t.Errorf("the first edge is %v, not the false one", tree.Links[0])
	}
	got, _ := Neighbourhoods(t.Context(), trap, nil)
	if len(got.Links) != 6 || got.Doubtful != nil || slices.ContainsFunc(got.Links, func(l Link) bool { return l.U > 1 || l.V < 2 }) {
		t.Errorf("the links are %v", got.Links)
	}
	if first, last := got.Moves[0], got.Moves[4]; first.Kind != "add" || first.Other != 1 || last.Kind != "drop" || last.Other != 1 {
		t.Errorf("node 0 does not take and then drop node 1: %v", got.Moves[:5])
	}
}

func TestReadingSamples(t *testing.T) {
	read := func(text string) (Samples, error) {
		s, _, err := ReadSamples(graphio.File{Name: "s.csv", Data: []byte(text)}, nil)
		return s, err
	}
	for text, names := range map[string]string{
		"a,b\n1,-1\n1.0,1\n-1,1\n1,1\n1,NA\n-1,-1\n":          "a b",
		"1 0\n1 1\n0 1\n1 1\n0 0\n":                           "0 1",
		"rain;wet\nYes;no\nyes;yes\nno;YES\nyes;yes\nno;no\n": "rain wet",
		"yes,no\nyes,yes\nno,yes\nyes,yes\nno,no\n":           "0 1",
		"0,1,2\n1,-1,1\n1,1,1\n-1,1,1\n1,1,1\n-1,-1,1\n":      "0 1 2",
		"x,y\nnone,mild\nnone,-\nmild,-\nnone,-\nmild,mild\n": "x y",
	} {
		s, err := read(text)
		if err != nil || strings.Join(s.Names, " ") != names || string(s.Columns[0]) != "\x00\x00\x01\x00\x01" || string(s.Columns[1]) != "\x00\x01\x01\x01\x00" {
			t.Errorf("%q gives %v, %v", text, s, err)
		}
	}
	if _, err := read("a,b\n0,1\n1,1\n0,l\n1,0\n0,0\n"); err == nil || !strings.Contains(err.Error(), "line 4") {
		t.Errorf("a mistyped value gives %v", err)
	}
	if s, err := read("a,note,b\n0,,1\n1,,1\n0,,0\n"); err != nil || len(s.Names) != 2 {
		t.Errorf("an empty column gives %v, %v", s, err)
	}
	if _, err := read("a,b\n0," + strings.Join(graph.Numbered(40), "\n0,")); err == nil || !strings.Contains(err.Error(), "line 34") {
		t.Errorf("a continuous column gives %v", err)
	}
}
