package api

import (
	"context"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/layout"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/scenario"
)

var (
	_ = define(Operation{Name: "open", Help: "read a network, lay it out and make it the open one", PageOnly: true}, open)
	_ = define(Operation{Name: "hash", Help: "give the name under which a file is stored", PageOnly: true}, hashFile)
	_ = define(Operation{Name: "networks", Help: "list the built-in and generated networks"}, networks)
)

// OpenRequest names the graph to show.
type OpenRequest struct {
	OnGraph
	Layout bool `json:"layout" help:"lay it out afresh, even if it has positions"`
}

// A Drawing is a graph as the page holds it: its stored form, and columns to draw from.
type Drawing struct {
	Hash string `json:"hash"` // of Data
	Data []byte `json:"data"`
	// Fingerprint is the same for drawings that differ only in positions and labels.
	Fingerprint string      `json:"fingerprint"`
	Info        *InfoResult `json:"info"`
	IDs         []string    `json:"ids"`
	Labels      []string    `json:"labels,omitempty"`
	X           []float32   `json:"x"`
	Y           []float32   `json:"y"`
	From        []int32     `json:"from"`
	To          []int32     `json:"to"`
	Weight      []float32   `json:"weight,omitempty"`
}

func open(ctx context.Context, job *Job, req *OpenRequest) (*Drawing, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	if g.X == nil || req.Layout {
		g = g.Clone()
		g.X, g.Y = layout.Arrange(ctx, g, rng.New(req.RNG, "layout"), job.Stage("Laying out"))
	}
	return job.show(g, echo), ctx.Err()
}

// show makes g, which has positions, the open graph and returns its drawing.
func (s *Session) show(g *graph.Graph, echo GraphEcho) *Drawing {
	d := &Drawing{Data: g.Encode(), Info: describe(g, echo), IDs: append([]string{}, g.IDs...), Labels: g.Labels, X: g.X, Y: g.Y, From: g.From, To: g.To}
	d.Hash, d.Fingerprint = Hash(d.Data), g.Fingerprint()
	if g.Weight != nil {
		d.Weight = numeric.Float32s(g.Weight)
	}
	*s = Session{graph: g, hash: d.Hash}
	return d
}

// Hash returns the name under which bytes are stored.
func Hash(data []byte) string { return scenario.Hash(data) }

// HashRequest holds any file.
type HashRequest struct {
	File File `json:"file"`
}

// HashResult holds the file's [Hash].
type HashResult struct {
	Hash string `json:"hash"`
}

func hashFile(_ context.Context, _ *Job, req *HashRequest) (*HashResult, error) {
	return &HashResult{Hash(req.File.Data)}, nil
}

// NetworksResult lists what the field network accepts.
type NetworksResult struct {
	Networks []catalog.Entry `json:"networks"`
}

func networks(context.Context, *Job, *struct{}) (*NetworksResult, error) {
	return &NetworksResult{catalog.Entries()}, nil
}
