package immunize

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

func gradient(net *spread.Network, seeds []int32, runs int) []float64 {
	f, sums := newForest(net.Graph), make([]float64, net.Graph.Arcs())
	f.weigh(net.Model, net.Weight)
	for run := range runs {
		f.addGradient(net.Model, seeds, rng.New(run, "gradient"), sums)
	}
	for arc := range sums {
		sums[arc] /= float64(runs)
	}
	return sums
}

// The spreads and derivatives of this triangle were worked by hand.
func TestGradientOfATriangle(t *testing.T) {
	for model, want := range map[spread.Model][]float64{spread.IC: {31. / 16, 11. / 8, 3. / 8, 3. / 4}, spread.LT: {2, 1.5, 0.5, 1}} {
		net := network(model, 3, arc{0, 1, 0.5}, arc{1, 2, 0.5}, arc{0, 2, 0.25})
		near(t, "the spread", exact(t, net, 0), want[0], 1e-12)
		for arc, got := range gradient(net, []int32{0}, 50_000) {
			near(t, fmt.Sprint(model, " slope ", arc), got, want[arc+1], 0.01)
		}
	}
}

// The spread is linear in each weight, so a difference is the derivative.
func TestGradientMatchesExactDifferences(t *testing.T) {
	for seed := range 6 {
		net, seeds := randomNetwork(models[seed%2], 6, 10, seed), []int32{0, 3}[:1+seed/3]
		for arc, got := range gradient(net, seeds, 20_000) {
			weight := slices.Clone(net.Weight)
			weight[arc] = 0
			fall := exact(t, net, seeds...) - exact(t, spread.NewNetwork(net.Graph, net.Model, weight), seeds...)
			near(t, fmt.Sprint("network ", seed, " slope ", arc), got, fall/net.Weight[arc], 0.04)
		}
	}
}

func TestProjection(t *testing.T) {
	caps := Plan{0.5, 0.5, 0.25}
	for budget, want := range map[float64]Plan{0.7: {0.5, 0.2, 0}, 2: {0.5, 0.4, 0.1}, 0: {0, 0, 0}} {
		for i, got := range project([]float64{0.9, 0.4, 0.1}, caps, budget) {
			near(t, fmt.Sprint("amount ", i, " of ", budget), got, want[i], 1e-12)
		}
	}
}

// With one seed and a budget of 0.6, the best plan makes two attacks equally bad.
func TestEqualising(t *testing.T) {
	root := math.Sqrt(149)
	for _, c := range []struct {
		net                         *spread.Network
		first, best, uniform, fence float64
	}{
		{network(spread.IC, 4, arc{0, 1, 0.8}, arc{2, 3, 0.6}), 0.4, 1.4, 1.5, 1.6},
		{network(spread.IC, 3, arc{0, 1, 1}, arc{1, 2, 1}), (root - 7) / 10, (root + 7) / 10, 2.19, 2},
	} {
		p := problem(c.net, Arcs, 0.6, 1)
		near(t, "the optimum", exactWorst(t, p, Plan{c.first, 0.6 - c.first}), c.best, 1e-9)
		near(t, "uniform", exactWorst(t, p, uniform(p)), c.uniform, 1e-9)
		near(t, "all on the first arc", exactWorst(t, p, Plan{0.6, 0}), c.fence, 1e-9)
		plan := Optimise(t.Context(), p, nil)
		near(t, "the first amount", plan[0], c.first, 0.01)
		near(t, "the optimiser", exactWorst(t, p, plan), c.best, 0.01)
	}
}

func TestOptimiserBeatsBaselinesExactly(t *testing.T) {
	for seed := range 8 {
		p := problem(randomNetwork(models[seed%2], 6, 9, seed), []Unit{Arcs, Doses}[seed/4], 0, 1+seed/2%2)
		p.Budget = 0.3 * p.Caps().Cost()
		ours := exactWorst(t, p, Optimise(t.Context(), p, nil))
		for _, name := range Baselines {
			if theirs := exactWorst(t, p, Baseline(p, name)(p.Budget)); ours > 1.005*theirs {
				t.Errorf("network %d: the optimiser leaves %v and %s %v", seed, ours, name, theirs)
			}
		}
	}
}

