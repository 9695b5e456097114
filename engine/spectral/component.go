package spectral

import (
	"fmt"
	"slices"

	"cascadelab/engine/graph"
)

// A Component is a part of a graph that no edge leaves, with direction and edges of
// weight 0 ignored.
type Component struct {
	Nodes     []int32 // the graph's node for each row, in rising order
	Adjacency *Matrix
}

// MainComponents returns the component with most nodes, the first among equals, with every
// other that has an edge and at least the given share of its nodes. Unless weighted is
// set, every edge weighs 1. A negative weight is an error.
func MainComponents(g *graph.Graph, weighted bool, share float64) (Component, error) {
	whole, err := positiveEdges(g, weighted)
	if err != nil {
		return Component{}, err
	}
	component, sizes := whole.Components()
	var nodes []int32
	row, largest := make([]int32, g.Nodes()), int32(slices.Index(sizes, slices.Max(append(sizes, 0))))
	for v, c := range component {
		if row[v] = int32(len(nodes)); c == largest || sizes[c] > 1 && float64(sizes[c]) >= share*float64(sizes[largest]) {
			nodes = append(nodes, int32(v))
		}
	}
	all := Adjacency(whole)
	if len(nodes) == g.Nodes() {
		return Component{nodes, all}, nil
	}
	m := &Matrix{Start: []int32{0}, Diagonal: make([]float64, len(nodes))}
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

// positiveEdges returns g without direction, without its edges of weight 0 and, unless weighted is set, without weights.
func positiveEdges(g *graph.Graph, weighted bool) (*graph.Graph, error) {
	if !g.Directed && g.Weight == nil {
		return g, nil
	}
	var kept graph.Records
	for e, u := range g.From {
		switch {
		case !weighted || g.Weight == nil:
			kept.Add(int(u), int(g.To[e]))
		case g.Weight[e] < 0:
			return nil, fmt.Errorf("the edge from %q to %q has the negative weight %v", g.IDs[u], g.IDs[g.To[e]], g.Weight[e])
		case g.Weight[e] > 0:
			kept.AddWeighted(int(u), int(g.To[e]), g.Weight[e])
		}
	}
	return graph.New(g.IDs, false, kept), nil
}

// Scatter returns values, given by row, as a column over all n nodes of the graph.
// Nodes outside the component get 0.
func (c Component) Scatter(n int, values []float64) []float32 {
	column := make([]float32, n)
	for row, x := range values {
		column[c.Nodes[row]] = float32(x)
	}
	return column
}

// NodesOf returns the graph's nodes for the given rows.
func (c Component) NodesOf(rows []int32) []int32 {
	nodes := make([]int32, len(rows))
	for i, row := range rows {
		nodes[i] = c.Nodes[row]
	}
	return nodes
}

// Outside returns those of the graph's n nodes that have no row.
func (c Component) Outside(n int) []int32 {
	outside := []int32{}
	for v, rest := int32(0), c.Nodes; int(v) < n; v++ {
		if len(rest) > 0 && rest[0] == v {
			rest = rest[1:]
		} else {
			outside = append(outside, v)
		}
	}
	return outside
}
