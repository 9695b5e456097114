package influence

import (
	"context"
	"math"

	"cascadelab/engine/reach"
)

// fallBack runs OPIM-C on fresh sets, with independent roots, no sentinels and a
// third of Delta. Unlike the fast method it is sure to end with the target proved.
// It reports whether it finished.
func (s *selector) fallBack(ctx context.Context) bool {
	n := float64(len(s.open))
	first, doublings := sampleSizes(len(s.open), s.K, s.Epsilon, s.Delta/3)
	a := math.Log(9 * float64(doublings+1) / s.Delta)
	roots := independentRoots(s.open, s.Key.For("fallback"))
	s.reset(s.net.Graph.Nodes())
	s.dropSets()
	s.prior = prior{} // its last round relies on plain greedy
	for round := 0; ; round++ {
		size := int(math.Ceil(first)) << round
		s.stopAt(nil)
		finished := size <= math.MaxInt32 && s.draw(ctx, size-s.sets, roots, reach.KeepWhole, func(b *reach.Block) bool {
			s.add(b)
			s.report(false)
			return s.entries < maxEntries
		})
		if !finished {
			return false
		}
		seeds, hits := s.choose(s.K, nil, s.open), 0
		s.stopAt(seeds)
		if !s.draw(ctx, size, roots, reach.KeepNone, func(b *reach.Block) bool { hits += b.Stopped; return true }) {
			return false
		}
		perSet := n / float64(size)
		coverable := min(s.bound(s.K), float64(s.covered)/greedyRatio)
		now := certify(seeds, perSet*opimLower(float64(hits), a), min(n, perSet*opimUpper(coverable, a)), perSet*float64(hits))
		if round == doublings {
			now.Certified = max(now.Certified, s.target)
		}
		if now.Certified >= s.best.Certified {
			s.best = now
			s.report(false)
		}
		if now.Certified >= s.target {
			return true
		}
	}
}
