package immunize

import (
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// An attacker is the optimiser's sparring partner. A good defence leaves many nodes
// about equally dangerous, and one best attack would only get its own seeds fenced in.
// So against the worst case this attacker is smoothed: it picks greedily, but each
// pick is random, in proportion to a power of the marginal gain.
type attacker struct {
	*Problem
	sets *sets
	// danger is each node's spread, averaged over the recent samples. A high power of
	// one sample's estimate would mostly find that sample's noise.
	danger []float64

	// The deck holds one attack after another, of k seeds each.
	deck []int32
	k    int

	left    []int32  // per node: the sets that hold it and no pick
	covered []uint64 // per batch of sets
	picked  []uint8
	odds    []float64
}

func newAttacker(p *Problem) *attacker {
	n := p.Net.Graph.Nodes()
	return &attacker{
		Problem: p, sets: newSets(p.Net, p.Key.For("roots")),
		danger: make([]float64, n), left: make([]int32, n), picked: make([]uint8, n), odds: make([]float64, n),
	}
}

// observe samples the network, and gives the sample the given share in the dangers.
func (a *attacker) observe(net *spread.Network, work int, share float64, key rng.Key) {
	a.sets.draw(net, work, key)
	for _, v := range net.Open() {
		a.danger[v] += float64(share * (a.sets.spread(v) - a.danger[v]))
	}
}

func (a *attacker) attacks() int { return len(a.deck) / a.k }

func (a *attacker) attack(i int) []int32 { return a.deck[i*a.k : (i+1)*a.k] }

// deal fills the deck. An attack may name a node twice. The worst case needs a
// sample of the same network.
func (a *attacker) deal(net *spread.Network, attacks, power int, key rng.Key) {
	open, random := net.Open(), key.Stream()
	if a.Threat == Known {
		a.k, a.deck = len(a.Seeds), slices.Repeat(a.Seeds, attacks)
		return
	}
	a.k = min(a.K, len(open))
	a.deck = slices.Grow(a.deck[:0], attacks*a.k)[:attacks*a.k]
	if a.Threat == Random {
		for _, v := range open {
			a.odds[v] = 1
		}
		a.dealPicks(open, 0, a.k, random)
		return
	}
	copy(a.left, a.sets.count)
	a.covered = append(a.covered[:0], make([]uint64, len(a.sets.ends))...)
	// Later picks differ little, so they come in growing groups: O(log k) passes.
	for from, to := 0, 1; from < a.k; from, to = to, min(to+max(1, to*2/3), a.k) {
		if from > 0 {
			a.cover(a.deck[:from])
		}
		a.setOdds(open, power)
		a.dealPicks(open, from, to, random)
	}
	clear(a.picked)
}

// cover takes the sets that the picks meet out of play.
func (a *attacker) cover(picks []int32) {
	for _, v := range picks {
		a.picked[v] = 1
	}
	for b, before := range a.covered {
		batch := a.sets.batch(b)
		a.covered[b] = lanesMet(batch, a.picked)
		discount(batch, a.covered[b]&^before, a.left)
	}
}

// setOdds weighs each node by a power of its marginal gain: its danger, times the
// share of its sets that the picks so far leave uncovered.
func (a *attacker) setOdds(open []int32, power int) {
	top, prior := 0.0, 0.5/a.sets.worth
	for _, v := range open {
		gain := a.danger[v]
		if a.picked[v] != 0 {
			gain = 0
		} else if a.left[v] != a.sets.count[v] {
			gain *= (float64(a.left[v]) + prior) / (float64(a.sets.count[v]) + prior)
		}
		if a.odds[v] = gain; gain > top {
			top = gain
		}
	}
	negligible := top * (1 - 12/float64(power+12))
	for _, v := range open {
		if a.odds[v] < negligible {
			a.odds[v] = 0
		} else {
			a.odds[v] = raise(a.odds[v]/top, power)
		}
	}
}

// raise returns x to a whole power.
func raise(x float64, power int) float64 {
	y := 1.0
	for ; power > 0; power, x = power>>1, x*x {
		if power&1 == 1 {
			y = float64(y * x)
		}
	}
	return y
}

// dealPicks fills places [from, to) of every attack. Each node gets its exact share of
// those places, give or take one (systematic sampling), in random order.
func (a *attacker) dealPicks(open []int32, from, to int, random *rng.Stream) {
	total, last := 0.0, open[0]
	for _, v := range open {
		if a.odds[v] > 0 {
			total, last = total+a.odds[v], v
		}
	}
	cards := make([]int32, 0, a.attacks()*(to-from))
	due, perOdds := random.Float64(), float64(cap(cards))/total
	for _, v := range open {
		for due += float64(a.odds[v] * perOdds); due >= 1 && len(cards) < cap(cards); due-- {
			cards = append(cards, v)
		}
	}
	for len(cards) < cap(cards) { // lost to rounding
		cards = append(cards, last)
	}
	rng.Shuffle(random, cards)
	for i := range a.attacks() {
		cards = cards[copy(a.attack(i)[from:to], cards):]
	}
}

// unreached returns, for each node, the number of its sets that an attack from the
// deck misses. Every batch of sets meets a different attack.
func (a *attacker) unreached() []int32 {
	copy(a.left, a.sets.count)
	for b := range a.sets.ends {
		attack, batch := a.attack(b%a.attacks()), a.sets.batch(b)
		for _, v := range attack {
			a.picked[v] = 1
		}
		discount(batch, lanesMet(batch, a.picked), a.left)
		for _, v := range attack {
			a.picked[v] = 0
		}
	}
	return a.left
}
