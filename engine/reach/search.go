package reach

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"cascadelab/engine/rng"
)

// Lanes is the number of samples that one search holds.
const Lanes = 64

// An Entry is a node in a lane.
type Entry uint32

func entry(v int32, lane int) Entry { return Entry(v)<<6 | Entry(lane) }

// Node returns the entry's node.
func (e Entry) Node() int32 { return int32(e >> 6) }

// Lane returns the entry's lane.
func (e Entry) Lane() int { return int(e & 63) }

const (
	copies = 8    // throws written per find, of which the drawn number are kept
	stride = 1024 // throws resolved between checks for room

	coinSides = 1 << 15
)

// guided returns the number of throws that draw r gives the node, or undecided.
func (n *node) guided(guides []uint8, r uint64) uint64 {
	return uint64(guides[uint64(n.law)*guideSize+r%guideSize])
}

// mayStop returns undecided if draw r may end the lane at the node, and else 0.
func (n *node) mayStop(r uint64) uint64 { return (r/guideSize%coinSides - uint64(n.stop)) >> 56 }

// A Search grows up to [Lanes] independent samples breadth first. It belongs to
// one goroutine at a time.
//
// Every find takes one 64-bit draw: 8 bits for the guide to its count, 15 for its
// stop coin, and 40 for the throw that led to it. The first two are refined with
// further bits where they do not settle the matter.
type Search struct {
	*Table
	nodes []node // a private copy, since it holds the marks
	draws rng.Fast

	found  []Entry // in order of finding
	throws []Entry // waiting from head on
	head   int

	followed int // finds whose sure arcs have their throws
	withSure []Entry

	stops   *Stops
	stopped uint64 // lanes that met a stop
	purged  uint64 // those of them whose throws are gone

	// Work counts the roots and throws drawn, a measure of cost that needs no clock.
	Work int

	sample sampleScratch
}

// Acquire returns an empty search with no stops. [Search.Release] gives it back.
func (t *Table) Acquire() *Search {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := len(t.idle) - 1; last >= 0 {
		s := t.idle[last]
		t.idle = t.idle[:last]
		return s
	}
	return &Search{Table: t, nodes: slices.Clone(t.nodes)}
}

// Release keeps the search's memory for the next [Table.Acquire].
func (s *Search) Release() {
	s.Clear()
	s.StopAt(nil)
	s.Work = 0
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, s)
}

// Seed makes the search take its next draws from key.
func (s *Search) Seed(key rng.Key) { s.draws = key.Fast() }

func (s *Search) uniform() float64 {
	var r uint64
	r, s.draws = s.draws.Next()
	return float64(int64(r>>11)) * 0x1p-53
}

// Start adds node v, which no lane holds yet, to the first lanes of a search without stops.
func (s *Search) Start(v int32, lanes int) {
	first := len(s.found)
	s.nodes[v].seen = math.MaxUint64 >> (Lanes - lanes)
	s.found = slices.Grow(s.found, lanes)[:first+lanes]
	found := s.found[first:]
	for lane := range found {
		found[lane] = entry(v, lane)
	}
	s.throwFrom(found)
}

// Found returns everything found since the last Clear, valid until the next call.
func (s *Search) Found() []Entry { return s.found }

// Clear empties every lane.
func (s *Search) Clear() {
	nodes := s.nodes
	for _, e := range s.found {
		nodes[uint64(e)>>6].seen = 0
	}
	s.reset()
}

// Drain is [Search.Clear] that first adds every find to a count for its node and
// one for its lane.
func (s *Search) Drain(byNode []int32, byLane *[Lanes]int32) {
	nodes := s.nodes[:len(byNode)]
	if len(s.found) < len(nodes) {
		for _, e := range s.found {
			nodes[uint64(e)>>6].seen = 0
			byNode[uint64(e)>>6]++
			byLane[e&63]++
		}
	} else {
		for from := 0; from < len(nodes); from += math.MaxUint8 {
			sweep(nodes[from:min(from+math.MaxUint8, len(nodes))], byNode[from:], byLane)
		}
	}
	s.reset()
}

