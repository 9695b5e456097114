package reach

import (
	"math"
	"math/bits"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// Stops end a sample as soon as it is known to hold one of a set of nodes.
//
// Under [Each] that can be known a step early: on finding v, one coin decides whether
// any arc between v and a member is live. Members then count as found in every
// lane, so that throws at those same arcs do nothing. Where samples grow fast,
// the step saved is most of the work.
type Stops struct {
	early  []int32   // the members, if they are met a step early
	nodes  []int32   // the nodes with a chance
	chance []float64 // per node
}

// Set makes the given nodes the members. To meet them a step early it takes the side
// opposite to the table's, or nil, and the table's weights. No search may be using the stops.
func (st *Stops) Set(t *Table, members []int32, opposite *graph.Adjacency, weight []float64) {
	if len(st.chance) != len(t.nodes) {
		*st = Stops{chance: make([]float64, len(t.nodes))}
	}
	chance := st.chance
	for _, v := range st.nodes {
		chance[v] = 0
	}
	st.early, st.nodes = st.early[:0], append(st.nodes[:0], members...)
	for _, m := range members {
		chance[m] = 1
	}
	if t.rule == One || opposite == nil {
		return
	}
	st.early = append(st.early, members...)
	for _, m := range members {
		ends, arcs := opposite.Of(m)
		nodes, n := slices.Grow(st.nodes, len(ends))[:len(st.nodes)+len(ends)], len(st.nodes)
		for i, v := range ends {
			before := chance[v]
			chance[v] = before + float64((1-before)*weight[arcs[i]])
			nodes[n] = v
			n += int((math.Float64bits(before) - 1) >> 63) // only if it had no chance yet
		}
		st.nodes = nodes[:n]
	}
}

// StopAt puts stops in force, or lifts them if given nil. The search must be empty.
func (s *Search) StopAt(stops *Stops) {
	nodes := s.nodes
	if old := s.stops; old != nil {
		for _, v := range old.nodes {
			nodes[v].stop = 0
		}
		for _, m := range old.early {
			nodes[m].seen = 0
		}
	}
	if s.stops = stops; stops == nil {
		return
	}
	for _, v := range stops.nodes {
		nodes[v].stop = uint16(min(int64(stops.chance[v]*coinSides)+1, coinSides))
	}
	s.reset()
}

// A Block holds finished samples, each grown from one root.
type Block struct {
	// Roots is the number of samples.
	Roots int
	// Alone lists the roots that made no throw: most of them, when weights are small.
	Alone []int32
	// Stopped counts the samples that met a stop.
	Stopped int
	// Entries holds the other samples, a batch of lanes at a time.
	Entries []Entry
	// Ends tells where in Entries each batch ends.
	Ends []int32
	// StoppedLanes marks the samples of each batch that met a stop.
	StoppedLanes []uint64
}

// Keep says which samples [Search.Sample] writes to a block's Entries.
type Keep int

// What to keep.
const (
	KeepNone    Keep = iota
	KeepWhole        // the samples that met no stop
	KeepVisited      // those, and the visited part of the others
)

// A drawnRoot is a root in its upper half, and its draw in the lower.
type drawnRoot uint64

// Sample grows one sample from each root, with draws from key.
// It overwrites the block, and leaves the search empty.
func (s *Search) Sample(key rng.Key, roots []int32, keep Keep, b *Block) {
	s.Seed(key)
	s.Work += len(roots)
	busy := s.setAsideAlone(roots, b)
	b.Roots, b.Stopped = len(roots), 0
	b.Entries, b.Ends, b.StoppedLanes = b.Entries[:0], b.Ends[:0], b.StoppedLanes[:0]
	for len(busy) > 0 {
		batch := min(Lanes, len(busy))
		s.startRoots(busy[:batch])
		busy = busy[batch:]
		s.Finish()
		b.Stopped += bits.OnesCount64(s.stopped)
		b.StoppedLanes = append(b.StoppedLanes, s.stopped)
		switch keep {
		case KeepNone:
			s.Clear()
		case KeepWhole:
			s.moveTo(b, ^s.stopped)
		case KeepVisited:
			s.moveTo(b, math.MaxUint64)
		}
	}
}

// setAsideAlone takes each root's draw. Roots that it shows to be alone go to the
// block; the others are returned with their draws.
func (s *Search) setAsideAlone(roots []int32, b *Block) []drawnRoot {
	n := len(roots)
	s.busy, b.Alone = slices.Grow(s.busy[:0], n), slices.Grow(b.Alone[:0], n)
	kept := s.sortRoots(roots, s.busy[:n], b.Alone[:n])
	busy := s.busy[:kept]
	if b.Alone = b.Alone[:n-kept]; s.sureStart != nil {
		const quiet = 0xffff00 // a draw with no throw and no stop, as each of these roots had
		b.Alone = slices.DeleteFunc(b.Alone, func(v int32) bool {
			sure := s.sureStart[v] < s.sureStart[v+1]
			if sure {
				busy = append(busy, drawnRoot(v)<<32|quiet)
			}
			return sure
		})
	}
	return busy
}

func (s *Search) sortRoots(roots []int32, busy []drawnRoot, alone []int32) (kept int) {
	nodes, guides, draws, r := s.nodes, s.guides, s.draws, uint64(0)
	for i, root := range roots {
		r, draws = draws.Next()
		v := uint64(uint32(root))
		busy[kept], alone[i-kept] = drawnRoot(v<<32|r&math.MaxUint32), root
		kept += int(-(nodes[v].guided(guides, r) | nodes[v].mayStop(r)) >> 63)
	}
	s.draws = draws
	return kept
}

// startRoots gives each root a lane of an empty search.
func (s *Search) startRoots(roots []drawnRoot) {
	s.found, s.throws = slices.Grow(s.found, Lanes)[:len(roots)], slices.Grow(s.throws, copies*Lanes)
	nodes, guides, found, throws := s.nodes, s.guides, s.found, s.throws[:copies*Lanes]
	tail, unsettled := 0, uint64(0)
	for lane, drawn := range roots {
		r, root, e := uint64(drawn), &nodes[drawn>>32], Entry(drawn>>32<<6)|Entry(lane)
		root.seen |= 1 << (lane & 63)
		found[lane] = e
		count := root.guided(guides, r) | root.mayStop(r)
		hard := (copies - count) >> 63
		unsettled |= hard << (lane & 63)
		fill(&throws[tail], e)
		tail += int(count & (hard - 1))
	}
	s.throws = s.throws[:tail]
	for ; unsettled != 0; unsettled &= unsettled - 1 {
		lane := bits.TrailingZeros64(unsettled)
		s.expand(s.found[lane], uint64(roots[lane]))
	}
}

// moveTo appends the given lanes to the block as a batch, and empties the search.
func (s *Search) moveTo(b *Block, lanes uint64) {
	kept := len(b.Entries)
	nodes, entries := s.nodes, slices.Grow(b.Entries, len(s.found))[:kept+len(s.found)]
	for _, e := range s.found {
		nodes[uint64(e)>>6].seen = 0
		entries[kept] = e
		kept += int(lanes >> (e & 63) & 1)
	}
	b.Entries, b.Ends = entries[:kept], append(b.Ends, int32(kept))
	s.reset()
}

// DropStopped turns a block drawn with [KeepVisited] into one drawn with [KeepWhole].
func (b *Block) DropStopped() {
	kept, from := 0, int32(0)
	for batch, end := range b.Ends {
		alive := ^b.StoppedLanes[batch]
		for _, e := range b.Entries[from:end] {
			b.Entries[kept] = e
			kept += int(alive >> (e & 63) & 1)
		}
		b.Ends[batch], from = int32(kept), end
	}
	b.Entries = b.Entries[:kept]
}

// Count returns the number of the block's kept samples that hold v.
func (b *Block) Count(v int32) (count int) {
	for _, root := range b.Alone {
		if root == v {
			count++
		}
	}
	for _, e := range b.Entries {
		if e.Node() == v {
			count++
		}
	}
	return count
}
