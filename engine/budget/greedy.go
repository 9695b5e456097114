package budget

import (
	"math"
	"slices"

	"cascadelab/engine/submodular"
)

// singleUnits is how many units greedy places one at a time, at least. While far more
// remain it places them in lots, so that its time grows only with their logarithm.
const singleUnits = 10000

// A climb is one greedy run on Σ_i weight_i·min(f_i, ceiling) (Soma, Kakimura, Inaba
// and Kawarabayashi 2014, "Optimal budget allocation: theoretical guarantee and
// efficient algorithm").
type climb struct {
	weight  []float64
	ceiling float64
	budget  float64
	// byGain ranks sources by gain, and not by gain per cost.
	byGain bool
	// done, if set, ends the run early.
	done func() bool
}

// greedy adds the best unit until none fits or gains anything; ties go to the lowest
// source. It takes O(B·E) at worst, and far less with the lazy queue.
//
// Without a ceiling every prefix y bounds the optimum at no cost, as long as no source
// has become too dear: OPT ≤ F(y) + B·max_s gain_s/cost_s.
func (p *plan) greedy(run climb) {
	s := p.solver
	queue := submodular.NewQueue(len(p.units), func(source int) float64 {
		if p.units[source] >= s.limit[source] {
			return 0
		}
		var gain float64
		for i, c := range p.covers {
			if run.weight[i] > 0 && c.value < run.ceiling {
				gain += float64(run.weight[i] * min(c.gain(source), run.ceiling-c.value))
				p.charge(c, source)
			}
		}
		if !run.byGain {
			gain /= s.Cost[source]
		}
		return coarse(gain)
	})
	certifies := math.IsInf(run.ceiling, 1) && !run.byGain
	for s.ctx.Err() == nil && (run.done == nil || !run.done()) {
		source, rank := queue.Best()
		value := dot(run.weight, p.values)
		if certifies {
			s.bound = min(s.bound, value+float64(s.Budget*rank))
		}
		if rank*s.Budget <= 1e-16*value {
			return
		}
		if room := p.room(source, run.budget); room == 0 {
			queue.Drop()
			certifies = false
		} else {
			lot := (run.budget - p.spent) / s.Cost[source] / float64(singleUnits+2*len(p.units))
			p.add(source, int(max(1, min(lot, float64(room)))))
			queue.Age()
		}
	}
}

// coarse rounds to 40 bits, so that gains which differ by rounding alone tie.
func coarse(x float64) float64 {
	return math.Float64frombits((math.Float64bits(x) + 1<<11) &^ (1<<12 - 1))
}

// greedyFor completes a plan, which may be nil, for a mix of the pool.
func (s *solver) greedyFor(weight []float64, start []int) *plan {
	p := s.newPlan(start)
	p.greedy(climb{weight: weight, ceiling: math.Inf(1), budget: s.Budget})
	return p
}

// greedy offers the greedy plan for the mean of the pool. With unequal costs either
// ranking alone can be arbitrarily bad, so it tries both.
func (s *solver) greedy() {
	p := s.greedyFor(uniform(len(s.pool)), nil)
	s.keep(p)
	s.offer(p)
	if !s.equalCosts {
		p = s.newPlan(nil)
		p.greedy(climb{weight: uniform(len(s.pool)), ceiling: math.Inf(1), budget: s.Budget, byGain: true})
		s.offer(p)
	}
}

// eachAlone offers the greedy plan of each scenario, while there is work to spare.
func (s *solver) eachAlone() {
	for i := 0; i < len(s.pool) && s.working(); i++ {
		weight := make([]float64, len(s.pool))
		weight[i] = 1
		p := s.greedyFor(weight, nil)
		s.keep(p)
		s.offer(p)
	}
}

// saturate is after SATURATE (Krause, McMahan, Guestrin and Gupta 2008, "Robust
// submodular observation selection"). For a target c it runs greedy on Σ_i min(f_i, c)
// with ln(m/ε) times the budget. If c ≤ OPT, every f_i then reaches (1 − ε)c, so a
// failure bounds the optimum. The highest success is the overspent answer, and each
// run, stopped at the budget, is offered as a plan.
func (s *solver) saturate() {
	var over *plan
	low, high, target := max(0, s.value), float64(len(s.Customers)), s.bound
	pool, weights := slices.Clone(s.pool), slices.Clone(s.weights)
	for trial := 0; trial < 12 && (trial == 0 || s.lasting()); trial++ {
		p, weight := s.newPlan(nil), uniform(len(pool))
		p.greedy(climb{weight: weight, ceiling: target, budget: s.Budget})
		within := slices.Clone(p.units)
		if !s.equalCosts { // the proof needs a run that never skipped a source for its cost
			p = s.newPlan(nil)
		}
		enough := func() bool { return slices.Min(p.values) >= (1-s.Epsilon)*target }
		allowed := s.Budget * math.Log(float64(len(pool))/s.Epsilon)
		p.greedy(climb{
			weight: weight, ceiling: target, budget: max(allowed, s.Budget) + s.Budget,
			done: func() bool { return enough() || p.spent >= allowed },
		})
		switch {
		case s.ctx.Err() != nil:
			return
		case enough():
			over, low = p, target
		default:
			high = target
			if s.unitByUnit(allowed) {
				s.bound = min(s.bound, target)
			}
		}
		s.offer(s.greedyFor(weight, within))
		s.pool, s.weights = slices.Clone(pool), slices.Clone(weights) // every trial needs the same
		target = (low + high) / 2
	}
	if over != nil {
		s.overspent = over.units
	}
}

// unitByUnit reports whether greedy places every unit of a budget singly.
func (s *solver) unitByUnit(budget float64) bool {
	return budget+s.Budget < 2*singleUnits*slices.Min(s.Cost)
}

func uniform(n int) []float64 { return slices.Repeat([]float64{1 / float64(n)}, n) }
