package influence

import (
	"context"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var bothModels = []spread.Model{spread.IC, spread.LT}

func TestDefaultSeedsAreCloseToTheOptimum(t *testing.T) {
	for seed := range 12 {
		net, k := randomNetwork(bothModels[seed%2], 11, 12, seed), 1+seed%3
		exact := newOracle(net)
		s := Select(t.Context(), net, Options{K: k, Key: rng.New(seed, "test")})
		got, best := exact.spread(s.Seeds), exact.best(k)
		if got < 0.95*best || s.Lower > got || s.Upper < best || math.Abs(s.Estimate/got-1) > 0.05 {
			t.Errorf("network %d: the seeds reach %v and the best %v, but the selection says %+v", seed, got, best, s)
		}
	}
}

func TestDualBoundCoversEveryChoice(t *testing.T) {
	for seed := range 300 {
		net, k := randomNetwork(bothModels[seed%2], 12, 10+seed%25, seed), 1+seed%4
		w := acquire(net, rng.New(seed, "test"))
		sentinels := []int32{int32(seed % 12)}[:seed/2%2]
		w.stopAt(sentinels)
		sets := map[int]uint64{}
		w.draw(t.Context(), 40+seed, w.stratified(), reach.KeepWhole, func(b *reach.Block) bool {
			w.add(b)
			return true
		})
		for batch, entries := range w.batches {
			for _, e := range entries {
				sets[64*batch+e.Lane()] |= 1 << e.Node()
			}
		}
		coverage := func(seeds []int32) (covered int) {
			mask := uint64(0)
			for _, v := range seeds {
				mask, covered = mask|1<<v, covered+int(w.alone[v])
			}
			for _, set := range sets {
				covered += min(1, int(set&mask))
			}
			return covered
		}
		if seeds := w.choose(k, sentinels, net.Open()); coverage(seeds) != w.covered {
			t.Fatalf("case %d: greedy counts %d sets, but covers %d", seed, w.covered, coverage(seeds))
		}
		bound := w.bound(k)
		eachSubset(net.Open(), k, nil, func(seeds []int32) {
			if covered := w.cut + coverage(seeds); float64(covered) > bound { // a cut set may hold any node
				t.Fatalf("case %d: %v may cover %d sets, above the bound %v", seed, seeds, covered, bound)
			}
		})
		w.release()
	}
}

func TestGainsMatchEnumeration(t *testing.T) {
	for seed := range 8 {
		net := randomNetwork(bothModels[seed%2], 10, 12, seed).Without([]int32{9}, nil)
		exact, seeds := newOracle(net), []int32{0, 3}[:seed%3]
		gains, sets := Gains(t.Context(), net, seeds, 1e9, 20000, rng.New(seed, "test"), nil)
		for _, v := range net.Open() {
			want := exact.spread(append(slices.Clip(seeds), v)) - exact.spread(seeds)
			if tolerance := 4.5*math.Sqrt(9*want/float64(sets)) + 1e-6; math.Abs(float64(gains[v])-want) > tolerance {
				t.Errorf("network %d: node %d gains %v, want %v", seed, v, gains[v], want)
			}
		}
	}
}

func hubs(p float64) *spread.Network {
	g := generate.PreferentialAttachment(2000, 4, rng.New(1, "graph"))
	return spread.NewNetwork(g, spread.IC, slices.Repeat([]float64{p}, g.Arcs()))
}

func TestEstimateAgreesWithForwardRunsWhereCascadesAreLarge(t *testing.T) {
	net := hubs(0.15)
	s := newSelector(net, Options{K: 20, Key: rng.New(1, "test")})
	defer s.release()
	got := s.run(t.Context())
	want := spread.Simulate(t.Context(), net, got.Seeds, 2000, rng.New(1, "forward"), nil).Size().Estimate().Mean
	if len(s.sentinels) == 0 || got.Lower > want || math.Abs(got.Estimate/want-1) > 0.03 {
		t.Errorf("forward runs reach %v; with sentinels %v the selection says %+v", want, s.sentinels, got)
	}
}

func TestAnIdleSentinelIsReplaced(t *testing.T) {
	// The sentinel is a leaf of the first star, whose hub is chosen anyway.
	s := newSelector(stars(spread.IC, 1, 9, 6, 3), Options{K: 2, Key: rng.New(1, "test")})
	defer s.release()
	s.sentinels, s.maxSentinels = []int32{1}, 1
	s.stopAt(s.sentinels)
	if got := s.run(t.Context()).Seeds; !slices.Equal(got, []int32{0, 9}) {
		t.Errorf("got %v, want the two largest hubs", got)
	}
}

func TestSelectionDoesNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	opt := Options{K: 20, Epsilon: 0.01, Key: rng.New(1, "test")}
	for _, net := range []*spread.Network{hubs(0.02), hubs(0.15)} {
		runtime.GOMAXPROCS(1)
		one := Select(t.Context(), net, opt)
		runtime.GOMAXPROCS(5)
		if five := Select(t.Context(), net, opt); !reflect.DeepEqual(one, five) {
			t.Errorf("one core gives %+v, and five %+v", one, five)
		}
	}
}

func TestCancellingKeepsTheProofSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := Select(ctx, hubs(0.02), Options{K: 10, Key: rng.New(1, "test"), Progress: func(_ float64, _ Selection, milestone bool) {
		if milestone {
			cancel()
		}
	}})
	if !s.Partial || len(s.Seeds) != 10 || s.Certified < greedyRatio-0.1 || s.Certified > s.Lower/s.Upper {
		t.Errorf("got %+v", s)
	}
}

func TestImmunizedNodesAreNeverChosen(t *testing.T) {
	net := stars(spread.IC, 1, 6, 4, 2).Without([]int32{0}, nil)
	for k, want := range map[int][]int32{1: {6}, 2: {6, 10}, 11: net.Open(), 50: net.Open()} {
		if got := Select(t.Context(), net, Options{K: k}).Seeds; !slices.Equal(got, want) {
			t.Errorf("k = %d: got %v, want %v", k, got, want)
		}
	}
	for _, seeds := range [][]int32{ByDegree(net, 11), ByDiscountedDegree(net, 11), ByPageRank(net, 11), AtRandom(net, 11, 1)} {
		if slices.Sort(seeds); !slices.Equal(seeds, net.Open()) {
			t.Errorf("a baseline chose %v", seeds)
		}
	}
}

func TestBaselines(t *testing.T) {
	// Nodes 0 and 1 are joined and share the leaves 2 to 4; node 5 has three leaves of its own.
	g := graph.New(graph.Numbered(9), false, graph.Records{From: []int32{0, 0, 0, 0, 1, 1, 1, 5, 5, 5}, To: []int32{1, 2, 3, 4, 2, 3, 4, 6, 7, 8}})
	net := spread.NewNetwork(g, spread.IC, slices.Repeat([]float64{0.1}, g.Arcs()))
	// The discounted degree of node 1 is 4 - 2 - 0.3. Solving by hand, nine times the PageRank is 1.92 for 5 and 1.38 for 0.
	got := [][]int32{ByDegree(net, 2), ByDiscountedDegree(net, 2), ByPageRank(net, 2)}
	if want := [][]int32{{0, 1}, {0, 5}, {5, 0}}; !reflect.DeepEqual(got, want) {
		t.Errorf("degree, discount and PageRank chose %v, want %v", got, want)
	}
}
