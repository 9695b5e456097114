//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/immunize"
	"cascadelab/engine/numeric"
)

var (
	_ = define(Operation{Name: "immunize", Help: "spend a budget so that the worst outbreak spreads least"}, planDefence)
	_ = define(Operation{Name: "attack", Help: "answer your own immunization plan with the worst outbreak"}, attackDefence)
	_ = define(Operation{Name: "defences", Help: "judge your plan, the optimiser's and the baselines', at one budget or several"}, compareDefences)
)

// Judging is embedded in the requests that get verdicts.
type Judging struct {
	Runs    int  `json:"runs" min:"2" max:"100000000" help:"simulations behind each figure (default: 1,000 to 20,000, as many as are quick)"`
	Drawing bool `json:"drawing" help:"also give what a drawing needs: a histogram, each node's chance, and the share bought of every arc or node"`
}

// ImmunizeRequest asks for a plan.
type ImmunizeRequest struct {
	Defending
	Unit   immunize.Unit `json:"unit" default:"arcs" options:"arcs,doses,nodes" help:"what the budget buys: weight off single arcs, doses from 0 to 1, or whole nodes"`
	Budget Amount        `json:"budget" default:"10%" help:"weight to remove, or a number of doses or nodes; 20% is a share of all"`
	Method string        `json:"method" default:"best" options:"best,optimiser,uniform,random,degree,adaptive,adaptive-count,acquaintance,netshield,netmelt" help:"best runs the optimiser and lets every baseline challenge it"`
	Judging
}

// ImmunizeResult is a plan, with the spread of the threat before and after it. News of
// the search has the plan alone, and 0 runs.
type ImmunizeResult struct {
	Before         float64    `json:"before"`
	BeforeInterval [2]float64 `json:"beforeInterval"`
	BeforeAttack   NodeList   `json:"beforeAttack"`
	ImmunizeOutcome
	Method string `json:"method"`
	// Winner is the method that made the plan.
	Winner string `json:"winner"`
	ImmunizePlan
	// Film holds the shares after each step of the search, one after another, for a drawing.
	Film    []float32 `json:"film,omitempty" table:"-"`
	Partial bool      `json:"partial,omitempty"`
	DefendingEcho
}

// maxFilmedItems is the number of arcs or nodes past which a search is slow enough to watch live.
const maxFilmedItems = 4000

// An ImmunizeOutcome is how a plan fares against a fresh attack, on fresh draws.
type ImmunizeOutcome struct {
	After         float64    `json:"after"`
	AfterInterval [2]float64 `json:"afterInterval"`
	AfterStderr   float64    `json:"afterStderr" table:"-"`
	// Attack is the attacker's answer to the plan. Random outbreaks have none.
	Attack NodeList `json:"attack"`
	Runs   int      `json:"runs"`
	Spent  float64  `json:"spent"`
	// The rest is for a drawing. Shares is by arc or by node, and Chances, of being
	// reached, by node, in the graph's order.
	Histogram *Histogram `json:"histogram,omitempty" table:"-"`
	Shares    []float32  `json:"shares,omitempty" table:"-"`
	Chances   []float32  `json:"chances,omitempty" table:"-"`
}

func (j Judging) outcome(p *immunize.Problem, plan immunize.Plan, v immunize.Verdict) ImmunizeOutcome {
	o := ImmunizeOutcome{
		After: v.Mean, AfterInterval: v.Interval, AfterStderr: v.Stderr,
		Attack: append(NodeList{}, p.Net.Graph.IDsOf(v.Seeds)...), Runs: v.Runs, Spent: plan.Cost(),
	}
	if j.Drawing {
		if o.Shares = immunizeShares(p, plan); v.Runs > 0 {
			o.Histogram, o.Chances = new(histogramOf(v.Sizes)), make([]float32, len(v.Hits))
			for node, hits := range v.Hits {
				o.Chances[node] = float32(float64(hits) / float64(v.Runs))
			}
		}
	}
	return o
}

func planDefence(ctx context.Context, job *Job, req *ImmunizeRequest) (*ImmunizeResult, error) {
	p, echo, err := req.problem(job, req.Unit, &req.Budget)
	if err != nil {
		return nil, err
	}
	with := func(d immunize.Defence) *ImmunizeResult {
		return &ImmunizeResult{
			BeforeAttack: NodeList{}, ImmunizeOutcome: req.outcome(p, d.Plan, d.Verdict), Method: req.Method, Winner: d.Method,
			Partial: true, DefendingEcho: echo,
		}
	}
	var film []float32
	filming := req.Drawing && len(p.Nothing()) <= maxFilmedItems
	defence := immunize.NewPlanner(p, req.Runs).Defend(ctx, req.Method, p.Budget, func(done float64, sofar func() immunize.Plan) {
		news := Progress{Stage: "Planning", Done: 0.6 * done, Milestone: done == 1}
		if news.Milestone {
			news.Stage = "Attacking the plan"
		} else if filming {
			film = append(film, immunizeShares(p, sofar())...)
		}
		if news.Milestone || req.Drawing {
			news.Partial = func() any {
				plan := sofar()
				r := with(immunize.Defence{Method: req.Method, Plan: plan})
				if !req.Drawing {
					r.ImmunizePlan = immunizePlanOf(p, plan)
				}
				return r
			}
		}
		job.Report(news)
	})
	job.Report(Progress{Stage: "Attacking without the plan", Done: 0.9})
	unaided := func(ctx context.Context, runs int) immunize.Verdict {
		if defence.Plan.Cost() == 0 {
			return defence.Verdict
		}
		return p.Judge(ctx, p.Nothing(), runs)
	}
	var before immunize.Verdict
	if ctx.Err() == nil {
		before = unaided(ctx, req.Runs)
	}
	stopped := ctx.Err() != nil
	if ctx = context.WithoutCancel(ctx); stopped { // the plan so far still gets true figures
		defence.Verdict = p.Judge(ctx, defence.Plan, 0)
		before = unaided(ctx, 0)
	}
	r := with(defence)
	r.ImmunizePlan, r.Film = immunizePlanOf(p, defence.Plan), film
	if req.Relative {
		r.inShares(p, defence.Plan)
	}
	r.Before, r.BeforeInterval, r.Partial = before.Mean, before.Interval, stopped
	r.BeforeAttack = append(r.BeforeAttack, p.Net.Graph.IDsOf(before.Seeds)...)
	return r, nil
}

