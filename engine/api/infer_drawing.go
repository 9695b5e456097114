//go:build !core

package api

import (
	"context"
	"errors"
	"slices"

	"cascadelab/engine/cascades"
	"cascadelab/engine/graph"
	"cascadelab/engine/layout"
	"cascadelab/engine/netinfer"
)

var _ = define(Operation{Name: "inferred", Help: "make an inferred network the open one", PageOnly: true}, openInferred)

// InferTrace is what the page draws. Nodes are numbered in the order of the drawing.
type InferTrace struct {
	Drawing InferDrawing `json:"drawing"`
	Final   InferFrame   `json:"final"`
	// Rounds start with round 0. The baselines have none.
	Rounds []InferRound `json:"rounds"`
	// Example is the cascade that the rounds follow.
	Example *InferExample `json:"example,omitempty"`
}

// An InferDrawing places the nodes of an inferred network.
type InferDrawing struct {
	IDs    []string  `json:"ids"`
	Labels []string  `json:"labels,omitempty"`
	X      []float32 `json:"x"`
	Y      []float32 `json:"y"`
}

// An InferFrame is one inferred network as columns. If the truth is known, the true edges
// that were missed follow the Returned ones.
type InferFrame struct {
	Returned int                `json:"returned"`
	From     []int32            `json:"from"`
	To       []int32            `json:"to"`
	Chance   []float32          `json:"chance"`
	True     []byte             `json:"true,omitempty"`
	Accuracy *netinfer.Accuracy `json:"accuracy,omitempty"`
}

// An InferRound is a sampler's state after one round.
type InferRound struct {
	InferFrame
	Clusters int             `json:"clusters"`
	Links    []netinfer.Link `json:"links"`
}

// An InferExample is one cascade, earliest infection first.
type InferExample struct {
	Name  string    `json:"name"`
	Nodes []int32   `json:"nodes"`
	Times []float64 `json:"times"` // since the first
}

func (in *inferInput) frame(truth netinfer.Truth, ranked, edges []netinfer.Edge) InferFrame {
	f := InferFrame{Returned: len(edges), From: []int32{}, To: []int32{}, Chance: []float32{}, Accuracy: inferAccuracy(truth, ranked, len(edges))}
	for _, e := range slices.Concat(edges, truth.Missed(edges, in.set.Nodes())) {
		f.From, f.To, f.Chance = append(f.From, e.From), append(f.To, e.To), append(f.Chance, float32(e.Chance))
		if truth != nil {
			if f.True = append(f.True, 0); truth.Has(e) {
				f.True[len(f.True)-1] = 1
			}
		}
	}
	return f
}

func (in *inferInput) draw(ctx context.Context, g *graph.Graph) InferDrawing {
	x, y := layout.Arrange(ctx, g, in.opt.Key.For("layout"), nil)
	return InferDrawing{g.IDs, g.Labels, x, y}
}

func (in *inferInput) trace(ctx context.Context, found *netinfer.Inference, choice InferChoice) *InferTrace {
	t := &InferTrace{
		Drawing: in.draw(ctx, netinfer.Network(in.set, found.Ranked[:found.Suggested])),
		Final:   in.frame(in.truth, found.Ranked, choice.of(found.Ranked, found.Suggested)), Rounds: []InferRound{},
	}
	for _, round := range found.Rounds {
		frame := in.frame(in.truth, round.Ranked, choice.of(round.Ranked, round.Suggested))
		t.Rounds = append(t.Rounds, InferRound{frame, round.Clusters, append([]netinfer.Link{}, round.Links...)})
	}
	if found.Rounds != nil {
		nodes, times := in.set.Of(found.Example)
		t.Example = &InferExample{Name: in.set.Names[found.Example], Nodes: nodes}
		for _, time := range times {
			t.Example.Times = append(t.Example.Times, time-times[0])
		}
	}
	return t
}

// InferredRequest holds the nodes of a drawing, and the edges of a frame.
type InferredRequest struct {
	InferDrawing
	From   []int32   `json:"from"`
	To     []int32   `json:"to"`
	Chance []float64 `json:"chance"`
}

func openInferred(_ context.Context, job *Job, req *InferredRequest) (*Drawing, error) {
	n, m := len(req.IDs), len(req.From)
	stray := func(v int32) bool { return v < 0 || int(v) >= n }
	if len(req.X) != n || len(req.Y) != n || req.Labels != nil && len(req.Labels) != n || len(req.To) != m || len(req.Chance) != m ||
		slices.ContainsFunc(req.From, stray) || slices.ContainsFunc(req.To, stray) {
		return nil, errors.New("the columns of the inferred network do not fit together")
	}
	edges := make([]netinfer.Edge, m)
	for e := range edges {
		edges[e] = netinfer.Edge{From: req.From[e], To: req.To[e], Chance: req.Chance[e]}
	}
	g := netinfer.Network(&cascades.Set{IDs: req.IDs, Labels: req.Labels}, edges)
	g.X, g.Y = req.X, req.Y
	return job.show(g, GraphEcho{RNG: 1, Directed: true, Notes: []string{}}), nil
}
