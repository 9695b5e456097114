//go:build !core

package api

import (
	"context"

	"cascadelab/engine/rng"
	"cascadelab/engine/sat"
	"cascadelab/engine/subset"
)

var _ = define(Operation{Name: "mend", Help: "flip the variables of a random assignment that mend the most clauses"}, satMend)

// MendRequest asks for variables to flip, counted from 1.
type MendRequest struct {
	OnFormula
	Challenge
}

// MendResult counts the violated clauses.
type MendResult struct {
	ChallengeChoice
	Score  int `json:"score"` // Before less After
	Before int `json:"before"`
	After  int `json:"after"`
	// For a formula that can be drawn, the states after the flips, as in a trace.
	Values []byte `json:"values,omitempty" table:"-"`
	Holds  []byte `json:"holds,omitempty" table:"-"`
	// Stakes holds the state that a flip along each edge of the diagram would give its clause, or 0 for no change.
	Stakes []byte `json:"stakes,omitempty" table:"-"`
	FormulaEcho
}

func satMend(ctx context.Context, job *Job, req *MendRequest) (*MendResult, error) {
	f, echo, err := req.formula()
	if err != nil {
		return nil, err
	}
	f = f.Tidy()
	board := sat.NewBoard(f, rng.New(req.RNG, "mend"))
	flips, choice, err := req.choose(ctx, job, challengeNumbered(f.Variables, "variables", "x"), func() subset.Search {
		return subset.Search{
			Items:  subset.Ranked(f.Variables, func(v int32) float64 { return float64(board.Gain(v)) }),
			Score:  func(flips []int32) float64 { return float64(board.Gain(flips...)) },
			Trials: challengeTrials(8 * req.K * (1 + len(f.Literals)/max(1, f.Variables))),
		}
	})
	if err != nil {
		return nil, err
	}
	r := &MendResult{ChallengeChoice: choice, Score: board.Gain(flips...), Before: board.Violated, FormulaEcho: echo}
	board.Flip(flips...)
	if r.After = board.Violated; f.Drawable() {
		r.Values, r.Holds, r.Stakes = board.States()
	}
	return r, nil
}
