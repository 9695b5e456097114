//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/graph"
	"cascadelab/engine/pathways"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "pathways", Help: "find the groups and paths that explain some marked nodes in the fewest bits"}, findPathways)
	_ = define(Operation{Name: "marks", Help: "mark nodes by random walks or from a cascade"}, makeMarks)
	_ = define(Operation{Name: "pathcosts", Help: "compare the pathway methods on ever more scattered marks"}, pathCosts)
)

// OnMarks is embedded in the requests that explain marked nodes.
type OnMarks struct {
	OnGraph
	Marked NodeList `json:"marked" help:"the nodes to explain"`
}

func (r *OnMarks) problem(job *Job) (*pathways.Problem, *graph.Graph, GraphEcho, error) {
	g, echo, err := r.undirected(job)
	if err != nil {
		return nil, nil, echo, err
	}
	marks, err := r.Marked.find(g, "marked")
	if err != nil {
		return nil, nil, echo, err
	}
	if len(marks) == 0 {
		return nil, nil, echo, errors.New("marked: name the nodes to explain, as in --marked a,b")
	}
	r.Marked = g.IDsOf(marks)
	p, err := pathways.New(g, marks)
	return p, g, echo, err
}

// PathwaysRequest asks for a forest that covers the marks.
type PathwaysRequest struct {
	OnMarks
	Method pathways.Method `json:"method" default:"best" options:"best,components,arborescence,level1,levelk,exact" help:"best takes the least weight of all methods that are quick"`
	Depth  int             `json:"depth" default:"3" min:"1" max:"20" help:"the k of levelk"`
}

// PathwaysResult is a forest with its two costs, beside those of naming every mark on its own.
type PathwaysResult struct {
	Parts  []PathwayPart   `json:"parts"`
	Bits   float64         `json:"bits"`
	Weight float64         `json:"weight"`
	Items  pathways.Bits   `json:"items"`
	Naive  PathwayCost     `json:"naive"`
	Method pathways.Method `json:"method"`
	// Optimal tells that no forest has less weight.
	Optimal bool `json:"optimal"`
	// Tried lists the methods that were run, if there were several.
	Tried  []PathwayCost `json:"tried,omitempty"`
	Marked NodeList      `json:"marked" table:"-"`
	GraphEcho
}

// A PathwayPart is one tree. Each arc comes after the one that reaches its tail.
type PathwayPart struct {
	Root       string      `json:"root"`
	Marked     NodeList    `json:"marked"`
	Connectors NodeList    `json:"connectors"`
	Arcs       [][2]string `json:"arcs"`
}

// PathwayCost is what one method's answer costs.
type PathwayCost struct {
	Method pathways.Method `json:"method"`
	Parts  int             `json:"parts"`
	Bits   float64         `json:"bits"`
	Weight float64         `json:"weight"`
	Items  pathways.Bits   `json:"items" table:"-"`
}

func pathwayArcs(g *graph.Graph, arcs []pathways.Arc) [][2]string {
	named := make([][2]string, len(arcs))
	for i, a := range arcs {
		named[i] = [2]string{g.IDs[a.From], g.IDs[a.To]}
	}
	return named
}

func findPathways(ctx context.Context, job *Job, req *PathwaysRequest) (*PathwaysResult, error) {
	p, g, echo, err := req.problem(job)
	if err != nil {
		return nil, err
	}
	p.Depth = req.Depth
	cost := func(method pathways.Method, forest pathways.Forest) PathwayCost {
		bits := p.Bits(forest)
		return PathwayCost{method, len(forest), bits.Total(), p.Weight(forest), bits}
	}

	r := &PathwaysResult{Naive: cost(pathways.Naive, p.Alone()), Marked: req.Marked, GraphEcho: echo}
	var best pathways.Forest
	for i, method := range pathways.Methods {
		if method != req.Method && (req.Method != "best" || !p.Quick(method)) {
			continue
		}
		job.Stage("Finding pathways").Report(i, len(pathways.Methods))
		forest, err := p.Solve(ctx, method)
		if err != nil {
			return nil, err
		}
		c := cost(method, forest)
		if best == nil || c.Weight < r.Weight-pathways.Tolerance || c.Weight < r.Weight+pathways.Tolerance && c.Bits < r.Bits-pathways.Tolerance {
			best, r.Method, r.Bits, r.Weight, r.Items = forest, method, c.Bits, c.Weight, c.Items
		}
		if r.Optimal = method == pathways.Exact; req.Method == "best" {
			r.Tried = append(r.Tried, c)
		}
	}
	r.Parts = pathwayParts(p, g, best)
	return r, nil
}

