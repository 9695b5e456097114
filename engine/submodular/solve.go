package submodular

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/rng"
)

// A Plan names a method, for callers that let their user choose.
type Plan struct {
	Problem
	// Method is "greedy", "lazy", "stochastic", "costaware", "exhaustive" or "best", which
	// is exhaustive where that is quick, and otherwise costaware followed by [Improve].
	Method  string
	Epsilon float64 // for Stochastic
	Key     rng.Key // for Stochastic
	Limit   int     // for Exhaustive and Improve
	NoBound bool    // skips the online bound, which can cost more than the search
}

// A Solution is a Result with what is proved about it.
type Solution struct {
	Result
	Bounds Bounds
	// Upper is the least bound on the optimum, and Certified is Value over it. Both
	// are 0 if nothing is proved.
	Upper, Certified float64
}

// Solve runs a method on a monotone submodular function, and bounds the optimum by
// the method's guarantee, the online bound and the ceiling of a [Capped] oracle.
func Solve(ctx context.Context, f Oracle, plan Plan) (Solution, error) {
	search, bound := plan.Problem, plan.Problem
	if !plan.NoBound {
		search.Progress, bound.Progress = plan.Progress.Part(0, 0.6), plan.Progress.Part(0.6, 1)
	}
	r, err := plan.run(ctx, f, search)
	s := Solution{Result: r}
	if err != nil || r.Partial {
		return s, err
	}
	var limits []float64
	if r.Guarantee > 0 {
		limits = append(limits, r.Value/r.Guarantee)
	}
	if !plan.NoBound {
		s.Bounds = Bound(ctx, f, bound, r.Items)
		if s.Partial = s.Bounds.Partial; s.Partial {
			hold(f, r.Items)
		}
		limits = append(limits, s.Bounds.Prefix...)
	}
	if len(limits) > 0 {
		if capped, ok := f.(Capped); ok {
			limits = append(limits, capped.Ceiling(plan.Among))
		}
		s.Upper = max(r.Value, slices.Min(limits))
		s.Certified = Bounds{Prefix: limits, Least: s.Upper}.Certified(r.Value)
	}
	return s, nil
}

func (plan *Plan) run(ctx context.Context, f Oracle, p Problem) (Result, error) {
	switch plan.Method {
	case "greedy":
		return Greedy(ctx, f, p), nil
	case "lazy":
		return Lazy(ctx, f, p), nil
	case "costaware":
		return CostAware(ctx, f, p), nil
	case "stochastic":
		if p.Costs != nil {
			return Result{}, errors.New("stochastic greedy chooses k items and knows nothing of costs; leave out the budget, or use costaware")
		}
		return Stochastic(ctx, f, p, plan.Epsilon, plan.Key), nil
	case "exhaustive":
		best, err := Exhaustive(ctx, f, p, plan.Limit)
		return inGreedyOrder(ctx, f, best), err
	case "best":
		if best, err := Exhaustive(ctx, f, p, plan.Limit/5); err == nil {
			return inGreedyOrder(ctx, f, best), nil
		}
		start, swaps := p, p
		start.Progress, swaps.Progress = p.Progress.Part(0, 0.3), p.Progress.Part(0.3, 1)
		return inGreedyOrder(ctx, f, Improve(ctx, f, swaps, CostAware(ctx, f, start), plan.Limit)), nil
	}
	return Result{}, fmt.Errorf("there is no method %q", plan.Method)
}

// inGreedyOrder sorts a set so that its gains diminish.
func inGreedyOrder(ctx context.Context, f Oracle, r Result) Result {
	if len(r.Items) > 0 {
		ordered := Lazy(context.WithoutCancel(ctx), f, Problem{K: len(r.Items), Among: r.Items})
		r.Items, r.Gains = ordered.Items, ordered.Gains
	}
	return r
}
