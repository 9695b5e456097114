package budget

import (
	"context"
	"math"
	"slices"
	"testing"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

func problemOf(m *Market, budget float64, method Method) Problem {
	return Problem{Market: m, Goal: Goal{Scenarios: m.Scenarios}, Budget: budget, Method: method, Epsilon: 0.1, Rounds: 40, Key: 1}
}

func solve(p Problem) Solution { return Solve(context.Background(), p) }

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9 }

// slowValue is the definition of f.
func slowValue(m *Market, sc *Scenario, p, x []float64) float64 {
	miss := slices.Repeat([]float64{1}, len(m.Customers))
	for s, units := range x {
		for e := sc.Start[s]; units > 0 && e < sc.Start[s+1]; e++ {
			miss[sc.Customer[e]] *= math.Pow(1-p[e], units)
		}
	}
	return float64(len(miss)) - numeric.Sum(miss)
}

// slowWorth tries every scenario and every set of edges to spoil.
func slowWorth(p Problem, x []float64) float64 {
	var values []float64
	for _, sc := range p.Goal.Scenarios {
		chances := slices.Clone(sc.P)
		var spoil func(from, left int) float64
		spoil = func(from, left int) float64 {
			least := slowValue(p.Market, sc, chances, x)
			for e := from; e < len(chances) && left > 0; e++ {
				if source, _ := sc.Ends(int32(e)); x[source] > 0 {
					chances[e] = sc.Low[e]
					least = min(least, spoil(e+1, left-1))
					chances[e] = sc.P[e]
				}
			}
			return least
		}
		values = append(values, spoil(0, p.Gamma))
	}
	return p.worth(values)
}

// slowOptimum tries every plan to which no unit can be added.
func slowOptimum(p Problem) (best float64) {
	x := make([]float64, len(p.Sources))
	var try func(source int, left float64)
	try = func(source int, left float64) {
		if source == len(x) {
			for s, y := range x {
				if int(y) < p.Cap[s] && p.Cost[s] <= left+1e-9 {
					return
				}
			}
			best = max(best, slowWorth(p, x))
			return
		}
		for y := 0; y <= p.Cap[source] && float64(y)*p.Cost[source] <= left+1e-9; y++ {
			x[source] = float64(y)
			try(source+1, left-float64(y)*p.Cost[source])
		}
	}
	try(0, p.Budget)
	return best
}

// randomProblem has edges that never fail and edges that never work, and often caps and costs.
func randomProblem(seed, sources, customers, scenarios, budget, gamma int) Problem {
	r := rng.New(seed, "test").Stream()
	sources, customers = 2+r.IntN(sources-1), 1+r.IntN(customers)
	density, sure := 0.2+0.7*r.Float64(), r.IntN(3) == 0
	matrices := make([][][]float64, scenarios)
	for i := range matrices {
		for range sources {
			row := make([]float64, customers)
			for t := range row {
				if r.Float64() < density {
					if row[t] = r.Float64(); sure && r.IntN(3) == 0 {
						row[t] = 1
					}
				}
			}
			matrices[i] = append(matrices[i], row)
		}
	}
	m := fromRows(numbered("s", sources), numbered("", scenarios), matrices...)
	capped, priced := r.IntN(3) == 0, r.IntN(3) == 0
	for s := range sources {
		if capped {
			m.Cap[s] = r.IntN(4)
		}
		if priced {
			m.Cost[s] = float64(7+r.IntN(25)) / 10
		}
	}
	p := problemOf(m, float64(1+r.IntN(budget)), Best)
	if p.Gamma = gamma; gamma > 0 {
		for i, sc := range m.Scenarios {
			m.Scenarios[i] = sc.WithDrop(1 - 0.4*float64(r.IntN(2)))
		}
	}
	return p
}

// smallProblems calls visit with plain, scenario and adversary problems and their optima.
func smallProblems(n int, visit func(seed int, p Problem, optimum float64)) {
	for seed := range n {
		var p Problem
		switch seed % 4 {
		case 0:
			p = randomProblem(seed, 8, 10, 1, 6, 0)
		case 1:
			p = randomProblem(seed, 7, 8, 2+seed%5, 6, 0)
		case 2:
			p = randomProblem(seed, 4, 4, 1+seed%3/2, 4, 1+seed%3)
		case 3:
			p = randomProblem(seed, 6, 6, 3, 5, 0)
			p.Average = seed%8 == 3
		}
		visit(seed, p, slowOptimum(p))
	}
}

