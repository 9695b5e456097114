package immunize

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

func TestVerdictsMatchEnumeration(t *testing.T) {
	for seed := range 6 {
		p := problem(randomNetwork(models[seed%2], 7, 11, seed), []Unit{Arcs, Doses, Nodes}[seed%3], 0, 2)
		plan := Baseline(p, "random")(1)
		v := p.Judge(t.Context(), plan, 0)
		near(t, "the worst case", v.Mean, exactWorst(t, p, plan), 4*v.Stderr+0.02)

		p.Threat = Random
		net, mean := p.Apply(plan), 0.0
		attacks := subsets(net.Open(), 2)
		for _, seeds := range attacks {
			mean += exact(t, net, seeds...) / float64(len(attacks))
		}
		v = p.Judge(t.Context(), plan, 0)
		near(t, "a random outbreak", v.Mean, mean, 4*v.Stderr)
	}
}

// Greedy takes the largest of these three sets, and ends at 7.
func TestAttackerFindsWhatGreedyMisses(t *testing.T) {
	var arcs []arc
	for set, elements := range [][]int{{3, 4, 5}, {6, 7, 8}, {3, 4, 6, 7}} {
		for _, v := range elements {
			arcs = append(arcs, arc{set, v, 1})
		}
	}
	p := problem(network(spread.IC, 9, arcs...), Arcs, 0, 2)
	if v := p.Judge(t.Context(), p.Nothing(), 10); v.Mean != 8 || !slices.Equal(v.Seeds, []int32{0, 1}) {
		t.Errorf("the attack %v reaches %v", v.Seeds, v.Mean)
	}
}

func TestADoseScalesBothDirections(t *testing.T) {
	p := problem(network(spread.IC, 3, arc{0, 1, 0.8}, arc{1, 2, 0.5}, arc{2, 0, 1}), Doses, 0, 1)
	if got := p.Apply(Plan{0.5, 0.75, 0}).Weight; !slices.Equal(got, []float64{0.1, 0.125, 0.5}) {
		t.Errorf("the weights are %v", got)
	}
}

func TestABaselineReplacesAWorsePlan(t *testing.T) {
	p := problem(randomNetwork(spread.LT, 40, 70, 1), Nodes, 5, 2)
	planner := NewPlanner(p, 0)
	winner := planner.challenge(t.Context(), planner.Judge(t.Context(), Optimiser, p.Nothing()), 5)
	for _, name := range Baselines {
		if rival := planner.Defend(t.Context(), name, 5, nil).Verdict; rival.Interval[1] < winner.Verdict.Interval[0] {
			t.Errorf("%s won with %v, but %s leaves %v", winner.Method, winner.Verdict.Mean, name, rival.Mean)
		}
	}
}

func TestForestHasTheLawOfTheModel(t *testing.T) {
	const runs = 20_000
	for _, model := range models {
		net, sum := randomNetwork(model, 8, 16, 4), 0
		f := newForest(net.Graph)
		f.weigh(model, net.Weight)
		for run := range runs {
			sum += len(f.grow([]int32{0, 1, 0}, rng.New(run, "forest")))
		}
		near(t, fmt.Sprint("the spread under ", model), float64(sum)/runs, exact(t, net, 0, 1), 0.04)
	}
}

func TestGroveCreditsNobodyTwice(t *testing.T) {
	net := network(spread.IC, 7, arc{0, 1, 1}, arc{1, 2, 1}, arc{2, 3, 1}, arc{2, 4, 1}, arc{0, 5, 1}, arc{5, 6, 1})
	f, g := newForest(net.Graph), newGrove(7)
	f.weigh(spread.IC, net.Weight)
	g.add(f.grow([]int32{0}, 0))
	if !slices.Equal(g.credit, []int32{7, 4, 3, 1, 1, 2, 1}) {
		t.Errorf("the credits are %v", g.credit)
	}
	if got := g.choose([]int32{1, 2, 3, 4, 5, 6}, 3); !slices.Equal(got, []int32{1, 5}) || g.credit[0] != 1 {
		t.Errorf("chose %v, leaving %v", got, g.credit)
	}
}

func twoWay(n int, links ...[2]int) *spread.Network {
	var arcs []arc
	for _, l := range links {
		arcs = append(arcs, arc{l[0], l[1], 0.1}, arc{l[1], l[0], 0.1})
	}
	return network(spread.IC, n, arcs...)
}

func TestRankings(t *testing.T) {
	// A complete graph on 0 to 3, with a leaf on 0, and a star around 5.
	net := twoWay(9, [][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}, {0, 4}, {5, 6}, {5, 7}, {5, 8}}...)
	p := problem(net, Nodes, 2, 1)
	for name, want := range map[string][]int32{"degree": {0, 1}, "adaptive": {0, 5}, "adaptive-count": {0, 5}, "netshield": {0, 1}, "netmelt": {0, 1}} {
		if got := Baseline(p, name)(2).Chosen(); !slices.Equal(got, want) {
			t.Errorf("%s takes %v, want %v", name, got, want)
		}
	}
	const draws = 3000
	first := make([]float64, 9)
	for seed := range draws {
		p.Key = rng.New(seed, "acquaintance")
		first[Baseline(p, "acquaintance")(1).Chosen()[0]] += 1.0 / draws
	}
	near(t, "the chance of the star's centre", first[5], 3./9, 0.03)
	near(t, "the chance of node 0", first[0], 2./9, 0.03)
}

// A star is bipartite, and its largest eigenvalue is the root of the number of leaves.
func TestPowerIterationOnAStar(t *testing.T) {
	net := twoWay(5, [][2]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}}...)
	value, vector := leading(net.Graph.Out(), net.Weight)
	near(t, "the eigenvalue", value, 0.2, 1e-6)
	near(t, "the centre's entry", vector[0], math.Sqrt(0.5), 1e-6)
}

func TestNetMeltTakesTheArcThatLowersTheEigenvalueFastest(t *testing.T) {
	net := network(spread.IC, 4, arc{0, 1, 0.9}, arc{1, 2, 0.2}, arc{2, 0, 0.7}, arc{2, 3, 0.8}, arc{3, 0, 0.5}, arc{1, 0, 0.3})
	p, falls := problem(net, Arcs, 0, 1), make([]float64, 6)
	for arc := range falls {
		plan := p.Nothing()
		plan[arc] = 0.01
		value, _ := leading(net.Graph.Out(), p.Apply(plan).Weight)
		falls[arc] = -value
	}
	if got, want := Baseline(p, "netmelt")(0.01).Chosen()[0], ranked(p.Caps().Chosen(), falls)[0]; got != want {
		t.Errorf("it takes arc %d, want %d", got, want)
	}
	p = problem(network(spread.IC, 4, arc{0, 1, 0.2}, arc{1, 2, 0.5}, arc{1, 3, 0.6}), Arcs, 0, 1)
	if got := Baseline(p, "netmelt")(0.6); !slices.Equal(got, Plan{0, 0, 0.6}) {
		t.Errorf("without a cycle it should follow degree, but spends %v", got)
	}
}
