package api

import (
	"errors"
	"slices"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
)

// OnGraph is embedded in the request of every operation on a graph. With neither a
// file nor a network, the operation works on the open graph.
type OnGraph struct {
	File      *File  `json:"file" arg:"1" help:"the network's file"`
	NodeTable *File  `json:"nodeTable" arg:"2" help:"a table of its nodes"`
	Network   string `json:"network" help:"a built-in or generated network in place of a file, such as karate or grid,rows=20 (see the networks command)"`
	graphio.Options
	RNG int `json:"rng" default:"1" help:"the random seed"`
}

// GraphEcho is embedded in a result to tell how [OnGraph] was resolved.
type GraphEcho struct {
	RNG      int      `json:"rng"`
	Directed bool     `json:"directed"`
	Notes    []string `json:"notes"`
}

// Remarks returns the notes.
func (e GraphEcho) Remarks() []string { return e.Notes }

// graph returns the graph that the request names.
func (r *OnGraph) graph(job *Job) (*graph.Graph, GraphEcho, error) {
	g, err := r.read(job)
	if err != nil {
		return nil, GraphEcho{}, err
	}
	if r.Directed != nil {
		g = g.WithDirection(*r.Directed)
	}
	return g, GraphEcho{r.RNG, g.Directed, slices.Clip(append([]string{}, g.Origin.Notes...))}, nil
}

func (r *OnGraph) read(job *Job) (*graph.Graph, error) {
	switch {
	case r.File != nil && r.Network != "":
		return nil, errors.New("give a file or a network, not both")
	case r.File != nil && scenarioIsFile(*r.File):
		return scenarioGraph(*r.File)
	case r.File != nil:
		job.Report(Progress{Stage: "Reading"})
		return graphio.Read(*r.File, r.NodeTable, r.Options)
	case r.Network != "":
		return catalog.Open(r.Network)
	case job.graph != nil:
		return job.graph, nil
	}
	return nil, errors.New("there is no network to work on: give a file, or a name from the networks command as --network")
}
