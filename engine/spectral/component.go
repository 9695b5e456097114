package spectral

import (
	"fmt"
	"slices"

	"cascadelab/engine/graph"
)

// A Component is the largest connected part of a graph, with direction and edges of
// weight 0 ignored: the part on which a Laplacian has a single zero eigenvalue.
type Component struct {
	Nodes     []int32 // the graph's node for each row, in rising order
	Adjacency *Matrix
}

// LargestComponent returns the component with most nodes, the first among equals.
// Unless weighted is set, every edge weighs 1. A negative weight is an error.
func LargestComponent(g *graph.Graph, weighted bool) (Component, error) {
	var kept graph.Records
	for e, u := range g.From {
		switch {
		case !weighted || g.Weight == nil:
			kept.Add(int(u), int(g.To[e]))
		case g.Weight[e] < 0:
			return Component{}, fmt.Errorf("the edge from %q to %q has the negative weight %v", g.IDs[u], g.IDs[g.To[e]], g.Weight[e])
		case g.Weight[e] > 0:
			kept.AddWeighted(int(u), int(g.To[e]), g.Weight[e])
		}
	}
	whole := graph.New(g.IDs, false, kept)
	component, sizes := whole.Components()
	var nodes []int32
	row, largest := make([]int32, g.Nodes()), int32(slices.Index(sizes, slices.Max(append(sizes, 0))))
	for v, c := range component {
		if row[v] = int32(len(nodes)); c == largest {
			nodes = append(nodes, int32(v))
		}
	}
	all, m := Adjacency(whole), &Matrix{Start: []int32{0}, Diagonal: make([]float64, len(nodes))}
	for _, v := range nodes {
		columns, values := all.Row(int(v))
		for _, u := range columns {
			m.Column = append(m.Column, row[u])
		}
		m.Value = append(m.Value, values...)
		m.Start = append(m.Start, int32(len(m.Column)))
	}
	return Component{nodes, m}, nil
}
