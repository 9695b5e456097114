package netinfer

import (
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// A nodeSampler draws the edges into one node. It is one goroutine's scratch space.
type nodeSampler struct {
	*sampler
	v           int32
	first, base int32 // the node's first pair and first link

	shape []float64 // h(Δ) of each link
	total []float64 // of each child: ε + Σ a·h

	odds     []float64 // of each pair: the prior odds that it is an edge
	doubtful []int32   // the pairs that are worth drawing again

	present                []int32
	entered, spare, byTail []float64
}

func (n *nodeSampler) load(s *sampler, v int32) {
	n.sampler, n.v, n.first, n.base = s, v, s.pairs[v], s.links[s.pairs[v]]
	delays := s.delay[n.base:s.links[s.pairs[v+1]]]
	n.shape = zeros(n.shape, int32(len(delays)))
	for l, delay := range delays {
		n.shape[l] = s.hazard.at(delay)
	}
	n.total = zeros(n.total, s.children[v+1]-s.children[v])
	for slot := range n.total {
		n.total[slot] = s.outside
	}
	for p := n.first; p < s.pairs[v+1]; p++ {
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
	for p := n.first; p < n.pairs[n.v+1]; p++ {
		if n.level[p] > 0 {
			n.present = append(n.present, p)
		}
	}
	n.draw(n.v, n.present, func(p int32) float64 { return strengths[n.level[p]] }, n.shape, n.total, n.uses, key, &n.spare)
}

// setPriors gives each pair odds of (number of edges)·P(u,v), raised if its reverse is
// present or it was believed in after the last window.
func (n *nodeSampler) setPriors() {
	count, nodes := n.pairs[n.v+1]-n.first, float64(n.Nodes())
	n.odds = zeros(n.odds, count)
	f := n.model.focus(n.v, n.entered)
	scale, uniform := n.sampler.edges*(1-n.mutual), (1-mixtureShare)/(nodes*nodes)
	if n.past.edges != nil {
		scale *= 2 * (1 - persistence)
	}
	for i := range count {
		p := float64(n.unseen[n.first+i])
		if p == 0 {
			p = f.probability(n.from[n.first+i])
		}
		n.odds[i] = scale * (float64(mixtureShare*p) + uniform)
	}
	n.entered = f.done()
	raise := func(u int32, chance float64) {
		if p, ok := n.find(u, n.v); ok {
			n.odds[p-n.first] += chance / (1 - chance)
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

// resample draws every pair once, and the doubtful ones several times more.
func (n *nodeSampler) resample(random *rng.Stream) {
	n.setPriors()
	n.doubtful = n.doubtful[:0]
	for p := n.first; p < n.pairs[n.v+1]; p++ {
		if n.belief[p] = n.redraw(p, random); n.belief[p] > 1e-3 || n.level[p] > 0 {
			n.doubtful = append(n.doubtful, p)
		}
	}
	for sweep := 2; sweep <= sweeps; sweep++ {
		for _, p := range n.doubtful {
			n.belief[p] += (n.redraw(p, random) - n.belief[p]) / float64(sweep)
		}
	}
}

// redraw is a Gibbs step on one pair's level. It returns the chance of its being an edge.
func (n *nodeSampler) redraw(p int32, random *rng.Stream) float64 {
	if n.level[p] > 0 {
		n.shift(p, -strengths[n.level[p]])
	}
	weight := n.weigh(p)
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
func (n *nodeSampler) weigh(p int32) (weight [levels]float64) {
	const huge = 1e200
	var logs [levels]float64
	exposure, odds := n.exposure[p], n.odds[p-n.first]
	overflowed := false
	w1, w2, w3, w4, w5, w6 := 1.0, 1.0, 1.0, 1.0, 1.0, 1.0
	slots, shape := n.of(p)
	for i, slot := range slots {
		r := shape[i] / n.total[slot]
		w1, w2, w3, w4, w5, w6 = w1*(1+r/8), w2*(1+r/4), w3*(1+r/2), w4*(1+r), w5*(1+2*r), w6*(1+4*r)
		if w6 > huge {
			for level, w := range [levels]float64{1, w1, w2, w3, w4, w5, w6} {
				logs[level] += math.Log(w)
			}
			overflowed, w1, w2, w3, w4, w5, w6 = true, 1, 1, 1, 1, 1, 1
		}
	}
	weight = [levels]float64{1, w1, w2, w3, w4, w5, w6}
	if survival := n.survival[p]; !overflowed {
		for level := 1; level < levels; level++ {
			weight[level] *= survival * odds * n.levelShare[level]
			if survival *= survival; survival < 1e-250 { // no product is large enough to make up for it
				survival = 0
			}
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