func checkSound(t *testing.T, seed int, p Problem, s Solution, optimum float64) {
	t.Helper()
	for source, y := range s.Units {
		if y < 0 || y > p.Cap[source] || p.Spent(s.Units) > p.Budget+1e-9 {
			t.Fatalf("seed %d, %s: %v is not feasible", seed, p.Method, s.Units)
		}
	}
	if want := slowWorth(p, asFractions(s.Units)); !near(s.Value, want) {
		t.Fatalf("seed %d, %s: the value is %v, and by definition %v", seed, p.Method, s.Value, want)
	}
	if s.Bound < optimum-1e-9 || s.Optimal && !near(s.Value, optimum) || s.Value < s.Guarantee*optimum-1e-9 {
		t.Fatalf("seed %d, %s: %+v against the optimum %v", seed, p.Method, s, optimum)
	}
	for _, a := range s.Answers {
		want := slowWorth(p, a.Units)
		if a.Kind == Randomised {
			means := make([]float64, len(p.Goal.Scenarios))
			for i, sc := range p.Goal.Scenarios {
				for _, d := range s.Lottery {
					means[i] += d.Chance * slowValue(p.Market, sc, sc.P, asFractions(d.Units))
				}
			}
			want = slices.Min(means)
		}
		// A sliver of a unit on a sure edge is counted for less than it is worth.
		if a.Value > want+1e-9 || a.Kind != Fractional && !near(a.Value, want) || (a.Spent > p.Budget+1e-9) != (a.Kind == Overspent) {
			t.Fatalf("seed %d, %s: %+v is worth %v", seed, p.Method, a, want)
		}
		if a.Kind == Overspent && p.Gamma == 0 && a.Value < (1-p.Epsilon)*optimum-1e-2 {
			t.Fatalf("seed %d, %s: SATURATE reaches %v of %v", seed, p.Method, a.Value, optimum)
		}
		if a.Kind == Randomised && a.Value < (1-1/math.E)*optimum {
			t.Fatalf("seed %d, %s: the lottery reaches %v of %v", seed, p.Method, a.Value, optimum)
		}
	}
}

func TestSmallProblemsAgainstEnumeration(t *testing.T) {
	smallProblems(240, func(seed int, p Problem, optimum float64) {
		for _, p.Method = range []Method{Best, Greedy, Saturate, Weights} {
			s := solve(p)
			checkSound(t, seed, p, s, optimum)
			if p.Method == Best && !s.Optimal {
				t.Errorf("seed %d: %v is not proved optimal", seed, s.Value)
			}
		}

		// Branch and bound finds the optimum by itself, and so nearly does all the rest.
		p.Method = Best
		alone, rest := newSolver(context.Background(), p), newSolver(context.Background(), p)
		if alone.Spent(alone.limit) <= p.Budget {
			return
		}
		alone.until = exactWork
		if alone.exact(); !alone.closed() || !near(alone.value, optimum) {
			t.Errorf("seed %d: branch and bound gives %v, and enumeration %v", seed, alone.value, optimum)
		}
		stages := rest.stages()
		for _, st := range stages[:len(stages)-1] {
			rest.until = rest.work + st.work
			st.run()
		}
		if rest.value < 0.97*optimum-1e-9 || rest.bound < optimum-1e-9 {
			t.Errorf("seed %d: the heuristics give %v to %v, and enumeration %v", seed, rest.value, rest.bound, optimum)
		}
	})
}

func TestGreedyIsNotOptimal(t *testing.T) {
	m := fromRows([]string{"0", "1", "2"}, []string{""}, [][]float64{{.5, .5, 0, 0}, {0, 0, .5, .5}, {0, .6, .6, 0}})
	p := problemOf(m, 2, Greedy)
	if gain := m.Judge(p.Goal, []int{0, 0, 1}).Gain; !slices.EqualFunc(gain, []float64{.7, .7, .48}, near) {
		t.Errorf("the second gains are %v", gain)
	}
	s := newSolver(context.Background(), p)
	if s.greedy(); !slices.Equal(s.best, []int{1, 0, 1}) || !near(s.value, 1.9) || !near(s.bound, 2.4) {
		t.Errorf("greedy gives %v, worth %v of at most %v", s.best, s.value, s.bound)
	}
	if greedy := solve(p); greedy.Optimal || greedy.Guarantee != 0.75 {
		t.Errorf("greedy claims %+v", greedy)
	}
	if best := solve(problemOf(m, 2, Best)); !slices.Equal(best.Units, []int{1, 1, 0}) || !near(best.Value, 2) || !best.Optimal {
		t.Errorf("the best is %+v", best)
	}
}

