package edit

import (
	"context"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Link is the tail and head of a new edge.
type Link [2]int32

// linkWork bounds the candidates for one link, times the pairs of nodes that each is weighed on.
const linkWork = 200_000_000

// Shortcuts looks for k new edges that gain the most, or fewer if every pair is linked by
// then. It adds the best one k times; on a network small enough to try every pair it then
// swaps each for the best other. Only one edge, on such a network, is proved optimal.
func (d *Distances) Shortcuts(ctx context.Context, k int, key rng.Key, progress parallel.Progress) (links []Link, optimal bool) {
	n := d.g.Nodes()
	candidates := linkWork / max(n*n, 1)
	everyPair := n*n <= candidates
	for now := d; len(links) < k && ctx.Err() == nil; {
		link, gain := now.bestLink(candidates, key.At(len(links)))
		if gain == 0 {
			break
		}
		links, now = append(links, link), now.With(link)
		progress.Report(len(links), k+1)
	}
	const mostPasses = 3
	for pass, improved := 0, everyPair && len(links) > 1; improved && pass < mostPasses; pass++ {
		improved = false
		for i := 0; i < len(links) && ctx.Err() == nil; i++ {
			others := d.With(slices.Delete(slices.Clone(links), i, i+1)...)
			if link, gain := others.bestLink(candidates, key); gain > others.gain(links[i]) {
				links[i], improved = link, true
			}
		}
	}
	return links, everyPair && k == 1
}

// bestLink tries every pair if there are no more than the candidates. Otherwise it takes the
// best of a sample, and moves its ends to their neighbours for as long as that helps.
func (d *Distances) bestLink(candidates int, key rng.Key) (best Link, most int64) {
	try := func(u, v int32) {
		if gain := d.gain(Link{u, v}); gain > most {
			best, most = Link{u, v}, gain
		}
	}
	n := d.g.Nodes()
	if n*n <= candidates {
		for u := range int32(n) {
			for v := range int32(n) {
				if u < v || d.g.Directed {
					try(u, v)
				}
			}
		}
		return best, most
	}
	for i := range candidates {
		try(int32(rng.Below(key.Bits(2*i), n)), int32(rng.Below(key.Bits(2*i+1), n)))
	}
	for before, left := int64(0), 4*candidates; most > before && left > 0; {
		from := best
		before = most
		for _, side := range []*graph.Adjacency{d.g.Out(), d.g.In()} {
			tails, _ := side.Of(from[0])
			heads, _ := side.Of(from[1])
			for _, u := range tails {
				try(u, from[1])
			}
			for _, v := range heads {
				try(from[0], v)
			}
			if left -= len(tails) + len(heads); !d.g.Directed {
				break
			}
		}
	}
	return best, most
}