// AttackRequest brings a plan to be judged. What the budget cannot pay for is left out.
type AttackRequest struct {
	OwnDefence
	Judging
}

// AttackResult is the verdict on a plan.
type AttackResult struct {
	ImmunizeOutcome
	// Asked is what the whole plan costs.
	Asked float64 `json:"asked"`
	// ImmunizePlan is what was bought.
	ImmunizePlan
	DefendingEcho
}

func attackDefence(ctx context.Context, job *Job, req *AttackRequest) (*AttackResult, error) {
	p, purchases, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	plan, asked := p.Buy(purchases, p.Budget), p.Buy(purchases, math.Inf(1)).Cost()
	if asked > p.Budget*(1+1e-9) {
		echo.Notes = append(echo.Notes, fmt.Sprintf("The plan costs %.6g, so it was bought in order until the budget ran out.", asked))
	}
	job.Report(Progress{Stage: "Attacking"})
	return &AttackResult{req.outcome(p, plan, p.Judge(ctx, plan, req.Runs)), asked, immunizePlanOf(p, plan), echo}, ctx.Err()
}

// DefencesRequest asks for methods side by side.
type DefencesRequest struct {
	OwnDefence
	Budget  Amount   `json:"budget" default:"10%" help:"weight to remove, or a number of doses or nodes; 20% is a share of all"`
	Steps   int      `json:"steps" default:"1" min:"1" max:"100" help:"above 1, a curve: the budgets from 0 to budget in this many steps"`
	Methods []string `json:"methods" help:"you, and methods of the immunize command (default: you if you bring a plan, best and all baselines)"`
	Runs    int      `json:"runs" min:"2" max:"100000000" help:"simulations behind each figure (default: 1,000 to 20,000, as many as are quick)"`
}

// DefencesResult has a row for each budget and method. Your own rows end with your plan.
type DefencesResult struct {
	Defences []DefenceRow `json:"defences"`
	Partial  bool         `json:"partial,omitempty"`
	DefendingEcho
}

// A DefenceRow is the spread that one method leaves at one budget.
type DefenceRow struct {
	Method string  `json:"method"`
	Spent  float64 `json:"spent"`
	numeric.Estimate
}

const immunizeYou = "you"

func compareDefences(ctx context.Context, job *Job, req *DefencesRequest) (*DefencesResult, error) {
	req.OwnDefence.Budget = &req.Budget
	p, purchases, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	methods, err := req.methods(len(purchases) > 0)
	if err != nil {
		return nil, err
	}
	budgets, asked := req.budgets(p), p.Buy(purchases, math.Inf(1)).Cost()
	planner, result := immunize.NewPlanner(p, req.Runs), &DefencesResult{Defences: []DefenceRow{}, DefendingEcho: echo}
	for i, budget := range budgets {
		for j, method := range methods {
			job.Report(Progress{Stage: "Judging " + method, Done: float64(i*len(methods)+j) / float64(len(budgets)*len(methods)), Partial: func() any {
				return &DefencesResult{result.Defences, true, echo}
			}})
			var d immunize.Defence
			switch {
			case method != immunizeYou:
				d = planner.Defend(ctx, method, budget, nil)
			case i > 0 && budgets[i-1] >= asked*(1-1e-9):
				continue
			default:
				d = planner.Judge(ctx, method, p.Buy(purchases, budget))
			}
			if result.Partial = ctx.Err() != nil; result.Partial {
				return result, nil
			}
			result.Defences = append(result.Defences, DefenceRow{method, d.Plan.Cost(), d.Verdict.Estimate})
		}
	}
	return result, nil
}

func (req *DefencesRequest) methods(hasPlan bool) ([]string, error) {
	usual := slices.Concat([]string{immunizeYou, immunize.Best}, immunize.Baselines)
	if req.Methods == nil && hasPlan {
		return usual, nil
	} else if req.Methods == nil {
		return usual[1:], nil
	}
	var methods []string
	for _, given := range req.Methods {
		method := strings.ToLower(given)
		if method != immunize.Optimiser && !slices.Contains(usual, method) {
			return nil, fmt.Errorf("methods: %q is not one of %s, %s", given, immunize.Optimiser, strings.Join(usual, ", "))
		}
		if !slices.Contains(methods, method) {
			methods = append(methods, method)
		}
	}
	if methods == nil {
		return nil, errors.New("methods: there is nothing to compare")
	}
	return methods, nil
}

func (req *DefencesRequest) budgets(p *immunize.Problem) []float64 {
	var budgets []float64
	for step := 0; req.Steps > 1 && step < req.Steps; step++ {
		budget := p.Budget * float64(step) / float64(req.Steps)
		if p.Unit == immunize.Nodes {
			budget = immunizeWhole(budget)
		}
		budgets = append(budgets, budget)
	}
	return slices.Compact(append(budgets, p.Budget))
}
