package budget

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// The pool holds as many of an adversary's replies as fit in poolEdges, within limits.
const poolEdges, fewestReplies, mostReplies = 4_000_000, 4, 24

// offer keeps a feasible plan if it is the best yet. An adversary is asked only if the
// plan is the best on the pool, and its reply joins the pool if that was mistaken.
func (s *solver) offer(p *plan) {
	value := s.worth(p.values)
	if !exceeds(value, s.value) {
		return
	}
	if s.Gamma > 0 {
		exact, reply := s.reply(asFractions(p.units))
		if exceeds(value, exact) {
			c := newCover(reply, len(s.Customers), p.units)
			if at := s.learn(reply); at < len(p.covers) {
				p.covers[at], p.values[at] = c, c.value
			} else {
				p.covers, p.values = append(p.covers, c), append(p.values, c.value)
			}
		}
		value = exact
	}
	if exceeds(value, s.value) {
		s.best, s.value = slices.Clone(p.units), value
	}
}

// reply returns the value of x against the adversary, and the scenario that gives it.
func (s *solver) reply(x []float64) (float64, *Scenario) {
	var worst *Scenario
	var spoiled []int32
	least := math.Inf(1)
	for _, sc := range s.Goal.Scenarios {
		if value, edges := sc.attack(len(s.Customers), x, s.Gamma); value < least {
			least, worst, spoiled = value, sc, edges
		}
		s.work += attackWork * (len(sc.P) + len(s.Customers))
	}
	return least, worst.spoiled(spoiled)
}

// learn adds a reply to the pool or, if that is full, puts it in the place of the
// oldest member. It returns the place.
func (s *solver) learn(reply *Scenario) int {
	same := func(sc *Scenario) bool { return sc.Name == reply.Name && slices.Equal(sc.P, reply.P) }
	if at := slices.IndexFunc(s.pool, same); at >= 0 {
		return at
	}
	spare := s.oldest
	share := 1 / float64(len(s.pool)+1)
	if len(s.pool) < min(mostReplies, max(fewestReplies, poolEdges/(len(reply.P)+len(s.Customers)))) {
		spare, s.pool, s.weights = len(s.pool), append(s.pool, nil), append(s.weights, 0)
	} else {
		s.oldest = (s.oldest + 1) % len(s.pool)
	}
	s.pool[spare], s.weights[spare] = reply, share
	total := numeric.Sum(s.weights)
	for i := range s.weights {
		s.weights[i] /= total
	}
	return spare
}

// gatherReplies fills the pool: it plans for the pool, adds the adversary's reply, and
// repeats until the reply is no news.
func (s *solver) gatherReplies() {
	for size := 0; size < len(s.pool) && s.working(); {
		size = len(s.pool)
		p := s.greedyFor(s.weights, nil)
		s.offer(p)
	}
}

// pass returns the work of visiting every source in every scenario of the pool.
func (s *solver) pass() int {
	work := 0
	for _, sc := range s.pool {
		work += len(sc.P) + callWork*len(s.Sources)
	}
	return work
}
