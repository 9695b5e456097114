//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/edit"
	"cascadelab/engine/rng"
)

var _ = define(Operation{Name: "shortcuts", Help: "find or score the new edges that bring all nodes closest"}, editShortcuts)

// ShortcutsRequest gives new edges to score, or asks for some.
type ShortcutsRequest struct {
	OnGraph
	Links EdgeList `json:"links" help:"new edges to score, as from,to,from,to"`
	K     int      `json:"k" default:"2" min:"1" max:"20" help:"how many edges to find, if no links are given"`
}

// ShortcutsResult tells what the new edges do.
type ShortcutsResult struct {
	Links EdgeList `json:"links"`
	edit.Change
	// The mean distance of the pairs that a path joins.
	StepsBefore float64 `json:"stepsBefore"`
	StepsAfter  float64 `json:"stepsAfter"`
	// Optimal is set if the links were found, and are proved the best.
	Optimal bool `json:"optimal"`
	GraphEcho
}

func editShortcuts(ctx context.Context, job *Job, req *ShortcutsRequest) (*ShortcutsResult, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	if len(req.Links) > edit.MaxEdits {
		return nil, fmt.Errorf("links has %d edges, and at most %d can be scored", len(req.Links), edit.MaxEdits)
	}
	before, err := edit.Measure(g)
	if err != nil {
		return nil, err
	}
	result := &ShortcutsResult{StepsBefore: before.Mean(), GraphEcho: echo}
	var links []edit.Link
	for _, pair := range req.Links {
		ends, err := NodeList(pair[:]).find(g, "links")
		if err != nil {
			return nil, err
		}
		if len(ends) < 2 {
			return nil, fmt.Errorf("links: node %q cannot be linked to itself", pair[0])
		}
		links = append(links, edit.Link(ends))
	}
	if links == nil {
		links, result.Optimal = before.Shortcuts(ctx, req.K, rng.New(req.RNG, "shortcuts"), job.Stage("Trying shortcuts"))
	}
	if links == nil && ctx.Err() == nil {
		return nil, errors.New("there is no room for a shortcut: the network has no two nodes that are not linked")
	}
	for _, link := range links {
		result.Links = append(result.Links, [2]string(g.IDsOf(link[:])))
	}
	after := before.With(links...)
	result.Change, result.StepsAfter = after.Since(before), after.Mean()
	return result, ctx.Err()
}
