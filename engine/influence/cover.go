package influence

import (
	"cmp"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/reach"
)

// A cover chooses seeds by lazy greedy maximum coverage of a collection, with gains
// corrected by a prior, and bounds what any k nodes could cover.
//
// Only nodes with a count of at least floor are indexed. Greedy never looks at the
// others unless its gains fall that low; then the floor is lowered and it starts again.
type cover struct {
	*collection
	prior    prior
	strength []float32 // breaks ties: the larger wins

	floor      int
	candidates []int32
	cursor     []int32 // per node: where its sets end in index
	index      []int32 // the stored sets of each candidate

	// Candidates wait in linked lists, by an upper bound on their gain. A link is a place in candidates, plus 1.
	waiting, after []int32
	tied           []int32
	trust          []float32 // by link

	// owner tells who covers each stored set: nobody, several, or only seed number owner-2.
	owner    []int32
	seeds    []int32
	covered  int // uncut sets that the seeds cover
	lastGain int
}

const (
	nobody  = 0
	several = 1
)

// choose returns k of the open nodes, starting with the sentinels.
func (c *cover) choose(k int, sentinels, open []int32) []int32 {
	_, kth := c.largestCounts(k)
	for c.floor = max(kth*2/5, 1); !c.greedy(k, sentinels) && c.floor > 1; {
		c.floor = max(c.floor/4, 1)
	}
	if len(c.seeds) < k {
		// Nothing is left to cover: take the strongest of the unused nodes.
		c.lastGain = 0
		c.seeds = fillUp(c.seeds, k, open, func(v int32) float64 { return float64(c.strength[v]) })
	}
	return slices.Clone(c.seeds)
}

// greedy reports whether it found k seeds that each gained at least the floor.
func (c *cover) greedy(k int, sentinels []int32) bool {
	c.buildIndex(sentinels)
	c.owner = zeroed(c.owner, 64*len(c.batches))
	c.seeds, c.covered = c.seeds[:0], 0
	for _, v := range sentinels {
		c.take(v)
	}
	c.trust, c.after = resize(c.trust, len(c.candidates)+1), resize(c.after, len(c.candidates)+1)
	c.waiting = c.waiting[:0]
	for link := len(c.candidates); link > len(sentinels); link-- {
		v := c.candidates[link-1]
		count := c.count(v)
		c.trust[link] = float32(c.prior.trust(v, count))
		level := c.level(int32(link), count)
		if level >= len(c.waiting) {
			c.waiting = append(c.waiting, make([]int32, level+1-len(c.waiting))...)
		}
		c.wait(int32(link), level)
	}
	for level := len(c.waiting) - 1; level >= c.floor && len(c.seeds) < k; level-- {
		if c.waiting[level] != 0 {
			c.takeLevel(level, k)
		}
	}
	return len(c.seeds) == k
}

// level returns a candidate's gain as corrected by the prior, rounded up.
func (c *cover) level(link int32, gain int) int {
	return int(math.Ceil(float64(gain) * float64(c.trust[link])))
}

func (c *cover) wait(link int32, gain int) { c.waiting[gain], c.after[link] = link, c.waiting[gain] }

// takeLevel takes the candidates that still gain as much as the highest bound, the
// strongest first, and lets the others wait further down.
func (c *cover) takeLevel(level, k int) {
	holds := func(link int32) bool {
		gain := c.level(link, c.gain(c.candidates[link-1]))
		if gain < level {
			c.wait(link, gain)
		}
		return gain == level
	}
	c.tied = c.tied[:0]
	for link, next := c.waiting[level], int32(0); link != 0; link = next {
		if next = c.after[link]; holds(link) {
			c.tied = append(c.tied, link)
		}
	}
	slices.SortFunc(c.tied, func(a, b int32) int {
		return cmp.Or(cmp.Compare(c.strength[c.candidates[b-1]], c.strength[c.candidates[a-1]]), int(a-b))
	})
	for i, link := range c.tied {
		if len(c.seeds) < k && (i == 0 || holds(link)) {
			c.take(c.candidates[link-1])
		}
	}
}

