package netinfer

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/cascades"
	"cascadelab/engine/parallel"
)

// MaxCandidates is the most ordered pairs of infections, summed over cascades, that a
// method takes on.
const MaxCandidates = 30_000_000

// A view is cascades as seen during one stretch of time.
type view struct {
	*cascades.Set
	begin float64   // infections before it can be parents, but are not explained
	end   []float64 // when the watch on each cascade ended
	unit  float64   // a typical gap between infections
}

// newView watches each cascade for the horizon after its first infection. A horizon of 0
// stands for the longest cascade, up to the last time of all.
func newView(set *cascades.Set, horizon float64) (view, error) {
	_, last := set.Span()
	longest := 0.0
	var gaps []float64
	for c := range set.Count() {
		_, times := set.Of(c)
		length := times[len(times)-1] - times[0]
		if horizon > 0 && length > horizon*(1+1e-6) {
			return view{}, fmt.Errorf("horizon is %v, but cascade %q lasts %.6g", horizon, set.Names[c], length)
		}
		longest = max(longest, length)
		for i := 1; i < len(times); i++ {
			if gap := times[i] - times[i-1]; gap > 0 {
				gaps = append(gaps, gap)
			}
		}
	}
	w := view{Set: set, begin: math.Inf(-1), end: make([]float64, set.Count()), unit: 1}
	for c := range w.end {
		first := set.Time[set.Start[c]]
		if w.end[c] = first + horizon; horizon == 0 {
			w.end[c] = min(first+longest, last)
		}
	}
	if slices.Sort(gaps); len(gaps) > 0 {
		w.unit = max(gaps[len(gaps)/2], 1e-100)
	}
	return w, nil
}

// The candidates are the ways in which each infection could have come about: from any node
// infected strictly earlier in its cascade.
//
// A child is an infection with such a parent. A pair is an edge u→v that could have
// carried one, and a link is one occasion on which it could. All are grouped by the
// node v, because what is inferred about its parents leaves other nodes alone.
type candidates struct {
	view
	cascade    []int32   // of each infection
	infections [][]int32 // of each node

	children []int32 // node v owns the children from children[v] to children[v+1]
	child    []int32 // the infection that each child is

	pairs []int32 // node v owns the pairs from pairs[v] to pairs[v+1], in order of tail
	from  []int32 // the tail of each pair

	links []int32   // pair p owns the links from links[p] to links[p+1]
	slot  []int32   // the child of each link, counted from its node's first
	delay []float64 // of each link
}

// newCandidates takes time in the sum of the squared sizes of the cascades. The edges in
// extra, if any, become pairs even if they have no link.
func newCandidates(ctx context.Context, w view, extra [][]Edge) (*candidates, error) {
	n := w.Nodes()
	c := &candidates{
		view: w, cascade: make([]int32, len(w.Node)), infections: make([][]int32, n),
		children: make([]int32, 1, n+1), pairs: make([]int32, 1, n+1), links: []int32{0},
	}
	earlier, total := make([]int32, len(w.Node)), 0 // how many parents each infection could have
	for k := range w.Count() {
		for i, tied := w.Start[k], w.Start[k]; i < w.Start[k+1]; i++ {
			if w.Time[i] > w.Time[tied] {
				tied = i
			}
			if w.Time[i] >= w.begin {
				earlier[i] = tied - w.Start[k]
			}
			c.cascade[i], c.infections[w.Node[i]] = int32(k), append(c.infections[w.Node[i]], i)
			total += int(earlier[i])
		}
	}
	if total > MaxCandidates {
		return nil, fmt.Errorf("the cascades hold %d ordered pairs of infections, and %d can be weighed; leave out the largest cascades, or their late infections", total, MaxCandidates)
	}
	c.slot, c.delay = make([]int32, total), make([]float64, total)
	// Room for the most pairs there can be saves copying them as they grow.
	most := min(total, n*(n-1))
	c.from, c.links = make([]int32, 0, most), slices.Grow(c.links, most)
	next, listed := make([]int32, n), make([]bool, n)
	for v := 0; v < n && ctx.Err() == nil; v++ {
		firstPair, firstChild := len(c.from), len(c.child)
		list := func(u int32) {
			if !listed[u] {
				listed[u], c.from = true, append(c.from, u)
			}
		}
		for _, j := range c.infections[v] {
			if first := w.Start[c.cascade[j]]; earlier[j] > 0 {
				c.child = append(c.child, j)
				for _, u := range w.Node[first : first+earlier[j]] {
					list(u)
					next[u]++
				}
			}
		}
		for i := 0; extra != nil && i < len(extra[v]); i++ {
			list(extra[v][i].From)
		}
		tails := c.from[firstPair:]
		slices.Sort(tails)
		for _, u := range tails {
			at := c.links[len(c.links)-1]
			c.links, next[u] = append(c.links, at+next[u]), at
		}
		for slot, j := range c.child[firstChild:] {
			first := w.Start[c.cascade[j]]
			for i := first; i < first+earlier[j]; i++ {
				at := next[w.Node[i]]
				c.slot[at], c.delay[at], next[w.Node[i]] = int32(slot), w.Time[j]-w.Time[i], at+1
			}
		}
		for _, u := range tails {
			next[u], listed[u] = 0, false
		}
		c.pairs, c.children = append(c.pairs, int32(len(c.from))), append(c.children, int32(len(c.child)))
	}
	return c, ctx.Err()
}

