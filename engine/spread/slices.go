package spread

import "cascadelab/engine/rng"

// Linear threshold has the law of a live-arc process in which each node keeps at
// most one incoming arc. So a run needs no thresholds and no pressures: each arc
// owns a slice of its head's range of draws, and is live if the head's draw, a hash
// of the run and the head, falls there. Having one live arc, a node is found once.

// A slice is an arc's part of [0, 2^31).
type slice struct {
	head         uint32
	start, width uint32
}

// dealSlices returns the slices in the order of the graph's Out.
func (net *Network) dealSlices() []slice {
	out := net.Graph.Out()
	dealt := make([]float64, net.Graph.Nodes())
	slices := make([]slice, len(out.Node))
	point := func(sum float64) uint32 { return uint32(int64(float64(min(sum, 1)*(1<<31)) + 0.5)) }
	for i, v := range out.Node {
		start := point(dealt[v])
		dealt[v] += net.Weight[out.Arc[i]]
		slices[i] = slice{uint32(v), start, point(dealt[v]) - start}
	}
	return slices
}

// A slicePlayer runs linear threshold cascades one at a time.
type slicePlayer struct {
	start  []int32
	slices []slice
	seeds  int
	seeded []uint8  // 1 for a seed
	queue  []uint32 // the seeds, then room for every node and one more
}

func newSlicePlayer(net *Network, seeds []int32) *slicePlayer {
	n := net.Graph.Nodes()
	p := &slicePlayer{net.Graph.Out().Start, net.slices(), len(seeds), make([]uint8, n), make([]uint32, len(seeds)+n+1)}
	for i, v := range seeds {
		p.queue[i], p.seeded[v] = uint32(v), 1
	}
	return p
}

func (p *slicePlayer) play(key rng.Key, runs int, totals *Totals) {
	queue, seeded, hits := p.queue, p.seeded, totals.Hits
	for run := range runs {
		luck := uint64(key.At(run))
		head, tail := 0, p.seeds
		for round := 0; head < tail; round++ {
			totals.Activated(round, tail-head)
			fresh, end := tail, p.follow(luck, head, tail)
			for _, v := range queue[fresh:end] { // a seed's own live arc must not find it again
				queue[tail] = v
				tail += int(1 - seeded[v])
			}
			head = fresh
		}
		for _, v := range queue[:tail] {
			hits[v]++
		}
		totals.Sizes[tail]++
	}
}

// follow appends the heads of the live arcs out of queue[head:tail], and returns the new tail.
func (p *slicePlayer) follow(luck uint64, head, tail int) int {
	queue, start, slices := p.queue, p.start, p.slices
	for _, u := range queue[head:tail] {
		for i, end := int(start[u]), int(start[u+1]); i < end; i++ {
			arc := &slices[i]
			v := uint64(arc.head)
			queue[tail] = uint32(v)
			tail += int(((rng.Mix(luck+v*rng.Step)>>33-uint64(arc.start))&0xffffffff - uint64(arc.width)) >> 63)
		}
	}
	return tail
}

func (*slicePlayer) release() {}
