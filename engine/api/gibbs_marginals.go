//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/mrf"
	"cascadelab/engine/rng"
)

var _ = define(Operation{Name: "marginals", Help: "find the law of each variable of a UAI file or an Ising model"}, gibbsMarginals)

// MarginalsRequest asks for the law of each variable.
type MarginalsRequest struct {
	Gibbs
	Method  string  `json:"method" default:"auto" options:"auto,exact,bp,glauber" help:"elimination, belief propagation or Glauber dynamics; auto is exact if the model is small enough, else bp"`
	Rounds  int     `json:"rounds" default:"500" min:"1" max:"1e6" help:"bp: the most rounds"`
	Damping float64 `json:"damping" min:"0" max:"0.99" help:"bp: the share of its old value that a message keeps"`
	Sweeps  int     `json:"sweeps" default:"1000" min:"1" max:"1e8" help:"glauber: measured sweeps in each of 16 chains"`
	Compare bool    `json:"compare" help:"also measure the error against the exact marginals"`
}

// MarginalsResult holds one list of chances per variable.
type MarginalsResult struct {
	Method string `json:"method"`
	// Exact is true after elimination, and for belief propagation that converged on a forest.
	Exact     bool        `json:"exact"`
	IDs       []string    `json:"ids" table:"-"`
	Marginals [][]float64 `json:"marginals" table:"-"`
	Stderr    [][]float64 `json:"stderr,omitempty" table:"-"`
	Log10Z    *float64    `json:"log10Z,omitempty"`
	Width     *int        `json:"width,omitempty"`
	Rounds    *int        `json:"rounds,omitempty"`
	Converged *bool       `json:"converged,omitempty"`
	Sweeps    *int        `json:"sweeps,omitempty"`
	// Errors holds each variable's total-variation distance from its exact marginal.
	Errors       []float64 `json:"errors,omitempty" table:"-"`
	LargestError *float64  `json:"largestError,omitempty"`
	GibbsEcho
}

// Table puts each variable's id beside its chances.
func (r *MarginalsResult) Table() any {
	type columns struct {
		ID      []string    `json:"variable"`
		Chances [][]float64 `json:"chances"`
	}
	facts := struct {
		*MarginalsResult
		Rows any `json:"variables"`
	}{r, columns{r.IDs, r.Marginals}}
	if r.Stderr != nil {
		facts.Rows = struct {
			columns
			Stderr [][]float64 `json:"stderr"`
		}{columns{r.IDs, r.Marginals}, r.Stderr}
	}
	return facts
}

func gibbsMarginals(ctx context.Context, job *Job, req *MarginalsRequest) (*MarginalsResult, error) {
	m, err := req.measure(job)
	if err != nil {
		return nil, err
	}
	if (req.Method == "exact" || req.Compare) && m.graph.Nodes() > mrf.MaxExactVariables {
		return nil, mrf.ErrTooLarge
	}
	model, r := m.model(), &MarginalsResult{Method: req.Method, IDs: append([]string{}, m.graph.IDs...), GibbsEcho: m.echo}
	var exact [][]float64
	if req.Method == "auto" || req.Method == "exact" || req.Compare {
		job.Report(Progress{Stage: "Eliminating variables"})
		switch solution, err := mrf.Solve(ctx, model); {
		case err == nil:
			exact, r.Log10Z, r.Width = solution.Marginals(), new(solution.LogZ/math.Ln10), &solution.Width
		case errors.Is(err, mrf.ErrTooLarge) && req.Method == "auto" && !req.Compare:
			r.Method, r.Notes = "bp", append(r.Notes, "The model is too large to solve exactly, so belief propagation was used.")
		default:
			return nil, err
		}
	}
	switch r.Method {
	case "bp":
		err = r.propagate(ctx, job, req, model)
	case "glauber":
		if err := checkWork("sweeps or variables", req.Sweeps, mrf.Chains, passOver(m.graph)); err != nil {
			return nil, err
		}
		sampling := mrf.Sampling{Sweeps: req.Sweeps, Key: rng.New(req.RNG, "glauber"), Progress: job.Stage("Sampling")}
		r.Marginals, r.Stderr, err = mrf.Sampled(ctx, model, m.dynamics(), sampling)
		if r.Sweeps = &req.Sweeps; slices.ContainsFunc(r.Stderr, func(e []float64) bool { return slices.Max(e) > 0.05 }) {
			r.Notes = append(r.Notes, "The chains disagree, so they have not mixed: do not trust these marginals.")
		} else if model.HasZeros() {
			r.Notes = append(r.Notes, "The model has weights of zero, which can keep Glauber dynamics from some states.")
		}
	default:
		r.Method, r.Marginals, r.Exact = "exact", exact, true
	}
	if err != nil {
		return nil, err
	}
	if req.Compare && len(exact) > 0 {
		r.Errors = mrf.Errors(r.Marginals, exact)
		r.LargestError = new(slices.Max(r.Errors))
	}
	if m.ising != nil && req.Field == 0 && len(req.Observed) == 0 {
		r.Notes = append(r.Notes, "With no field and nothing observed, every true marginal is 1/2 by symmetry.")
	}
	return r, nil
}

func (r *MarginalsResult) propagate(ctx context.Context, job *Job, req *MarginalsRequest, model *mrf.Model) (err error) {
	p := mrf.NewPropagation(model, req.Damping)
	if err := p.Run(ctx, req.Rounds, job.Stage("Passing messages")); err != nil {
		return err
	}
	r.Rounds, r.Converged, r.Exact = new(p.Rounds), new(p.Converged()), p.Converged() && model.Acyclic()
	if !p.Converged() {
		r.Notes = append(r.Notes, fmt.Sprintf("The messages had not converged after %d rounds; damping or more rounds may help.", p.Rounds))
	} else if !r.Exact {
		r.Notes = append(r.Notes, "The model has cycles, so converged beliefs may still be wrong.")
	}
	r.Marginals, err = p.Beliefs()
	return err
}
