package budget

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// A Goal says what a plan is worth: its value in the worst of some scenarios, after
// an adversary has lowered Gamma edges of that scenario.
type Goal struct {
	Scenarios []*Scenario
	// Gamma needs the scenarios' Low unless it is 0.
	Gamma int
	// Average takes the mean of the scenarios in place of the worst. Gamma is then 0.
	Average bool
}

// plain reports whether the goal has diminishing returns.
func (g Goal) plain() bool { return g.Average || len(g.Scenarios) == 1 && g.Gamma == 0 }

// worth combines the values of scenarios.
func (g Goal) worth(values []float64) float64 {
	if !g.Average {
		return slices.Min(values)
	}
	return numeric.Sum(values) / float64(len(values))
}

// A Verdict is what a plan is worth under a goal.
type Verdict struct {
	Value      float64
	ByScenario []float64
	// Worst is the scenario of least value, and Spoiled its edges that the adversary
	// lowers, in order.
	Worst   int
	Spoiled []int32
	// Chance is each customer's chance of being reached, in that case or on average.
	Chance []float64
	// Gain is what one more unit on each source would add, with that case held fixed.
	Gain []float64
}

// Judge values a plan exactly.
func (m *Market) Judge(g Goal, units []int) Verdict {
	v := Verdict{Chance: make([]float64, len(m.Customers)), Gain: make([]float64, len(m.Sources))}
	record := func(c *cover, share float64) {
		for t, miss := range c.miss {
			v.Chance[t] += float64(share * (1 - miss))
		}
		for s := range v.Gain {
			v.Gain[s] += float64(share * c.gain(s))
		}
	}
	var worst *cover
	for i, sc := range g.Scenarios {
		var spoiled []int32
		if g.Gamma > 0 {
			_, spoiled = sc.attack(len(m.Customers), asFractions(units), g.Gamma)
			sc = sc.spoiled(spoiled)
		}
		c := newCover(sc, len(m.Customers), units)
		v.ByScenario = append(v.ByScenario, c.value)
		if worst == nil || c.value < worst.value {
			worst, v.Worst, v.Spoiled = c, i, spoiled
		}
		if g.Average {
			record(c, 1/float64(len(g.Scenarios)))
		}
	}
	if !g.Average {
		record(worst, 1)
	}
	v.Value = g.worth(v.ByScenario)
	return v
}

// reached returns the expected number of customers reached, given their depths.
func reached(depth []float64) float64 {
	var value float64
	for _, d := range depth {
		if d > 0 {
			value -= math.Expm1(-d)
		}
	}
	return value
}

func dot(a, b []float64) float64 {
	var total float64
	for i, x := range a {
		total += float64(x * b[i])
	}
	return total
}

// EachLink visits every source and customer that some scenario joins, with their mean
// chance in the goal's scenarios.
func (m *Market) EachLink(g Goal, visit func(source, customer int32, p float64)) {
	mean, seen := make([]float64, len(m.Customers)), slices.Repeat([]int{-1}, len(m.Customers))
	for source := range m.Sources {
		for _, sc := range g.Scenarios {
			customers, p := sc.Of(source)
			for k, t := range customers {
				mean[t] += p[k] / float64(len(g.Scenarios))
			}
		}
		for _, sc := range m.Scenarios {
			customers, _ := sc.Of(source)
			for _, t := range customers {
				if seen[t] != source {
					visit(int32(source), t, mean[t])
					seen[t], mean[t] = source, 0
				}
			}
		}
	}
}
