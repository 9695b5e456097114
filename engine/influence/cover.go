package influence

import (
	"math"
	"slices"
)

// A cover chooses seeds by lazy greedy maximum coverage of a collection, and bounds
// what any k nodes could cover.
//
// Only nodes with a count of at least floor are indexed. Greedy never looks at the
// others unless its gains fall that low; then the floor is lowered and it starts again.
type cover struct {
	*collection
	strength []float32 // breaks ties: the larger wins

	floor      int
	candidates []int32
	cursor     []int32 // per node: where its sets end in index
	index      []int32 // the stored sets of each candidate
	heap       []candidate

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

type candidate struct {
	key  uint64 // an upper bound on its gain, then its strength
	node int32
}

func (c *cover) candidate(v int32, gain int) candidate {
	return candidate{uint64(gain)<<32 | uint64(math.Float32bits(c.strength[v])), v}
}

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
	c.owner = zeroed(c.owner, 64*len(c.ends))
	c.seeds, c.covered, c.heap = c.seeds[:0], 0, c.heap[:0]
	for _, v := range sentinels {
		c.take(v, c.gain(v))
	}
	for _, v := range c.candidates[len(sentinels):] {
		c.heap = append(c.heap, c.candidate(v, c.count(v)))
	}
	for i := len(c.heap)/2 - 1; i >= 0; i-- {
		c.sink(i)
	}
	for len(c.seeds) < k {
		if len(c.heap) == 0 || int(c.heap[0].key>>32) < c.floor {
			return false
		}
		top := &c.heap[0]
		gain := c.gain(top.node)
		if gain == int(top.key>>32) {
			c.take(top.node, gain)
			gain = 0
		}
		*top = c.candidate(top.node, gain)
		c.sink(0)
	}
	return true
}

// buildIndex lists the stored sets of the sentinels and of the nodes above the floor.
func (c *cover) buildIndex(sentinels []int32) {
	c.cursor = zeroed(c.cursor, len(c.stored))
	cursor, alone, stored, floor := c.cursor, c.alone, c.stored, c.floor
	size := int32(1) // position 0 takes the writes of all other nodes
	c.candidates = append(c.candidates[:0], sentinels...)
	for _, v := range sentinels {
		cursor[v], size = size, size+stored[v]
	}
	for v, a := range alone {
		if int(a)+int(stored[v]) >= floor && cursor[v] == 0 {
			c.candidates = append(c.candidates, int32(v))
			cursor[v], size = size, size+stored[v]
		}
	}
	c.index = resize(c.index, int(size))
	index, from := c.index, int32(0)
	for batch, end := range c.ends {
		for _, e := range c.entries[from:end] {
			at := int(cursor[e.Node()])
			index[at] = int32(batch<<6 | e.Lane())
			cursor[e.Node()] = int32(at - (-at)>>63) // at+1, but 0 stays 0
		}
		from = end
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

func (c *cover) take(v int32, gain int) {
	owner, extra := c.owner, len(c.seeds)+1
	for _, set := range c.setsOf(v) {
		owner[set] = int32(several + extra&((int(owner[set])-1)>>63))
	}
	c.seeds, c.covered, c.lastGain = append(c.seeds, v), c.covered+gain, gain
}

func (c *cover) sink(i int) {
	h := c.heap
	moving := h[i]
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].key > h[child].key {
			child++
		}
		if h[child].key <= moving.key {
			break
		}
		h[i] = h[child]
	}
	h[i] = moving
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
	sole := make([]int, 2+len(c.seeds)) // sets per owner
	for _, owner := range c.owner {
		sole[owner]++
	}
	y := make([]int, len(sole))
	y[nobody] = unit
	total := (c.cut + sole[several]) * unit
	top := newLargest(k)
	isSeed := make(map[int32]bool, len(c.seeds))
	for i, v := range c.seeds {
		u := sole[i+2] + int(c.alone[v])
		y[i+2] = min(unit, 13*c.lastGain*unit/(10*max(u, 1)))
		total += u * (unit - y[i+2])
		top.offer(u * y[i+2])
		isSeed[v] = true
	}
	owner, bar := c.owner, top[0]
	for _, v := range c.candidates {
		if c.count(v)*unit > bar && !isSeed[v] {
			sum := int(c.alone[v]) * unit
			for _, set := range c.setsOf(v) {
				sum += y[owner[set]]
			}
			bar = top.offer(sum)
		}
	}
	for range k { // the nodes outside the index, each at most its count
		top.offer((c.floor - 1) * unit)
	}
	return float64(total+top.sum()) / unit
}
