package budget

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// A cover follows one scenario while units come and go.
type cover struct {
	*Scenario
	value float64
	miss  []float64 // the chance that each customer is missed
	// A product that has reached 0 cannot be undone by division. So a miss below
	// e^-deep is stored as 0, and its negated logarithm is kept in depth.
	depth []float64
}

const (
	deep     = 69
	deepMiss = 1e-30 // just below e^-deep
)

func newCover(sc *Scenario, customers int, units []int) *cover {
	c := &cover{Scenario: sc, miss: slices.Repeat([]float64{1}, customers)}
	for s, y := range units {
		if y > 0 {
			c.add(s, y)
		}
	}
	return c
}

// gain returns what one more unit on a source would add: Σ_t p_st·miss_t. Most of the
// time goes here. In WebAssembly a turn of a loop costs more than its body, so it takes
// eight edges at a time, and is kept out of its callers.
//
//go:noinline
func (c *cover) gain(source int) float64 {
	customers, p := c.Of(source)
	miss := c.miss
	var gain float64
	k := 0
	for ; k+8 <= len(customers); k += 8 {
		t, p := (*[8]int32)(customers[k:]), (*[8]float64)(p[k:])
		gain += float64(p[0]*miss[t[0]]) + float64(p[1]*miss[t[1]]) + float64(p[2]*miss[t[2]]) + float64(p[3]*miss[t[3]]) +
			float64(p[4]*miss[t[4]]) + float64(p[5]*miss[t[5]]) + float64(p[6]*miss[t[6]]) + float64(p[7]*miss[t[7]])
	}
	for ; k < len(customers); k++ {
		gain += float64(p[k] * miss[customers[k]])
	}
	return gain
}

// nextGains returns what each of the next few units on a source would add.
func (c *cover) nextGains(source int) [ladderRungs]float64 {
	customers, p := c.Of(source)
	var gains [ladderRungs]float64
	for k, t := range customers {
		gain := float64(p[k] * c.miss[t])
		for rung := range gains {
			gains[rung] += gain
			gain = float64(gain * (1 - p[k]))
		}
	}
	return gains
}

func (c *cover) add(source, count int) {
	customers, p := c.Of(source)
	p, miss := p[:len(customers)], c.miss
	var gain float64
	for k, t := range customers {
		before, factor := miss[t], 1-p[k]
		if count > 1 {
			factor = power(factor, count)
		}
		after := float64(before * factor)
		if after < deepMiss {
			c.sink(t, float64(float64(count)*rateOf(p[k])))
			after = 0
		}
		miss[t] = after
		gain += before - after
	}
	c.value += gain
}

// sink deepens a customer whose miss is, or is about to be, stored as 0.
func (c *cover) sink(t int32, by float64) {
	if c.depth == nil {
		c.depth = make([]float64, len(c.miss))
	}
	if c.miss[t] > 0 {
		c.depth[t] = -math.Log(c.miss[t])
	}
	c.depth[t] += by
}

// remove takes back one unit.
func (c *cover) remove(source int) {
	customers, p := c.Of(source)
	p, miss := p[:len(customers)], c.miss
	var loss float64
	for k, t := range customers {
		before := miss[t]
		if before > 0 {
			miss[t] = before / (1 - p[k])
		} else if c.depth[t] -= rateOf(p[k]); c.depth[t] < deep {
			miss[t] = numeric.Exp(-c.depth[t])
		}
		loss += miss[t] - before
	}
	c.value -= loss
}

// power returns x^n by squaring, several times faster than math.Pow.
func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result *= x
		}
		x *= x
	}
	return result
}

// A plan is an allocation under change, followed in every scenario of the solver's
// pool. Only one is in use at a time.
type plan struct {
	solver *solver
	units  []int
	spent  float64
	covers []*cover
	values []float64 // of the covers
}

// newPlan returns a plan that holds a copy of units, or nothing if that is nil.
func (s *solver) newPlan(units []int) *plan {
	p := &plan{solver: s, units: make([]int, len(s.Sources)), spent: s.Spent(units)}
	copy(p.units, units)
	for _, sc := range s.pool {
		c := newCover(sc, len(s.Customers), units)
		p.covers, p.values = append(p.covers, c), append(p.values, c.value)
	}
	s.work += s.pass()
	return p
}

// charge counts the work of visiting a source in one scenario.
func (p *plan) charge(c *cover, source int) {
	p.solver.work += int(c.Start[source+1]-c.Start[source]) + callWork
}

// gains sets into[i] to what one more unit on a source would add in scenario i.
func (p *plan) gains(source int, into []float64) {
	for i, c := range p.covers {
		into[i] = c.gain(source)
		p.charge(c, source)
	}
}

func (p *plan) add(source, count int) {
	p.units[source] += count
	p.spent += float64(float64(count) * p.solver.Cost[source])
	for i, c := range p.covers {
		c.add(source, count)
		p.values[i] = c.value
		p.charge(c, source)
	}
}

func (p *plan) remove(source int) {
	p.units[source]--
	p.spent -= p.solver.Cost[source]
	for i, c := range p.covers {
		c.remove(source)
		p.values[i] = c.value
		p.charge(c, source)
	}
}

// room returns how many more units a source can take within its cap and a budget.
func (p *plan) room(source int, budget float64) int {
	s := p.solver
	return int(max(0, min(float64(s.limit[source]-p.units[source]), (budget+s.slack-p.spent)/s.Cost[source])))
}

// fits reports whether one more unit on a source is allowed.
func (p *plan) fits(source int) bool {
	s := p.solver
	return p.units[source] < s.limit[source] && p.spent+s.Cost[source] <= s.Budget+s.slack
}
