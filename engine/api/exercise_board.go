//go:build !core

package api

import (
	"context"

	"cascadelab/engine/exercise"
)

var _ = define(Operation{Name: "board", Help: "mark and rank the hand-ins of a class on the hub", PageOnly: true}, classBoard)

// BoardRequest holds a class's exercises and hand-ins.
type BoardRequest struct {
	OnSet
	Arrivals []exercise.Arrival `json:"arrivals" help:"the hand-ins, in order of arrival"`
}

// BoardResult has a row for each sender.
type BoardResult struct {
	MarkResult
	Senders     []exercise.Sender `json:"senders"`
	Leaderboard []exercise.Place  `json:"leaderboard"`
}

func classBoard(ctx context.Context, job *Job, req *BoardRequest) (*BoardResult, error) {
	set, err := req.set()
	if err != nil {
		return nil, err
	}
	entries, senders := exercise.Standing(req.Arrivals)
	marks, err := exerciseEngine(ctx, job, "Marking").Mark(set, entries)
	if err != nil {
		return nil, err
	}
	marked := MarkResult{ID: set.ID(), Marks: *marks, Skipped: []string{}, Gradebook: marks.Gradebook(nil)}
	return &BoardResult{marked, senders, marks.Leaderboard()}, nil
}
