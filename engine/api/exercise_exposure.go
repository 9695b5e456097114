//go:build !core

package api

import (
	"context"

	"cascadelab/engine/exercise"
	"cascadelab/engine/immunize"
	"cascadelab/engine/numeric"
)

var _ = define(Operation{Name: "exposure", Help: "score an immunization plan on frozen draws, as exercises do"}, exerciseExposure)

// ExposureRequest brings a plan. What a budget cannot pay for is left out.
type ExposureRequest struct {
	OwnDefence
	Runs int `json:"runs" default:"2000" min:"2" max:"10000000" help:"how many draws the plan meets"`
}

// ExposureResult is the mean size of the outbreak that a plan leaves.
type ExposureResult struct {
	numeric.Estimate
	Spent float64 `json:"spent"`
	// Attack is where the outbreaks start, unless that is random.
	Attack NodeList `json:"attack"`
	DefendingEcho
}

func exerciseExposure(ctx context.Context, job *Job, req *ExposureRequest) (*ExposureResult, error) {
	p, purchases, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	plan := p.Buy(purchases, p.Budget)
	spent := plan.Cost()
	if req.Relative && spent > 0 {
		spent *= 100 / echo.Total
	}
	outbreaks := exercise.Outbreaks{Net: p.Apply(plan), RNG: req.RNG, Seeds: p.Seeds, K: p.K}
	if p.Threat == immunize.Worst {
		outbreaks.Seeds = outbreaks.Worst(ctx)
	}
	size := outbreaks.Size(ctx, req.Runs)
	return &ExposureResult{size, spent, append(NodeList{}, p.Net.Graph.IDsOf(outbreaks.Seeds)...), echo}, ctx.Err()
}
