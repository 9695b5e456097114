package budget

import (
	"cmp"
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// A Draw is one plan of a lottery.
type Draw struct {
	Chance float64
	Units  []int
}

// A candidate is a feasible plan with its value in each scenario.
type candidate struct {
	units  []int
	values []float64
}

// keep remembers a plan for the lottery. An adversary who spoils edges has too many
// replies for a lottery to be judged exactly, so there is none then.
func (s *solver) keep(p *plan) {
	if s.Gamma == 0 && !slices.ContainsFunc(s.candidates, func(c candidate) bool { return slices.Equal(c.units, p.units) }) {
		s.candidates = append(s.candidates, candidate{slices.Clone(p.units), slices.Clone(p.values)})
	}
}

// lean returns weights in proportion to prior_i·exp(−rate·value_i).
func lean(prior, values []float64, rate float64) []float64 {
	weight, least := make([]float64, len(prior)), slices.Min(values)
	for i, v := range values {
		weight[i] = float64(prior[i]*numeric.Exp(-rate*(v-least))) + 1e-30
	}
	total := numeric.Sum(weight)
	for i := range weight {
		weight[i] /= total
	}
	return weight
}

// A hedge is an adversary who learns by multiplicative weights: it weighs scenario i
// by exp(−η·total_i/spread), with η = √(8 ln m / R) for R rounds. The spread is the
// widest yet seen between two scenarios in one round, which is at most N.
type hedge struct {
	totals      []float64
	eta, spread float64
}

func newHedge(scenarios, rounds int) *hedge {
	return &hedge{totals: make([]float64, scenarios), eta: math.Sqrt(8 * math.Log(float64(scenarios)) / float64(rounds))}
}

func (h *hedge) weights() []float64 {
	if h.spread == 0 {
		return uniform(len(h.totals))
	}
	return lean(uniform(len(h.totals)), h.totals, h.eta/h.spread)
}

func (h *hedge) observe(values []float64) {
	h.spread = max(h.spread, slices.Max(values)-slices.Min(values))
	for i, v := range values {
		h.totals[i] += v
	}
}

// multiplicativeWeights answers each of the hedge's mixes with a greedy plan (after
// Chen, Lucier, Singer and Syrgkanis 2017, "Robust optimization for non-convex
// objectives"). The average of the plans is offered as a fractional answer.
func (s *solver) multiplicativeWeights() {
	h := newHedge(len(s.pool), s.Rounds)
	var plans [][]int
	if len(s.candidates) > 0 { // the starting plan serves as the first round
		h.observe(s.candidates[0].values)
		plans = append(plans, s.candidates[0].units)
	}
	for len(plans) < s.Rounds && (len(plans) < 2 || s.lasting()) {
		p := s.greedyFor(h.weights(), nil)
		h.observe(p.values)
		s.keep(p)
		plans = append(plans, p.units)
		if s.Gamma == 0 {
			s.offer(p)
		}
	}
	var draws []Draw
	for _, units := range plans {
		draws = append(draws, Draw{1 / float64(len(plans)), units})
		if s.Gamma > 0 && s.lasting() { // only now, since an offer can change the pool
			s.offer(s.newPlan(units))
		}
	}
	s.offerFractions(average(draws))
	s.draws = draws
}

// average returns the expected plan of a lottery. It does at least as well as the
// lottery, because f is concave.
func average(draws []Draw) []float64 {
	x := make([]float64, len(draws[0].Units))
	for _, d := range draws {
		for source, y := range d.Units {
			x[source] += float64(d.Chance * float64(y))
		}
	}
	return x
}

// lottery returns the chances over the candidates with the best worst expectation
// that it finds, and that expectation. It starts from the rounds of multiplicative
// weights, equally likely, and from each plan alone; then it lets a hedge play
// against the candidates, which costs almost nothing.
func (s *solver) lottery() (draws []Draw, value float64) {
	value = -1
	var best []float64
	try := func(counts []float64) {
		totals := make([]float64, len(s.pool))
		for k, c := range s.candidates {
			for i, v := range c.values {
				totals[i] += float64(counts[k] * v)
			}
		}
		if v := slices.Min(totals) / numeric.Sum(counts); exceeds(v, value) {
			best, value = slices.Clone(counts), v
		}
	}
	counts := make([]float64, len(s.candidates))
	for k := range counts {
		counts[k] = 1
		try(counts)
		counts[k] = 0
	}
	for _, d := range s.draws {
		counts[slices.IndexFunc(s.candidates, func(c candidate) bool { return slices.Equal(c.units, d.Units) })]++
	}
	try(counts)

	const rounds = 400
	clear(counts)
	h := newHedge(len(s.pool), rounds)
	for range rounds {
		weight, reply, most := h.weights(), 0, -1.0
		for k, c := range s.candidates {
			if v := dot(weight, c.values); v > most {
				reply, most = k, v
			}
		}
		h.observe(s.candidates[reply].values)
		counts[reply]++
		try(counts)
	}
	for k, count := range best {
		if count > 0 {
			draws = append(draws, Draw{count / numeric.Sum(best), s.candidates[k].units})
		}
	}
	slices.SortStableFunc(draws, func(a, b Draw) int { return cmp.Compare(b.Chance, a.Chance) })
	return draws, value
}
