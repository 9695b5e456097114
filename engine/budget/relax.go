package budget

import (
	"cmp"
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// A lot is some units of a source that each gain at most rate per unit of cost.
type lot struct {
	rate, cost float64 // the cost is that of all the units
	source     int
}

func byRate(a, b lot) int {
	if a.rate != b.rate {
		return cmp.Compare(b.rate, a.rate)
	}
	return cmp.Compare(a.source, b.source)
}

// A plane lies above a scenario's value at every whole plan: f(y) ≤ base + slope·y.
type plane struct {
	base  float64
	slope []float64
}

// tangent returns a scenario's value at x, its gradient, and a plane from there.
//
// A customer at depth d is worth 1 − e^-d, which is concave and so below its tangent.
// It is also worth at most 1, so for whole plans no unit need count for more than what
// the tangent's intercept leaves. That keeps the bound of use where p is near 1.
func (s *solver) tangent(sc *Scenario, x, depth, miss []float64) (value float64, gradient []float64, above plane) {
	sc.depths(x, depth)
	for t, d := range depth {
		hit := -math.Expm1(-d)
		miss[t] = 1 - hit
		value += hit
		above.base += hit - float64(miss[t]*d)
	}
	gradient, above.slope = make([]float64, len(x)), make([]float64, len(x))
	for source := range x {
		customers, _ := sc.Of(source)
		rate := sc.rates()[sc.Start[source]:][:len(customers)]
		var full, excess float64
		for k, t := range customers {
			full += float64(miss[t] * rate[k])
			if rate[k] > 1 {
				excess += float64(miss[t] * max(0, rate[k]-1-depth[t]))
			}
		}
		gradient[source], above.slope[source] = full, full-excess
	}
	s.work += 2*len(sc.P) + callWork*(len(x)+len(depth))
	return value, gradient, above
}

// tighten lowers the bound with one plane for each scenario of the pool. Any mix of
// them bounds the worst, and its highest point within the budget is a fractional
// knapsack. The mix is improved by a few subgradient steps.
func (s *solver) tighten(planes []plane, weight []float64) {
	lots, values := make([]lot, len(s.Sources)), make([]float64, len(planes))
	for step := 1; step <= 10; step++ {
		for source := range lots {
			var slope float64
			for i, pl := range planes {
				slope += float64(weight[i] * pl.slope[source])
			}
			lots[source] = lot{slope / s.Cost[source], float64(s.limit[source]) * s.Cost[source], source}
		}
		slices.SortFunc(lots, byRate)
		s.work += len(lots) * (len(planes) + sortWork)
		for i, pl := range planes {
			values[i] = pl.base
			for k, left := 0, s.Budget; k < len(lots) && left > 0; k++ {
				source := lots[k].source
				values[i] += float64(min(left, lots[k].cost) / s.Cost[source] * pl.slope[source])
				left -= lots[k].cost
			}
		}
		s.bound = min(s.bound, dot(weight, values))
		spread := slices.Max(values) - slices.Min(values)
		if s.plain() || spread == 0 {
			return
		}
		weight = lean(weight, values, 0.5/float64(step)/spread)
	}
}

// relax lets units be split. The problem is then concave (Staib and Jegelka 2017,
// "Robust budget allocation via continuous submodular functions"), and is approached
// by exponentiated gradient steps while the scenarios' weights lean towards the worst.
// Every point on the way gives an upper bound. The best is the fractional answer, and
// is rounded to a plan.
func (s *solver) relax() {
	depth, miss := make([]float64, len(s.Customers)), make([]float64, len(s.Customers))
	x, pace := asFractions(s.best), 1.2
	var before, aim []float64
	for step := 0; step < 200 && (step == 0 || s.working()); step++ {
		if s.Gamma > 0 {
			s.offerFractions(x)
		}
		planes, gradients, values := make([]plane, len(s.pool)), make([][]float64, len(s.pool)), make([]float64, len(s.pool))
		for i, sc := range s.pool {
			values[i], gradients[i], planes[i] = s.tangent(sc, x, depth, miss)
		}
		value, weight := s.worth(values), s.weights
		if s.Gamma == 0 && exceeds(value, s.fractionalValue) {
			s.fractional, s.fractionalValue = slices.Clone(x), value
		}
		// The steps grow while they help the mix that they were meant for.
		if step > 0 && s.Gamma == 0 && dot(aim, values) < dot(aim, before) {
			pace = max(0.5, pace/2)
		} else if step > 0 && s.Gamma == 0 {
			pace = min(3, 1.1*pace)
		}
		if !s.plain() {
			scale := max(dot(weight, values), 1e-100)
			s.weights = lean(weight, values, 10/scale)
			weight = lean(s.weights, values, 15/scale) // leaning further for this step damps the swings
		}
		s.tighten(planes, weight)
		if step == 0 { // a source at 0 could never grow
			for source := range x {
				x[source] += 0.02 * s.Budget / float64(len(x)) / s.Cost[source]
			}
		}
		s.ascend(x, gradients, weight, pace)
		before, aim = values, weight
	}
	if s.fractional != nil && !s.closed() {
		s.offer(s.round(s.fractional))
	}
}

// round rounds x down, and then up where most was lost, as far as the budget goes.
func (s *solver) round(x []float64) *plan {
	units, lost := make([]int, len(x)), make([]lot, len(x))
	for source, y := range x {
		units[source] = min(int(y), s.limit[source])
		lost[source] = lot{rate: y - float64(units[source]), source: source}
	}
	slices.SortFunc(lost, byRate)
	p := s.newPlan(units)
	for _, l := range lost {
		if p.fits(l.source) {
			p.add(l.source, 1)
		}
	}
	return p
}

// ascend multiplies each source's units by a power of its gain per cost, relative to
// the average, and scales the result back to the budget and the caps.
func (s *solver) ascend(x []float64, gradients [][]float64, weight []float64, pace float64) {
	rate := make([]float64, len(x))
	var mean float64
	for source := range x {
		for i, gradient := range gradients {
			rate[source] += float64(weight[i] * gradient[source])
		}
		mean += float64(rate[source] * x[source] / s.Budget)
	}
	for source := range x {
		x[source] = max(1e-9, x[source]*numeric.Pow(min(4, rate[source]/s.Cost[source]/max(mean, 1e-100)), pace))
	}
	scaled := func(source int, scale float64) float64 { return min(float64(s.limit[source]), x[source]*scale) }
	logScale, _ := numeric.Bisect(-50, 50, func(logScale float64) bool {
		var spent float64
		scale := numeric.Exp(logScale)
		for source := range x {
			spent += float64(scaled(source, scale) * s.Cost[source])
		}
		return spent <= s.Budget
	})
	scale := numeric.Exp(logScale)
	for source := range x {
		x[source] = scaled(source, scale)
	}
	s.work += 100 * len(x)
}

// offerFractions keeps x as the fractional answer if it is the best yet.
func (s *solver) offerFractions(x []float64) {
	var value float64
	if s.Gamma > 0 {
		var reply *Scenario
		value, reply = s.reply(x)
		s.learn(reply)
	} else {
		depth, values := make([]float64, len(s.Customers)), make([]float64, len(s.pool))
		for i, sc := range s.pool {
			sc.depths(x, depth)
			values[i] = reached(depth)
		}
		value = s.worth(values)
	}
	if exceeds(value, s.fractionalValue) {
		s.fractional, s.fractionalValue = slices.Clone(x), value
	}
}
