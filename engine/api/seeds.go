package api

import (
	"context"
	"errors"
	"fmt"
	"math"

	"cascadelab/engine/influence"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "seeds", Help: "choose the seeds that spread furthest, with a certificate"}, chooseSeeds)
	_ = define(Operation{Name: "gains", Help: "estimate what each node would add as the next seed"}, gains)
)

// SeedsRequest asks for k seeds.
type SeedsRequest struct {
	Spreading
	K       *Amount  `json:"k" help:"how many seeds, or a share of the nodes such as 5% (default 10, or all nodes if fewer)"`
	Method  string   `json:"method" default:"rr" options:"rr,degree,discount,pagerank,random" help:"reverse-reachable sampling, or a baseline that proves nothing"`
	Epsilon *float64 `json:"epsilon" min:"0.0001" max:"0.63" help:"stop as soon as 1 - 1/e - epsilon of the best is proved (default: quality first)"`
	Delta   float64  `json:"delta" min:"1e-300" max:"0.5" help:"the chance that the certificate is wrong (default 1/n, at most 0.01)"`
}

// SeedsResult holds seeds in the order chosen.
type SeedsResult struct {
	Seeds NodeList `json:"seeds"`
	// Certified is the proved fraction of the best possible spread, or 0.
	Certified float64 `json:"certified"`
	// Proof is absent for the baselines.
	Proof   *Proof   `json:"proof,omitempty"`
	K       int      `json:"k"`
	Method  string   `json:"method"`
	Epsilon *float64 `json:"epsilon,omitempty"`
	Partial bool     `json:"partial,omitempty"`
	SpreadingEcho
}

// A Proof holds except with probability Delta.
type Proof struct {
	Estimate float64 `json:"estimate"` // of the seeds' spread
	Lower    float64 `json:"lower"`    // bound on the seeds' spread
	Upper    float64 `json:"upper"`    // bound on any k seeds' spread
	Delta    float64 `json:"delta"`
	Sets     int     `json:"sets"`
}

// baselines are the methods that need no sampling.
var baselines = map[string]func(net *spread.Network, k int, key rng.Key) []int32{
	"degree":   func(net *spread.Network, k int, _ rng.Key) []int32 { return influence.ByDegree(net, k) },
	"discount": func(net *spread.Network, k int, _ rng.Key) []int32 { return influence.ByDiscountedDegree(net, k) },
	"pagerank": func(net *spread.Network, k int, _ rng.Key) []int32 { return influence.ByPageRank(net, k) },
	"random":   influence.AtRandom,
}

func chooseSeeds(ctx context.Context, job *Job, req *SeedsRequest) (*SeedsResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	n := len(net.Open())
	if n == 0 {
		return nil, errors.New("there is no node left to seed")
	}
	if req.K == nil {
		req.K = &Amount{Value: float64(min(10, n))}
	}
	k, notes, err := req.K.nodeCount("k", n)
	if err != nil {
		return nil, err
	}
	echo.Notes = append(echo.Notes, notes...)
	result := SeedsResult{K: k, Method: req.Method, Epsilon: req.Epsilon, SpreadingEcho: echo}
	key := rng.New(req.RNG, "seeds")
	if baseline := baselines[req.Method]; baseline != nil {
		result.Seeds = net.Graph.IDsOf(baseline(net, k, key))
		return &result, nil
	}

	with := func(s influence.Selection) *SeedsResult {
		r := result
		r.Seeds, r.Certified, r.Partial = net.Graph.IDsOf(s.Seeds), s.Certified, s.Partial
		if s.Seeds != nil {
			r.Proof = &Proof{math.Round(100*s.Estimate) / 100, math.Floor(100*s.Lower) / 100, math.Ceil(100*s.Upper) / 100, s.Delta, s.Sets}
		}
		return &r
	}
	opt := influence.Options{K: k, Delta: req.Delta, Key: key}
	if req.Epsilon != nil {
		opt.Epsilon = *req.Epsilon
	}
	opt.Progress = func(done float64, sofar influence.Selection, milestone bool) {
		job.Report(Progress{Stage: "Choosing seeds", Done: done, Milestone: milestone, Partial: func() any { return with(sofar) }})
	}
	selection := influence.Select(ctx, net, opt)
	if selection.Partial && ctx.Err() == nil {
		result.Notes = append(result.Notes, fmt.Sprintf("Sampling stopped at its memory limit, with %.1f%% proved. A larger epsilon needs less.", 100*selection.Certified))
	}
	return with(selection), nil
}

// GainsRequest asks for the worth of every node as the next seed.
type GainsRequest struct {
	Spreading
	Seeds NodeList `json:"seeds" help:"the seeds chosen so far"`
}

// GainsResult holds the spread that each node would add.
type GainsResult struct {
	Gains NodeValues `json:"gains"`
	Sets  int        `json:"sets"`
	Seeds NodeList   `json:"seeds"`
	SpreadingEcho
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
	const work, maxCycles = 10e6, 10000
	values, sets := influence.Gains(ctx, net, seeds, work, maxCycles, rng.New(req.RNG, "gains"), job.Stage("Weighing every node"))
	return &GainsResult{NodeValues{net.Graph.IDs, values}, sets, net.Graph.IDsOf(seeds), echo}, ctx.Err()
}
