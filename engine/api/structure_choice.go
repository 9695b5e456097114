//go:build !core

package api

import (
	"context"
	"errors"
	"math"

	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/structure"
	"cascadelab/engine/subset"
)

var (
	_ = define(Operation{Name: "side", Help: "cut off the few nodes that have the least conductance"}, structureSide)
	_ = define(Operation{Name: "panel", Help: "pick the variables whose samples together hold the most information"}, structurePanel)
)

// SideRequest asks for one side of a cut.
type SideRequest struct {
	OnComponent
	Challenge
}

// SideResult measures the side.
type SideResult struct {
	ChallengeChoice
	// Score is the conductance: Cut over the smaller of Volume and the other side's. It is 1 if nothing is chosen.
	Score  float64 `json:"score"`
	Cut    float64 `json:"cut"`
	Volume float64 `json:"volume"`
	ComponentEcho
}

func structureSide(ctx context.Context, job *Job, req *SideRequest) (*SideResult, error) {
	g, part, echo, err := req.component(job, clusterShare)
	if err != nil {
		return nil, err
	}
	a, n := part.Adjacency, len(part.Nodes)
	if n < 2 {
		return nil, errors.New("the network has no edge to cut")
	}
	sides := structure.NewSides(a)
	side, choice, err := req.choose(ctx, job, challengeRows(g, part), func() subset.Search {
		luck := rng.New(req.RNG, "side")
		s := subset.Search{
			Items:  subset.Ranked(n, func(row int32) float64 { return luck.Unit(int(row)) }),
			Score:  func(side []int32) float64 { return -sides.Measure(side).Conductance },
			Trials: challengeTrials(3 * req.K * (2 + len(a.Value)/n)),
		}
		if pairs, err := spectral.Effort(challengeWork).Smallest(ctx, a.NormalizedLaplacian(), 2, nil); err == nil {
			s.Starts = structure.SweepCut(a, pairs.Vectors).Ends(req.K)
		}
		for i, work := 0, 0; i < n && work < challengeWork/20; i++ {
			side, steps := sides.Grow(s.Items[i], req.K)
			s.Starts, work = append(s.Starts, side), work+steps
		}
		return s
	})
	if err != nil {
		return nil, err
	}
	measured := sides.Measure(side)
	if len(side) > 0 && math.IsInf(measured.Conductance, 1) {
		return nil, errors.New("mine: some node must be left for the other side")
	}
	return &SideResult{choice, min(1, measured.Conductance), measured.Cut, measured.Volume, echo}, nil
}

// PanelRequest asks for variables to keep watching.
type PanelRequest struct {
	OnSamples
	Challenge
}

// PanelResult holds entropies in bits, over the samples as they are.
type PanelResult struct {
	ChallengeChoice
	Score   float64 `json:"score"` // of the chosen variables together
	Apart   float64 `json:"apart"` // the sum of their own
	Samples int     `json:"samples"`
	GraphEcho
}

func structurePanel(ctx context.Context, job *Job, req *PanelRequest) (*PanelResult, error) {
	if req.File != nil {
		req.Network = "" // the true network says nothing of a table's entropy
	}
	s, _, echo, err := req.samples(ctx, job)
	if err != nil {
		return nil, err
	}
	alone := func(v int32) float64 { return s.Entropy([]int32{v}) }
	panel, choice, err := req.choose(ctx, job, challengeNamed(s.Names, "variable"), func() subset.Search {
		return subset.Search{Items: subset.Ranked(len(s.Names), alone), Score: s.Entropy, Trials: challengeTrials(4 * req.K * s.Count())}
	})
	if err != nil {
		return nil, err
	}
	r := &PanelResult{ChallengeChoice: choice, Score: s.Entropy(panel), Samples: s.Count(), GraphEcho: echo}
	for _, v := range panel {
		r.Apart += alone(v)
	}
	return r, nil
}
