//go:build !core

package api

import (
	"context"

	"cascadelab/engine/immunize"
)

var _ = define(Operation{Name: "cuts", Help: "choose whole edges to cut against known seeds", PageOnly: true}, chooseCuts)

// CutsRequest asks for K edges, besides any that are cut already.
type CutsRequest struct {
	Spreading
	Seeds NodeList `json:"seeds"`
	K     int      `json:"k" default:"1" min:"1" max:"1000"`
	Runs  int      `json:"runs" default:"100" min:"1" max:"1000"`
}

// CutsResult lists the edges in the order of their choice.
type CutsResult struct {
	Edges EdgeList `json:"edges"`
}

func chooseCuts(ctx context.Context, job *Job, req *CutsRequest) (*CutsResult, error) {
	net, _, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.seedsIn(net)
	if err != nil {
		return nil, err
	}
	if len(seeds) == 0 {
		return nil, errNoSeeds
	}
	g, r := net.Graph, &CutsResult{EdgeList{}}
	for _, e := range immunize.Cuts(ctx, net, seeds, req.K, req.Runs, req.RNG) {
		r.Edges = append(r.Edges, [2]string{g.IDs[g.From[e]], g.IDs[g.To[e]]})
	}
	return r, ctx.Err()
}
