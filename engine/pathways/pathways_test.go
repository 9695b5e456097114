package pathways

import (
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

func problem(t *testing.T, n int, ends []int, marks ...int32) *Problem {
	var r graph.Records
	for pair := range slices.Chunk(ends, 2) {
		r.Add(pair[0], pair[1])
	}
	return mustNew(t, graph.New(graph.Numbered(n), false, r), marks)
}

func mustNew(t *testing.T, g *graph.Graph, marks []int32) *Problem {
	p, err := New(g, marks)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// solve also checks that the answer is a forest along edges that covers the marks.
func solve(t *testing.T, p *Problem, method Method) Forest {
	t.Helper()
	forest, err := p.Solve(t.Context(), method)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[int32]bool{}
	for _, tree := range forest {
		for i, v := range tree.Nodes() {
			if seen[v] {
				t.Fatalf("%s: node %d comes twice in %v", method, v, forest)
			}
			if neighbours, _ := p.adj.Of(v); i > 0 && (!seen[tree.Arcs[i-1].From] || !slices.Contains(neighbours, tree.Arcs[i-1].From)) {
				t.Fatalf("%s: node %d hangs on no neighbour in %v", method, v, forest)
			}
			seen[v] = true
		}
	}
	if slices.ContainsFunc(p.marks, func(v int32) bool { return !seen[v] }) {
		t.Fatalf("%s: %v misses one of %v", method, forest, p.marks)
	}
	return forest
}

// enumerate returns the least W and L over all forests.
func enumerate(p *Problem) (weight, bits float64) {
	const absent = -2
	weight, bits = math.Inf(1), math.Inf(1)
	parent := make([]int32, len(p.marked))
	var choose func(v int32)
	choose = func(v int32) {
		if int(v) < len(parent) {
			options, _ := p.adj.Of(v)
			if options = slices.Clone(options); p.marked[v] || len(options) > 0 {
				options = append(options, none)
			}
			if !p.marked[v] {
				options = append(options, absent)
			}
			for _, parent[v] = range options {
				choose(v + 1)
			}
			return
		}
		var forest Forest
		placed := 0
		for root, above := range parent {
			switch above {
			case absent:
				placed++
			case none:
				tree := Tree{Root: int32(root)}
				for i := 0; i <= len(tree.Arcs); i++ {
					u := tree.Nodes()[i]
					neighbours, _ := p.adj.Of(u)
					for _, w := range neighbours {
						if parent[w] == u {
							tree.Arcs = append(tree.Arcs, Arc{u, w})
						}
					}
				}
				forest, placed = append(forest, tree), placed+len(tree.Arcs)+1
			}
		}
		if placed == len(parent) {
			weight, bits = min(weight, p.Weight(forest)), min(bits, p.Bits(forest).Total())
		}
	}
	choose(0)
	return weight, bits
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

func TestUniversalCode(t *testing.T) {
	for z, want := range map[int]float64{1: 1.518567, 2: 2.518567, 3: 3.767979, 4: 4.518567, 5: 5.337159, 16: 8.518567} {
		if got := universalCode(z); !near(got, want) {
			t.Errorf("LN(%d) = %v, want %v", z, got, want)
		}
	}
}

// The figures were worked out by enumerating all forests.
func TestWorkedExamples(t *testing.T) {
	type cost struct{ weight, bits float64 }
	star := []int{0, 1, 0, 2, 0, 3, 0, 4}
	for name, c := range map[string]struct {
		p     *Problem
		costs map[Method]cost
		least cost
	}{
		"path": {
			problem(t, 8, []int{0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7}, 0, 1, 3, 7),
			map[Method]cost{Naive: {12, 21.074269}, Components: {9, 20.074269}, Arborescence: {8, 25.592837}, Level1: {8, 25.592837}},
			cost{8, 20.074269},
		},
		"small star": {
			problem(t, 8, star, 1, 2, 3),
			map[Method]cost{Naive: {9, 16.555702}, Components: {9, 16.555702}, Arborescence: {7, 21.908643}, Level1: {7, 21.908643}},
			cost{7, 16.555702},
		},
		"padded star": {
			problem(t, 1024, star, 1, 2, 3),
			map[Method]cost{Naive: {30, 44.555702}, Components: {30, 44.555702}, Arborescence: {14, 35.908643}, Level1: {14, 35.908643}},
			cost{14, 35.074269},
		},
		"hub": {
			problem(t, 64, []int{0, 1, 0, 2, 0, 3, 1, 5, 2, 4, 3, 5}, 1, 2, 3),
			map[Method]cost{Naive: {18, 28.555702}, Components: {18, 28.555702}, Arborescence: {10.584963, 32.071067}, Level1: {10.584963, 32.071067}, LevelK: {10.169925, 27.908643}},
			cost{10.169925, 25.074269},
		},
	} {
		c.p.Depth = 2
		for method, want := range c.costs {
			forest := c.p.Alone()
			if method != Naive {
				forest = solve(t, c.p, method)
			}
			if w, l := c.p.Weight(forest), c.p.Bits(forest).Total(); !near(w, want.weight) || !near(l, want.bits) {
				t.Errorf("%s, %s: W = %v and L = %v for %v, want %v", name, method, w, l, forest, want)
			}
		}
		if w, l := enumerate(c.p); !near(w, c.least.weight) || !near(l, c.least.bits) || !near(w, c.p.Weight(solve(t, c.p, Exact))) {
			t.Errorf("%s: the least W is %v and the least L is %v, want %v", name, w, l, c.least)
		}
	}
}

func randomMarks(n, m int, key rng.Key) []int32 {
	return Sample(make([]int32, n), slices.Repeat([]int32{none}, n), m, key).Marks
}

func TestExactMatchesEnumeration(t *testing.T) {
	for i := range 60 {
		key, n := rng.New(i, "exact"), 4+i%3
		small := generate.ErdosRenyi(n, 0.45, key)
		g := graph.New(graph.Numbered(n+i%4*9), false, graph.Records{From: small.From, To: small.To})
		p := mustNew(t, g, randomMarks(n, 2+i%3, key))
		if want, _ := enumerate(p); !near(p.Weight(solve(t, p, Exact)), want) {
			t.Errorf("graph %d: got %v, want %v", i, p.Weight(solve(t, p, Exact)), want)
		}
	}
}

func TestMethodsAreOrdered(t *testing.T) {
	for i := range 150 {
		key := rng.New(i, "order")
		p := mustNew(t, generate.ErdosRenyi(40+i, 2.5/float64(40+i), key), randomMarks(40, i%8, key))
		for _, chain := range [][]Method{{Exact, Arborescence, Components}, {Exact, LevelK, Level1}} {
			var weights []float64
			for j, method := range chain {
				weights = append(weights, p.Weight(solve(t, p, method))+float64(j)*Tolerance)
			}
			if weights = append(weights, p.Weight(p.Alone())+1e-6); !slices.IsSorted(weights) {
				t.Errorf("graph %d: %v weigh %v", i, chain, weights)
			}
		}
	}
}

func TestArborescenceMatchesEnumeration(t *testing.T) {
	const n = 5
	for i := range 100 {
		random := rng.New(i, "edmonds").Stream()
		var weight [n + 1][n]float64
		var arcs []weighted
		for u := range int32(n + 1) {
			for v := range int32(n) {
				weight[u][v] = float64(random.IntN(10) + int(u/n)*8)
				arcs = append(arcs, weighted{u, v, weight[u][v]})
			}
		}
		total := func(parent []int32) (sum float64) {
			for v, u := range parent {
				sum += weight[u][v]
				for hops := 0; u != n; hops, u = hops+1, parent[u] {
					if hops > n {
						return math.Inf(1)
					}
				}
			}
			return sum
		}
		want := math.Inf(1)
		for code := range int32(6 * 6 * 6 * 6 * 6) {
			want = min(want, total([]int32{code % 6, code / 6 % 6, code / 36 % 6, code / 216 % 6, code / 1296}))
		}
		if got := total(minimumArborescence(n, arcs)); got != want {
			t.Errorf("graph %d: got %v, want %v", i, got, want)
		}
	}
}

func TestEdgesOfSize(t *testing.T) {
	for _, method := range Methods {
		if forest := solve(t, problem(t, 1, nil, 0), method); len(forest) != 1 {
			t.Errorf("%s on one node: %v", method, forest)
		}
		solve(t, problem(t, 0, nil), method)
	}
	_, err := mustNew(t, generate.Grid(5, 5), randomMarks(25, 13, 1)).Solve(t.Context(), Exact)
	if err == nil || !strings.Contains(err.Error(), "at most 12 marks") {
		t.Errorf("13 marks gave %v", err)
	}
	if got := Walk(generate.Ring(5, 1), 8, 2, 1, 1); len(got.Marks) > 5 {
		t.Errorf("a ring of 5 has the marks %v", got.Marks)
	}
}

// An independent implementation gave 47.9, 63.7 and 101.4 bits over 40 draws, against 84.2.
func TestScatterOnAGrid(t *testing.T) {
	rows, err := Scatter(t.Context(), generate.Grid(16, 16), 8, 3, 40, []float64{1, 0.5, 0.1}, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := map[float64]float64{1: 47.9, 0.5: 63.7, 0.1: 101.4}
	for _, row := range rows {
		if row.Method == Naive && math.Abs(row.Bits.Mean-84.15) > 0.01 || row.Method == Arborescence && math.Abs(row.Bits.Mean-want[row.Chance]) > 0.5+4*row.Bits.Stderr {
			t.Errorf("%+v", row)
		}
	}
}
