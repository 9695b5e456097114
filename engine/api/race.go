//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"cascadelab/engine/numeric"
	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "race", Help: "put seeding methods side by side: spread, evaluations, time and proof"}, raceMethods)

// RaceRequest asks several methods for the same number of seeds.
type RaceRequest struct {
	Aiming
	K *Amount `json:"k" help:"how many seeds, or a share of the nodes such as 5% (default 10, or all nodes if fewer)"`
	Pricing
	Methods []string `json:"methods" help:"methods of the seeds command (default: rr,celf,lb1,lb2,lb3,degree,random, or what suits the model); none only scores mine"`
	Mine    NodeList `json:"mine" help:"your own seeds, to be scored on the same draws"`
	Runs    int      `json:"runs" default:"10000" min:"2" max:"10000000" help:"how many draws every method's seeds meet"`
	Timed   bool     `json:"timed" default:"true" help:"measure times, the one part of the result that does not repeat"`
}

// RaceResult lists the methods that ran. Except with probability Delta, no seeds are
// worth more than Upper and every certificate holds.
type RaceResult struct {
	Methods []RaceEntry `json:"methods"`
	// Winner is the first of the methods with the largest mean.
	Winner  *RaceEntry    `json:"winner,omitempty" table:"-"`
	Refused []RaceRefusal `json:"refused"`
	Yours   *RaceAttempt  `json:"yours,omitempty"`
	// Budget is what the seeds may cost, if they have costs. Under the method none, Costs then holds every node's.
	Budget *float64  `json:"budget,omitempty"`
	Costs  []float32 `json:"costs,omitempty" table:"-"`
	Upper  float64   `json:"upper"`
	Delta  float64   `json:"delta"`
	// Runs is 0 if the spreads are exact.
	Runs    int  `json:"runs"`
	Partial bool `json:"partial,omitempty"`
	DiffusionEcho
}

// A RaceEntry is one method's seeds, their spread, and what they took to find.
type RaceEntry struct {
	Method string `json:"method"`
	numeric.Estimate
	// Certified is the proved share of the best possible, by the best bound of any method.
	Certified float64 `json:"certified"`
	// Optimal tells that exact values prove that no seeds do better.
	Optimal      bool     `json:"optimal,omitempty" table:"-"`
	Evaluations  *int     `json:"evaluations,omitempty"`
	Sets         *int     `json:"sets,omitempty"`
	Milliseconds *float64 `json:"milliseconds,omitempty"`
	Seeds        NodeList `json:"seeds"`
}

// A RaceAttempt is the user's own seeds.
type RaceAttempt struct {
	numeric.Estimate
	// Spent is their cost or their number, and Allowed tells whether it keeps to the budget or to k.
	Spent   float64  `json:"spent"`
	Allowed bool     `json:"allowed"`
	Seeds   NodeList `json:"seeds"`
}

// A RaceRefusal tells why a method did not run.
type RaceRefusal struct {
	Method string `json:"method"`
	Reason string `json:"reason"`
}

// racers returns the distinct methods to run.
func (req *RaceRequest) racers(net *spread.Network) (methods []string, err error) {
	if len(req.Methods) == 1 && strings.EqualFold(req.Methods[0], "none") {
		return nil, nil
	}
	for _, method := range req.Methods {
		if method = strings.ToLower(method); !slices.Contains(seeding.Methods, method) {
			return nil, fmt.Errorf("methods: %q is not one of %s", method, strings.Join(seeding.Methods, ", "))
		} else if !slices.Contains(methods, method) {
			methods = append(methods, method)
		}
	}
	switch {
	case methods != nil:
		return methods, nil
	case !net.Submodular():
		return []string{"greedy", "celf", "degree", "random"}, nil
	case !seeding.Reversible(net):
		return []string{"celf", "degree", "pagerank", "random"}, nil
	case !net.Goal.Counts():
		return []string{"rr", "celf", "degree", "random"}, nil
	case net.Model == spread.LT:
		return []string{"rr", "celf", "lb1", "lb2", "lb3", "degree", "random"}, nil
	}
	return []string{"rr", "celf", "paths", "degree", "random"}, nil
}

