package api

import (
	"context"
	"slices"

	"cascadelab/engine/graph"
)

var _ = define(Operation{Name: "info", Help: "count a network's nodes and edges, and tell how it was read"}, info)

// InfoResult describes a graph.
type InfoResult struct {
	Nodes            int  `json:"nodes"`
	Edges            int  `json:"edges"`
	SelfLoops        int  `json:"selfLoops"`
	Duplicates       int  `json:"duplicates"`
	Weighted         bool `json:"weighted"`
	Components       int  `json:"components"`
	LargestComponent int  `json:"largestComponent"`
	GraphEcho
}

func info(_ context.Context, job *Job, req *OnGraph) (*InfoResult, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	return describe(g, echo), nil
}

func describe(g *graph.Graph, echo GraphEcho) *InfoResult {
	_, sizes := g.Components()
	return &InfoResult{
		Nodes: g.Nodes(), Edges: g.Edges(), SelfLoops: g.Origin.SelfLoops, Duplicates: g.Origin.Duplicates,
		Weighted: g.Weight != nil, Components: len(sizes), LargestComponent: slices.Max(append(sizes, 0)), GraphEcho: echo,
	}
}
