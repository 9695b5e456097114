//go:build !core

package api

import (
	"context"
	"errors"

	"cascadelab/engine/graphtest"
)

var _ = define(Operation{Name: "contrast", Help: "count the edges within some cases on both graphs, or find cases that tell them apart", PageOnly: true}, contrastGraphs)

// ContrastRequest brings cases, or asks for K of them.
type ContrastRequest struct {
	GraphPair
	Infected NodeList `json:"infected"`
	K        int      `json:"k" min:"0" max:"1000"`
}

// ContrastResult counts the edges within the cases. Lead is how many more the alternative has.
type ContrastResult struct {
	Infected    NodeList `json:"infected"`
	Null        int      `json:"null"`
	Alternative int      `json:"alternative"`
	Lead        int      `json:"lead"`
}

func contrastGraphs(ctx context.Context, job *Job, req *ContrastRequest) (*ContrastResult, error) {
	null, g, _, err := req.pair(job)
	if err != nil {
		return nil, err
	}
	infected, err := req.Infected.find(g, "infected")
	if err != nil {
		return nil, err
	}
	if req.K > 0 {
		infected = graphtest.Telling(ctx, null, g, req.K)
	}
	onNull, onAlternative := graphtest.Within(null, infected), graphtest.Within(g, infected)
	if req.K > 0 && onAlternative <= onNull && ctx.Err() == nil {
		return nil, errors.New("no cases were found that are closer on B than on A: raise the budget, or take a rival that lacks some of B's edges")
	}
	return &ContrastResult{append(NodeList{}, g.IDsOf(infected)...), onNull, onAlternative, onAlternative - onNull}, ctx.Err()
}
