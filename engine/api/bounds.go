//go:build !core

package api

import (
	"context"
	"math"

	"cascadelab/engine/bounds"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "bounds", Help: "bracket the spread of given seeds, without simulating"}, bracketSpread)

// BoundsRequest asks for bounds on the number of nodes that seeds reach.
type BoundsRequest struct {
	Diffusion
	Seeds    NodeList `json:"seeds" help:"the nodes that are active at the start"`
	Chances  bool     `json:"chances" help:"also bound each node's chance of being reached"`
	ByBudget bool     `json:"byBudget" help:"also bound the first few seeds, at up to 20 numbers of them"`
}

// BoundsResult holds bounds that are certain. One that does not apply is absent.
type BoundsResult struct {
	Lower float64 `json:"lower"`
	Upper float64 `json:"upper"`
	Gap   float64 `json:"gap"`

	LB1   *float64 `json:"lb1,omitempty"`
	LB2   *float64 `json:"lb2,omitempty"`
	LB3   *float64 `json:"lb3,omitempty"`
	Paths *float64 `json:"paths,omitempty"` // the triggering lower bound

	UB       *float64 `json:"ub,omitempty"`
	Ratio    *float64 `json:"ratio,omitempty"`
	Product  *float64 `json:"product,omitempty"`
	Spectral *float64 `json:"spectral,omitempty"`
	// Truncated is given on small networks only, and so is no part of Upper.
	Truncated *float64 `json:"truncated,omitempty"`

	Seeds    NodeList      `json:"seeds"`
	Chances  *ChanceBounds `json:"chances,omitempty"`
	ByBudget *BudgetBounds `json:"byBudget,omitempty"`
	DiffusionEcho
}

// BudgetBounds are columns with the bounds for the first K seeds.
type BudgetBounds struct {
	K     []int     `json:"k"`
	Lower []float64 `json:"lower"`
	Upper []float64 `json:"upper"`
}

func boundsByBudget(net *spread.Network, seeds []int32) *BudgetBounds {
	steps, rows := min(20, len(seeds)), &BudgetBounds{}
	for step := range steps + 1 {
		k := step * len(seeds) / max(1, steps)
		b := bounds.Of(net, seeds[:k])
		rows.K, rows.Lower, rows.Upper = append(rows.K, k), append(rows.Lower, b.Lower), append(rows.Upper, b.Upper)
	}
	return rows
}

// ChanceBounds are columns with a row for every node, in the graph's order.
type ChanceBounds struct {
	IDs   []string  `json:"ids"`
	Lower []float32 `json:"lower"`
	Upper []float32 `json:"upper"`
}

func bracketSpread(_ context.Context, job *Job, req *BoundsRequest) (*BoundsResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.startIn(net)
	if err != nil {
		return nil, err
	}
	finite := func(bound float64) *float64 {
		if bound > math.MaxInt32 {
			return nil
		}
		return &bound
	}
	b := bounds.Of(net, seeds)
	r := &BoundsResult{
		Lower: b.Lower, Upper: b.Upper, Gap: b.Upper - b.Lower,
		UB: finite(b.Walks), Ratio: finite(b.Ratio), Product: finite(b.Product), Spectral: finite(b.Spectral),
		Truncated: finite(bounds.Truncated(net, seeds)), Seeds: net.Graph.IDsOf(seeds), DiffusionEcho: echo,
	}
	if !net.Model.Fixed() {
		r.Paths = &b.Heaviest
	}
	if net.Model == spread.LT {
		r.LB1, r.LB2, r.LB3 = &b.Short[0], &b.Short[1], &b.Short[2]
	}
	switch {
	case net.Model.Fixed():
		r.note([]string{"Fixed thresholds leave nothing to chance, so both bounds are the spread itself."})
	case !net.Submodular():
		r.note([]string{"This model is not submodular, so the upper bound only counts the nodes that the seeds have a path to."})
	case !b.Settled:
		r.note([]string{"The upper bound was still falling when its iteration stopped. It holds all the same."})
	case r.Gap > 1e-6 && b.Upper > float64(len(net.Reachable(seeds)))-1e-6:
		r.note([]string{"The upper bound counts every node that the seeds have a path to, as it does whenever the weights into each node sum to 1 or more. A strength below 1 makes it informative."})
	}
	if req.ByBudget {
		r.ByBudget = boundsByBudget(net, seeds)
	}
	if req.Chances {
		r.Chances = &ChanceBounds{net.Graph.IDs, nodeValuesOf(net.Graph, b.Least).Values, nodeValuesOf(net.Graph, b.Most).Values}
	}
	return r, nil
}
