package graphtest

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

func build(n int, ends ...int) *graph.Graph {
	var r graph.Records
	for pair := range slices.Chunk(ends, 2) {
		r.Add(pair[0], pair[1])
	}
	return graph.New(graph.Numbered(n), false, r)
}

var (
	empty = build(6)
	cycle = generate.Ring(6, 1)
	star  = generate.Star(6)
	path  = build(6, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
)

func nodesOf(set int) (nodes []int32) {
	for ; set > 0; set &= set - 1 {
		nodes = append(nodes, int32(bits.TrailingZeros(uint(set))))
	}
	return nodes
}

// exactLaw returns the chance of each set of k uncensored victims, by following every order.
func exactLaw(g *graph.Graph, beta float64, k, censored int) []float64 {
	n := g.Nodes()
	reach, law := make([]float64, 1<<n), make([]float64, 1<<n)
	reach[0] = 1
	for sick, p := range reach {
		if bits.OnesCount(uint(sick&^censored)) >= k {
			law[sick&^censored] += p
			continue
		}
		weight, total := make([]float64, n), 0.0
		for _, v := range nodesOf(1<<n - 1 - sick) {
			neighbours, _ := g.Out().Of(v)
			weight[v] = 1
			for _, u := range neighbours {
				weight[v] += beta * float64(sick>>u&1)
			}
			total += weight[v]
		}
		for v, w := range weight {
			reach[sick|1<<v] += p * w / total
		}
	}
	return law
}

func chance(law []float64, event func(infected []int32) bool) (p float64) {
	for set, q := range law {
		if q > 0 && event(nodesOf(set)) {
			p += q
		}
	}
	return p
}

func lawOf(t *testing.T, d *Design, method Method) *Law {
	law, err := d.Law(t.Context(), method, nil)
	if err != nil {
		t.Fatal(err)
	}
	return law
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

// The figures of the worked examples come from enumeration in exact arithmetic.
func TestExactP(t *testing.T) {
	for statistic, want := range map[Statistic]int{Edges: 2, Radius: 1, Steiner: 2} {
		d := &Design{Null: empty, Alternative: cycle, Statistic: statistic, Infected: 3, Runs: 9}
		law, value := lawOf(t, d, d.Shuffling()), d.Measure([]int32{0, 1, 2})
		critical, ok := law.Critical(0.3)
		if p, _ := law.P(value); value != want || p != 0.3 || law.Method != Exact || !ok || critical != want {
			t.Errorf("%s: %d has p = %v, and the critical value is %d", statistic, value, p, critical)
		}
		if _, ok := law.Critical(0.05); ok {
			t.Errorf("%s: 20 sets cannot reject at 5%%", statistic)
		}
		if _, counts := law.Histogram(0); statistic == Edges && !slices.Equal(counts, []int{2, 12, 6}) {
			t.Errorf("the counts are %v", counts)
		}
	}
	for want, fixed := range map[float64][]int32{0.4: nil, 1.0 / 3: {3, 5}} {
		d := &Design{Null: empty, Alternative: cycle, Statistic: Edges, Infected: 2, Censored: 2, Fixed: fixed}
		if p, _ := lawOf(t, d, Exact).P(1); !near(p, want) {
			t.Errorf("with %v fixed, p = %v, want %v", fixed, p, want)
		}
	}
}

func TestTrueLawsAndShuffles(t *testing.T) {
	for i, c := range []struct {
		null, alternative *graph.Graph
		k                 int
		fixed             []int32
		condition         Answer
		truth, claim      float64
	}{
		{empty, cycle, 3, nil, Holds, 0.3, 0.3},
		{star, cycle, 3, nil, Holds, 0.3, 0.3},
		{path, cycle, 3, nil, Fails, 1422791.0 / 1767150, 0.3},
		{star, path, 3, nil, Fails, 19.0 / 180, 0.2},
		{cycle, cycle, 3, nil, Fails, 697.0 / 825, 0.3},
		{star, cycle, 2, []int32{2}, Fails, 257.0 / 540, 0.4},
	} {
		d := &Design{Null: c.null, Alternative: c.alternative, Statistic: Edges, Infected: c.k, Censored: len(c.fixed), Fixed: c.fixed, Runs: 20000, BetaLow: 10, BetaHigh: 10}
		truth := chance(exactLaw(c.null, 10, c.k, len(c.fixed)<<2), func(set []int32) bool { return d.Measure(set) == c.k-1 })
		claim, _ := lawOf(t, d, Exact).P(c.k - 1)
		shuffled, _ := lawOf(t, d, Permutation).P(c.k - 1)
		simulated, _ := lawOf(t, d, Simulation).P(c.k - 1)
		if !near(truth, c.truth) || !near(claim, c.claim) || math.Abs(shuffled-claim) > 0.012 || math.Abs(simulated-truth) > 0.012 {
			t.Errorf("case %d: the truth is %v, simulated %v; shuffles claim %v, sampled %v", i, truth, simulated, claim, shuffled)
		}
		if got := Decide(c.null, c.alternative, c.fixed != nil); got.Condition != c.condition {
			t.Errorf("case %d: %v", i, got)
		}
	}
}

func TestSpreaderFollowsTheModel(t *testing.T) {
	line := build(3, 0, 1, 1, 2)
	if law := exactLaw(line, 1, 2, 0); !near(law[0b011], 7.0/18) || !near(law[0b101], 2.0/9) || !near(law[0b110], 7.0/18) {
		t.Errorf("the reference gives %v", law)
	}
	const runs = 40000
	for censored, g := range []*graph.Graph{line, star} {
		want, got := exactLaw(g, 1, 2, 0), make([]float64, 1<<g.Nodes())
		if censored == 1 {
			clear(want)
			for v := range 6 {
				for set, p := range exactLaw(g, 1, 2, 1<<v) {
					want[set] += p / 6
				}
			}
		}
		s, random := newSpreader(g), rng.New(1, "test").Stream()
		for range runs {
			set := s.run(1, 2, censored, nil, random)
			got[1<<set[0]|1<<set[1]] += 1.0 / runs
		}
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.008 }) {
			t.Errorf("with %d censored: got %v, want %v", censored, got, want)
		}
	}
}

