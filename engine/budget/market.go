// Package budget spends a budget on sources so as to reach the most customers, in
// the plain case and in the worst one.
//
// Source s gets a whole number y_s of units, and each unit is one independent attempt
// on every customer t of s, with chance p_st. So the expected number reached is
//
//	f(y) = Σ_t 1 − Π_s (1 − p_st)^y_s
//
// (Alon, Gamzu and Tennenholtz 2012, "Optimizing budget allocation among channels and
// influencers"). The gain of a unit never grows as y does. The worst of several such
// functions lacks that property, so the robust methods prove their quality after the
// fact, by an upper bound on the optimum.
package budget

import (
	"math"
	"slices"
)

// Limits on a market.
const (
	MaxScenarios = 1000
	// MaxEdges limits the edges of all scenarios together.
	MaxEdges = 30_000_000
	// MaxCells limits (sources + customers) × scenarios.
	MaxCells = 30_000_000
	// MaxUnits is the most that one source can take, and its cap if it has no other.
	MaxUnits = 1_000_000_000
)

// A Market is sources, customers and the chances that join them.
type Market struct {
	Sources, Customers []string
	Cap                []int     // the most units that each source takes
	Cost               []float64 // of one unit, positive
	Scenarios          []*Scenario
}

// A Scenario is one possible set of edges, listed by source.
type Scenario struct {
	Name     string
	Start    []int32 // source s owns the edges Start[s] to Start[s+1]
	Customer []int32 // distinct within a source
	P        []float64
	Low      []float64 // how far each chance can fall; nil if unknown

	rate, lowRate []float64 // built on first use
}

// newMarket returns a market with no caps, unit costs and no scenario yet.
func newMarket(sources, customers []string) *Market {
	return &Market{
		Sources: sources, Customers: customers,
		Cap: slices.Repeat([]int{MaxUnits}, len(sources)), Cost: slices.Repeat([]float64{1}, len(sources)),
	}
}

// Spent returns the cost of a plan.
func (m *Market) Spent(units []int) float64 {
	var spent float64
	for s, y := range units {
		spent += float64(float64(y) * m.Cost[s])
	}
	return spent
}

// Of returns the customers of a source and its chances with them.
func (sc *Scenario) Of(source int) ([]int32, []float64) {
	from, to := sc.Start[source], sc.Start[source+1]
	return sc.Customer[from:to], sc.P[from:to]
}

// WithDrop returns the scenario in which every edge can lose the given share of its chance.
func (sc *Scenario) WithDrop(share float64) *Scenario {
	other := *sc
	other.Low, other.lowRate = make([]float64, len(sc.P)), nil
	for e, p := range sc.P {
		other.Low[e] = p * (1 - share)
	}
	return &other
}

// AtLow returns the scenario with every chance at its lowest. It is the worst case
// of the intervals, whatever the plan.
func (sc *Scenario) AtLow() *Scenario {
	return &Scenario{Name: sc.Name, Start: sc.Start, Customer: sc.Customer, P: sc.Low}
}

// spoiled returns the scenario with the given edges at their lowest.
func (sc *Scenario) spoiled(edges []int32) *Scenario {
	other := &Scenario{Name: sc.Name, Start: sc.Start, Customer: sc.Customer, P: slices.Clone(sc.P), rate: slices.Clone(sc.rates())}
	for _, e := range edges {
		other.P[e], other.rate[e] = sc.Low[e], sc.lowRates()[e]
	}
	return other
}

// sureRate stands for the infinite rate of an edge that never fails. The chance of a
// miss that it leaves, e^-100, is far below rounding.
const sureRate = 100

// rateOf returns −ln(1 − p), so that y units miss with chance exp(−y·rate).
func rateOf(p float64) float64 {
	if p >= 1 {
		return sureRate
	}
	return -math.Log1p(-p)
}

func ratesOf(chances []float64) []float64 {
	rates := make([]float64, len(chances))
	for e, p := range chances {
		rates[e] = rateOf(p)
	}
	return rates
}

func (sc *Scenario) rates() []float64 {
	if sc.rate == nil {
		sc.rate = ratesOf(sc.P)
	}
	return sc.rate
}

func (sc *Scenario) lowRates() []float64 {
	if sc.lowRate == nil {
		sc.lowRate = ratesOf(sc.Low)
	}
	return sc.lowRate
}

// depths sets depth[t] to −ln of the chance that x, which may hold fractions, misses t.
func (sc *Scenario) depths(x, depth []float64) {
	clear(depth)
	rates := sc.rates()
	for s, units := range x {
		if units > 0 {
			customers, _ := sc.Of(s)
			rate := rates[sc.Start[s]:][:len(customers)]
			for k, t := range customers {
				depth[t] += float64(units * rate[k])
			}
		}
	}
}

// asFractions returns whole units as real numbers.
func asFractions(units []int) []float64 {
	x := make([]float64, len(units))
	for s, y := range units {
		x[s] = float64(y)
	}
	return x
}

// Ends returns the source and the customer of an edge.
func (sc *Scenario) Ends(edge int32) (source, customer int32) {
	after, _ := slices.BinarySearch(sc.Start, edge+1)
	return int32(after - 1), sc.Customer[edge]
}

// SourceIndex returns the number of each source by its name.
func (m *Market) SourceIndex() map[string]int {
	index := make(map[string]int, len(m.Sources))
	for source, name := range m.Sources {
		index[name] = source
	}
	return index
}

// Scenario returns the scenario with a name, whatever its letter case, or nil.
func (m *Market) Scenario(name string) *Scenario {
	for _, sc := range m.Scenarios {
		if folded(sc.Name) == folded(name) {
			return sc
		}
	}
	return nil
}
