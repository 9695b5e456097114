//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/mrf"
)

var (
	_ = define(Operation{Name: "beliefs", Help: "trace belief propagation round by round, beside the exact marginals", PageOnly: true}, gibbsBeliefs)
	_ = define(Operation{Name: "unroll", Help: "unroll a variable's computation tree", PageOnly: true}, gibbsUnroll)
)

// BeliefsRequest asks for every round of belief propagation.
type BeliefsRequest struct {
	Gibbs
	Rounds  int     `json:"rounds" default:"60" min:"0" max:"1000" help:"the most rounds"`
	Damping float64 `json:"damping" min:"0" max:"0.99" help:"the share of its old value that a message keeps"`
}

// BeliefsResult is a trace of belief propagation. Its flat arrays hold the chances of
// variable v from StateStart[v] on, and those of message i from MessageStart[i] on.
type BeliefsResult struct {
	Rounds       []BeliefRound `json:"rounds"` // from round 0
	Converged    bool          `json:"converged"`
	Acyclic      bool          `json:"acyclic"`
	Exact        []float32     `json:"exact,omitempty"` // absent if the model is too large
	StateStart   []int32       `json:"stateStart"`
	MessageStart []int32       `json:"messageStart"`
	Arrows       BeliefArrows  `json:"arrows"`
	GibbsEcho
}

// BeliefArrows say along which edges each message travels. A pair's factor gives each of
// its messages one arrow, and a larger factor one from each of its other variables.
type BeliefArrows struct {
	From    []int32 `json:"from"`
	To      []int32 `json:"to"`
	Message []int32 `json:"message"`
}

// A BeliefRound is the state after one round.
type BeliefRound struct {
	Beliefs  []float32 `json:"beliefs"`
	Messages []float32 `json:"messages"`
	Change   float64   `json:"change"`
	// Errors holds each belief's total-variation distance from the exact marginal.
	Errors       []float32 `json:"errors,omitempty"`
	LargestError *float64  `json:"largestError,omitempty"`
}

func gibbsFlatten(lists ...[]float64) (flat []float32, start []int32) {
	flat, start = []float32{}, []int32{0}
	for _, list := range lists {
		for _, x := range list {
			flat = append(flat, float32(x))
		}
		start = append(start, int32(len(flat)))
	}
	return flat, start
}

// gibbsMaxTraced is the most variables and edges together that are drawn and traced.
const gibbsMaxTraced = 50_000

// traceable returns the measure, unless it is too large to watch.
func (r *Gibbs) traceable(job *Job) (*gibbsMeasure, *mrf.Model, error) {
	m, err := r.measure(job)
	if err != nil {
		return nil, nil, err
	}
	if size := m.graph.Nodes() + m.graph.Edges(); size > gibbsMaxTraced {
		return nil, nil, fmt.Errorf("the model has %d variables and edges, and at most %d can be traced; marginals takes larger ones", size, gibbsMaxTraced)
	}
	return m, m.model(), nil
}

func gibbsBeliefs(ctx context.Context, job *Job, req *BeliefsRequest) (*BeliefsResult, error) {
	const maxNumbers = 8 << 20
	m, model, err := req.traceable(job)
	if err != nil {
		return nil, err
	}
	r := &BeliefsResult{Acyclic: model.Acyclic(), GibbsEcho: m.echo}
	r.Arrows.From, r.Arrows.To, r.Arrows.Message = model.Arrows()
	var exact [][]float64
	switch solution, err := mrf.Solve(ctx, model); {
	case err == nil:
		exact = solution.Marginals()
		r.Exact, _ = gibbsFlatten(exact...)
	case errors.Is(err, mrf.ErrTooLarge):
		r.Notes = append(r.Notes, "The model is too large to solve exactly, so the errors are not known.")
	default:
		return nil, err
	}
	for p := mrf.NewPropagation(model, req.Damping); ctx.Err() == nil; {
		beliefs, err := p.Beliefs()
		if err != nil {
			return nil, err
		}
		round := BeliefRound{Change: p.Change}
		round.Beliefs, r.StateStart = gibbsFlatten(beliefs...)
		round.Messages, r.MessageStart = gibbsFlatten(p.Messages()...)
		if len(exact) > 0 {
			distances := mrf.Errors(beliefs, exact)
			round.Errors, _ = gibbsFlatten(distances)
			round.LargestError = new(slices.Max(distances))
		}
		if r.Rounds, r.Converged = append(r.Rounds, round), p.Converged(); r.Converged || p.Rounds == req.Rounds {
			break
		}
		if len(r.Rounds)*(len(round.Beliefs)+len(round.Messages)) > maxNumbers {
			r.Notes = append(r.Notes, fmt.Sprintf("The trace was full after %d rounds.", p.Rounds))
			break
		}
		if err := p.Step(); err != nil {
			return nil, err
		}
		job.Stage("Passing messages").Report(p.Rounds, req.Rounds)
	}
	return r, ctx.Err()
}

// UnrollRequest asks for a computation tree.
type UnrollRequest struct {
	Gibbs
	Root     string `json:"root" help:"the variable at the top (default: the first)"`
	Depth    int    `json:"depth" default:"3" min:"0" max:"1000" help:"the number of levels, which is the number of rounds"`
	MaxNodes int    `json:"maxNodes" default:"400" min:"1" max:"20000" help:"levels that would pass this many nodes are left off"`
}

// UnrollResult is a computation tree, level by level. Its exact marginal at the root is
// the belief after Depth undamped rounds.
type UnrollResult struct {
	Root     string    `json:"root"`
	Depth    int       `json:"depth"` // that fitted
	Marginal []float64 `json:"marginal"`
	Variable []int32   `json:"variable"`
	Parent   []int32   `json:"parent"`
	Level    []int32   `json:"level"`
	X        []float32 `json:"x"` // from 0 to 1, with no edges crossing
	// Message is what a node sends up: that message of beliefs, in round Depth + 1 - Level.
	Message []int32 `json:"message"`
	GibbsEcho
}

func gibbsUnroll(ctx context.Context, job *Job, req *UnrollRequest) (*UnrollResult, error) {
	m, model, err := req.traceable(job)
	if err != nil {
		return nil, err
	}
	if m.graph.Nodes() == 0 {
		return nil, errors.New("the model has no variable to unroll")
	}
	if req.Root == "" {
		req.Root = m.graph.IDs[0]
	}
	root, err := NodeList{req.Root}.find(m.graph, "root")
	if err != nil {
		return nil, err
	}
	t := model.Unroll(root[0], req.Depth, req.MaxNodes)
	solution, err := mrf.Solve(ctx, t.Model)
	if err != nil {
		return nil, err
	}
	if t.Depth < req.Depth {
		m.echo.Notes = append(m.echo.Notes, fmt.Sprintf("Only %d levels fit in %d nodes.", t.Depth, req.MaxNodes))
	}
	return &UnrollResult{req.Root, t.Depth, solution.Marginals()[0], t.Variable, t.Parent, t.Level, t.Across(), t.Message, m.echo}, nil
}
