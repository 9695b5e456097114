package budget

import (
	"slices"

	"cascadelab/engine/rng"
)

const (
	// patience is how many kicks in a row may fail before the search ends.
	patience = 150
	// mostSweeps ends a descent that a changing pool would keep going.
	mostSweeps = 20
	// Where one pass over the pool costs more than largePass, a move weighs only the
	// shortlist sources whose last known gains are best.
	largePass = 20000
	shortlist = 6
)

// A search moves single units of a plan for as long as that helps.
type search struct {
	*plan
	// target is a value above the best one known. The worst scenario alone would rate
	// most moves alike, so the search lowers Σ_i (shortfall of f_i from the target)².
	target float64
	byGain bool
	known  [][]float64 // each source's last known gains
}

// improve is an iterated local search: it kicks a plan at random, lets it settle,
// and goes back to the best one when it has strayed too far.
func (s *solver) improve() {
	random := s.Key.For("kicks").Stream()
	w := &search{plan: s.newPlan(s.best), known: make([][]float64, len(s.Sources))}
	for round, failed := 0, 0; failed < patience && s.working(); round++ {
		before := s.value
		if s.worth(w.values) < 0.95*s.value || round%8 == 7 {
			w.plan = s.newPlan(s.best)
		}
		w.target = s.value + (s.bound-s.value)/float64(int(1)<<(2*(round%5)))
		w.byGain = !s.equalCosts && round%2 == 1
		if round >= 5 {
			w.kick(random)
		}
		for range mostSweeps {
			if !w.sweep() {
				break
			}
		}
		if failed++; s.value > before {
			failed = 0
		}
	}
}

// score rates the plan as it would be with some gains, or as it is if they are nil.
func (w *search) score(gains []float64) float64 {
	var score float64
	for i, value := range w.values {
		if i < len(gains) {
			value += gains[i]
		}
		if w.solver.plain() {
			score += value
		} else if short := w.target - value; short > 0 {
			score -= float64(short * short)
		}
	}
	return score
}

// sweep tries to move one unit from each source, and reports whether any move helped.
func (w *search) sweep() (improved bool) {
	s := w.solver
	for from := 0; from < len(w.units) && s.working(); from++ {
		if w.units[from] == 0 {
			continue
		}
		before := w.score(nil)
		w.remove(from)
		added := w.fill(from)
		helped := exceeds(w.score(nil), before)
		if s.offer(w.plan); helped {
			improved = true
			continue
		}
		for _, source := range added {
			w.remove(source)
		}
		w.add(from, 1)
	}
	return improved
}

// fill spends what is left, not starting with the barred source, and returns where.
func (w *search) fill(barred int) (added []int) {
	for ; w.solver.working(); barred = -1 {
		best, most, now := -1, 0.0, w.score(nil)
		for _, source := range w.promising(barred) {
			w.refresh(source)
			if rank := w.rank(source, now); rank > most {
				best, most = source, rank
			}
		}
		if best < 0 {
			break
		}
		w.add(best, 1)
		added = append(added, best)
	}
	return added
}

func (w *search) refresh(source int) {
	if len(w.known[source]) != len(w.covers) {
		w.known[source] = make([]float64, len(w.covers))
	}
	w.gains(source, w.known[source])
}

// rank rates one more unit on a source by its last known gains.
func (w *search) rank(source int, now float64) float64 {
	w.solver.work += len(w.values)
	if w.byGain {
		return w.score(w.known[source]) - now
	}
	return (w.score(w.known[source]) - now) / w.solver.Cost[source]
}

// promising returns the sources worth weighing for the next unit.
func (w *search) promising(barred int) []int {
	large, now := w.solver.pass() > largePass, w.score(nil)
	var sources []int
	var top []lot
	for source := range w.units {
		switch {
		case source == barred || !w.fits(source):
		case !large:
			sources = append(sources, source)
		default:
			if len(w.known[source]) != len(w.covers) {
				w.refresh(source)
			}
			if l := (lot{rate: w.rank(source, now), source: source}); len(top) < shortlist || l.rate > top[shortlist-1].rate {
				at, _ := slices.BinarySearchFunc(top, l, byRate)
				top = slices.Insert(top, at, l)[:min(len(top)+1, shortlist)]
			}
		}
	}
	w.solver.work += 2 * len(w.units)
	for _, l := range top {
		sources = append(sources, l.source)
	}
	return sources
}

// kick forces a few units on random sources, and pays with random units of others.
func (w *search) kick(random *rng.Stream) {
	s := w.solver
	for range 1 + random.IntN(4) {
		to := random.IntN(len(w.units))
		if w.units[to] >= s.limit[to] {
			continue
		}
		// A limit is always affordable, so other sources hold enough to pay.
		for from := random.IntN(len(w.units)); !w.fits(to) && s.working(); from = random.IntN(len(w.units)) {
			if s.work += callWork; from != to && w.units[from] > 0 {
				w.remove(from)
			}
		}
		if w.fits(to) {
			w.add(to, 1)
		}
	}
	w.fill(-1)
	s.offer(w.plan)
}
