package seeding

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var models = []spread.Model{spread.IC, spread.LT, spread.Triggering, spread.SIR, spread.GeneralThreshold, spread.Decreasing, spread.Watts}

func under(g *graph.Graph, model spread.Model, strength float64) *spread.Network {
	rule := spread.Rule{Activation: spread.Concave, Fatigue: 1, Listens: 2, Recovery: 0.6, Thresholds: slices.Repeat([]float64{0.5}, g.Nodes())}
	return spread.NewNetwork(g, spread.IC, spread.DegreeWeights(g)).Weakened(strength).Under(model, rule)
}

func choose(t *testing.T, net *spread.Network, opt Options) Choice {
	t.Helper()
	c, err := Choose(t.Context(), net, opt)
	if err != nil {
		t.Fatalf("%s under %s: %v", opt.Method, net.Model, err)
	}
	c.Prove(t.Context())
	return c
}

func worth(t *testing.T, net *spread.Network, seeds []int32) float64 {
	t.Helper()
	d, err := spread.Exact(t.Context(), net, seeds, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d.Mean
}

func cost(opt Options, seeds []int32) (total float64) {
	if opt.Costs == nil {
		return float64(len(seeds))
	}
	for _, v := range seeds {
		total += opt.Costs[v]
	}
	return total
}

// optimum tries every subset of the open nodes.
func optimum(t *testing.T, net *spread.Network, opt Options) (best float64) {
	for set := range 1 << len(net.Open()) {
		var seeds []int32
		for i, v := range net.Open() {
			if set>>i&1 == 1 {
				seeds = append(seeds, v)
			}
		}
		if cost(opt, seeds) <= opt.Budget {
			best = max(best, worth(t, net, seeds))
		}
	}
	return best
}

func TestEveryProofHolds(t *testing.T) {
	proofs := map[string]int{}
	for trial := range 4 {
		g := generate.ErdosRenyi(8, 0.35, rng.New(trial, "network"))
		for _, model := range models {
			net, opt := under(g, model, 0.3).Without([]int32{7}, nil), Options{K: 2, Budget: 2, Delta: 1e-4, Key: rng.New(trial, "seeds")}
			switch trial {
			case 1:
				opt.Costs, opt.Budget = []float64{1, 2, 3, 1.5, 1, 2, 4, 1}, 3.5
			case 2:
				net = net.For(spread.Goal{Values: []float64{0, 5, 1, 1, 3, 0.5, 2, 9}})
			case 3:
				net = net.For(spread.Goal{Cap: 3})
			}
			best := optimum(t, net, opt)
			for _, opt.Method = range Methods {
				for _, opt.Runs = range []int{0, 300} {
					if opt.Runs > 0 && !slices.Contains([]string{"greedy", "celf", "exhaustive"}, opt.Method) {
						continue
					}
					c, err := Choose(t.Context(), net, opt)
					if err != nil {
						continue // TestRefusals has these
					}
					c.Prove(t.Context())
					got := worth(t, net, c.Seeds)
					if slices.Contains(c.Seeds, 7) || cost(opt, c.Seeds) > opt.Budget || len(c.Seeds) == 0 || c.Partial {
						t.Errorf("%s under %s, trial %d: seeds %v", opt.Method, model, trial, c.Seeds)
					}
					if opt.Method == "exhaustive" && opt.Runs == 0 && (got < best-1e-9 || c.Proof.Certified != 1) || opt.Method == "best" && got < 0.9*best {
						t.Errorf("%s under %s, trial %d: %v of %v", opt.Method, model, trial, got, best)
					}
					if p := c.Proof; p != nil {
						if proofs[opt.Method]++; p.Lower > got+1e-9 || p.Upper < best-1e-9 || p.Certified > got/best+1e-9 {
							t.Errorf("%s under %s, trial %d: %+v, but the seeds reach %v of %v", opt.Method, model, trial, *p, got, best)
						}
					}
				}
			}
		}
	}
	for _, method := range Methods[:9] {
		if proofs[method] == 0 {
			t.Errorf("%s proved nothing", method)
		}
	}
}

// Sets X = {1,2,3}, Y = {4,5,6} and Z = {1,2,4,5} are nodes 0, 7 and 8.
func TestSetCover(t *testing.T) {
	g := graph.New(graph.Numbered(9), true, graph.Records{From: []int32{0, 0, 0, 7, 7, 7, 8, 8, 8, 8}, To: []int32{1, 2, 3, 4, 5, 6, 1, 2, 4, 5}})
	net := spread.NewNetwork(g, spread.IC, slices.Repeat([]float64{1}, 10))
	if c := choose(t, net, Options{Method: "greedy", K: 2}); !slices.Equal(c.Gains, []float64{5, 2}) || c.Seeds[0] != 8 {
		t.Errorf("greedy took %v for %v", c.Seeds, c.Gains)
	}
	if c := choose(t, net, Options{Method: "exhaustive", K: 2}); !slices.Equal(c.Seeds, []int32{0, 7}) || c.Proof.Lower != 8 {
		t.Errorf("exhaustive took %v: %+v", c.Seeds, c.Proof)
	}
}

func TestCELFIsGreedyWithFewerEvaluations(t *testing.T) {
	g := generate.PreferentialAttachment(60, 2, 1)
	for _, model := range models[:4] {
		net := under(g, model, 0.8)
		greedy, celf := choose(t, net, Options{Method: "greedy", K: 5, Runs: 128}), choose(t, net, Options{Method: "celf", K: 5, Runs: 128})
		if !slices.Equal(greedy.Seeds, celf.Seeds) || greedy.Evaluations != 5*60-10 || celf.Evaluations > 200 {
			t.Errorf("%s: greedy took %v in %d, and celf %v in %d", model, greedy.Seeds, greedy.Evaluations, celf.Seeds, celf.Evaluations)
		}
	}
}

func TestGains(t *testing.T) {
	g := generate.PreferentialAttachment(8, 2, 1)
	for _, model := range models {
		net := under(g, model, 0.7).For(spread.Goal{Values: []float64{1, 2, 1, 0, 1, 3, 1, 1}})
		gains, _, _, err := Gains(t.Context(), net, []int32{1}, 1, nil)
		if err != nil || gains[1] != 0 {
			t.Fatal(gains, err)
		}
		for _, v := range []int32{0, 3, 5} {
			if want := worth(t, net, []int32{1, v}) - worth(t, net, []int32{1}); math.Abs(gains[v]-want) > 0.15 {
				t.Errorf("%s: node %d gains %v, want %v", model, v, gains[v], want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	g := generate.Ring(100, 2)
	for _, c := range []struct {
		net          *spread.Network
		method, want string
	}{
		{under(g, spread.IC, 1), "lb2", "lt only"},
		{under(g, spread.Watts, 1), "rr", "live arcs"},
		{under(g, spread.Watts, 1), "paths", "chances"},
		{under(g, spread.LT, 1).For(spread.Goal{Cap: 3}), "rr", "capped"},
		{under(g, spread.LT, 1).For(spread.Goal{Cap: 3}), "ub", "no values or cap"},
		{under(g, spread.LT, 1), "exhaustive", "75,287,520"},
		{under(g, spread.LT, 1), "guess", "not a method"},
	} {
		if _, err := Choose(t.Context(), c.net, Options{Method: c.method, K: 5}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s under %s: error %v, want %q", c.method, c.net.Model, err, c.want)
		}
	}
}

func TestNoGuaranteeIsClaimedWithoutSubmodularity(t *testing.T) {
	net := under(generate.PreferentialAttachment(200, 2, 1), spread.Watts, 1)
	best := choose(t, net, Options{Method: "best", K: 8})
	for _, method := range []string{"greedy", "celf", "degree"} {
		c := choose(t, net, Options{Method: method, K: 8})
		if c.Proof != nil || method != "degree" && !slices.Contains(c.Notes, NoGuarantee) {
			t.Errorf("%s: proof %v, notes %v", method, c.Proof, c.Notes)
		}
		if method != "celf" && worth(t, net, c.Seeds) > worth(t, net, best.Seeds) {
			t.Errorf("%s beats the default", method)
		}
	}
}

func TestCounterexamples(t *testing.T) {
	unanimous := under(generate.Star(3), spread.Watts, 1).Under(spread.Watts, spread.Rule{Thresholds: []float64{1, 1, 1}})
	if s, _ := FindSynergy(t.Context(), unanimous, 1, nil); s == nil || s.Alone.Mean != 1 || s.Helped.Mean != 2 || s.Runs != 0 {
		t.Errorf("on a path of three: %+v", s)
	}
	for _, n := range []int{9, 12, 17} {
		convex := under(generate.Ring(n, 2), spread.IC, 1).Under(spread.GeneralThreshold, spread.Rule{Activation: spread.Convex})
		s, _ := FindSynergy(t.Context(), convex, 1, nil)
		if s == nil {
			t.Fatalf("none on a ring of %d", n)
		}
		want := worth(t, convex, []int32{s.Node, s.Partner}) - 2*worth(t, convex, []int32{s.Node})
		if want <= 0 || math.Abs(s.Excess.Mean-want) > 4*s.Excess.Stderr+1e-9 {
			t.Errorf("a ring of %d: excess %+v, want %v", n, s.Excess, want)
		}
	}
	if s, tried := FindSynergy(t.Context(), under(generate.Ring(20, 2), spread.LT, 1), 1, nil); s != nil || tried == 0 {
		t.Errorf("linear threshold, %d tried: %+v", tried, s)
	}

	// Greedy takes the two isolated nodes, and misses the pair that wins the ring.
	var r graph.Records
	for v := range 10 {
		r.Add(2+v, 2+(v+1)%10)
		r.Add(2+v, 2+(v+2)%10)
	}
	s, _ := FindShortfall(t.Context(), under(graph.New(graph.Numbered(12), false, r), spread.Watts, 1))
	if s == nil || s.GreedyWorth != 2 || s.BestWorth != 10 {
		t.Errorf("shortfall %+v, want 2 against 10", s)
	}
}

func TestCancelledChoicesProveNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, model := range models {
		for _, method := range Methods[:10] {
			c, err := Choose(ctx, under(generate.Ring(30, 2), model, 0.5), Options{Method: method, K: 2})
			if c.Prove(ctx); err == nil && (!c.Partial || c.Proof != nil) {
				t.Errorf("%s under %s: %+v", method, model, c)
			}
		}
	}
}
