//go:build !core

package api

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"cascadelab/engine/cascades"
	"cascadelab/engine/influence"
	"cascadelab/engine/netinfer"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "inferonline", Help: "follow a changing network through windows of time"}, inferOnline)

// InferOnlineRequest asks for a network in each window of time.
type InferOnlineRequest struct {
	Inferring
	InferChoice
	Windows int     `json:"windows" default:"10" min:"1" max:"200" help:"how many equal windows"`
	Window  float64 `json:"window" min:"0" help:"the length of a window, in place of their number; in days if the times are dates"`
	Trace   bool    `json:"trace" help:"also return a drawing"`
}

// InferOnlineResult has a row for each window.
type InferOnlineResult struct {
	Windows []InferWindow   `json:"windows"`
	Method  netinfer.Method `json:"method"`
	// BreakEven is the mean over the windows.
	BreakEven *float64 `json:"breakEven,omitempty"`
	// Prediction rates each window's guesses at the infections of the next.
	Prediction *netinfer.Prediction `json:"prediction,omitempty"`
	Drawing    *InferDrawing        `json:"drawing,omitempty" table:"-"`
	InferringEcho
}

// An InferWindow is the network as inferred from the times [Start, End) and those before.
type InferWindow struct {
	Start float64 `json:"start" table:"-"`
	End   float64 `json:"end" table:"-"`
	// Span is the two as people read them.
	Span       string         `json:"span"`
	Infections int            `json:"infections"`
	Count      int            `json:"count"` // of Edges
	Edges      []InferredEdge `json:"edges" table:"-"`
	F1         *float64       `json:"f1,omitempty"`
	BreakEven  *float64       `json:"breakEven,omitempty"`
	Groups     int            `json:"groups"`
	// Group numbers each node's group, from the largest, or is −1.
	Group []int32 `json:"group" table:"-"`
	// Influential are the three seeds that together would spread furthest, by independent cascade.
	Influential NodeList `json:"influential"`
	// Latest is the cascade that grew last, and Next the guesses at who follows, likeliest first.
	Latest     NodeList             `json:"latest" table:"-"`
	Next       NodeList             `json:"next"`
	Prediction *netinfer.Prediction `json:"prediction,omitempty" table:"-"`
	Frame      *InferFrame          `json:"frame,omitempty" table:"-"`
}

func inferOnline(ctx context.Context, job *Job, req *InferOnlineRequest) (*InferOnlineResult, error) {
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	bounds, err := netinfer.Cut(in.set, req.Window, req.Windows)
	if err != nil {
		return nil, err
	}
	windows, prediction, err := netinfer.Follow(ctx, in.set, bounds, req.K, req.options(in.opt))
	if err != nil {
		return nil, err
	}
	when := cascades.Date
	if !in.set.Dated {
		decimals := int(min(max(0, 2-math.Log10(bounds[1]-bounds[0])), 12))
		when = func(t float64) string { return strconv.FormatFloat(t, 'f', decimals, 64) }
	}
	r := &InferOnlineResult{Method: req.Method, Prediction: prediction, InferringEcho: in.echo}
	var all []netinfer.Edge
	for _, w := range windows {
		edges := req.of(w.Ranked, w.Suggested)
		g := netinfer.Network(in.set, edges)
		row := InferWindow{
			Start: w.From, End: w.To, Span: when(w.From) + " to " + when(w.To), Infections: w.Infections, Count: len(edges), Edges: in.name(edges),
			Influential: NodeList{}, Latest: g.IDsOf(w.Latest), Next: g.IDsOf(w.Next), Prediction: w.Prediction,
		}
		row.Group, row.Groups = netinfer.Groups(g)
		if len(edges) > 0 {
			opt := influence.Options{K: min(3, g.Nodes()), Epsilon: 0.05, Key: in.opt.Key.For("influential")}
			row.Influential = g.IDsOf(influence.Select(ctx, spread.NewNetwork(g, spread.IC, g.Weight), opt).Seeds)
		}
		var truth netinfer.Truth
		if in.truth != nil {
			truth, _ = netinfer.NewTruth(in.set, in.arcs, w.From, w.To) // the same arcs passed when they were read
		}
		frame := in.frame(truth, w.Ranked, edges)
		if a := frame.Accuracy; a != nil {
			row.F1, row.BreakEven, r.BreakEven = &a.F1, &a.BreakEven, cmp.Or(r.BreakEven, new(0.0))
			*r.BreakEven += a.BreakEven / float64(len(windows))
		}
		if req.Trace {
			row.Frame, all = &frame, append(all, edges...)
		}
		r.Windows = append(r.Windows, row)
	}
	if req.Trace {
		r.Drawing = new(in.draw(ctx, netinfer.Network(in.set, all)))
	}
	return r, ctx.Err()
}
