//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/coupling"
	"cascadelab/engine/graph"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "coupling", Help: "play the Mossel–Roch coupling of two seed sets, and check its invariants"}, playCoupling)

// CouplingRequest asks for one run in full and the totals of many.
type CouplingRequest struct {
	Diffusion
	A       NodeList `json:"a" help:"the first set of seeds"`
	B       NodeList `json:"b" help:"the second set of seeds"`
	Rule    string   `json:"rule" default:"antisense" options:"antisense,ordinary" help:"the rule of the third phase"`
	Run     int      `json:"run" min:"0" help:"which run to show; each has its own thresholds"`
	Theta   NodeList `json:"theta" help:"thresholds to fix in that run, as node,value,node,value"`
	Runs    int      `json:"runs" default:"1000" min:"0" max:"100000000" help:"how many runs to add up"`
	Partner int      `json:"partner" min:"0" max:"100" help:"in place of b, search for up to this many seeds that go worst with a"`
	Aim     string   `json:"aim" default:"surplus" options:"surplus,deficits" help:"what that search makes large"`
}

// CouplingResult is one run frame by frame, and the totals of runs 0, 1, ….
type CouplingResult struct {
	// Holds tells whether every invariant held on every frame of the run shown.
	Holds bool `json:"holds"`
	// Submodular tells whether the model is one for which the antisense rule is sure to work.
	Submodular bool `json:"submodular"`
	*coupling.Trace
	Many       *coupling.Summary `json:"many,omitempty"`
	Invariants []string          `json:"invariants" table:"-"`
	A          NodeList          `json:"a"`
	B          NodeList          `json:"b"`
	// Optimal tells that the search for B tried every set on these runs.
	Optimal bool   `json:"optimal,omitempty"`
	Rule    string `json:"rule"`
	Run     int    `json:"run"`
	Partial bool   `json:"partial,omitempty"`
	DiffusionEcho
}

// fixedThresholds reads the pairs of theta.
func (r *CouplingRequest) fixedThresholds(g *graph.Graph) (map[int32]float64, error) {
	if len(r.Theta)%2 == 1 {
		return nil, fmt.Errorf("theta: %q has no value; write node,value,node,value", r.Theta[len(r.Theta)-1])
	}
	fixed := map[int32]float64{}
	for i := 0; i < len(r.Theta); i += 2 {
		nodes, err := r.Theta[i:i+1].find(g, "theta")
		if err != nil {
			return nil, err
		}
		value, err := parseNumber(r.Theta[i+1])
		if err != nil || value <= 0 || value > 1 {
			return nil, fmt.Errorf("theta: the threshold of %q is %q, but must be above 0 and at most 1", r.Theta[i], r.Theta[i+1])
		}
		fixed[nodes[0]] = value
	}
	return fixed, nil
}

// partnerOf searches for b.
func (r *CouplingRequest) partnerOf(ctx context.Context, job *Job, net *spread.Network, a []int32) (b []int32, optimal bool, err error) {
	switch {
	case r.B != nil:
		return nil, false, errors.New("give b or partner, not both")
	case len(a) == 0 || r.Runs == 0:
		return nil, false, errors.New("the search for a partner needs at least one seed in a, and one run")
	}
	return coupling.Search{
		Net: net, A: a, K: r.Partner, Ordinary: r.Rule == "ordinary", Seed: r.RNG, Runs: r.Runs, Progress: job.Stage("Searching"),
		Score: func(s coupling.Summary) float64 {
			if r.Aim == "deficits" {
				return float64(s.Deficits)
			}
			return s.Surplus.Mean
		},
	}.Partner(ctx)
}

func playCoupling(ctx context.Context, job *Job, req *CouplingRequest) (*CouplingResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	if req.A == nil && req.B == nil {
		return nil, errors.New("name the two sets of seeds, as in --a x,y --b x,z")
	}
	a, err := req.A.seedsIn(net)
	if err != nil {
		return nil, fmt.Errorf("a: %w", err)
	}
	b, err := req.B.seedsIn(net)
	if err != nil {
		return nil, fmt.Errorf("b: %w", err)
	}
	optimal := false
	if req.Partner > 0 {
		if b, optimal, err = req.partnerOf(ctx, job, net, a); err != nil {
			return nil, err
		}
	}
	fixed, err := req.fixedThresholds(net.Graph)
	if err != nil {
		return nil, err
	}
	c, err := coupling.New(net, a, b, req.Rule == "ordinary", req.RNG)
	if err != nil {
		return nil, err
	}
	drawn := c.Thresholds(req.Run)
	result := &CouplingResult{
		Holds: true, Submodular: net.Submodular(), Invariants: coupling.Invariants,
		A: net.Graph.IDsOf(a), B: net.Graph.IDsOf(b), Optimal: optimal, Rule: req.Rule, Run: req.Run, DiffusionEcho: echo,
		Trace: c.Record(func(v int32) float64 { return cmp.Or(fixed[v], drawn(v)) }),
	}
	for _, frame := range result.Frames {
		result.Holds = result.Holds && len(frame.Broken) == 0
	}
	if many := c.Many(ctx, req.Runs, job.Stage("Playing many runs")); many.Runs > 0 {
		result.Many = &many
	}
	result.Partial = ctx.Err() != nil
	return result, nil
}
