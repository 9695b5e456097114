package immunize

import (
	"slices"

	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// sets is one sample of reverse reachable sets. Roots go round one random order of
// the nodes, from sample to sample.
type sets struct {
	order []int32
	next  int

	entries []reach.Entry
	ends    []int32 // where each batch of lanes ends in entries
	alone   []int32 // per node: the sets that hold nothing else, which are not stored
	rooted  []int32 // per node: the sets grown from it
	count   []int32 // per node: the sets that hold it
	worth   float64 // the number of nodes that one set stands for

	block reach.Block
	roots []int32
}

func newSets(net *spread.Network, key rng.Key) *sets {
	n := net.Graph.Nodes()
	s := &sets{order: slices.Clone(net.Open()), alone: make([]int32, n), rooted: make([]int32, n), count: make([]int32, n)}
	rng.Shuffle(key.Stream(), s.order)
	return s
}

// draw replaces the sample with one that costs about the given work. Some node of
// the network must be open.
func (s *sets) draw(net *spread.Network, work int, key rng.Key) {
	search := net.Reverse().Acquire()
	defer search.Release()
	s.entries, s.ends = s.entries[:0], s.ends[:0]
	clear(s.alone)
	clear(s.rooted)
	drawn := 0
	for size := 16; search.Work < work; size = min(max((work-search.Work)/(search.Work/drawn+1), 16), 2*drawn, 4096) {
		for s.roots = s.roots[:0]; len(s.roots) < size; {
			if v := s.order[s.next]; !net.Immune[v] {
				s.roots = append(s.roots, v)
				s.rooted[v]++
			}
			if s.next++; s.next == len(s.order) {
				s.next = 0
			}
		}
		search.Sample(key.At(drawn), s.roots, reach.KeepWhole, &s.block)
		drawn += size
		for _, v := range s.block.Alone {
			s.alone[v]++
		}
		for _, end := range s.block.Ends {
			s.ends = append(s.ends, int32(len(s.entries))+end)
		}
		s.entries = append(s.entries, s.block.Entries...)
	}
	count := s.count
	copy(count, s.alone)
	for _, e := range s.entries {
		count[e.Node()]++
	}
	s.worth = float64(len(net.Open())) / float64(drawn)
}

// batch returns the entries of up to 64 sets, one to a lane.
func (s *sets) batch(b int) []reach.Entry {
	if b == 0 {
		return s.entries[:s.ends[0]]
	}
	return s.entries[s.ends[b-1]:s.ends[b]]
}

// spread estimates the spread of v alone. That it reaches itself is taken as known.
func (s *sets) spread(v int32) float64 {
	return 1 + float64(float64(s.count[v]-s.rooted[v])*s.worth)
}

// lanesMet returns the sets of a batch that hold a node whose mark is 1.
func lanesMet(batch []reach.Entry, marks []uint8) (lanes uint64) {
	for _, e := range batch {
		lanes |= uint64(marks[e.Node()]) << e.Lane()
	}
	return lanes
}

// discount takes the given sets of a batch off the counts of their nodes.
func discount(batch []reach.Entry, lanes uint64, counts []int32) {
	if lanes != 0 {
		for _, e := range batch {
			counts[e.Node()] -= int32(lanes >> e.Lane() & 1)
		}
	}
}