func TestStatisticsMatchTheirDefinitions(t *testing.T) {
	for i := range 200 {
		key, n := rng.New(i, "statistics"), 5+i%30
		g := generate.ErdosRenyi(n, float64(2+i%9)/float64(n+6), key)
		dist := make([][]int32, n)
		for v := range int32(n) {
			dist[v] = make([]int32, n)
			distances(g.Out(), v, dist[v], nil)
		}
		meters := []meter{Edges.meter(g), Radius.meter(g), Steiner.meter(g)}
		for k := 1; k <= n; k += 3 {
			set := newShuffler(nodesBut(n, nil)).draw(k, key.At(k).Stream())
			edges, radius, tree := 0, int32(n), 0
			for v := range dist {
				farthest := int32(0)
				for _, u := range set {
					if farthest = max(farthest, dist[v][u]); dist[v][u] == 1 && int(u) < v && slices.Contains(set, int32(v)) {
						edges++
					}
				}
				radius = min(radius, farthest)
			}
			for gap, rest := slices.Clone(dist[set[0]]), slices.Clone(set[1:]); len(rest) > 0; rest = rest[1:] { // Prim
				slices.SortFunc(rest, func(u, v int32) int { return int(gap[u] - gap[v]) })
				tree += int(gap[rest[0]])
				for v := range gap {
					gap[v] = min(gap[v], dist[rest[0]][v])
				}
			}
			for j, want := range []int{edges, int(radius), tree} {
				if got := meters[j](set); got != want {
					t.Fatalf("graph %d, k = %d, statistic %d: got %d, want %d", i, k, j, got, want)
				}
			}
		}
	}
}

// The condition holds exactly when |Π0|·|Π1| = n!·|Π0 ∩ Π1|.
func TestDecideMatchesCounting(t *testing.T) {
	var permutations [][]int32
	for code := range 6 * 6 * 6 * 6 * 6 * 6 {
		p := []int32{int32(code % 6), int32(code / 6 % 6), int32(code / 36 % 6), int32(code / 216 % 6), int32(code / 1296 % 6), int32(code / 7776)}
		if len(slices.Compact(slices.Sorted(slices.Values(p)))) == 6 {
			permutations = append(permutations, p)
		}
	}
	graphs := []*graph.Graph{
		empty, cycle, star, path, generate.Complete(6), generate.Ring(6, 2), build(6, 0, 1, 2, 3, 4, 5), build(6, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3),
		build(6, 0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 1, 3, 1, 4, 2, 3, 2, 4, 3, 4),
	}
	for i := range 12 {
		graphs = append(graphs, generate.ErdosRenyi(6, 0.5, rng.Key(i)))
	}
	order := func(a, b *graph.Graph) (count int) {
		for _, p := range permutations {
			if (&search{g: a}).preserves(p) && (&search{g: b}).preserves(p) {
				count++
			}
		}
		return count
	}
	if got := []int{order(cycle, cycle), order(star, star), order(path, path), order(star, cycle), order(star, path)}; !slices.Equal(got, []int{12, 120, 2, 2, 1}) {
		t.Errorf("the orders are %v", got)
	}
	for i, a := range graphs {
		for j, b := range graphs {
			if got := Decide(a, b, false); (got.Condition == Holds) != (order(a, a)*order(b, b) == 720*order(a, b)) {
				t.Errorf("graphs %d and %d: %v", i, j, got)
			}
		}
	}
}

