package spread

import (
	"context"
	"sync/atomic"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// A Score is how one list of seeds did on the shared draws.
type Score struct {
	// Estimate is the spread of the whole list, by the network's goal.
	numeric.Estimate
	// ByBudget is the spread of its first 1, 2, ... seeds.
	ByBudget []numeric.Estimate `json:"byBudget" table:"-"`
	// Lead is its spread less that of the first list, run by run. Where the interval
	// holds 0, the two are too close to call.
	Lead numeric.Estimate `json:"lead"`
}

// Compare scores lists of seeds on the same runs, numbered from 0 as in
// [Cascade.Begin]. Every prefix of a list comes at the cost of the whole. It returns
// the scores and the number of runs, which is short only if ctx ended.
func Compare(ctx context.Context, net *Network, lists [][]int32, runs, seed int, progress parallel.Progress) ([]Score, int) {
	type tallies struct {
		prefixes   []numeric.Tally
		size, lead numeric.Tally
	}
	seeds := 1
	for _, list := range lists {
		seeds += len(list)
	}
	// Each block keeps a tally for every seed, so long lists get fewer blocks.
	const maxBlocks, maxTallies = 256, 1 << 22
	most := max(2, min(maxBlocks, maxTallies/seeds))
	blockRuns, played := max(16, (runs+most-1)/most), new(atomic.Int64)
	blocks := make([][]tallies, (runs+blockRuns-1)/blockRuns)
	cascades := make([]*Cascade, parallel.Workers())
	done := progress.Each(ctx, len(blocks), func(worker, block int) {
		if cascades[worker] == nil {
			cascades[worker] = NewCascade(net, seed)
		}
		c, results := cascades[worker], make([]tallies, len(lists))
		for i, list := range lists {
			results[i].prefixes = make([]numeric.Tally, len(list))
		}
		start := block * blockRuns
		run := start
		for ; run < min(start+blockRuns, runs) && (run == start || ctx.Err() == nil); run++ {
			first := 0.0
			for i, list := range lists {
				c.Begin(run)
				for j, v := range list {
					c.Seed(v)
					results[i].prefixes[j].Add(c.Worth())
				}
				if i == 0 {
					first = c.Worth()
				}
				results[i].size.Add(c.Worth())
				results[i].lead.Add(c.Worth() - first)
			}
		}
		blocks[block] = results
		played.Add(int64(run - start))
	})

	merged := func(pick func(block []tallies) numeric.Tally) numeric.Estimate {
		var total numeric.Tally
		for _, block := range blocks[:done] {
			total.Merge(pick(block))
		}
		return total.Estimate()
	}
	scores := make([]Score, len(lists))
	for i, list := range lists {
		scores[i] = Score{
			Estimate: merged(func(b []tallies) numeric.Tally { return b[i].size }),
			Lead:     merged(func(b []tallies) numeric.Tally { return b[i].lead }),
			ByBudget: make([]numeric.Estimate, len(list)),
		}
		for j := range list {
			scores[i].ByBudget[j] = merged(func(b []tallies) numeric.Tally { return b[i].prefixes[j] })
		}
	}
	return scores, int(played.Load())
}
