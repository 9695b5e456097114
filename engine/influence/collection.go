package influence

import (
	"cascadelab/engine/numeric"
	"cascadelab/engine/reach"
)

// A collection holds reverse reachable sets. A set of one node is only counted, and
// so is a set that a sentinel cut off. Set number 64b+l is lane l of batch b.
type collection struct {
	sets int // all of them, stored or not
	cut  int

	alone   []int32 // per node: the sets that hold it and nothing else
	stored  []int32 // per node: the stored sets that hold it
	batches [][]reach.Entry
	entries int // in all batches

	// leaders holds the nodes whose counts were at least bar when there were so many sets.
	leaders struct {
		nodes     []int32
		bar, sets int
	}
	// top is the last answer of largestCounts, and the question.
	top struct{ sum, least, k, sets int }
}

// reset forgets the counts.
func (c *collection) reset(nodes int) {
	c.alone, c.stored = zeroed(c.alone, nodes), zeroed(c.stored, nodes)
	c.sets, c.cut, c.top.least, c.top.sets, c.leaders.sets = 0, 0, 0, -1, -1
}

// add takes in a block that keeps its whole sets only, and holds on to its entries.
func (c *collection) add(b *reach.Block) {
	c.sets += b.Roots
	c.cut += b.Stopped
	alone, stored := c.alone, c.stored
	for _, v := range b.Alone {
		alone[v]++
	}
	for _, e := range b.Entries {
		stored[uint64(e)>>6]++
	}
	from := int32(0)
	for _, end := range b.Ends {
		c.batches, from = append(c.batches, b.Entries[from:end]), end
	}
	c.entries += len(b.Entries)
}

// count returns the number of uncut sets that hold v.
func (c *collection) count(v int32) int { return int(c.alone[v]) + int(c.stored[v]) }

// reaching returns, in order, the nodes whose counts are at least bar, and perhaps others.
// It goes over all nodes only if the sets have changed or the bar has fallen.
func (c *collection) reaching(bar int) []int32 {
	l := &c.leaders
	if l.sets != c.sets || l.bar > bar {
		nodes, stored, kept := resize(l.nodes, len(c.alone)), c.stored, 0
		for v, alone := range c.alone {
			nodes[kept] = int32(v)
			kept -= (bar - 1 - int(alone) - int(stored[v])) >> 63
		}
		l.nodes, l.bar, l.sets = nodes[:kept], bar, c.sets
	}
	return l.nodes
}

// largestCounts returns the sum of the k largest counts, and the smallest of them.
func (c *collection) largestCounts(k int) (sum, least int) {
	t := &c.top
	for bar := max(1, t.least*2/5); t.k != k || t.sets != c.sets; bar = 1 {
		top, alone, stored := make(numeric.Largest, k), c.alone, c.stored
		for _, v := range c.reaching(bar) {
			if count := int(alone[v]) + int(stored[v]); count > top[0] {
				top.Offer(count)
			}
		}
		if top[0] >= bar || bar == 1 {
			t.sum, t.least, t.k, t.sets = top.Sum(), top[0], k, c.sets
		}
	}
	return t.sum, t.least
}
