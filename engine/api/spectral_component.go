//go:build !core

package api

import (
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/spectral"
)

// OnComponent is embedded in the request of an operation that needs a connected,
// undirected graph.
type OnComponent struct {
	OnGraph
	Unweighted bool `json:"unweighted" help:"ignore the edges' weights"`
}

// ComponentEcho tells how [OnComponent] was resolved. Arrays in such a result cover all
// the graph's nodes, and hold 0 for those outside.
type ComponentEcho struct {
	Nodes   int     `json:"nodes"` // that were used
	Outside []int32 `json:"outside" table:"-"`
	GraphEcho
}

// component returns the largest component, with any that has the given share of its size.
func (r *OnComponent) component(job *Job, share float64) (*graph.Graph, spectral.Component, ComponentEcho, error) {
	g, echo, err := r.graph(job)
	if err == nil && g.Nodes() == 0 {
		err = errors.New("the network has no nodes")
	}
	if err != nil {
		return nil, spectral.Component{}, ComponentEcho{}, err
	}
	part, err := spectral.MainComponents(g, !r.Unweighted, share)
	if err != nil {
		return nil, part, ComponentEcho{}, fmt.Errorf("%w; set unweighted to ignore weights", err)
	}
	if g.Directed {
		echo.Directed, echo.Notes = false, append(echo.Notes, "The direction of the edges was ignored.")
	}
	outside := part.Outside(g.Nodes())
	if len(outside) > 0 {
		echo.Notes = append(echo.Notes, fmt.Sprintf("The network is not connected: its smaller components, with %d of its %d nodes, were left out.", len(outside), g.Nodes()))
	}
	return g, part, ComponentEcho{len(part.Nodes), outside, echo}, nil
}

// componentRow returns the row of the node with the given id. An error names the field.
func componentRow(g *graph.Graph, part spectral.Component, id, field string) (int32, error) {
	nodes, err := NodeList{id}.find(g, field)
	if err != nil {
		return 0, err
	}
	row, ok := slices.BinarySearch(part.Nodes, nodes[0])
	if !ok {
		return 0, fmt.Errorf("%s: %q is outside the largest component, and was left out", field, id)
	}
	return int32(row), nil
}

// challengeRows lets the nodes of a component be chosen.
func challengeRows(g *graph.Graph, part spectral.Component) challengeItems {
	return challengeItems{
		func(row int32) string { return g.IDs[part.Nodes[row]] },
		func(id string) (int32, error) { return componentRow(g, part, id, "mine") },
	}
}
