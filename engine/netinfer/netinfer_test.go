package netinfer

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cascadelab/engine/cascades"
	"cascadelab/engine/catalog"
	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// setOf makes cascades from lists of node, time, node, time.
func setOf(n int, lists ...[]float64) *cascades.Set {
	set := cascades.New(graph.Numbered(n))
	for c, list := range lists {
		var infections []cascades.Infection
		for pair := range slices.Chunk(list, 2) {
			infections = append(infections, cascades.Infection{Node: int32(pair[0]), Time: pair[1]})
		}
		set.Add(strconv.Itoa(c), infections)
	}
	return set
}

func candidatesOf(t *testing.T, set *cascades.Set, horizon float64) *candidates {
	w, err := newView(set, horizon)
	if err != nil {
		t.Fatal(err)
	}
	c, err := newCandidates(t.Context(), w, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func mustInfer(t *testing.T, set *cascades.Set, opt Options) *Inference {
	result, err := Infer(t.Context(), set, opt)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func within(tolerance float64, got, want []float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

// The marginals come from enumerating the six trees. The first round has a uniform mixture.
func TestTreeMarginals(t *testing.T) {
	want := []float64{1, 1.0 / 3, 2.0 / 3, 1.0 / 7, 2.0 / 7, 4.0 / 7}
	set, drawn := setOf(4, []float64{0, 0, 1, 1, 2, 2, 3, 4}), make([]float64, 6)
	const runs = 2000
	for run := range runs {
		var marginals []float64
		for i, link := range mustInfer(t, set, Options{Method: Plain, Rounds: 1, Rate: math.Ln2, Trace: true, Key: rng.Key(run)}).Rounds[1].Links {
			if marginals = append(marginals, link.Marginal); link.Drawn {
				drawn[i] += 1.0 / runs
			}
		}
		if !within(1e-12, marginals, want) {
			t.Fatalf("the marginals are %v", marginals)
		}
	}
	if !within(0.035, drawn, want) {
		t.Errorf("the links were drawn with the frequencies %v", drawn)
	}
}

// The figures were worked out in exact arithmetic.
func TestMixture(t *testing.T) {
	start := func() *mixture {
		m := newMixture(3, 1)
		m.observe([][2]int32{{0, 1}, {0, 1}, {1, 2}}, nil)
		return m
	}
	m := start()
	var predictive []float64
	for pair := range int32(9) {
		f := m.focus(pair%3, nil)
		predictive = append(predictive, 1296*f.probability(pair/3))
	}
	if !within(1e-9, predictive, []float64{101, 437, 128, 80, 128, 188, 53, 101, 80}) {
		t.Errorf("1296·P = %v", predictive)
	}
	f, picked := m.focus(1, nil), make([]float64, 3)
	for i := range 437 {
		picked[(f.pick(0, f.mass(0)*(float64(i)+0.5)/437)+3)%3]++
	}
	if !within(0, picked, []float64{392, 9, 36}) {
		t.Errorf("437 times the clusters' chances is %v", picked)
	}

	for withBeta, want := range map[bool][]float64{
		false: {16.0 / 115, 72.0 / 115, 9.0 / 230, 9.0 / 230, 18.0 / 115},
		true:  {34.0 / 241, 153.0 / 241, 9.0 / 241, 9.0 / 241, 36.0 / 241},
	} {
		const sweeps = 100000
		m, random, visits := start(), rng.Key(1).Stream(), make([]float64, 5)
		for range sweeps {
			if m.sweep(random); withBeta {
				m.drawBeta(random)
			}
			a, b, c := m.observed[0].cluster, m.observed[1].cluster, m.observed[2].cluster
			visits[slices.Index([]bool{a == b && b == c, a == b, a == c, b == c, true}, true)] += 1.0 / sweeps
		}
		if !within(0.006, visits, want) {
			t.Errorf("drawing β: %v; the partitions came up %v, want %v", withBeta, visits, want)
		}
	}
}

var fourCascades = setOf(3, []float64{0, 0, 1, 1, 2, 2}, []float64{0, 0, 1, 2}, []float64{1, 0, 2, 1}, []float64{0, 0, 2, 3})

func TestBaselinesOnFourCascades(t *testing.T) {
	c := candidatesOf(t, fourCascades, 4)
	var picks []float64
	for _, e := range c.netInf(t.Context(), Options{Rate: 1, Want: 3}, -10).Ranked {
		picks = append(picks, float64(e.From), float64(e.To), e.Score)
	}
	if !within(1e-12, picks, []float64{1, 2, 18, 0, 1, 17, 0, 2, 7}) {
		t.Errorf("NetInf picked %v", picks)
	}
	a, uses := c.netRate(t.Context(), netRateSteps, nil)
	exposure := []float64{uses[0] / a[0], uses[1] / a[1], uses[2] / a[2]}
	likelihood := 2*math.Log(a[0]) + math.Log(a[1]+a[2]) + math.Log(a[1]) + math.Log(a[2]) - 7*a[0] - 9*a[1] - 4*a[2]
	if !within(1e-6, append(a, likelihood), []float64{2.0 / 7, 0.137550, 0.440512, -10.857183}) || !within(1e-9, exposure, []float64{7, 9, 4}) {
		t.Errorf("NetRate has the rates %v, the exposures %v and the likelihood %v", a, exposure, likelihood)
	}
}

func TestExposureInAWindow(t *testing.T) {
	set, _ := plant(t, generate.Ring(8, 2), Planting{Count: 200, Chance: 0.4, Horizon: 6, Change: 0.3})
	whole, _ := newView(set, 6)
	c, _ := newCandidates(t.Context(), whole.during(20, 30), nil)
	var table lifeTable
	table.events[3], table.partly[5], table.outlast[9] = 4, 2, 30
	h := table.hazard(c.unit)
	x, got := newExposure(c, h), make([]float64, 8)
	for v := range int32(8) {
		x.into(v, got)
		for _, u := range c.from[c.pairs[v]:c.pairs[v+1]] {
			want := 0.0
			for k := range set.Count() {
				nodes, times := set.Of(k)
				stop := min(whole.end[k], 30)
				if j := slices.Index(nodes, v); j >= 0 {
					stop = min(stop, times[j])
				}
				const step = 0.002
				for i, at := slices.Index(nodes, u), 20+step/2; i >= 0 && at < stop; at += step {
					if at > times[i] {
						want += h.at(at-times[i]) * step / c.unit
					}
				}
			}
			if math.Abs(got[u]-want) > 0.02*want+0.01 {
				t.Errorf("X(%d,%d) = %v, want %v", u, v, got[u], want)
			}
		}
	}
}

// With all else held fixed, the sampler must visit networks as their posterior says.
func TestEdgeSamplerMatchesEnumeration(t *testing.T) {
	c := candidatesOf(t, fourCascades, 4)
	s := &sampler{
		trees: newTrees(c), past: &memory{}, model: newMixture(3, 1), hazard: constantHazard(1), outside: 0.2, heads: make([][]int32, 3),
		level: make([]uint8, 3), belief: make([]float64, 3), unseen: make([]float32, 3), edges: 9, levelShare: [levels]float64{0, 0.2, 0.3, 0.2, 0.1, 0.1, 0.1},
	}
	want, total := make([]float64, 2), 0.0
	prior := s.levelShare
	prior[0] = 1 // the odds are 9 edges times 1/9
	for i, a := range strengths {
		for j, b := range strengths {
			p := prior[i] * prior[j] * (0.2 + a + b) * (0.2 + a) * (0.2 + b) * math.Exp(-9*a-4*b)
			want[0], want[1], total = want[0]+p*float64(min(i, 1)), want[1]+p*float64(min(j, 1)), total+p
		}
	}
	const rounds = 5000
	s.exposure = make([]float32, 3)
	s.expose(t.Context(), make([]nodeSampler, parallel.Workers()))
	n, random, got := &nodeSampler{}, rng.Key(1).Stream(), make([]float64, 2)
	for range rounds {
		n.load(s, 2, true)
		n.resample(random)
		got[0], got[1] = got[0]+s.belief[1]*total/rounds, got[1]+s.belief[2]*total/rounds
	}
	if !within(0.003*total, got, want) {
		t.Errorf("got %v, want %v, out of %v", got, want, total)
	}
}

// The figures are those of SNAP's netinf with its defaults.
func TestSNAPSample(t *testing.T) {
	set, arcs := sample(t, "netinf")
	truth, _ := NewTruth(set, arcs, 0, 1)
	result := mustInfer(t, set, Options{Method: NetInf, Want: 63})
	var got []float64
	total := 0.0
	for i, e := range result.Ranked[:63] {
		if total += e.Score; i < 3 {
			got = append(got, float64(e.From), float64(e.To), e.Score)
		}
	}
	for _, picks := range []int{30, 40, 50, 63} {
		got = append(got, float64(truth.Score(result.Ranked, picks).Correct))
	}
	if want := []float64{23, 0, 3049.810355, 9, 5, 3049.291245, 0, 31, 2905.326401, 30, 39, 46, 51}; !within(1e-6, got, want) || math.Abs(total-51241.447) > 1e-3 || result.Candidates != 543 {
		t.Errorf("got %v, F = %v and %d candidates", got, total, result.Candidates)
	}
	for key := range rng.Key(5) {
		if got := accuracy(t, set, arcs, Dyference, key).BreakEven; got < 51.0/63 {
			t.Errorf("the default has a break-even of %v", got)
		}
	}
}

// The sampler's settings were chosen on other random seeds than these. Run with -v for the table.
func TestDefaultBeatsTheBaselines(t *testing.T) {
	for _, c := range []struct {
		name    string
		network func(rng.Key) *graph.Graph
		Planting
	}{
		{"Kronecker", kronecker, Planting{Count: 200, Chance: 0.5}},
		{"four blocks", blocks, Planting{Count: 200, Chance: 0.5}},
		{"Kronecker, Rayleigh delays", kronecker, Planting{Count: 100, Chance: 0.7, Delay: "rayleigh"}},
		{"small world, power-law delays", smallWorld, Planting{Count: 100, Chance: 0.3, Delay: "powerlaw"}},
	} {
		const runs = 5
		mean := make([]float64, len(Methods))
		for run := range runs {
			key := rng.New(run, "held out")
			c.Horizon, c.Key = 10, key.For("cascades")
			set, arcs := plant(t, c.network(key), c.Planting)
			for i, method := range Methods {
				mean[i] += accuracy(t, set, arcs, method, key).BreakEven / runs
			}
		}
		if t.Logf("%s: %v have %.3f", c.name, Methods, mean); mean[0] < slices.Max(mean) || slices.Min(mean) < 0.6 {
			t.Fail()
		}
	}
}

func TestUnitAndThreadsDoNotMatter(t *testing.T) {
	set, arcs := plant(t, kronecker(1), Planting{Count: 100, Chance: 0.5, Horizon: 10})
	opt := Options{Method: Dyference, Rounds: 6}
	want := mustInfer(t, set, opt).Ranked
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for i := range set.Time {
		set.Time[i] *= 1 << 16
	}
	if got := mustInfer(t, set, opt).Ranked; !reflect.DeepEqual(got, want) {
		t.Error("the ranking changed")
	}
	for _, method := range Methods {
		if got := accuracy(t, set, arcs, method, 1); got.BreakEven < 0.7 {
			t.Errorf("%s on times in seconds: %+v", method, got)
		}
	}
}

func TestChancesAreRecovered(t *testing.T) {
	set, _ := plant(t, generate.Ring(6, 2), Planting{Count: 3000, Chance: 0.6, Horizon: 10})
	result := mustInfer(t, set, Options{Method: Dyference, Rounds: 10})
	for _, e := range result.Ranked[:result.Suggested] {
		if result.Suggested != 24 || math.Abs(e.Chance-0.6) > 0.08 {
			t.Errorf("%+v, of %d", e, result.Suggested)
		}
	}
}

func TestLittleToGoOn(t *testing.T) {
	for _, method := range Methods {
		opt := Options{Method: method, Rounds: 4, Want: 5, Trace: true}
		for want, set := range []*cascades.Set{setOf(2, []float64{0, 1, 1, 1}, []float64{1, 3}), setOf(2, []float64{0, 0, 1, 1})} {
			if got := mustInfer(t, set, opt).Ranked; len(got) != want || want == 1 && !(got[0].Score > 0 && got[0].Chance > 0) {
				t.Errorf("%s: %v", method, got)
			}
		}
	}
	if _, err := Infer(t.Context(), fourCascades, Options{Horizon: 2}); err == nil || !strings.Contains(err.Error(), `cascade "3" lasts 3`) {
		t.Errorf("a short horizon gave %v", err)
	}
}

func TestFollowTracksAChange(t *testing.T) {
	set, arcs := plant(t, smallWorld(1), Planting{Count: 600, Chance: 0.35, Horizon: 10, Change: 0.5})
	bounds, _ := Cut(set, 10, 0)
	windows, prediction, err := Follow(t.Context(), set, bounds, 5, Options{Method: Dyference, Rounds: 10, Want: 240})
	if err != nil || len(windows) != 10 {
		t.Fatal(bounds, err)
	}
	infections := 0
	for i, w := range windows {
		infections += w.Infections
		truth, _ := NewTruth(set, arcs, w.From, w.To)
		if got := truth.Score(w.Ranked, w.Suggested); (i == 4 || i == 9) && got.BreakEven < 0.9 {
			t.Errorf("window %d: %+v", i, got)
		}
	}
	if hits := func(i int) float64 { return windows[i].Prediction.Hits.Mean }; infections != len(set.Node) || hits(5) > hits(4)-0.1 || hits(9) < hits(5)+0.1 || prediction.Hits.Mean < 0.5 {
		t.Errorf("%d infections; the guesses should suffer from the change and recover: %v, %v, %v", infections, hits(4), hits(5), hits(9))
	}
}

func TestGuessesAreRanked(t *testing.T) {
	result := &Inference{Ranked: []Edge{{From: 0, To: 1, Score: 1, Chance: 0.9}, {From: 0, To: 2, Score: 1, Chance: 0.5}}, delay: 1}
	f := &forecast{k: 2}
	// Node 2 has rank 2. Then node 3 ties with 4 behind 1, for ranks 2 and 3.
	result.predictor(5).guess(view{Set: setOf(5, []float64{0, 0, 2, 1, 3, 2}), begin: math.Inf(-1)}, f)
	if got := f.result(); got.Hits.Mean != (1+0.5)/2 || got.MAP.Mean != (0.5+0.25)/2 {
		t.Errorf("got %+v", got)
	}
}

func TestGroups(t *testing.T) {
	// NetworkX's louvain_communities finds four groups too.
	karate, _ := catalog.Open("karate")
	if _, count := Groups(karate); count != 4 {
		t.Errorf("the karate club has %d groups", count)
	}
	group, count := Groups(generate.Communities(60, 3, 0.5, 0.01, 1))
	for v := range group {
		if count != 3 || group[v] != group[v/20*20] {
			t.Fatalf("got %v", group)
		}
	}
}

// Where hardly any pair is seen twice, the edges must not be explained away.
func TestFewCascadesStillGiveEdges(t *testing.T) {
	set, arcs := plant(t, generate.PreferentialAttachment(200, 2, 1), Planting{Count: 50, Chance: 0.15, Horizon: 10})
	if got := accuracy(t, set, arcs, Dyference, 1); got.Correct < 50 || got.Precision < 0.6 {
		t.Errorf("got %+v", got)
	}
}
