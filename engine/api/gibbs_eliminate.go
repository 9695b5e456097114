//go:build !core

package api

import (
	"context"
	"math"

	"cascadelab/engine/mrf"
)

var (
	_ = define(Operation{Name: "measure", Help: "read a Gibbs measure, and lay out its graph", PageOnly: true}, gibbsDescribe)
	_ = define(Operation{Name: "eliminate", Help: "trace exact elimination variable by variable", PageOnly: true}, gibbsEliminate)
)

// MeasureRequest asks what a model holds.
type MeasureRequest struct {
	Gibbs
	Diagram bool `json:"diagram" help:"also lay out its graph, if it is small enough to be traced"`
}

// MeasureResult describes a model.
type MeasureResult struct {
	States  []int32  `json:"states"` // of each variable
	Edges   int      `json:"edges"`
	Ising   bool     `json:"ising"`
	Diagram *Diagram `json:"diagram,omitempty"`
	GibbsEcho
}

func gibbsDescribe(ctx context.Context, job *Job, req *MeasureRequest) (*MeasureResult, error) {
	m, err := req.measure(job)
	if err != nil {
		return nil, err
	}
	r := &MeasureResult{States: make([]int32, m.graph.Nodes()), Edges: m.graph.Edges(), Ising: m.ising != nil, GibbsEcho: m.echo}
	for v := range r.States {
		r.States[v] = int32(m.states(int32(v)))
	}
	if req.Diagram && len(r.States)+r.Edges <= gibbsMaxTraced {
		r.Diagram = diagramOf(ctx, m.graph)
	}
	return r, ctx.Err()
}

// EliminateResult is a trace of exact elimination.
type EliminateResult struct {
	// Cliques holds, for each step, the neighbours that are joined and then the variable that is summed out.
	Cliques   [][]int32   `json:"cliques"`
	Entries   []int32     `json:"entries"` // in each step's table
	Width     int         `json:"width"`
	Log10Z    float64     `json:"log10Z"`
	Marginals [][]float64 `json:"marginals"`
	GibbsEcho
}

func gibbsEliminate(ctx context.Context, job *Job, req *Gibbs) (*EliminateResult, error) {
	m, model, err := req.traceable(job)
	if err != nil {
		return nil, err
	}
	solution, err := mrf.Solve(ctx, model)
	if err != nil {
		return nil, err
	}
	cliques, entries := solution.Steps()
	return &EliminateResult{cliques, entries, solution.Width, solution.LogZ / math.Ln10, solution.Marginals(), m.echo}, nil
}