func pathwayParts(p *pathways.Problem, g *graph.Graph, forest pathways.Forest) (parts []PathwayPart) {
	for _, tree := range forest {
		part := PathwayPart{g.IDs[tree.Root], NodeList{}, NodeList{}, pathwayArcs(g, tree.Arcs)}
		for _, v := range tree.Nodes() {
			if p.Marked(v) {
				part.Marked = append(part.Marked, g.IDs[v])
			} else {
				part.Connectors = append(part.Connectors, g.IDs[v])
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// MarksRequest asks for marks whose true connections are known.
type MarksRequest struct {
	Diffusion
	Count  int      `json:"count" default:"12" min:"1" max:"3000" help:"how many nodes to mark"`
	Walks  int      `json:"walks" default:"1" min:"1" max:"3000" help:"how many separate walks share them"`
	Chance float64  `json:"chance" default:"0.5" min:"0.01" max:"1" help:"the chance that a walk marks a node that it visits; less scatters the marks"`
	Seeds  NodeList `json:"seeds" help:"mark nodes reached by a cascade from these, in place of walks"`
	Run    int      `json:"run" min:"0" help:"which walk or cascade; a cascade is that of the trace operation"`
}

// MarksResult holds the marks, and the arcs by which they were reached.
type MarksResult struct {
	Marked NodeList    `json:"marked"`
	Truth  [][2]string `json:"truth" table:"-"`
	GraphEcho
}

func makeMarks(_ context.Context, job *Job, req *MarksRequest) (*MarksResult, error) {
	key := rng.New(req.RNG, "marks").At(req.Run)
	result := func(g *graph.Graph, m pathways.Marking, echo GraphEcho) *MarksResult {
		if len(m.Marks) < req.Count {
			echo.Notes = append(echo.Notes, fmt.Sprintf("Too few nodes were reached: %d of the %d could be marked.", len(m.Marks), req.Count))
		}
		return &MarksResult{g.IDsOf(m.Marks), pathwayArcs(g, m.Truth), echo}
	}
	if len(req.Seeds) == 0 {
		g, echo, err := req.undirected(job)
		if err != nil {
			return nil, err
		}
		return result(g, pathways.Walk(g, req.Count, req.Walks, req.Chance, key), echo), nil
	}
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.seedsIn(net)
	if err != nil {
		return nil, err
	}
	t := spread.NewCascade(net, req.RNG).Trace(req.Run, seeds)
	return result(net.Graph, pathways.Sample(t.Round, t.Cause, req.Count, key), echo.GraphEcho), nil
}

// PathCostsRequest asks for the mean costs on marks made by one random walk.
type PathCostsRequest struct {
	OnGraph
	Count int `json:"count" default:"8" min:"1" max:"200" help:"how many nodes to mark"`
	Draws int `json:"draws" default:"30" min:"2" max:"10000" help:"markings at each chance"`
	Depth int `json:"depth" default:"3" min:"1" max:"20" help:"the k of levelk"`
}

// PathCostsResult has a row for each method and each chance of marking a visited node.
type PathCostsResult struct {
	Costs []pathways.Cost `json:"costs"`
	Count int             `json:"count"`
	Draws int             `json:"draws"`
	GraphEcho
}

func pathCosts(ctx context.Context, job *Job, req *PathCostsRequest) (*PathCostsResult, error) {
	g, echo, err := req.undirected(job)
	if err != nil {
		return nil, err
	}
	if g.Nodes() == 0 {
		return nil, errors.New("the network has no node to mark")
	}
	chances := []float64{1, 0.8, 0.6, 0.4, 0.2, 0.1}
	if err := checkWork("draws, marks or nodes", req.Draws, len(chances), req.Count, passOver(g)); err != nil {
		return nil, err
	}
	costs, err := pathways.Scatter(ctx, g, req.Count, req.Depth, req.Draws, chances, rng.New(req.RNG, "pathcosts"), job.Stage("Marking and solving"))
	return &PathCostsResult{costs, req.Count, req.Draws, echo}, err
}
