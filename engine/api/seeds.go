package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"cascadelab/engine/influence"
	"cascadelab/engine/rng"
	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "seeds", Help: "choose the seeds that spread furthest, with a certificate"}, chooseSeeds)
	_ = define(Operation{Name: "gains", Help: "estimate what each node would add as the next seed"}, gains)
)

// Pricing is embedded in a request whose seeds may have costs.
type Pricing struct {
	Costs  string  `json:"costs" help:"a node attribute, or degree, that gives each seed's cost (default with a budget: cost)"`
	Budget *Amount `json:"budget" help:"the most that the seeds may cost, or a share of all costs such as 5%; it takes the place of k"`
}

// seedOptions resolves a number of seeds, or costs and a budget. Without either, there
// are as many seeds as usual, or all nodes if those are fewer.
func (p Pricing) seedOptions(net *spread.Network, k *Amount, usual int, echo *DiffusionEcho) (opt seeding.Options, err error) {
	open := net.Open()
	opt.Key = rng.New(echo.RNG, "seeds")
	switch {
	case len(open) == 0:
		return opt, errors.New("there is no node left to seed")
	case p.Budget == nil && p.Costs != "":
		return opt, errors.New("costs need a budget, as in --budget 20")
	case p.Budget != nil && k != nil:
		return opt, errors.New("give k or a budget, not both")
	case p.Budget == nil:
		var notes []string
		opt.K, notes, err = cmp.Or(k, &Amount{Value: float64(min(usual, len(open)))}).nodeCount("k", len(open))
		echo.Notes = append(echo.Notes, notes...)
		return opt, err
	}
	name := cmp.Or(p.Costs, "cost")
	if opt.Costs, err = nodeNumbers(net.Graph, "costs", name); err != nil {
		return opt, err
	}
	total, cheapest, byDegree := 0.0, math.Inf(1), nodeAttribute(net.Graph, name) == nil
	for _, v := range open {
		if byDegree {
			opt.Costs[v] = max(1, opt.Costs[v])
		}
		switch cost := opt.Costs[v]; {
		case math.IsNaN(cost):
			return opt, fmt.Errorf("costs: node %q has no %s", net.Graph.IDs[v], name)
		case cost <= 0 || cost > maxNodeNumber:
			return opt, fmt.Errorf("costs: node %q costs %v, but must cost more than 0 and at most %g", net.Graph.IDs[v], cost, maxNodeNumber)
		}
		total, cheapest = total+opt.Costs[v], min(cheapest, opt.Costs[v])
	}
	if opt.Budget = min(p.Budget.Of(total), maxNodeNumber*float64(len(open))); opt.Budget < cheapest {
		return opt, fmt.Errorf("a budget of %v buys nothing: the cheapest node costs %v", opt.Budget, cheapest)
	}
	opt.K = int(min(float64(len(open)), opt.Budget/cheapest)) // an upper limit, to plan by
	return opt, nil
}

// SeedsRequest asks for k seeds, or for seeds within a budget.
type SeedsRequest struct {
	Aiming
	K      *Amount `json:"k" help:"how many seeds, or a share of the nodes such as 5% (default 10, or all nodes if fewer)"`
	Method string  `json:"method" default:"best" options:"best,rr,celf,greedy,exhaustive,lb1,lb2,lb3,ub,paths,degree,discount,pagerank,random" help:"best is reverse-reachable sampling (rr) wherever that is valid"`
	Pricing
	Runs    int      `json:"runs" min:"1" max:"1000000" help:"celf, greedy, exhaustive: the runs that seeds are judged on (default: exact up to 15 nodes, else up to 1000)"`
	Epsilon *float64 `json:"epsilon" min:"0.0001" max:"0.63" help:"rr: stop as soon as 1 - 1/e - epsilon of the best is proved (default: quality first)"`
	Delta   float64  `json:"delta" min:"1e-300" max:"0.5" help:"the chance that the certificate is wrong (default 1/n, at most 0.01)"`
}

// SeedsResult holds seeds in the order chosen.
type SeedsResult struct {
	Seeds NodeList `json:"seeds"`
	// Certified is the proved fraction of the best possible spread, or 0.
	Certified float64 `json:"certified"`
	// Proof is absent where nothing was proved.
	Proof *Proof `json:"proof,omitempty"`
	// Gains is what each seed added by the method's own measure, and Evaluations how
	// many gains it computed, on how many Runs. Not every method has them.
	Gains       []float64 `json:"gains,omitempty"`
	Evaluations *int      `json:"evaluations,omitempty"`
	Runs        *int      `json:"runs,omitempty"`
	// Spent is what the seeds cost, out of Budget.
	Spent   *float64 `json:"spent,omitempty"`
	Budget  *float64 `json:"budget,omitempty"`
	K       int      `json:"k"`
	Method  string   `json:"method"`
	Epsilon *float64 `json:"epsilon,omitempty"`
	Partial bool     `json:"partial,omitempty"`
	DiffusionEcho
}