func TestVertexTransitive(t *testing.T) {
	var cube, torus, frucht []int
	for v := range 64 {
		torus = append(torus, v, v/8*8+(v+1)%8, v, (v+8)%64)
		for bit := range 6 {
			cube = append(cube, v, v^1<<bit)
		}
	}
	for v, jump := range []int{-5, -2, -4, 2, 5, -2, 2, 5, -2, -5, 4, 2} {
		frucht = append(frucht, v, (v+1)%12, v, (v+jump+12)%12)
	}
	for name, c := range map[string]struct {
		g    *graph.Graph
		want Answer
	}{
		"cube": {build(64, cube...), Holds}, "torus": {build(64, torus...), Holds}, "long ring": {generate.Ring(2000, 2), Holds},
		"Petersen":    {build(10, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0, 0, 5, 1, 6, 2, 7, 3, 8, 4, 9, 5, 7, 7, 9, 9, 6, 6, 8, 8, 5), Holds},
		"Frucht":      {build(12, frucht...), Fails},
		"grid":        {generate.Grid(4, 4), Fails},
		"two circles": {build(7, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 6, 6, 3), Fails},
	} {
		if got := vertexTransitive(c.g); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

// No event's arcsin √P moves by more than the angle between the two laws, arccos Σ √(pq).
func TestRulerBoundsHowFarLawsMove(t *testing.T) {
	for i := range 40 {
		g, k, censored := generate.ErdosRenyi(7, 0.15+0.1*float64(i%6), rng.Key(i)), 2+i%4, i%3
		r, infections := rulerOf(g), k+bits.OnesCount(uint(censored))
		rates, slack := r.cover(0, 1e6, infections, 1)
		for beta := 1e-3; beta < 1e6; beta *= 2.3 {
			law, closest := exactLaw(g, beta, k, censored), math.Inf(1)
			for _, rate := range rates {
				overlap := 0.0
				for set, p := range exactLaw(g, rate, k, censored) {
					overlap += math.Sqrt(p * law[set])
				}
				closest = min(closest, math.Acos(min(1, overlap)))
			}
			if closest > slack || math.Abs(r.rate(r.length(beta))/beta-1) > 1e-6 {
				t.Fatalf("graph %d at β = %v is %v from the grid, whose slack is %v", i, beta, closest, slack)
			}
		}
	}
}

func TestCalibration(t *testing.T) {
	alternative := generate.Grid(7, 7)
	null, _ := Rival(alternative, "rewired", 1)
	d := &Design{Null: null, Alternative: alternative, Statistic: Edges, Infected: 16, Censored: 3, Runs: 199, BetaHigh: 1e6}
	rows, err := d.Calibrate(t.Context(), Simulation, 0.1, []float64{0, 3, 100}, 1000, nil)
	if err != nil {
		t.Fatal(err)
	}
	if slices.ContainsFunc(rows, func(c Calibration) bool { return c.FalseAlarms.Interval[0] > 0.1 }) || rows[2].Power.Mean < 0.5 || rows[2].ShuffleAlarms.Mean < 0.3 {
		t.Errorf("the test should keep its level and have power where shuffles fail: %+v", rows)
	}
}

func TestAlign(t *testing.T) {
	null := graph.New([]string{"2", "x", "0"}, false, graph.Records{From: []int32{0, 1}, To: []int32{2, 2}})
	if _, _, err := Align(null, build(3, 0, 1), false); err == nil || !strings.Contains(err.Error(), `null graph has "x", and only the alternative has "1"`) {
		t.Errorf("got %v", err)
	}
	aligned, padded, err := Align(null, build(3, 0, 1), true)
	if _, joined := aligned.FindArc(3, 0); err != nil || !joined || padded.Nodes() != 4 || padded.Edges() != 1 {
		t.Errorf("got %v, %v, %v", aligned, padded, err)
	}
}