func TestWholeNodesAreNearTheOptimum(t *testing.T) {
	const networks = 8
	sum := 0.0
	for seed := range networks {
		p := problem(randomNetwork(models[seed%2], 9, 14, seed), Nodes, 2, 1+seed/4)
		best := math.Inf(1)
		for _, nodes := range subsets(p.Net.Open(), 2) {
			plan := p.Nothing()
			plan[nodes[0]], plan[nodes[1]] = 1, 1
			best = min(best, exactWorst(t, p, plan))
		}
		ratio := exactWorst(t, p, NewPlanner(p, 0).Defend(t.Context(), Best, 2, nil).Plan) / best
		near(t, fmt.Sprint("the ratio on network ", seed), ratio, 1, 0.1)
		sum += ratio
	}
	near(t, "the mean ratio", sum/networks, 1, 0.015)
}

func TestOptimiserLeadsOnALargerNetwork(t *testing.T) {
	for i, unit := range []Unit{Arcs, Doses, Nodes} {
		for j, threat := range []Threat{Worst, Random, Known} {
			p := problem(randomNetwork(models[(i+j)%2], 120, 200, 1), unit, 0, 3)
			if p.Threat = threat; threat == Known {
				p.Seeds = []int32{1, 2, 3}
			}
			budget, planner := math.Floor(0.08*p.Caps().Cost()), NewPlanner(p, 4000)
			ours, theirs := planner.Defend(t.Context(), Optimiser, budget, nil), planner.Defend(t.Context(), "adaptive", budget, nil)
			if ours.Verdict.Interval[0] > theirs.Verdict.Interval[1] || unit == Arcs && threat != Random && ours.Verdict.Mean > 0.85*theirs.Verdict.Mean {
				t.Errorf("%s against %s: %v, and adaptive degree %v", unit, threat, ours.Verdict.Mean, theirs.Verdict.Mean)
			}
		}
	}
}

func checkSpending(t *testing.T, what string, p *Problem, plan Plan, whole bool) {
	t.Helper()
	caps := p.Caps()
	for i, x := range plan {
		if !(x >= 0 && x <= caps[i]) || p.Unit == Nodes && x != math.Trunc(x) {
			t.Fatalf("%s spends %v on an item that takes %v", what, x, caps[i])
		}
	}
	if want := min(p.Budget, caps.Cost()); plan.Cost() > want+1e-9 || whole && plan.Cost() < want-1e-6 {
		t.Errorf("%s spends %v of %v", what, plan.Cost(), want)
	}
}

func TestEveryMethodSpendsItsBudget(t *testing.T) {
	nets := []*spread.Network{
		network(spread.IC, 1), network(spread.LT, 5), network(spread.IC, 4, arc{0, 1, 1}, arc{1, 0, 1}, arc{2, 3, 0}),
		randomNetwork(spread.LT, 30, 40, 2).Without([]int32{4, 5}, []int32{0}),
	}
	for i, net := range nets {
		for j, unit := range []Unit{Arcs, Doses, Nodes} {
			for _, share := range []float64{0, 0.3, 0.99, 2} {
				p := problem(net, unit, 0, min(2, net.Graph.Nodes()))
				if p.Threat = []Threat{Worst, Random, Known}[(i+j)%3]; p.Threat == Known {
					p.Seeds = []int32{0}
				}
				if p.Budget = share * p.Caps().Cost(); unit == Nodes {
					p.Budget = math.Floor(p.Budget)
				}
				for _, method := range append([]string{Optimiser}, Baselines...) {
					what := fmt.Sprint(method, " on network ", i, " with ", share, " of the ", unit)
					checkSpending(t, what, p, NewPlanner(p, 0).plan(t.Context(), method, p.Budget, nil), true)
				}
			}
		}
	}
}

func TestPlansRepeatAndStayAffordableWhenStopped(t *testing.T) {
	for _, unit := range []Unit{Arcs, Doses, Nodes} {
		p := problem(randomNetwork(spread.IC, 40, 70, 3), unit, 4, 2)
		watched := Optimise(t.Context(), p, func(_ float64, sofar func() Plan) { checkSpending(t, "the plan so far", p, sofar(), false) })
		if !slices.Equal(watched, Optimise(t.Context(), p, nil)) {
			t.Errorf("%s: two searches differ", unit)
		}
		ctx, stop := context.WithCancel(t.Context())
		checkSpending(t, "the stopped plan", p, Optimise(ctx, p, func(float64, func() Plan) { stop() }), false)
		stop()
	}
}
