package seeding

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// Judge scores lists of seeds on the same runs, or exactly where that is quick. It
// returns the number of runs, which is 0 if the scores are exact.
func Judge(ctx context.Context, net *spread.Network, lists [][]int32, runs, seed int, progress parallel.Progress) ([]numeric.Estimate, int, error) {
	estimates := make([]numeric.Estimate, len(lists))
	if !Exactly(net) {
		scores, _ := spread.Compare(ctx, net, lists, runs, seed, progress)
		for i, score := range scores {
			estimates[i] = score.Estimate
		}
		return estimates, runs, ctx.Err()
	}
	for i, seeds := range lists {
		d, err := spread.Exact(ctx, net, seeds, nil)
		if err != nil {
			return nil, 0, err
		}
		estimates[i] = numeric.Exactly(d.Mean)
	}
	return estimates, 0, nil
}

// Anywhere estimates the worth of k seeds that are drawn afresh for every run.
func Anywhere(ctx context.Context, net *spread.Network, k, runs, seed int) numeric.Estimate {
	c, open := spread.NewCascade(net, seed), net.Open()
	var worth numeric.Tally
	for run := 0; run < runs && ctx.Err() == nil; run++ {
		c.Begin(run)
		for draws := rng.New(seed, "anywhere").At(run).Stream(); len(c.Active()) < min(k, len(open)); {
			c.Seed(open[draws.IntN(len(open))])
		}
		worth.Add(c.Worth())
	}
	return worth.Estimate()
}
