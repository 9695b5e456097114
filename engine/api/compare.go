package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/influence"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "compare", Help: "score your seeds, the optimiser's and the baselines' on the same draws"}, compare)

// CompareRequest asks for strategies side by side.
type CompareRequest struct {
	Spreading
	Seeds   NodeList `json:"seeds" help:"your own seeds, in order"`
	K       *Amount  `json:"k" help:"the budget of the other strategies (default: as many as your seeds, else 10)"`
	Methods []string `json:"methods" default:"rr,degree,discount,pagerank,random" help:"the methods of the seeds command to compare"`
	Best    NodeList `json:"best" help:"seeds that rr chose earlier, to save choosing them again"`
	Runs    int      `json:"runs" default:"2000" min:"2" max:"10000000" help:"how many draws every strategy meets"`
}

// CompareResult scores strategies. Leads are measured against the first.
type CompareResult struct {
	Strategies []Strategy `json:"strategies"`
	Runs       int        `json:"runs"`
	Partial    bool       `json:"partial,omitempty"`
	SpreadingEcho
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
	if req.K == nil {
		req.K = &Amount{Value: float64(min(10, len(net.Open())))}
		if len(yours) > 0 {
			req.K.Value = float64(len(yours))
		}
	}
	k, notes, err := req.K.nodeCount("k", len(net.Open()))
	if err != nil {
		return nil, err
	}
	echo.Notes = append(echo.Notes, notes...)
	for _, method := range req.Methods {
		if slices.Contains(methods, method) {
			continue
		}
		seeds, err := req.seedsBy(ctx, net, method, k)
		if err != nil {
			return nil, err
		}
		methods, lists = append(methods, method), append(lists, seeds)
	}
	if lists == nil {
		return nil, errors.New("there is nothing to compare: give seeds or methods")
	}
	scores, runs := spread.Compare(ctx, net, lists, req.Runs, req.RNG, job.Stage("Comparing"))
	if runs == 0 {
		return nil, ctx.Err()
	}
	result := &CompareResult{Runs: runs, Partial: runs < req.Runs, SpreadingEcho: echo}
	for i, method := range methods {
		result.Strategies = append(result.Strategies, Strategy{method, scores[i], net.Graph.IDsOf(lists[i])})
	}
	return result, nil
}

func (req *CompareRequest) seedsBy(ctx context.Context, net *spread.Network, method string, k int) ([]int32, error) {
	key := rng.New(req.RNG, "seeds")
	switch {
	case baselines[method] != nil:
		return baselines[method](net, k, key), nil
	case method != "rr":
		return nil, fmt.Errorf("methods: %q is not a method of the seeds command", method)
	case req.Best != nil:
		return req.Best.seedsIn(net)
	}
	return influence.Select(ctx, net, influence.Options{K: k, Key: key}).Seeds, ctx.Err()
}
