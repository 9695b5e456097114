//go:build !core

package api

import (
	"context"
	"fmt"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
)

var _ = define(Operation{Name: "export", Help: "write a network as CSV, GraphML or GEXF"}, export)

// ExportRequest names a graph and the form to write it in.
type ExportRequest struct {
	OnGraph
	As string    `json:"as" default:"graphml" options:"graphml,gexf,csv,nodes" help:"the form to write; csv is the table of edges, and nodes the table of nodes"`
	X  []float32 `json:"x" help:"positions to write in place of the network's own, one for each node"`
	Y  []float32 `json:"y" help:"the same, growing downwards"`
}

// ExportResult is a network as a file.
type ExportResult struct {
	As   string `json:"as"`
	Text string `json:"text"`
	GraphEcho
}

// Content returns the file.
func (r *ExportResult) Content() []byte { return []byte(r.Text) }

var exportWriters = map[string]func(*graph.Graph) []byte{
	"graphml": graphio.GraphML, "gexf": graphio.GEXF, "csv": graphio.EdgeCSV, "nodes": graphio.NodeCSV,
}

// exportLosses tells which nodes a form of writing leaves out.
func exportLosses(g *graph.Graph, as string) []string {
	if as != "csv" {
		return nil
	}
	_, sizes := g.Components()
	alone := slices.DeleteFunc(sizes, func(size int) bool { return size > 1 })
	if len(alone) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Nodes without edges (%d of %d) are not in a table of edges. Export the table of nodes with it.", len(alone), g.Nodes())}
}

func export(_ context.Context, job *Job, req *ExportRequest) (*ExportResult, error) {
	g, echo, err := req.graph(job)
	if err != nil {
		return nil, err
	}
	if len(req.X)+len(req.Y) > 0 {
		if len(req.X) != g.Nodes() || len(req.Y) != g.Nodes() {
			return nil, fmt.Errorf("x and y have %d and %d values, and the network has %d nodes", len(req.X), len(req.Y), g.Nodes())
		}
		g = g.Clone()
		g.X, g.Y = req.X, req.Y
	}
	echo.Notes = append(echo.Notes, exportLosses(g, req.As)...)
	return &ExportResult{req.As, string(exportWriters[req.As](g)), echo}, nil
}
