package reach

import (
	"math"
	"slices"
	"unsafe"
)

// advance lands up to limit waiting throws, and returns how many it did.
//
// Most of the time goes on waiting for memory. So each step has a short loop of its own
// with no branch to guess, in which the processor can wait for many loads at once.
func (s *Search) advance(limit int) int {
	if s.head > 8*stride && s.head > len(s.throws)/2 {
		s.throws, s.head = s.throws[:copy(s.throws, s.throws[s.head:])], 0
	}
	throws := s.throws[s.head:min(s.head+min(limit, stride), len(s.throws))]
	s.head += len(throws)
	if s.alias == nil {
		s.aimEvenly(throws)
	} else {
		s.aimByAlias(throws)
	}
	s.arrive(throws)
	return len(throws)
}

func (s *Search) arrive(aimed []Entry) {
	s.Work += len(aimed)
	s.throwFrom(s.land(aimed))
}

// pick returns one of the slots of a throw's node, and 32 more random bits.
func pick(nodes []node, throw Entry, r uint64) (slot, spare uint64) {
	from := (*[2]node)(unsafe.Pointer(&nodes[uint64(throw)>>6]))
	first := uint64(from[0].first)
	r = r >> 24 * (uint64(from[1].first) - first)
	return first + r>>40, r >> 8 & math.MaxUint32
}

// aimEvenly replaces each throw's node with the node that it lands on.
func (s *Search) aimEvenly(throws []Entry) {
	nodes, ends, draws, r := s.nodes, s.ends, s.draws, uint64(0)
	for i, e := range throws {
		r, draws = draws.Next()
		slot, _ := pick(nodes, e, r)
		throws[i] = ends[slot] | e&63
	}
	s.draws = draws
}

func (s *Search) aimByAlias(throws []Entry) {
	nodes, alias, draws, r := s.nodes, s.alias, s.draws, uint64(0)
	for i, e := range throws {
		r, draws = draws.Next()
		slot, spare := pick(nodes, e, r)
		a := &alias[slot]
		throws[i] = a.ends[(spare-uint64(a.cut))>>63] | e&63
	}
	s.draws = draws
}

// land marks the nodes that were aimed at, and returns those that are new to a running lane.
func (s *Search) land(aimed []Entry) []Entry {
	before := len(s.found)
	if cap(s.found)-before <= len(aimed) {
		s.found = slices.Grow(s.found, before+len(aimed)+1)
	}
	nodes, stopped, found, finds := s.nodes, s.stopped, s.found[:cap(s.found)], before
	for _, e := range aimed {
		to, lane := &nodes[uint64(e)>>6], uint64(e)&63
		seen := to.seen
		fresh := ^(seen | stopped) >> lane & 1
		to.seen, found[finds] = seen|fresh<<lane, e
		finds += int(fresh)
	}
	s.found = s.found[:finds]
	return found[before:finds]
}

// throwFrom tosses the stop coins of new finds, and queues their throws.
func (s *Search) throwFrom(finds []Entry) {
	for len(finds) > 0 {
		if room := copies * (len(finds) + 1); cap(s.throws)-len(s.throws) < room {
			s.throws = slices.Grow(s.throws, len(s.throws)+room)
		}
		nodes, guides, draws, r := s.nodes, s.guides, s.draws, uint64(0)
		throws, tail, i := s.throws[:cap(s.throws)], len(s.throws), 0
		for ; i < len(finds); i++ {
			r, draws = draws.Next()
			e := finds[i]
			n := &nodes[uint64(e)>>6]
			count := n.guided(guides, r) | n.mayStop(r)
			if count > copies {
				break
			}
			fill(&throws[tail], e)
			tail += int(count)
		}
		if s.throws, s.draws = s.throws[:tail], draws; i == len(finds) {
			return
		}
		if e := finds[i]; s.stopped>>(e&63)&1 == 0 {
			s.expand(e, r)
		}
		finds = finds[i+1:]
	}
}

// guided returns the number of throws that draw r gives the node, or undecided.
func (n *node) guided(guides []uint8, r uint64) uint64 {
	return uint64(guides[uint64(n.law)*guideSize+r%guideSize])
}

// mayStop returns undecided if draw r may end the lane at the node, and else 0.
func (n *node) mayStop(r uint64) uint64 { return (r/guideSize%coinSides - uint64(n.stop)) >> 56 }

// expand settles a new find in full: its stop coin and its throws.
func (s *Search) expand(e Entry, r uint64) {
	n := &s.nodes[uint64(e)>>6]
	if n.mayStop(r) != 0 && s.uniform()*float64(n.stop) < s.stops.chance[e>>6]*coinSides {
		s.stopped |= 1 << (e & 63)
		return
	}
	throws := int(n.guided(s.guides, r))
	if throws == undecided {
		throws = s.counts[n.law].at((float64(int64(r%guideSize)) + s.uniform()) / guideSize)
	}
	tail := len(s.throws)
	s.throws = slices.Grow(s.throws, throws+copies)[:tail+throws]
	for room := s.throws[tail : tail+throws+copies]; len(room) > copies; room = room[copies:] {
		fill(&room[0], e)
	}
}

// fill writes [copies] copies of e from p on, two to a store. The caller makes room.
func fill(p *Entry, e Entry) {
	pairs, pair := (*[copies / 2]uint64)(unsafe.Pointer(p)), uint64(e)<<32|uint64(e)
	pairs[0], pairs[1], pairs[2], pairs[3] = pair, pair, pair, pair
}
