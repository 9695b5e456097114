package sat

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
)

// A Landmark is a known density of random 3-SAT, in the limit of many variables.
type Landmark struct {
	Density float64 `json:"density"`
	Meaning string  `json:"meaning"`
	Status  string  `json:"status"`           // proved, predicted, observed or conjectured
	Method  Method  `json:"method,omitempty"` // whose limit it is
}

// Landmarks returns the known densities in ascending order.
func Landmarks() []Landmark {
	return []Landmark{
		{1.637, "pure literals stop working", "proved", PureLiteral},
		{8.0 / 3, "unit clauses stop working", "proved", UnitClause},
		{3.26, "the best myopic rule works up to here", "proved", ""},
		{3.52, "satisfiable at least up to here", "proved", ""},
		{3.86, "solutions split into clusters", "predicted", Beliefs},
		{4.15, "WalkSAT stops working", "observed", WalkSAT},
		{4.25, "survey propagation stops working", "observed", Surveys},
		{4.267, "no solutions beyond here", "conjectured", ""},
	}
}

// A Point tells how often a method solved random formulas of one density.
type Point struct {
	Density float64          `json:"density"`
	Solved  int              `json:"solved"`
	Success numeric.Estimate `json:"success"`
	// Fixed is the mean share of the variables that were set before any WalkSAT.
	Fixed float64 `json:"fixed"`
}

// Measure runs a method on random formulas. Under one key, all methods meet the same ones.
func Measure(ctx context.Context, n int, density float64, planted bool, trials int, opt Options, progress parallel.Progress) (Point, error) {
	solved, fixed, errs := make([]bool, trials), make([]int, trials), make([]error, trials)
	progress.Each(ctx, trials, func(_, trial int) {
		f, err := Random(n, density, planted, opt.Key.For("formula").At(trial))
		if err == nil {
			var outcome Outcome
			own := opt
			own.Key = opt.Key.For("search").At(trial)
			outcome, err = Solve(ctx, f, own)
			solved[trial], fixed[trial] = outcome.Assignment != nil, outcome.Fixed
		}
		errs[trial] = err
	})
	point, set := Point{Density: density}, 0
	for trial, err := range errs {
		if err != nil {
			return Point{}, err
		}
		if set += fixed[trial]; solved[trial] {
			point.Solved++
		}
	}
	point.Success, point.Fixed = numeric.Proportion(point.Solved, trials), float64(set)/float64(n*trials)
	return point, ctx.Err()
}