// A Proof holds except with probability Delta.
type Proof struct {
	Estimate float64 `json:"estimate"` // of the seeds' spread
	Lower    float64 `json:"lower"`    // bound on the seeds' spread
	Upper    float64 `json:"upper"`    // bound on any k seeds' spread
	Delta    float64 `json:"delta"`
	Sets     int     `json:"sets"`
}

// unlessZero returns nil for 0, which leaves a field out of a result.
func unlessZero(count int) *int {
	if count == 0 {
		return nil
	}
	return &count
}

func chooseSeeds(ctx context.Context, job *Job, req *SeedsRequest) (*SeedsResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	opt, err := req.seedOptions(net, req.K, 10, &echo)
	if err != nil {
		return nil, err
	}
	if opt.Method, opt.Runs, opt.Delta = req.Method, req.Runs, req.Delta; req.Epsilon != nil {
		opt.Epsilon = *req.Epsilon
	}
	result := func(c seeding.Choice) *SeedsResult {
		r := &SeedsResult{
			Seeds: net.Graph.IDsOf(c.Seeds), Gains: c.Gains, Evaluations: unlessZero(c.Evaluations), Runs: unlessZero(c.Runs),
			K: opt.K, Method: c.Method, Epsilon: req.Epsilon, Partial: c.Partial, DiffusionEcho: echo,
		}
		r.Notes = append(r.Notes, c.Notes...)
		if opt.Costs != nil {
			r.K, r.Spent, r.Budget = len(c.Seeds), new(spread.Goal{Values: opt.Costs}.Of(c.Seeds)), new(opt.Budget)
		}
		if p := c.Proof; p != nil {
			estimate := min(p.Estimate, p.Upper) // few samples can put it past what any seeds reach
			r.Certified, r.Proof = p.Certified, &Proof{estimate, p.Lower, p.Upper, p.Delta, c.Sets}
			if p.Delta > 0 && net.Goal.Counts() {
				r.Proof = &Proof{math.Round(100*estimate) / 100, math.Floor(100*p.Lower) / 100, math.Ceil(100*p.Upper) / 100, p.Delta, c.Sets}
			}
		}
		return r
	}
	opt.Progress = func(done float64, sofar func() seeding.Choice, milestone bool) {
		news := Progress{Stage: "Choosing seeds", Done: done, Milestone: milestone}
		if sofar != nil {
			news.Partial = func() any { return result(sofar()) }
		}
		job.Report(news)
	}
	choice, err := seeding.Choose(ctx, net, opt)
	if err != nil {
		return nil, err
	}
	choice.Prove(ctx)
	choice.Partial = choice.Partial || choice.Proof == nil && ctx.Err() != nil
	return result(choice), nil
}

// GainsRequest asks for the worth of every node as the next seed.
type GainsRequest struct {
	Aiming
	Seeds NodeList `json:"seeds" help:"the seeds chosen so far"`
}

// GainsResult holds the spread that each node would add, from reverse reachable Sets
// or from Runs. With neither, the gains are exact.
type GainsResult struct {
	Gains NodeValues `json:"gains"`
	Sets  int        `json:"sets"`
	Runs  *int       `json:"runs,omitempty"`
	Seeds NodeList   `json:"seeds"`
	DiffusionEcho
}

func gains(ctx context.Context, job *Job, req *GainsRequest) (*GainsResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.seedsIn(net)
	if err != nil {
		return nil, err
	}
	key, progress := rng.New(req.RNG, "gains"), job.Stage("Weighing every node")
	if net.Model.Basic() && net.Goal.Counts() {
		const work, maxCycles = 10e6, 10000
		values, sets := influence.Gains(ctx, net, seeds, work, maxCycles, key, progress)
		return &GainsResult{NodeValues{net.Graph.IDs, values}, sets, nil, net.Graph.IDsOf(seeds), echo}, ctx.Err()
	}
	values, sets, runs, err := seeding.Gains(ctx, net, seeds, key, progress)
	if err != nil {
		return nil, err
	}
	return &GainsResult{*nodeValuesOf(net.Graph, values), sets, unlessZero(runs), net.Graph.IDsOf(seeds), echo}, nil
}
