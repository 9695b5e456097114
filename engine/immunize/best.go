package immunize

import (
	"context"
	"slices"
)

// Optimiser names the search of this package, beside the [Baselines].
const Optimiser = "optimiser"

// Optimise returns the optimiser's plan. If ctx ends, the plan is within the budget but
// may be poor.
func Optimise(ctx context.Context, p *Problem, watch Watcher) Plan {
	if plan, ok := p.obvious(); ok {
		return plan
	}
	if p.Unit == Nodes {
		return vaccinate(ctx, p, watch)
	}
	return descend(ctx, p, watch)
}

// Best names the method that tries all the others.
const Best = "best"

// A Planner makes the plans of all methods for one network and threat, at any budget.
// It ranks for each baseline only once.
type Planner struct {
	problem   *Problem
	runs      int
	baselines map[string]func(budget float64) Plan
	last      Defence // methods often agree, as at a budget of 0
}

// NewPlanner returns a planner for the problem, whose own budget it ignores. Its
// verdicts have the given runs, as in [Problem.Judge].
func NewPlanner(p *Problem, runs int) *Planner {
	return &Planner{problem: p, runs: runs, baselines: map[string]func(float64) Plan{}}
}

// A Defence is a plan, the method that made it, and how it fares.
type Defence struct {
	Method  string
	Plan    Plan
	Verdict Verdict
}

// Defend returns a method's defence. The watcher hears 1 when there is a plan to judge.
func (pl *Planner) Defend(ctx context.Context, method string, budget float64, watch Watcher) Defence {
	first := method
	if method == Best {
		first = Optimiser
	}
	plan := pl.plan(ctx, first, budget, watch)
	watch.report(1, func() Plan { return plan })
	defence := pl.Judge(ctx, first, plan)
	if method == Best {
		return pl.challenge(ctx, defence, budget)
	}
	return defence
}

func (pl *Planner) plan(ctx context.Context, method string, budget float64, watch Watcher) Plan {
	p := pl.problem.WithBudget(budget)
	if plan, ok := p.obvious(); ok {
		return plan
	}
	if method == Optimiser {
		return Optimise(ctx, p, watch)
	}
	if pl.baselines[method] == nil {
		pl.baselines[method] = Baseline(p, method)
	}
	return pl.baselines[method](budget)
}

// Judge returns a method's plan with its verdict.
func (pl *Planner) Judge(ctx context.Context, method string, plan Plan) Defence {
	if !plan.equal(pl.last.Plan) || pl.last.Plan == nil {
		pl.last = Defence{Plan: plan, Verdict: pl.problem.Judge(ctx, plan, pl.runs)}
	}
	return Defence{method, plan, pl.last.Verdict}
}

// challenge lets every baseline try to beat a defence, and returns the winner.
//
// Any attack bounds a plan's worst case from below, so a hasty one is enough to dismiss
// most baselines. The others meet the holder in a trial with draws of its own, so that
// winning it does not flatter the winner's verdict.
func (pl *Planner) challenge(ctx context.Context, holder Defence, budget float64) Defence {
	const hastyRuns = 400
	p, key := pl.problem, pl.problem.Key.For("trials")
	tried := []Plan{holder.Plan}
	var bar *Verdict // the holder's, in the trial
	for _, name := range Baselines {
		if ctx.Err() != nil {
			break
		}
		rival := pl.plan(ctx, name, budget, nil)
		if slices.ContainsFunc(tried, rival.equal) {
			continue
		}
		tried = append(tried, rival)
		if v := p.try(ctx, rival, hastyRuns, true, key); v.Mean-float64(2*v.Stderr) > holder.Verdict.Interval[1] {
			continue
		}
		if bar == nil {
			bar = new(p.try(ctx, holder.Plan, 0, false, key))
		}
		if v := p.try(ctx, rival, 0, false, key); v.Mean < bar.Mean {
			if winner := pl.Judge(ctx, name, rival); ctx.Err() == nil {
				holder, bar = winner, &v
			}
		}
	}
	return holder
}
