//go:build !core

package api

import (
	"context"
	"encoding/binary"

	"cascadelab/engine/edit"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

var _ = define(Operation{Name: "edit", Help: "change a network, or make one from nothing, and write it as a file"}, editGraph)

// EditRequest names a graph, or none for a blank one, and what to do to it.
type EditRequest struct {
	OnGraph
	Edits edit.List `json:"edits" help:"such as 'add a b; link a b; weigh 0.5 a b; set threshold 2 a'; also delete, label, rename, move, unlink, reverse, weights, directed, undirected, largest, layout and clear"`
	As    string    `json:"as" default:"graphml" options:"graphml,gexf,csv,nodes" help:"the form to write; csv is the table of edges, and nodes the table of nodes"`
}

// EditResult is the edited graph, which is now the open one.
type EditResult struct {
	Drawing
	Numbers EditNumbers `json:"numbers"`

	write func() []byte
}

// EditNumbers holds what a drawing leaves out or rounds. Each column is little-endian
// float64s, with NaN where a node has no value.
type EditNumbers struct {
	Attributes []EditColumn `json:"attributes"`
	Weight     []byte       `json:"weight"`
}

// An EditColumn is one attribute of the nodes.
type EditColumn struct {
	Name   string `json:"name"`
	Values []byte `json:"values"`
}

// Remarks returns the notes on the graph.
func (r *EditResult) Remarks() []string { return r.Info.Notes }

// Content returns the graph as a file.
func (r *EditResult) Content() []byte { return r.write() }

func editGraph(ctx context.Context, job *Job, req *EditRequest) (*EditResult, error) {
	if job.graph == nil {
		job.graph = edit.Blank()
	}
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	if g, err = edit.Apply(ctx, g, req.Edits, rng.New(req.RNG, "layout"), job.Stage("Laying out")); err != nil {
		return nil, err
	}
	if echo.Directed = g.Directed; req.File == nil {
		echo.Notes = append([]string{}, g.Origin.Notes...)
	}
	echo.Notes = append(echo.Notes, exportLosses(g, req.As)...)
	return &EditResult{*job.show(g, echo), editNumbersOf(g), func() []byte { return exportWriters[req.As](g) }}, nil
}

func editNumbersOf(g *graph.Graph) EditNumbers {
	pack := func(values []float64) []byte {
		packed, _ := binary.Append([]byte{}, binary.LittleEndian, values) // cannot fail for numbers
		return packed
	}
	numbers := EditNumbers{[]EditColumn{}, pack(g.Weight)}
	for _, a := range g.Attributes {
		numbers.Attributes = append(numbers.Attributes, EditColumn{a.Name, pack(a.Values)})
	}
	return numbers
}
