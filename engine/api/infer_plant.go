//go:build !core

package api

import (
	"context"

	"cascadelab/engine/cascades"
	"cascadelab/engine/netinfer"
	"cascadelab/engine/rng"
)

var _ = define(Operation{Name: "plant", Help: "write cascades with times on a known network, to infer it from"}, plantCascades)

// plantedHorizon is how long cascades are watched, unless the request says.
const plantedHorizon = 10

// Planting is embedded in the requests that can make cascades from random sources.
type Planting struct {
	Count  int     `json:"count" default:"200" min:"1" max:"1000000" help:"made cascades: how many, of at least two nodes"`
	Chance float64 `json:"chance" default:"0.5" min:"0.001" max:"1" help:"made cascades: the chance that an arc passes an infection on"`
	Delay  string  `json:"delay" default:"exponential" options:"exponential,rayleigh,powerlaw" help:"made cascades: the law of the delay along an arc, whose mean is 1"`
	Change float64 `json:"change" min:"0" max:"1" help:"made cascades: put them on one clock from 0 to 100, and move this share of the edges at time 50"`
	Run    int     `json:"run" min:"0" help:"made cascades: which ones; each number has its own luck"`
}

func (p Planting) plant(ctx context.Context, job *Job, on *OnGraph, horizon float64) (*cascades.Set, []cascades.Arc, GraphEcho, error) {
	g, echo, err := on.graph(job)
	if err != nil {
		return nil, nil, echo, err
	}
	key := rng.New(on.RNG, "plant")
	if p.Run > 0 {
		key = key.At(p.Run)
	}
	set, arcs, err := netinfer.Plant(ctx, g, netinfer.Planting{Count: p.Count, Chance: p.Chance, Delay: p.Delay, Horizon: horizon, Change: p.Change, Key: key})
	return set, arcs, echo, err
}

// PlantRequest asks for cascades as a file.
type PlantRequest struct {
	OnGraph
	Planting
	Horizon float64 `json:"horizon" default:"10" min:"0.001" max:"1e6" help:"how long each cascade is watched"`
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
	set, arcs, echo, err := req.plant(ctx, job, &req.OnGraph, req.Horizon)
	if err != nil {
		return nil, err
	}
	return &PlantResult{string(set.SNAP()), string(set.SNAPTruth(arcs)), len(set.Node), echo, req.Write}, nil
}
