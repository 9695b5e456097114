package netinfer

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// A pair that is absent is drawn once a round while its chance of being an edge is above
// remote, and several times while it is above doubtful. The rest wait for a thorough round.
const remote, doubtful = 1e-5, 1e-3

// A nodeSampler draws the edges into one node. It is one goroutine's scratch space.
type nodeSampler struct {
	*sampler
	v, base int32 // the node, and its first link

	live  []livePair
	shape []float64 // h(Δ) of each link of a live pair
	total []float64 // of each child: ε + Σ a·h

	present                []int32
	entered, spare, byTail []float64
}

// A livePair is one that is drawn in this round.
type livePair struct {
	pair     int32
	odds     float64 // the prior odds that it is an edge
	survival float64 // exp(−a·X) for the least strength
}

func (n *nodeSampler) load(s *sampler, v int32, thorough bool) {
	n.sampler, n.v, n.base, n.live = s, v, s.links[s.pairs[v]], n.live[:0]
	links := int(s.links[s.pairs[v+1]] - n.base)
	n.shape = slices.Grow(n.shape[:0], links)[:links]
	n.total = zeros(n.total, s.children[v+1]-s.children[v])
	for slot := range n.total {
		n.total[slot] = s.outside
	}
	for p := s.pairs[v]; p < s.pairs[v+1]; p++ {
		if !thorough && s.level[p] == 0 && s.belief[p] <= remote {
			continue
		}
		n.live = append(n.live, livePair{pair: p})
		_, shape := n.of(p)
		for i, delay := range s.delay[s.links[p]:s.links[p+1]] {
			shape[i] = s.hazard.at(delay)
		}
		if s.level[p] > 0 {
			n.shift(p, strengths[s.level[p]])
		}
	}
}

// of returns the children that a pair could explain, and its hazard for each.
func (n *nodeSampler) of(p int32) (slots []int32, shape []float64) {
	return n.slot[n.links[p]:n.links[p+1]], n.shape[n.links[p]-n.base : n.links[p+1]-n.base]
}

// shift adds to the strength with which a pair counts in the totals.
func (n *nodeSampler) shift(p int32, by float64) {
	slots, shape := n.of(p)
	for i, slot := range slots {
		if n.total[slot] += float64(by * shape[i]); n.total[slot] < n.outside {
			n.total[slot] = n.outside
		}
	}
}

func (n *nodeSampler) drawTrees(key rng.Key) {
	n.present = n.present[:0]
	for _, x := range n.live {
		if n.level[x.pair] > 0 {
			n.present = append(n.present, x.pair)
		}
	}
	n.draw(n.v, n.present, func(p int32) float64 { return strengths[n.level[p]] }, n.shape, n.total, n.uses, key, &n.spare)
}

// setPriors gives each pair odds of (number of edges)·P(u,v), raised if its reverse is
// present or it was believed in after the last window.
func (n *nodeSampler) setPriors() {
	f, nodes := n.model.focus(n.v, n.entered), float64(n.Nodes())
	scale, uniform := (n.edges+n.silent)*(1-n.mutual), (1-mixtureShare)/(nodes*nodes)
	if n.past.edges != nil {
		scale *= 2 * (1 - persistence)
	}
	for i, x := range n.live {
		p := float64(n.unseen[x.pair])
		if p == 0 {
			p = f.probability(n.from[x.pair])
		}
		n.live[i].odds = scale * (float64(mixtureShare*p) + uniform)
	}
	n.entered = f.done()
	raise := func(u int32, chance float64) {
		if i, ok := slices.BinarySearchFunc(n.live, u, func(x livePair, u int32) int { return int(n.from[x.pair] - u) }); ok {
			n.live[i].odds += chance / (1 - chance)
		}
	}
	for _, u := range n.heads[n.v] {
		raise(u, n.mutual)
	}
	if n.past.edges != nil {
		for _, e := range n.past.edges[n.v] {
			raise(e.From, persistence*e.Score)
		}
	}
}

// resample draws every live pair once, and the doubtful ones several times more. Only those stay live.
func (n *nodeSampler) resample(random *rng.Stream) {
	n.setPriors()
	again := n.live[:0]
	for _, x := range n.live {
		x.survival = numeric.Exp(-strengths[1] * float64(n.exposure[x.pair]))
		if n.belief[x.pair] = n.redraw(x, random); n.belief[x.pair] > doubtful || n.level[x.pair] > 0 {
			again = append(again, x)
		}
	}
	for sweep := 2; sweep <= sweeps; sweep++ {
		for _, x := range again {
			n.belief[x.pair] += (n.redraw(x, random) - n.belief[x.pair]) / float64(sweep)
		}
	}
	n.live = again
}

// redraw is a Gibbs step on one pair's level. It returns the chance of its being an edge.
func (n *nodeSampler) redraw(x livePair, random *rng.Stream) float64 {
	p := x.pair
	if n.level[p] > 0 {
		n.shift(p, -strengths[n.level[p]])
	}
	weight := n.weigh(x)
	present := 0.0
	for _, w := range weight[1:] {
		present += w
	}
	level, point := 0, random.Float64()*(weight[0]+present)
	for ; level < levels-1 && point >= weight[level]; level++ {
		point -= weight[level]
	}
	if n.level[p] = uint8(level); level > 0 {
		n.shift(p, strengths[level])
	}
	return present / (weight[0] + present)
}

// weigh returns numbers in proportion to the posterior of each level of a pair that is
// left out of the totals: prior · exp(−a·X) · Π_links (1 + a·h/total).
func (n *nodeSampler) weigh(x livePair) (weight [levels]float64) {
	const huge = 1e200
	var logs [levels]float64
	exposure, odds := float64(n.exposure[x.pair]), x.odds
	overflowed := false
	w1, w2, w3, w4, w5, w6 := 1.0, 1.0, 1.0, 1.0, 1.0, 1.0
	slots, shape := n.of(x.pair)
	total := n.total
	for i, slot := range slots {
		r := shape[i] / total[slot]
		w1, w2, w3, w4, w5, w6 = w1*(1+r/8), w2*(1+r/4), w3*(1+r/2), w4*(1+r), w5*(1+2*r), w6*(1+4*r)
		if w6 > huge {
			for level, w := range [levels]float64{1, w1, w2, w3, w4, w5, w6} {
				logs[level] += math.Log(w)
			}
			overflowed, w1, w2, w3, w4, w5, w6 = true, 1, 1, 1, 1, 1, 1
		}
	}
	weight = [levels]float64{1, w1, w2, w3, w4, w5, w6}
	if survival := x.survival; !overflowed {
		for level := 1; level < levels; level++ {
			weight[level] *= survival * odds * n.levelShare[level]
			if survival < 1e-125 { // no product is large enough to make up for its square
				survival = 0
			}
			survival *= survival
		}
		return weight
	}
	top := 0.0
	for level := 1; level < levels; level++ {
		logs[level] += math.Log(weight[level]*odds*n.levelShare[level]) - float64(strengths[level]*exposure)
		top = max(top, logs[level])
	}
	for level := range weight {
		weight[level] = numeric.Exp(logs[level] - top)
	}
	return weight
}
