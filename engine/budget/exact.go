package budget

import (
	"slices"

	"cascadelab/engine/numeric"
)

const (
	// ladderRungs is how many units of a source have their gains computed. Later
	// ones are bounded by the last.
	ladderRungs = 4
	// The search holds a ladder for every source at every unit of depth.
	maxExactUnits, maxExactCells = 2000, 100_000
)

// A ladder bounds what a mix of scenarios can reach from some plan on. Units on
// different sources add at most the sum of what they would add apart, so the best
// gains of single sources fill the rest of the budget (Nemhauser and Wolsey 1981,
// "Maximizing submodular set functions: formulations and analysis of algorithms").
type ladder struct {
	base float64
	lots []lot // best first
}

func (l *ladder) bound(left float64, closed []bool) float64 {
	bound := l.base
	for k := 0; k < len(l.lots) && left > 0; k++ {
		if lot := l.lots[k]; !closed[lot.source] {
			bound += float64(lot.rate * min(left, lot.cost))
			left -= lot.cost
		}
	}
	return bound
}

// exact is branch and bound. If it ends within its work, the best plan is optimal.
func (s *solver) exact() {
	units := s.Budget / slices.Min(s.Cost)
	units = min(units, numeric.Sum(asFractions(s.limit)))
	if units > maxExactUnits || units*float64(len(s.Sources)) > maxExactCells || units*float64(s.pass()*ladderRungs) > float64(s.until-s.work) {
		return
	}
	if s.newPlan(nil).branch(make([]bool, len(s.Sources))) {
		s.bound = s.value
	}
}

// branch searches the plans that add to p on sources that are not closed. Those with
// another unit on the most promising source come first, and then it is closed. It
// reports whether the search was completed.
func (p *plan) branch(closed []bool) bool {
	s := p.solver
	s.offer(p)
	ladders := p.ladders(closed)
	var shut []int
	defer func() {
		for _, source := range shut {
			closed[source] = false
		}
	}()
	left := s.Budget - p.spent
	for _, next := range ladders[0].lots {
		if closed[next.source] {
			continue
		}
		s.work += len(ladders[0].lots)
		if s.closed() || slices.ContainsFunc(ladders, func(l ladder) bool { return !exceeds(l.bound(left, closed), s.value) }) {
			break
		}
		if !s.working() {
			return false
		}
		p.add(next.source, 1)
		complete := p.branch(closed)
		p.remove(next.source)
		if !complete {
			return false
		}
		closed[next.source], shut = true, append(shut, next.source)
	}
	return true
}

// ladders returns the ladder of the solver's mix and, if there is a worst scenario, of that.
func (p *plan) ladders(closed []bool) []ladder {
	s := p.solver
	worst := slices.Index(p.values, slices.Min(p.values))
	ladders := []ladder{{base: dot(s.weights, p.values)}, {base: p.values[worst]}}
	if s.plain() {
		ladders = ladders[:1]
	}
	s.work += len(closed)
	for source := range p.units {
		if closed[source] || !p.fits(source) {
			continue
		}
		var gains [2][ladderRungs]float64
		for i, c := range p.covers {
			next := c.nextGains(source)
			for rung, gain := range next {
				gains[0][rung] += float64(s.weights[i] * gain)
			}
			if i == worst {
				gains[1] = next
			}
			p.charge(c, source)
			p.charge(c, source)
		}
		room, cost := max(1, p.room(source, s.Budget)), s.Cost[source]
		for k := range ladders {
			for rung := range min(room, ladderRungs) {
				count := 1
				if rung == ladderRungs-1 {
					count = room - rung
				}
				ladders[k].lots = append(ladders[k].lots, lot{gains[k][rung] / cost, float64(count) * cost, source})
			}
		}
	}
	for _, l := range ladders {
		slices.SortFunc(l.lots, byRate)
		s.work += sortWork * len(l.lots)
	}
	return ladders
}
