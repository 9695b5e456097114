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
)

// A Search grows up to [Lanes] independent samples breadth first. It belongs to
// one goroutine at a time.
//
// Every find takes one 64-bit draw: 8 bits for the guide to its count, 16 for its
// stop coin, and 40 for the throw that led to it. The first two are refined with
// further bits where they do not settle the matter.
type Search struct {
	*Table
	nodes []node // a private copy, since it holds the marks
	state uint64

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
func (s *Search) Seed(key rng.Key) { s.state = uint64(key) }

func (s *Search) draw() uint64 {
	s.state += rng.Step
	return rng.Mix(s.state)
}

func (s *Search) uniform() float64 { return float64(int64(s.draw()>>11)) * 0x1p-53 }

// Start adds node v, which no lane holds yet, to the first lanes of a search without stops.
func (s *Search) Start(v int32, lanes int) {
	n, first := &s.nodes[v], len(s.found)
	n.seen = math.MaxUint64 >> (Lanes - lanes)
	s.found = slices.Grow(s.found, lanes)[:first+lanes]
	found, guide := s.found[first:], s.guides[n.guide:][:guideSize]
	for lane := 0; lane < lanes; {
		tail, state := len(s.throws), s.state
		throws := slices.Grow(s.throws, 2*copies*Lanes)[:tail+2*copies*Lanes]
		count := 0
		for ; lane < lanes && count <= 2*copies; lane++ {
			tail += count
			state += rng.Step
			found[lane], count = entry(v, lane), int(guide[rng.Mix(state)&0xff])
			fill(&throws[tail], found[lane])
			fill(&throws[tail+copies], found[lane])
		}
		if s.throws, s.state = throws[:tail], state; count <= 2*copies {
			s.throws = throws[:tail+count]
		} else {
			s.expand(found[lane-1], rng.Mix(state))
		}
	}
}

// Found returns everything found since the last Clear, valid until the next call.
func (s *Search) Found() []Entry { return s.found }

// Clear empties every lane.
func (s *Search) Clear() {
	nodes := s.nodes
	for _, e := range s.found {
		nodes[e>>6].seen = 0
	}
	s.reset()
}

// Drain is [Search.Clear] that first adds every find to a count for its node and
// one for its lane.
func (s *Search) Drain(byNode []int32, byLane *[Lanes]int32) {
	nodes := s.nodes
	for _, e := range s.found {
		nodes[e>>6].seen = 0
		byNode[e>>6]++
		byLane[e&63]++
	}
	s.reset()
}

func (s *Search) reset() {
	s.found, s.throws = s.found[:0], s.throws[:0]
	s.head, s.followed, s.stopped, s.purged = 0, 0, 0, 0
	if s.stops != nil && s.rule == Each {
		for _, m := range s.stops.members { // a member that was a root has just lost its marks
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
	for _, e := range latest {
		withSure[count] = e
		count += int(uint64(int64(start[e>>6])-int64(start[e>>6+1])) >> 63)
	}
	throws := s.throws
	for _, e := range withSure[:count] {
		for _, standIn := range standIns[start[e>>6]:start[e>>6+1]] {
			throws = append(throws, standIn|e&63)
		}
	}
	s.throws, s.withSure, s.followed = throws, withSure, len(s.found)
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
	n := &s.nodes[e>>6]
	if uint32(r>>8&0xffff) < n.stop && s.uniform()*float64(n.stop) < s.stops.chance[e>>6]*(1<<16) {
		s.stopped |= 1 << (e & 63)
		return
	}
	throws := int(s.guides[n.guide+uint32(r&0xff)])
	if throws == undecided {
		throws = s.counts[n.guide/guideSize].at((float64(int64(r&0xff)) + s.uniform()) / guideSize)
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

// advance resolves up to limit throws, and returns how many it did.
func (s *Search) advance(limit int) int {
	limit = min(limit, stride)
	if s.head > 8*stride && s.head > len(s.throws)/2 {
		s.throws, s.head = s.throws[:copy(s.throws, s.throws[s.head:])], 0
	}
	if cap(s.throws)-len(s.throws) < copies*(stride+1) || cap(s.found)-len(s.found) <= stride {
		s.throws, s.found = slices.Grow(s.throws, 2*copies*stride), slices.Grow(s.found, 2*stride)
	}
	before := s.head
	var unsettled bool
	if s.alias == nil {
		unsettled = resolve[even](s, before+limit)
	} else {
		unsettled = resolve[uneven](s, before+limit)
	}
	s.Work += s.head - before
	if unsettled {
		s.expand(s.found[len(s.found)-1], rng.Mix(s.state))
	}
	return s.head - before
}

// These types make the compiler emit resolve once for each kind of slot, with the
// choice between them gone from the loop.
type (
	even   [0]byte
	uneven [1]byte
)

// resolve is the hot loop. It lands throws until it reaches end, runs out, or
// makes a find that needs [Search.expand], which it reports.
//
// It has no call and no branch but its exits: in Go's WebAssembly every jump taken
// goes through a table, and a wrong guess costs more than a whole throw.
func resolve[Slots even | uneven](s *Search, end int) (unsettled bool) {
	var kind Slots
	nodes, ends, alias, guides := s.nodes, s.ends, s.alias, s.guides
	throws, head, tail := s.throws[:cap(s.throws)], s.head, len(s.throws)
	found, finds := s.found[:cap(s.found)], len(s.found)
	state, stopped := s.state, s.stopped
	for head < tail && head < end {
		e := uint64(throws[head])
		head++
		state += rng.Step
		r := rng.Mix(state)

		from := &nodes[e>>6]
		pick := r >> 24 * uint64(from.slots)
		var v uint64
		if len(kind) == 0 {
			v = uint64(ends[uint64(from.first)+pick>>40])
		} else {
			a := &alias[uint64(from.first)+pick>>40]
			v = uint64(a.ends[(pick>>8&0xffffffff-uint64(a.cut))>>63])
		}

		to, lane := &nodes[v], e&63
		fresh := ^(to.seen | stopped) >> lane & 1
		to.seen |= fresh << lane
		e = v<<6 | lane
		found[finds] = Entry(e)
		finds += int(fresh)

		mayStop := (r>>8&0xffff - uint64(to.stop)) >> 56
		count := (uint64(guides[uint64(to.guide)+r&0xff]) | mayStop) & -fresh
		if count > copies {
			unsettled = true
			break
		}
		fill(&throws[tail], Entry(e))
		tail += int(count)
	}
	s.throws, s.head, s.found, s.state = throws[:tail], head, found[:finds], state
	return unsettled
}
