//go:build !core

package api

import (
	"errors"
	"fmt"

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
