package influence

import (
	"context"
	"slices"

	"cascadelab/engine/reach"
)

// A pilot watches the first sets and picks sentinels: seeds fixed in advance, at
// which every later set is cut off (after Guo, Wang, Wei and Chen 2020, "Influence
// maximization revisited"). Where cascades are large this saves most of the work.
type pilot struct {
	work, sets int // nodes visited and sets drawn since the last promotion
	nodes      []visits
	touched    []int32
	mostSaved  int32
}

type visits struct {
	saved int32 // visits that stopping at the node would have saved
	met   int32 // sets that met it
}

const (
	minSaving = 0.3 // the share of the work that a sentinel must save
	minMet    = 4   // fewer sets than this say nothing about a node
)

// runPilot draws the first count sets into the collection, promoting sentinels on
// the way. It reports whether it finished.
func (s *selector) runPilot(ctx context.Context, count int) bool {
	p := &s.pilot
	p.nodes = resize(p.nodes, s.net.Graph.Nodes())
	defer p.forget()
	// A whole set may be most of the graph, so begin with very few.
	for batch := 2; s.sets < count && len(s.sentinels) < s.maxSentinels; batch = min(batch+batch/2, 256) {
		finished := s.draw(ctx, min(batch, count-s.sets), s.roots, reach.KeepVisited, func(b *reach.Block) bool {
			p.observe(b)
			b.DropStopped()
			s.add(b)
			return true
		})
		if !finished {
			return false
		}
		if v, ok := p.worthStopping(s.strength, s.minSetSize[min(len(s.sentinels), 1)]); ok {
			s.sentinels = append(s.sentinels, v)
			s.stopAt(s.sentinels)
			p.forget()
			batch = max(batch/2, 4)
		}
	}
	return true
}

func (p *pilot) observe(b *reach.Block) {
	p.sets += b.Roots
	p.work += len(b.Alone) + len(b.Entries)
	nodes, count, mostSaved := p.nodes, len(p.touched), p.mostSaved
	touched, from := slices.Grow(p.touched, len(b.Entries))[:count+len(b.Entries)], int32(0)
	for _, end := range b.Ends {
		var later [reach.Lanes]int32
		batch := b.Entries[from:end]
		for i := len(batch) - 1; i >= 0; i-- {
			e := uint64(batch[i])
			n, after := &nodes[e>>6], later[e&63]
			touched[count] = int32(e >> 6)
			count -= (int(n.met) - 1) >> 63 // only if it is new
			n.saved, n.met, later[e&63] = n.saved+after, n.met+1, after+1
			mostSaved = max(mostSaved, n.saved)
		}
		from = end
	}
	p.touched, p.mostSaved = touched[:count], mostSaved
}

// worthStopping returns the strongest node that would have saved enough.
func (p *pilot) worthStopping(strength []float32, minSetSize int) (best int32, ok bool) {
	enough := int32(minSaving * float64(p.work))
	if p.work < minSetSize*p.sets || p.mostSaved < enough {
		return 0, false
	}
	for _, v := range p.touched {
		if n := p.nodes[v]; n.saved >= enough && n.met >= minMet && (!ok || strength[v] > strength[best]) {
			best, ok = v, true
		}
	}
	return best, ok
}

// forget leaves all visits zero, as the next pilot expects them.
func (p *pilot) forget() {
	for _, v := range p.touched {
		p.nodes[v] = visits{}
	}
	p.touched, p.work, p.sets, p.mostSaved = p.touched[:0], 0, 0, 0
}

// retireSentinels replaces each sentinel that the other seeds have made idle, as they
// do once they start the same large cascade without it, with greedy's next pick. It
// does at most the given work. The seeds are validated afterwards, so it risks no δ.
func (s *selector) retireSentinels(ctx context.Context, seeds []int32, work int) []int32 {
	// A test draws as many sets as would give the next pick this many hits.
	const evenHits = 16
	spares := s.choose(min(s.K+len(s.sentinels), len(s.open)), s.sentinels, s.open)[s.K:]
	if s.lastGain < evenHits {
		return seeds
	}
	roots, limit := independentRoots(s.open, s.Key.For("retirement")), s.work+work
	for _, sentinel := range slices.Backward(s.sentinels[:len(spares)]) {
		without := append(slices.DeleteFunc(slices.Clone(seeds), func(v int32) bool { return v == sentinel }), spares[0])
		s.stopAt(without)
		hits := 0
		idle := s.draw(ctx, int(float64(s.sets)*evenHits/float64(s.lastGain)), roots, reach.KeepWhole, func(b *reach.Block) bool {
			hits += b.Count(sentinel)
			return hits < evenHits*3/4 && s.work < limit
		})
		if idle {
			seeds, spares = without, spares[1:]
		}
	}
	return seeds
}