func raceMethods(ctx context.Context, job *Job, req *RaceRequest) (*RaceResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	opt, err := req.seedOptions(net, req.K, 10, &echo)
	if err != nil {
		return nil, err
	}
	methods, err := req.racers(net)
	if err != nil {
		return nil, err
	}
	r := &RaceResult{Methods: []RaceEntry{}, Refused: []RaceRefusal{}, Upper: seeding.Everything(net), Delta: seeding.UsualDelta(net), Partial: true, DiffusionEcho: echo}
	if opt.Costs != nil {
		if r.Budget = new(trimDigits(opt.Budget)); methods == nil {
			r.Costs = numeric.Float32s(opt.Costs)
			for v, immune := range net.Immune {
				if immune { // its cost need not be a number
					r.Costs[v] = 0
				}
			}
		}
	}
	if err := req.scoreMine(ctx, net, opt, r); err != nil {
		return nil, err
	}
	opt.Delta = r.Delta / float64(2*len(methods)) // each has one bound on the optimum, and one on its own seeds
	var lowers []float64
	for i, method := range methods {
		progress := job.Stage("Running "+method).Part(float64(i)/float64(len(methods)), float64(i+1)/float64(len(methods)))
		opt.Method, opt.Progress = method, func(done float64, _ func() seeding.Choice, _ bool) { progress(0.8 * done) }
		entry, lower, err := req.race(ctx, net, opt, r)
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			r.Refused = append(r.Refused, RaceRefusal{method, err.Error()})
			continue
		}
		r.Methods, lowers = append(r.Methods, entry), append(lowers, lower)
		for j, lower := range lowers {
			r.Methods[j].Certified = seeding.Share(lower, r.Upper)
		}
		r.Winner = new(slices.MaxFunc(r.Methods, func(a, b RaceEntry) int { return cmp.Compare(a.Mean, b.Mean) }))
		job.Report(Progress{Stage: "Running " + method, Done: float64(i+1) / float64(len(methods)), Milestone: true, Partial: func() any { return r }})
	}
	if len(r.Methods) == 0 && len(methods) > 0 {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, errors.New(r.Refused[0].Reason)
	}
	r.Partial = ctx.Err() != nil
	return r, nil
}

// scoreMine adds the user's seeds to the result, if there are any.
func (req *RaceRequest) scoreMine(ctx context.Context, net *spread.Network, opt seeding.Options, r *RaceResult) error {
	mine, err := req.Mine.seedsIn(net)
	if err != nil || len(mine) == 0 {
		return err
	}
	scores, runs, err := seeding.Judge(ctx, net, [][]int32{mine}, req.Runs, req.RNG, nil)
	if err != nil {
		return err
	}
	spent, limit := trimDigits(spread.Goal{Values: opt.Costs}.Of(mine)), cmp.Or(r.Budget, new(float64(opt.K)))
	r.Runs, r.Yours = runs, &RaceAttempt{scores[0], spent, spent <= *limit, net.Graph.IDsOf(mine)}
	return nil
}

// race runs one method, adds what it proves of the optimum to the result, and returns
// its entry with a lower bound on its spread.
func (req *RaceRequest) race(ctx context.Context, net *spread.Network, opt seeding.Options, r *RaceResult) (entry RaceEntry, lower float64, err error) {
	choice, took, err := timeChoice(ctx, net, opt, req.Timed)
	if err != nil {
		return entry, 0, err
	}
	choice.Prove(ctx)
	scores, runs, err := seeding.Judge(ctx, net, [][]int32{choice.Seeds}, req.Runs, req.RNG, nil)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return entry, 0, err
	}
	if r.Runs, lower = runs, scores[0].Mean; runs > 0 {
		lower = seeding.WorthAtLeast(net, choice.Seeds, scores[0], runs, opt.Delta)
	}
	if choice.Proof != nil {
		r.Upper, lower = min(r.Upper, choice.Proof.Upper), max(lower, choice.Proof.Lower)
	}
	r.note(choice.Notes)
	return RaceEntry{
		Method: opt.Method, Estimate: scores[0], Evaluations: unlessZero(choice.Evaluations), Sets: unlessZero(choice.Sets),
		Optimal:      runs == 0 && choice.Proof != nil && choice.Proof.Delta == 0 && choice.Proof.Certified == 1,
		Milliseconds: took, Seeds: net.Graph.IDsOf(choice.Seeds),
	}, lower, nil
}

// timeChoice chooses seeds and, if timed, gives the milliseconds that this takes. A
// quick method is repeated in batches long enough for a browser's coarse clock, and
// the fastest batch counts, as the one least disturbed by warming up and other work.
func timeChoice(ctx context.Context, net *spread.Network, opt seeding.Options, timed bool) (seeding.Choice, *float64, error) {
	const batchTime, totalTime = 4 * time.Millisecond, 40 * time.Millisecond
	start, fastest := time.Now(), math.Inf(1)
	for batch, repeats := start, 1; ; repeats++ {
		choice, err := seeding.Choose(ctx, net, opt)
		if err != nil || !timed {
			return choice, nil, err
		}
		if took := time.Since(batch); took >= batchTime {
			if fastest = min(fastest, 1000*took.Seconds()/float64(repeats)); time.Since(start) >= totalTime {
				return choice, &fastest, nil
			}
			batch, repeats = time.Now(), 0
		}
		opt.Progress = nil
	}
}
