package netinfer

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// The trees hold one drawn parent for every child.
type trees struct {
	*candidates
	pair, link []int32 // of each child; −1 if it came from outside the network
}

func newTrees(c *candidates) trees {
	return trees{c, make([]int32, len(c.child)), make([]int32, len(c.child))}
}

// draw adds the tree marginals of v's children to uses, and draws their parents. A link l
// of one of the listed pairs p weighs strength(p)·shape[l], counted from v's first link.
// Each child's total is the sum of its links' weights, and of any weight outside the network.
func (t trees) draw(v int32, pairs []int32, strength func(p int32) float64, shape, total, uses []float64, key rng.Key, scratch *[]float64) {
	first, base := t.children[v], t.links[t.pairs[v]]
	*scratch = zeros(*scratch, int32(len(total)))
	left := *scratch
	for slot := range int32(len(left)) {
		left[slot], t.pair[first+slot], t.link[first+slot] = key.Unit(int(slot)), -1, -1
	}
	for _, p := range pairs {
		a := strength(p)
		for l := t.links[p]; l < t.links[p+1]; l++ {
			slot := t.slot[l]
			marginal := a * shape[l-base] / total[slot]
			uses[p] += marginal
			if left[slot] -= marginal; left[slot] < 1e-12 && t.pair[first+slot] < 0 {
				t.pair[first+slot], t.link[first+slot] = p, l
			}
		}
	}
}

// edges lists the drawn edges, with their repeats or without.
func (t trees) edges(repeats bool) (edges [][2]int32) {
	seen := make([]uint64, len(t.from)/64+1)
	for child, p := range t.pair {
		if p >= 0 && (repeats || seen[p/64]>>(p%64)&1 == 0) {
			seen[p/64] |= 1 << (p % 64)
			edges = append(edges, [2]int32{t.from[p], t.Node[t.child[child]]})
		}
	}
	return edges
}

// fading returns exp(−rate·Δ) for each link, relative to the nearest link of its child so
// that it cannot vanish for all of them.
func (c *candidates) fading(rate float64) []float64 {
	shape := make([]float64, len(c.delay))
	for v := range c.Nodes() {
		nearest := slices.Repeat([]float64{math.Inf(1)}, int(c.children[v+1]-c.children[v]))
		first, end := c.links[c.pairs[v]], c.links[c.pairs[v+1]]
		for l := first; l < end; l++ {
			nearest[c.slot[l]] = min(nearest[c.slot[l]], c.delay[l])
		}
		for l := first; l < end; l++ {
			shape[l] = numeric.Exp(rate * (nearest[c.slot[l]] - c.delay[l]))
		}
	}
	return shape
}

// plain alternates two steps. It draws a tree for every cascade with w = P(u,v)·exp(−λΔ),
// and refits the mixture P, with α = τ = 1, to all the drawn edges.
func (c *candidates) plain(ctx context.Context, opt Options) *Inference {
	type scratch struct {
		entered, total, left []float64
		pairs                []int32
	}
	spaces, shape := make([]scratch, parallel.Workers()), c.fading(opt.Rate)
	model, drawn, trace := newMixture(c.Nodes(), 1), newTrees(c), c.newTrace(ctx, opt)
	strength, uses, mean := make([]float64, len(c.from)), make([]float64, len(c.from)), newAverage(len(c.from), opt.Rounds)
	for round := 1; round <= opt.Rounds && ctx.Err() == nil; round++ {
		key := opt.Key.At(round)
		clear(uses)
		eachNode(ctx, c, spaces, nil, func(s *scratch, v int32) {
			f := model.focus(v, s.entered)
			s.total, s.pairs = zeros(s.total, c.children[v+1]-c.children[v]), s.pairs[:0]
			for p := c.pairs[v]; p < c.pairs[v+1]; p++ {
				strength[p], s.pairs = f.mass(c.from[p]), append(s.pairs, p)
				for l := c.links[p]; l < c.links[p+1]; l++ {
					s.total[c.slot[l]] += float64(strength[p] * shape[l])
				}
			}
			s.entered = f.done()
			drawn.draw(v, s.pairs, func(p int32) float64 { return strength[p] }, shape[c.links[c.pairs[v]]:], s.total, uses, key.At(int(v)), &s.left)
		})
		random, edges := key.For("mixture").Stream(), drawn.edges(true)
		rng.Shuffle(random, edges)
		model.refit(edges, random)
		mean.add(round, uses)
		trace.add(drawn, mean.orElse(uses), uses, model.clusters(), 0, func(p, l int32) float64 { return strength[p] * shape[l] })
		opt.Progress.Report(round, opt.Rounds)
	}
	return trace.attach(c.byUses(mean.values, opt.Want))
}

// An average is the running mean of a number per pair, over the later half of the rounds.
type average struct {
	values        []float64
	burnIn, count int
}

func newAverage(pairs, rounds int) *average {
	return &average{values: make([]float64, pairs), burnIn: rounds / 2}
}

func (a *average) add(round int, values []float64) {
	if round > a.burnIn {
		a.count++
		for p, x := range values {
			a.values[p] += (x - a.values[p]) / float64(a.count)
		}
	}
}

// orElse returns the mean, or the given values while there is none.
func (a *average) orElse(values []float64) []float64 {
	if a.count == 0 {
		return values
	}
	return a.values
}
