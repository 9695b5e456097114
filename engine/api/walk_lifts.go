//go:build !core

package api

import (
	"context"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/submodular"
	"cascadelab/engine/subset"
	"cascadelab/engine/walk"
)

var _ = define(Operation{Name: "lifts", Help: "place lifts to the summit where they save a walk the most steps"}, walkLifts)

// LiftsRequest asks for the nodes from which a walk is taken straight to the top.
type LiftsRequest struct {
	WalkTuning
	Method string `json:"method" default:"exponential" options:"vanilla,exponential,laplacian" help:"which walk they are for"`
	Challenge
}

// LiftsResult holds the expected steps to a lift or a summit, from a random start.
type LiftsResult struct {
	ChallengeChoice
	Score float64 `json:"score"`
	// Interval is there if the steps were simulated, as they are on more than 1,000 nodes.
	Interval *[2]float64 `json:"interval,omitempty"`
	Method   string      `json:"method"`
	ComponentEcho
}

func walkLifts(ctx context.Context, job *Job, req *LiftsRequest) (*LiftsResult, error) {
	const runs, patience, longest = 200, 100_000, 1e30
	w, err := req.ground(ctx, job, req.Method == "laplacian", false)
	if err != nil {
		return nil, err
	}
	c, n := req.chain(w, req.Method), len(w.Height)
	// The only error is the context's, which is read at the end.
	steps := func(lifts []int32) (mean numeric.Estimate, unfinished int) {
		if n > walk.UsuallyExact {
			sampled, _ := c.WithLifts(lifts).Simulate(ctx, walk.Anywhere, []int{0}, runs, patience, rng.New(req.RNG, "walks"), nil)
			return sampled.Hitting, sampled.Unfinished
		}
		if times, _ := c.WithLifts(lifts).HittingTimes(ctx); times != nil {
			return numeric.Exactly(spectral.Dot(times, walk.Anywhere.Law(n))), 0
		}
		return numeric.Exactly(longest), 0
	}
	lifts, choice, err := req.choose(ctx, job, challengeRows(w.g, w.part), func() subset.Search {
		savings := c.Savings(ctx, rng.New(req.RNG, "lifts"))
		return subset.Search{
			Items:  subset.Ranked(n, savings.Gain),
			Starts: [][]int32{submodular.Lazy(ctx, savings, submodular.Problem{K: min(req.K, n)}).Items},
			Score: func(lifts []int32) float64 {
				mean, _ := steps(lifts)
				return -mean.Mean
			},
			Trials: challengeTrials(int(math.Min(challengeWork, float64(n)*float64(n)*float64(8+n/30)))),
		}
	})
	if err != nil {
		return nil, err
	}
	mean, unfinished := steps(lifts)
	r := &LiftsResult{ChallengeChoice: choice, Score: mean.Mean, Method: req.Method}
	if n > walk.UsuallyExact {
		r.Interval = &mean.Interval
	} else if r.Score == longest {
		w.note("From some node the walk needs more than 10^30 steps.")
	}
	if unfinished > 0 {
		w.note("The walk gave up after %d steps in %d of %d runs, so its time is too low.", patience, unfinished, runs)
	}
	r.ComponentEcho = w.facts.ComponentEcho
	return r, ctx.Err()
}
