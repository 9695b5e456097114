//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

var _ = define(Operation{Name: "connect", Help: "score your own connectors between marked nodes, or choose a few"}, connectMarks)

// ConnectRequest brings connectors, or a budget for them.
type ConnectRequest struct {
	OnMarks
	Connectors NodeList `json:"connectors" help:"the unmarked nodes that paths may cross"`
	Budget     int      `json:"budget" min:"0" max:"100" help:"choose up to this many connectors, in place of yours"`
}

// ConnectResult is the lightest forest through some connectors.
type ConnectResult struct {
	Connectors NodeList `json:"connectors"`
	// Saved is how much less the forest weighs than one with no connector.
	Saved  float64       `json:"saved"`
	Weight float64       `json:"weight"`
	Bits   float64       `json:"bits"`
	Parts  []PathwayPart `json:"parts"`
	GraphEcho
}

func connectMarks(ctx context.Context, job *Job, req *ConnectRequest) (*ConnectResult, error) {
	p, g, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	connectors, err := req.Connectors.find(g, "connectors")
	if err != nil {
		return nil, err
	}
	switch marked := slices.IndexFunc(connectors, p.Marked); {
	case marked >= 0:
		return nil, fmt.Errorf("connectors: node %q is marked", g.IDs[connectors[marked]])
	case req.Budget > 0 && len(connectors) > 0:
		return nil, errors.New("give connectors or a budget, not both")
	case req.Budget > 0:
		if connectors, err = p.Connect(ctx, req.Budget); err != nil {
			return nil, err
		} else if len(connectors) == 0 {
			return nil, errors.New("no connectors within this budget were found to save a bit: the marks touch already, or lie too far apart")
		}
	}
	forest := p.Through(connectors)
	weight := p.Weight(forest)
	saved := math.Round(1e9*(p.Weight(p.Through(nil))-weight)) / 1e9 // so that equal forests tie
	return &ConnectResult{append(NodeList{}, g.IDsOf(connectors)...), saved, weight, p.Bits(forest).Total(), pathwayParts(p, g, forest), echo}, nil
}
