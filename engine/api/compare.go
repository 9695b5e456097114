package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "compare", Help: "score your seeds, the optimiser's and the baselines' on the same draws"}, compare)

// CompareRequest asks for strategies side by side.
type CompareRequest struct {
	Aiming
	Seeds NodeList `json:"seeds" help:"your own seeds, in order"`
	K     *Amount  `json:"k" help:"the budget of the other strategies (default: as many as your seeds, else 10)"`
	Pricing
	Methods []string `json:"methods" default:"best,degree,discount,pagerank,random" help:"the methods of the seeds command to compare"`
	Best    NodeList `json:"best" help:"seeds that the best method chose earlier, to save choosing them again"`
	Runs    int      `json:"runs" default:"2000" min:"2" max:"10000000" help:"how many draws every strategy meets"`
}

// CompareResult scores strategies. Leads are measured against the first.
type CompareResult struct {
	Strategies []Strategy `json:"strategies"`
	Runs       int        `json:"runs"`
	Partial    bool       `json:"partial,omitempty"`
	DiffusionEcho
}

// A Strategy is a method, or "you", with its seeds and their score.
type Strategy struct {
	Method string `json:"method"`
	spread.Score
	Seeds NodeList `json:"seeds"`
}

func compare(ctx context.Context, job *Job, req *CompareRequest) (*CompareResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	yours, err := req.Seeds.seedsIn(net)
	if err != nil {
		return nil, err
	}
	var methods []string
	var lists [][]int32
	if len(yours) > 0 {
		methods, lists = []string{"you"}, [][]int32{yours}
	}
	opt, err := req.seedOptions(net, req.K, cmp.Or(len(yours), 10), &echo)
	if err != nil {
		return nil, err
	}
	if spent := (spread.Goal{Values: opt.Costs}).Of(yours); opt.Costs != nil && spent > opt.Budget {
		echo.Notes = append(echo.Notes, fmt.Sprintf("Your seeds cost %g, more than the budget of the others.", spent))
	}
	for _, opt.Method = range req.Methods {
		if opt.Method = strings.ToLower(opt.Method); slices.Contains(methods, opt.Method) {
			continue
		}
		choice, err := req.seedsBy(ctx, net, opt)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("methods: %w", err)
		}
		if opt.Method == "best" && choice.Method != "rr" && choice.Method != "celf" {
			choice.Method = "best" // the winner of a contest may bear the name of another row
		}
		if !slices.Contains(methods, choice.Method) {
			methods, lists = append(methods, choice.Method), append(lists, choice.Seeds)
			echo.note(choice.Notes)
		}
	}
	if lists == nil {
		return nil, errors.New("there is nothing to compare: give seeds or methods")
	}
	if net.Model.Fixed() {
		req.Runs = 1
	}
	scores, runs := spread.Compare(ctx, net, lists, req.Runs, req.RNG, job.Stage("Comparing"))
	if runs == 0 {
		return nil, ctx.Err()
	}
	result := &CompareResult{Runs: runs, Partial: runs < req.Runs, DiffusionEcho: echo}
	for i, method := range methods {
		result.Strategies = append(result.Strategies, Strategy{method, scores[i], net.Graph.IDsOf(lists[i])})
	}
	return result, nil
}

func (req *CompareRequest) seedsBy(ctx context.Context, net *spread.Network, opt seeding.Options) (seeding.Choice, error) {
	if req.Best == nil || opt.Method != "best" && opt.Method != "rr" {
		return seeding.Choose(ctx, net, opt)
	}
	seeds, err := req.Best.seedsIn(net)
	if seeding.Reversible(net) {
		return seeding.Choice{Method: "rr", Seeds: seeds}, err
	}
	return seeding.Choice{Method: "best", Seeds: seeds}, err
}
