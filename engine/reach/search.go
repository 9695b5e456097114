package reach

import (
	"math"
	"math/bits"
	"slices"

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

// A Search grows up to [Lanes] independent samples breadth first. It belongs to
// one goroutine at a time.
//
// A throw takes one 64-bit draw, and so does a find: 8 bits for the guide to its count
// and 15 for its stop coin, refined with further bits where they do not settle the matter.
type Search struct {
	*Table
	nodes []node // a private copy, since it holds the marks
	draws rng.Fast

	found  []Entry // in order of finding
	throws []Entry // waiting from head on
	head   int

	followed       int // finds whose sure arcs have been listed
	withSure, sure []Entry

	stops   *Stops
	stopped uint64 // lanes that met a stop
	purged  uint64 // those of them whose throws are gone

	// Work counts the roots and throws drawn, a measure of cost that needs no clock.
	Work int

	busy []drawnRoot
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

// Drain is [Search.Clear] that first adds every find to a count for its node.
func (s *Search) Drain(byNode []int32) {
	nodes := s.nodes[:len(byNode)]
	if len(s.found) < len(nodes) {
		for _, e := range s.found {
			nodes[uint64(e)>>6].seen = 0
			byNode[uint64(e)>>6]++
		}
	} else {
		for v := range nodes {
			byNode[v] += int32(bits.OnesCount64(nodes[v].seen))
			nodes[v].seen = 0
		}
	}
	s.reset()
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
	sure, waiting := s.listSure(), len(s.throws)-s.head
	for left := waiting; left > 0; {
		left -= s.advance(left)
	}
	s.arrive(sure)
	return waiting+len(sure) > 0
}

// Finish grows every lane until it ends or stops.
func (s *Search) Finish() {
	for s.head < len(s.throws) || s.sureStart != nil && s.followed < len(s.found) {
		s.advance(stride)
		if s.sureStart != nil {
			s.arrive(s.listSure())
		}
		if s.stopped != s.purged {
			s.purge()
		}
	}
}

// listSure returns the far ends of the sure arcs of the latest finds.
func (s *Search) listSure() []Entry {
	start, ends := s.sureStart, s.sureEnds
	if start == nil {
		return nil
	}
	latest := s.found[s.followed:]
	withSure, count, arcs := slices.Grow(s.withSure[:0], len(latest))[:len(latest)], 0, 0
	for _, e := range latest {
		v := uint64(e) >> 6
		own := int(start[v+1]) - int(start[v])
		withSure[count] = e
		count, arcs = count-(-own)>>63, arcs+own
	}
	sure, tail := slices.Grow(s.sure[:0], arcs+1)[:arcs+1], 0
	for _, e := range withSure[:count] {
		v, lane := uint64(e)>>6, e&63
		first, end := int(start[v]), int(start[v+1])
		// Two at a time, needed or not, since the end of so short a loop cannot be guessed.
		for i, at := first, tail; i < end; i, at = i+2, at+2 {
			sure[at], sure[at+1] = ends[i]|lane, ends[i+1]|lane
		}
		tail += end - first
	}
	s.sure, s.withSure, s.followed = sure, withSure, len(s.found)
	return sure[:tail]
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