// find returns the pair u→v.
func (c *candidates) find(u, v int32) (pair int32, ok bool) {
	i, ok := slices.BinarySearch(c.from[c.pairs[v]:c.pairs[v+1]], u)
	return c.pairs[v] + int32(i), ok
}

// eachNode calls do for every node, on all cores, with scratch space of its own.
func eachNode[Scratch any](ctx context.Context, c *candidates, spaces []Scratch, progress parallel.Progress, do func(*Scratch, int32)) {
	progress.Each(ctx, c.Nodes(), func(worker, v int) { do(&spaces[worker], int32(v)) })
}

// zeros returns n zeros, in the old slice if they fit.
func zeros[T any](old []T, n int32) []T {
	fresh := slices.Grow(old[:0], int(n))[:n]
	clear(fresh)
	return fresh
}

// An exposure tells how much hazard v lived through from u, summed over all cascades:
//
//	X_uv = Σ over cascades with u of H(min(t_v, end) − t_u), where that delay is positive,
//
// less what came before the view began. H is the cumulative hazard of a delay.
type exposure struct {
	*candidates
	hazard       *hazard
	before, rest []float64 // of each infection: the hazard spent before the view, and in it
	total        []float64 // of each node: X_uv for a v that was never infected
}

func newExposure(c *candidates, h *hazard) *exposure {
	x := &exposure{c, h, make([]float64, len(c.Node)), make([]float64, len(c.Node)), make([]float64, c.Nodes())}
	for i, t := range c.Time {
		x.before[i] = h.cumulative(max(0, c.begin-t))
		x.rest[i] = max(0, h.cumulative(max(0, c.end[c.cascade[i]]-t))-x.before[i])
		x.total[c.Node[i]] += x.rest[i]
	}
	return x
}

// into sets byTail[u] to X_uv for every pair u→v. Other entries are left with no meaning.
func (x *exposure) into(v int32, byTail []float64) {
	tails := x.from[x.pairs[v]:x.pairs[v+1]]
	for _, u := range tails {
		byTail[u] = x.total[u]
	}
	for _, j := range x.infections[v] {
		k, t := x.cascade[j], x.Time[j]
		for i := x.Start[k]; i < x.Start[k+1]; i++ {
			spared := x.rest[i]
			if i < j && t > x.begin {
				spared -= x.hazard.cumulative(t-x.Time[i]) - x.before[i]
			}
			byTail[x.Node[i]] -= spared
		}
	}
	for _, u := range tails {
		byTail[u] = max(byTail[u], 1e-9)
	}
}

// chance returns, for an edge, the share of its opportunities that it took: its uses,
// over the infections of its tail that came while its head was healthy.
func (c *candidates) chance(e Edge) float64 {
	opportunities, ofHead := 0, c.infections[e.To]
	for _, i := range c.infections[e.From] {
		for len(ofHead) > 0 && c.cascade[ofHead[0]] < c.cascade[i] {
			ofHead = ofHead[1:]
		}
		if len(ofHead) == 0 || c.cascade[ofHead[0]] > c.cascade[i] || c.Time[ofHead[0]] > c.Time[i] {
			opportunities++
		}
	}
	return min(1, e.Uses/float64(max(1, opportunities)))
}
