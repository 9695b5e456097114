package influence

import "cascadelab/engine/reach"

// A store gives one worker room for entries, in slabs that never move. Sets are then
// written once: in a short run, touching new memory costs as much as drawing them.
type store struct {
	slabs [][]reach.Entry
	used  int           // slabs
	free  []reach.Entry // empty, with the rest of the last slab as its capacity
	last  int           // the size of the last block
}

const slabSize = 1 << 18

// room returns an empty slice that will probably hold the next block.
func (s *store) room() []reach.Entry {
	if cap(s.free) <= min(2*s.last, slabSize/4) {
		if s.used == len(s.slabs) {
			s.slabs = append(s.slabs, make([]reach.Entry, 0, slabSize))
		}
		s.free, s.used = s.slabs[s.used], s.used+1
	}
	return s.free
}

// keep takes what was appended to the room.
func (s *store) keep(entries []reach.Entry) { s.free, s.last = entries[len(entries):], len(entries) }

// empty makes all the room free again.
func (s *store) empty() { s.used, s.free = 0, nil }