func TestThreeMeaningsOfRobust(t *testing.T) {
	m, _ := Example("coin", Shape{}, 0)
	s := solve(problemOf(m, 1, Best))
	if !slices.Equal(s.Units, []int{0, 0, 1}) || !s.Optimal || len(s.Answers) != 4 || len(s.Lottery) != 2 || s.Lottery[0].Chance != 0.5 {
		t.Fatalf("one unit gives %+v", s)
	}
	for i, want := range []float64{0.2, 0.25, 1 - 1/math.Sqrt2} {
		if !near(s.Answers[i].Value, want) {
			t.Errorf("%+v should be worth %v", s.Answers[i], want)
		}
	}
	if s := solve(problemOf(m, 1, Weights)); !near(s.Bound, 0.25) {
		t.Errorf("the certificate of the even mix is %v", s.Bound)
	}
	p := problemOf(m, 2, Weights)
	if s := solve(p); !slices.Equal(s.Units, []int{1, 1, 0}) && s.Optimal || !near(s.Bound, 0.5) {
		t.Errorf("two units by weights give %+v", s)
	}
	if s := solve(problemOf(m, 2, Best)); !slices.Equal(s.Units, []int{1, 1, 0}) || !near(s.Value, 0.5) || !near(m.Judge(p.Goal, []int{0, 0, 2}).Value, 0.36) {
		t.Errorf("two units give %+v", s)
	}
}

func TestObviousBudgets(t *testing.T) {
	m := campaign(true)
	if s := solve(problemOf(m, 0, Best)); s.Value != 0 || s.Bound != 0 || !s.Optimal || slices.Max(s.Units) != 0 {
		t.Errorf("no budget gives %+v", s)
	}
	if s := solve(problemOf(m.WithCap(2), 1e6, Best)); !s.Optimal || slices.Min(s.Units) != 2 || slices.Max(s.Units) != 2 {
		t.Errorf("a budget past the caps gives %+v", s)
	}
	if s := solve(problemOf(m, 1e9, Best)); !s.Optimal || !near(s.Value, 18) {
		t.Errorf("an endless budget gives %+v", s)
	}
	// Two equal sources with a customer each share a large budget equally.
	faint := fromRows([]string{"a", "b"}, []string{""}, [][]float64{{1e-8, 0}, {0, 1e-8}})
	if s := solve(problemOf(faint, 2e8, Best)); math.Abs(s.Value-2*(1-1/math.E)) > 1e-6 || s.Bound > s.Value+1e-6 || s.Guarantee != 0 {
		t.Errorf("faint edges give %+v", s)
	}
}

func TestCancellingLeavesAFeasiblePlan(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	p := problemOf(campaign(true), 5, Best)
	if s := Solve(ctx, p); s.Optimal || s.Bound < solve(p).Value || p.Spent(s.Units) > 5 {
		t.Errorf("got %+v", s)
	}
}

func TestCoverUndoesSureAndDeepEdges(t *testing.T) {
	m := fromRows([]string{"a", "b"}, []string{""}, [][]float64{{1, .999, .3}, {.5, .5, 1}})
	c := newCover(m.Scenarios[0], 3, []int{300, 2})
	for range 300 {
		c.remove(0)
	}
	if c.remove(1); !near(c.value, 2) || !near(c.gain(0), .5+.999*.5) {
		t.Errorf("one unit on b leaves %v", c.miss)
	}
}

// Problems too large for a proof still come with a close certificate, and the robust plan pays off.
func TestLargerProblemsAreCertified(t *testing.T) {
	m := generate(Shape{Sources: 100, Customers: 1000, Edges: 10000, Scenarios: 3}, false, 1)
	nominal := problemOf(m, 100, Best)
	nominal.Goal.Scenarios = m.Scenarios[:1]
	plain, robust := SolveBoth(context.Background(), nominal, Goal{Scenarios: m.Scenarios})
	if plain.Value < 0.99*plain.Bound || robust.Value < 0.99*robust.Bound || robust.Worst <= plain.Worst || robust.Nominal >= plain.Nominal {
		t.Errorf("plain: %v of %v, worst %v; robust: %v of %v, nominal %v", plain.Value, plain.Bound, plain.Worst, robust.Value, robust.Bound, robust.Nominal)
	}
}

func TestHugeProblemsSkipTheGreedyRuns(t *testing.T) {
	m := generate(Shape{Sources: 200, Customers: 10000, Edges: 200_000, Scenarios: 20}, false, 1)
	s := solve(problemOf(m, 200, Best))
	if !s.Abridged || s.Value < 0.85*s.Bound || m.Spent(s.Units) != 200 {
		t.Errorf("%v of at most %v, for %v", s.Value, s.Bound, m.Spent(s.Units))
	}
}
