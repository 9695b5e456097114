//go:build !core

package api

import (
	"context"

	"cascadelab/engine/netinfer"
	"cascadelab/engine/rng"
)

var _ = define(Operation{Name: "plant", Help: "write cascades with times on a known network, to infer it from"}, plantCascades)

// PlantRequest asks for cascades from random sources.
type PlantRequest struct {
	OnGraph
	Count   int     `json:"count" default:"200" min:"1" max:"1000000" help:"how many cascades of at least two nodes"`
	Chance  float64 `json:"chance" default:"0.5" min:"0.001" max:"1" help:"the chance that an arc passes an infection on"`
	Delay   string  `json:"delay" default:"exponential" options:"exponential,rayleigh,powerlaw" help:"the law of the delay along an arc, whose mean is 1"`
	Horizon float64 `json:"horizon" default:"10" min:"0.001" max:"1e6" help:"how long each cascade is watched"`
	Change  float64 `json:"change" min:"0" max:"1" help:"put the cascades on one clock from 0 to 100, and move this share of the edges at time 50"`
	Write   string  `json:"write" default:"cascades" options:"cascades,truth" help:"which of the two files to print"`
}

// PlantResult holds two files in SNAP's formats, in which the nodes are numbered in the graph's order.
type PlantResult struct {
	Cascades   string `json:"cascades"`
	Truth      string `json:"truth"`
	Infections int    `json:"infections"`
	GraphEcho

	write string
}

// Content returns the file that was asked for.
func (r *PlantResult) Content() []byte {
	if r.write == "truth" {
		return []byte(r.Truth)
	}
	return []byte(r.Cascades)
}

func plantCascades(ctx context.Context, job *Job, req *PlantRequest) (*PlantResult, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	set, arcs, err := netinfer.Plant(ctx, g, netinfer.Planting{
		Count: req.Count, Chance: req.Chance, Delay: req.Delay, Horizon: req.Horizon, Change: req.Change, Key: rng.New(req.RNG, "plant"),
	})
	if err != nil {
		return nil, err
	}
	return &PlantResult{string(set.SNAP()), string(set.SNAPTruth(arcs)), len(set.Node), echo, req.Write}, nil
}
