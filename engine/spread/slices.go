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

// A slicing holds each node's outgoing slices two at a time, the last perhaps empty.
// That halves the list of them that a round has to write.
type slicing struct {
	start []int32
	pairs [][2]slice
}

func (net *Network) dealSlices() slicing {
	out, n := net.Graph.Out(), net.Graph.Nodes()
	dealt := make([]float64, n)
	s := slicing{make([]int32, n+1), make([][2]slice, 0, (len(out.Node)+n)/2)}
	point := func(sum float64) uint32 { return uint32(int64(float64(min(sum, 1)*(1<<31)) + 0.5)) }
	for u := range int32(n) {
		heads, arcs := out.Of(u)
		for i, v := range heads {
			if i%2 == 0 {
				s.pairs = append(s.pairs, [2]slice{})
			}
			start := point(dealt[v])
			dealt[v] += net.Weight[arcs[i]]
			s.pairs[len(s.pairs)-1][i%2] = slice{uint32(v), start, point(dealt[v]) - start}
		}
		s.start[u+1] = int32(len(s.pairs))
	}
	return s
}

// live returns 1 if the head's draw falls in the slice, and else 0.
func (s *slice) live(luck uint64) int {
	return int(((rng.High31(luck+uint64(s.head)*rng.Step)-uint64(s.start))&0xffffffff - uint64(s.width)) >> 63)
}

// A slicePlayer runs linear threshold cascades one at a time.
type slicePlayer struct {
	slicing
	seeds  int
	seeded []uint8  // 1 for a seed
	queue  []uint32 // the seeds, then room for every node and one more
	list   []int32  // room for every pair and eight more
}

func newSlicePlayer(net *Network, seeds []int32) *slicePlayer {
	n := net.Graph.Nodes()
	p := &slicePlayer{net.slices(), len(seeds), make([]uint8, n), make([]uint32, len(seeds)+n+1), make([]int32, len(net.slices().pairs)+8)}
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
	queue, pairs := p.queue, p.pairs
	for _, i := range p.listPairs(queue[head:tail]) {
		pair := &pairs[i]
		queue[tail] = pair[0].head
		tail += pair[0].live(luck)
		queue[tail] = pair[1].head
		tail += pair[1].live(luck)
	}
	return tail
}

// listPairs returns the numbers of the nodes' pairs. It writes eight at a time, needed or
// not, since the end of a loop over one node's pairs cannot be predicted.
func (p *slicePlayer) listPairs(nodes []uint32) []int32 {
	start, list, count := p.start, p.list, 0
	for _, u := range nodes {
		i, end := start[u], start[u+1]
		at := count
		count += int(end - i)
		for {
			l := (*[8]int32)(list[at:])
			l[0], l[1], l[2], l[3], l[4], l[5], l[6], l[7] = i, i+1, i+2, i+3, i+4, i+5, i+6, i+7
			if at, i = at+8, i+8; at >= count {
				break
			}
		}
	}
	return list[:count]
}

func (*slicePlayer) finish(*Totals) {}