// buildIndex lists the stored sets of the sentinels and of the nodes above the floor.
func (c *cover) buildIndex(sentinels []int32) {
	c.cursor = zeroed(c.cursor, len(c.stored))
	cursor, stored := c.cursor, c.stored
	size := int32(1) // position 0 takes the writes of all other nodes
	c.candidates = append(c.candidates[:0], sentinels...)
	for _, v := range sentinels {
		cursor[v], size = size, size+stored[v]
	}
	for _, v := range c.reaching(c.floor) {
		if c.count(v) >= c.floor && cursor[v] == 0 {
			c.candidates = append(c.candidates, v)
			cursor[v], size = size, size+stored[v]
		}
	}
	c.index = resize(c.index, int(size))
	for batch, entries := range c.batches {
		scatter(c.index, cursor, entries, int32(batch<<6))
	}
}

// scatter stays a function, so that its loop has the registers to itself.
//
//go:noinline
func scatter(index, cursor []int32, entries []reach.Entry, firstSet int32) {
	for _, e := range entries {
		next := &cursor[uint64(e)>>6]
		at := uint64(uint32(*next))
		index[at] = firstSet | int32(e&63)
		*next = int32(at + (-at)>>63) // at+1, but 0 stays 0
	}
}

func (c *cover) setsOf(v int32) []int32 { return c.index[c.cursor[v]-c.stored[v] : c.cursor[v]] }

func (c *cover) gain(v int32) int {
	gain, owner := int(c.alone[v]), c.owner
	for _, set := range c.setsOf(v) {
		gain -= (int(owner[set]) - 1) >> 63 // adds 1 for nobody
	}
	return gain
}

func (c *cover) take(v int32) {
	gain := c.gain(v)
	owner, extra := c.owner, len(c.seeds)+1
	for _, set := range c.setsOf(v) {
		owner[set] = int32(several + extra&((int(owner[set])-1)>>63))
	}
	c.seeds, c.covered, c.lastGain = append(c.seeds, v), c.covered+gain, gain
}

// bound returns a number that no k nodes' coverage of the full sets can exceed.
//
// For any weights y in [0, 1] on the sets, coverage is at most the sum of 1-y plus
// the k largest sums of y over the sets of a node. Here y is 1 for sets that greedy
// left uncovered, 0 for cut sets and sets covered twice, and min(1, τ/u) for the u
// sets that one seed covers alone, with τ 1.3 times the last gain. Weights are whole
// multiples of 1/unit, so both terms see the same rounding.
//
// The k largest range over all nodes: the best seeds need not include the sentinels.
func (c *cover) bound(k int) float64 {
	const unit = 1 << 16
	y := make([]int, 2+len(c.seeds)) // by owner
	y[nobody] = unit
	total, top, owner := (c.cut+c.covered)*unit, make(numeric.Largest, k), c.owner
	for i, v := range c.seeds {
		u := int(c.alone[v])
		for _, set := range c.setsOf(v) {
			u -= ((int(owner[set]) ^ (i + 2)) - 1) >> 63 // adds 1 if v alone covers it
		}
		y[i+2] = min(unit, 13*c.lastGain*unit/(10*max(u, 1)))
		total -= u * y[i+2]
		top.Offer(u * y[i+2])
	}
	seeds, bar := slices.Sorted(slices.Values(c.seeds)), top[0]
	for _, v := range c.candidates {
		if c.count(v)*unit <= bar {
			continue
		}
		sum := int(c.alone[v]) * unit
		for _, set := range c.setsOf(v) {
			sum += y[owner[set]]
		}
		if sum > bar {
			if _, isSeed := slices.BinarySearch(seeds, v); !isSeed {
				bar = top.Offer(sum)
			}
		}
	}
	for range k { // the nodes outside the index, each at most its count
		top.Offer((c.floor - 1) * unit)
	}
	return float64(total+top.Sum()) / unit
}