// sweep drains at most 255 nodes by their marks, with a byte to count each lane.
func sweep(nodes []node, byNode []int32, byLane *[Lanes]int32) {
	const ones = 0x0101010101010101
	var a, b, c, d, e, f, g, h uint64
	for v := range nodes {
		seen := nodes[v].seen
		nodes[v].seen = 0
		byNode[v] += int32(bits.OnesCount64(seen))
		a, b, c, d = a+seen&ones, b+seen>>1&ones, c+seen>>2&ones, d+seen>>3&ones
		e, f, g, h = e+seen>>4&ones, f+seen>>5&ones, g+seen>>6&ones, h+seen>>7&ones
	}
	for bit, counts := range [8]uint64{a, b, c, d, e, f, g, h} {
		for lane := bit; lane < Lanes; lane, counts = lane+8, counts>>8 {
			byLane[lane] += int32(counts & math.MaxUint8)
		}
	}
}

func (s *Search) reset() {
	s.found, s.throws = s.found[:0], s.throws[:0]
	s.head, s.followed, s.stopped, s.purged = 0, 0, 0, 0
	if s.stops != nil {
		for _, m := range s.stops.early { // a member that was a root has just lost its marks
			s.nodes[m].seen = math.MaxUint64
		}
	}
}

// Round finds what the previous round's finds lead to, and reports whether there
// was anything to follow. It is for searches without stops.
func (s *Search) Round() bool {
	s.throwSure()
	waiting := len(s.throws) - s.head
	for left := waiting; left > 0; {
		left -= s.advance(left)
	}
	return waiting > 0
}

// Finish grows every lane until it ends or stops.
func (s *Search) Finish() {
	for s.throwSure(); s.head < len(s.throws); {
		s.advance(stride)
		if s.stopped != s.purged {
			s.purge()
		}
		if s.sureStart != nil {
			s.throwSure()
		}
	}
}

// throwSure adds a throw for each sure arc of the latest finds.
func (s *Search) throwSure() {
	start, standIns := s.sureStart, s.standIns
	if start == nil {
		return
	}
	latest := s.found[s.followed:]
	withSure, count := slices.Grow(s.withSure[:0], len(latest))[:len(latest)], 0
	arcs := 0
	for _, e := range latest {
		v := uint64(e) >> 6
		own := int(start[v+1]) - int(start[v])
		withSure[count] = e
		count, arcs = count-(-own)>>63, arcs+own
	}
	tail := len(s.throws)
	throws := slices.Grow(s.throws, arcs+2)[:tail+arcs+2]
	for _, e := range withSure[:count] {
		v, lane := uint64(e)>>6, e&63
		first, end := int(start[v]), int(start[v+1])
		// Two at a time, needed or not, since the end of so short a loop cannot be guessed.
		for i, at := first, tail; i < end; i, at = i+2, at+2 {
			throws[at], throws[at+1] = standIns[i]|lane, standIns[i+1]|lane
		}
		tail += end - first
	}
	s.throws, s.withSure, s.followed = throws[:tail], withSure, len(s.found)
}

// purge drops the throws of stopped lanes, once they are a fair share of all.
func (s *Search) purge() {
	if len(s.throws)-s.head < 64 || 4*bits.OnesCount64(s.stopped^s.purged) < bits.OnesCount64(^s.purged)/2 {
		return
	}
	throws, alive, kept := s.throws, ^s.stopped, 0
	for _, e := range throws[s.head:] {
		throws[kept] = e
		kept += int(alive >> (e & 63) & 1)
	}
	s.throws, s.head, s.purged = throws[:kept], 0, s.stopped
}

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

// advance lands up to limit waiting throws, and returns how many it did.
//
// Most of the time goes on waiting for memory. So each step has a short loop of its own
// with no branch to guess, in which the processor can wait for many loads at once.
func (s *Search) advance(limit int) int {
	if s.head > 8*stride && s.head > len(s.throws)/2 {
		s.throws, s.head = s.throws[:copy(s.throws, s.throws[s.head:])], 0
	}
	throws := s.throws[s.head:min(s.head+min(limit, stride), len(s.throws))]
	s.head, s.Work = s.head+len(throws), s.Work+len(throws)
	if s.alias == nil {
		s.aimEvenly(throws)
	} else {
		s.aimByAlias(throws)
	}
	s.throwFrom(s.land(throws))
	return len(throws)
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
		s.found = slices.Grow(s.found, before+stride+1)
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
