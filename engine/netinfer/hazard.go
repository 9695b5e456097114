package netinfer

import "math"

// bins is the number of steps of a hazard. The first ends at a quarter of the unit, and
// each two after it double the delay: 1/4, 3/8, 1/2, 3/4, 1, 3/2, … The last has no end.
const bins = 32

// A hazard is the rate at which an edge passes an infection on, as a step function of
// the delay, in the unit's time. A hazard that fades stands for an edge that may never fire.
type hazard struct {
	perUnit float64 // 1/unit
	rate    [bins]float64
	offset  [bins]float64 // H(x) = offset + rate·x within a bin
}

// binOf reads the bin from a float's exponent and first binary digit.
func binOf(x float64) int {
	const quarter = (1023 - 2) << 1
	return min(max(int(math.Float64bits(x)<<1>>52)-quarter+1, 0), bins-1)
}

func binStart(b int) float64 {
	if b == 0 {
		return 0
	}
	return math.Ldexp(1+float64((b-1)%2)/2, (b-1)/2-2)
}

func newHazard(unit float64, rate [bins]float64) *hazard {
	h, sum := &hazard{perUnit: 1 / unit, rate: rate}, 0.0
	for b := range bins {
		h.offset[b] = sum - float64(rate[b]*binStart(b))
		sum += float64(rate[b] * (binStart(b+1) - binStart(b)))
	}
	return h
}

// constantHazard is that of an exponential delay whose mean is the unit.
func constantHazard(unit float64) *hazard {
	var rate [bins]float64
	for b := range rate {
		rate[b] = 1
	}
	return newHazard(unit, rate)
}

func (h *hazard) at(delay float64) float64 { return h.rate[binOf(delay*h.perUnit)] }

func (h *hazard) cumulative(delay float64) float64 {
	x := delay * h.perUnit
	b := binOf(x)
	return h.offset[b] + float64(h.rate[b]*x)
}

// A lifeTable counts, for each bin, the transmissions and the time at risk.
type lifeTable struct {
	events  [bins]float64
	partly  [bins]float64 // time at risk in the bin of those that left during it
	outlast [bins]float64 // weight of those that left during the bin, and so saw all earlier ones
}

// atRisk adds a weighted stay from delay 0 to x units. A negative weight takes one back.
func (t *lifeTable) atRisk(x, weight float64) {
	b := binOf(x)
	t.partly[b] += float64(weight * (x - binStart(b)))
	t.outlast[b] += weight
}

func (t *lifeTable) scale(by float64) {
	for b := range bins {
		t.events[b], t.partly[b], t.outlast[b] = by*t.events[b], by*t.partly[b], by*t.outlast[b]
	}
}

// hazard returns events over time at risk. A bin with few events leans on its neighbours.
func (t *lifeTable) hazard(unit float64) *hazard {
	var risk, rate [bins]float64
	later := 0.0
	for b := bins - 1; b >= 0; b-- {
		risk[b] = max(0, t.partly[b]+float64(later*(binStart(b+1)-binStart(b))))
		later += t.outlast[b]
	}
	// Both count imagined events: at the rate of the bin before, and at that of the neighbours.
	const fromBefore, fromNeighbours = 0.5, 8
	before := 0.1
	for b := range bins {
		events, time := fromBefore, fromBefore/before
		for near := max(0, b-1); near <= min(b+1, bins-1); near++ {
			events, time = events+t.events[near], time+risk[near]
		}
		rate[b] = (t.events[b] + fromNeighbours) / (risk[b] + fromNeighbours*time/events)
		before = rate[b]
	}
	return newHazard(unit, rate)
}
