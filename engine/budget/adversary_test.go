package budget

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
)

func TestAdversaryLooksAhead(t *testing.T) {
	m := fromRows([]string{"0", "1"}, []string{""}, [][]float64{{.9, .2}, {.9, 0}})
	goal := Goal{Scenarios: []*Scenario{m.Scenarios[0].WithDrop(1)}}
	for gamma, want := range []float64{1.19, 0.99, 0.2, 0, 0} {
		goal.Gamma = gamma
		if v := m.Judge(goal, []int{1, 1}); !near(v.Value, want) || len(v.Spoiled) != min(gamma, 3) {
			t.Errorf("gamma %d leaves %v after spoiling %v, not %v", gamma, v.Value, v.Spoiled, want)
		}
	}
}

func TestIntervalsAreAnAdversaryWithoutLimit(t *testing.T) {
	m := campaign(false)
	sc, units := m.Scenarios[0].WithDrop(0.3), []int{1, 0, 2, 0, 1, 0, 3}
	low, all := m.Judge(Goal{Scenarios: []*Scenario{sc.AtLow()}}, units), m.Judge(Goal{Scenarios: []*Scenario{sc}, Gamma: 1000}, units)
	if !near(low.Value, all.Value) {
		t.Errorf("%v at the low ends, and %v against the adversary", low.Value, all.Value)
	}
}

// fullKnapsack returns the most harm for each gamma, by the recursion over all customers.
func fullKnapsack(g *targets) []float64 {
	most := make([]float64, len(g.edge)+2)
	for t := range len(g.start) - 1 {
		for k := len(most) - 1; k >= 0; k-- {
			for j := 1; j <= min(k, g.count(t)); j++ {
				most[k] = max(most[k], most[k-j]+g.harmOf(t, j))
			}
		}
	}
	return most
}

func TestAttackAgreesWithTheFullKnapsack(t *testing.T) {
	for seed := range 60 {
		r := rng.New(seed, "attack").Stream()
		m := generate(Shape{Sources: 8, Customers: 30, Edges: 40 + r.IntN(120), Scenarios: 1}, seed%2 == 0, rng.Key(seed))
		for e := range m.Scenarios[0].P { // few distinct chances make many ties
			m.Scenarios[0].P[e] = []float64{r.Float64(), 0.9, math.Ceil(3*r.Float64()) / 3}[seed%3]
		}
		sc, units := m.Scenarios[0].WithDrop(1-float64(seed%5)/10), make([]int, 8)
		for s := range units {
			units[s] = r.IntN(3)
		}
		x, depth := asFractions(units), make([]float64, 30)
		sc.depths(x, depth)
		for gamma, harm := range fullKnapsack(sc.targets(x, depth)) {
			if gamma == 0 {
				continue
			}
			value, edges := sc.attack(30, x, gamma)
			if want := reached(depth) - harm; !near(value, want) || len(slices.Compact(edges)) > gamma || !near(slowValue(m, sc, sc.spoiled(edges).P, x), want) {
				t.Fatalf("seed %d, gamma %d: %v by %d edges, and %v in full", seed, gamma, value, len(edges), want)
			}
		}
	}
}
