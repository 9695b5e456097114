//go:build !core

package api

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/mrf"
	"cascadelab/engine/numeric"
	"cascadelab/engine/subset"
)

var _ = define(Operation{Name: "sway", Help: "hold up the variables of a Gibbs measure that turn the most others up"}, gibbsSway)

// SwayRequest asks for variables to hold in their last state, which for a spin is up.
type SwayRequest struct {
	Gibbs
	Challenge
}

// SwayResult counts the variables that are expected to be in their last state, the held ones included.
type SwayResult struct {
	ChallengeChoice
	Score  float64 `json:"score"` // After less Before
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Exact is false if the counts are belief propagation's.
	Exact   bool      `json:"exact"`
	Chances []float32 `json:"chances" table:"-"`
	GibbsEcho
}

func gibbsSway(ctx context.Context, job *Job, req *SwayRequest) (*SwayResult, error) {
	m, err := req.measure(job)
	if err != nil {
		return nil, err
	}
	g, sway := m.graph, mrf.NewSway(m.model())
	before, err := sway.Chances(ctx, nil)
	if err != nil {
		return nil, err
	}
	observed := func(v int32) bool {
		_, ok := m.observed[v]
		return ok
	}
	held, choice, err := req.choose(ctx, job, challengeNamed(g.IDs, "variable"), func() subset.Search {
		items := subset.Ranked(g.Nodes(), func(v int32) float64 { return float64(1+g.Out().Degree(v)) * (1 - before[v]) })
		return subset.Search{Items: slices.DeleteFunc(items, observed), Trials: challengeTrials(60 * sway.Cost), Score: func(held []int32) float64 {
			chances, err := sway.Chances(ctx, held)
			if err != nil {
				return math.Inf(-1)
			}
			return numeric.Sum(chances)
		}}
	})
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(held, observed); i >= 0 {
		return nil, fmt.Errorf("mine: %q is held fixed already", choice.Chosen[i])
	}
	after, err := sway.Chances(ctx, held)
	if err != nil {
		return nil, err
	}
	r := &SwayResult{choice, 0, numeric.Sum(before), numeric.Sum(after), sway.Exact, numeric.Float32s(after), m.echo}
	if r.Score = r.After - r.Before; !r.Exact {
		r.Optimal, r.Notes = false, append(r.Notes, "The model is too large to solve exactly for each choice. The counts are belief propagation's, which cycles can mislead.")
	}
	return r, nil
}
