//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/structure"
)

var (
	_ = define(Operation{Name: "isomorphic", Help: "tell whether two networks are the same, and whether their spectra are"}, isomorphic)
	_ = define(Operation{Name: "cospectral", Help: "count the small graphs that share a spectrum with another"}, cospectral)
)

// IsomorphicRequest names two graphs. The second is by default a shuffled copy of the first.
type IsomorphicRequest struct {
	File         *File  `json:"file" arg:"1" help:"the first network's file"`
	Other        *File  `json:"other" arg:"2" help:"the second network's file (default: a shuffled copy of the first)"`
	Network      string `json:"network" help:"a built-in or generated network in place of the first file"`
	OtherNetwork string `json:"otherNetwork" help:"one in place of the second file"`
	Pair         string `json:"pair" options:"star,connected,rook,rings,petersen" help:"a classic pair in place of both"`
	graphio.Options
	Budget int64 `json:"budget" default:"200000000" min:"1" help:"visits to nodes and edges after which the answer is undecided"`
	RNG    int   `json:"rng" default:"1" help:"the random seed"`
}

// IsomorphicResult holds the verdict and, for small undirected graphs, their spectra.
type IsomorphicResult struct {
	structure.Verdict
	// Cospectral says, for each matrix, whether the characteristic polynomials are equal.
	Cospectral *IsomorphicSpectra `json:"cospectral,omitempty"`
	First      IsomorphicSide     `json:"first"`
	Second     IsomorphicSide     `json:"second"`
	Partners   *IsomorphicMap     `json:"partners,omitempty"`
	GraphEcho
}

// IsomorphicSpectra has an answer for each matrix.
type IsomorphicSpectra struct {
	Adjacency bool `json:"adjacency"`
	Laplacian bool `json:"laplacian"`
}

// An IsomorphicMap pairs the nodes of the two graphs by id.
type IsomorphicMap struct {
	First  []string `json:"first"`
	Second []string `json:"second"`
}

// An IsomorphicSide describes one of the two graphs.
type IsomorphicSide struct {
	Nodes int `json:"nodes"`
	Edges int `json:"edges"`
	// Adjacency and Laplacian are the characteristic polynomials, and the values their roots in falling order.
	Adjacency       string    `json:"adjacency,omitempty" table:"-"`
	Laplacian       string    `json:"laplacian,omitempty" table:"-"`
	AdjacencyValues []float64 `json:"adjacencyValues,omitempty" table:"-"`
	LaplacianValues []float64 `json:"laplacianValues,omitempty" table:"-"`
	Sketch          *Diagram  `json:"sketch,omitempty" table:"-"`
}

func (r *IsomorphicRequest) graphs(job *Job) (a, b *graph.Graph, echo GraphEcho, err error) {
	key := rng.New(r.RNG, "shuffle")
	if r.Pair != "" {
		if r.File != nil || r.Other != nil || r.Network+r.OtherNetwork != "" {
			return nil, nil, echo, errors.New("give a pair or your own networks, not both")
		}
		a, b = structure.Pair(r.Pair, key)
		return a, b, GraphEcho{RNG: r.RNG, Notes: []string{}}, nil
	}
	if a, echo, err = (&OnGraph{File: r.File, Network: r.Network, Options: r.Options, RNG: r.RNG}).graph(job); err != nil {
		return nil, nil, echo, err
	}
	if r.Other == nil && r.OtherNetwork == "" {
		echo.Notes = append(echo.Notes, "The second network is a shuffled copy of the first.")
		return a, structure.Shuffled(a, key), echo, nil
	}
	b, second, err := (&OnGraph{File: r.Other, Network: r.OtherNetwork, Options: r.Options}).graph(job)
	if err == nil && a.Directed != b.Directed {
		err = errors.New("only one of the networks is directed; set directed to true or false for both")
	}
	for _, note := range second.Notes {
		echo.Notes = append(echo.Notes, "Second network: "+note)
	}
	return a, b, echo, err
}

func isomorphic(ctx context.Context, job *Job, req *IsomorphicRequest) (*IsomorphicResult, error) {
	a, b, echo, err := req.graphs(job)
	if err != nil {
		return nil, err
	}
	r, size, frames := &IsomorphicResult{GraphEcho: echo}, max(a.Nodes(), b.Nodes()), 0
	if a.Weight != nil || b.Weight != nil {
		r.Notes = append(r.Notes, "The edges' weights were ignored.")
	}
	if size <= sketchNodes {
		frames = 400
	}
	job.Report(Progress{Stage: "Matching"})
	if r.Verdict, err = structure.Isomorphic(ctx, a, b, req.Budget, frames); err != nil {
		return nil, err
	}
	if r.Map != nil {
		r.Partners = &IsomorphicMap{a.IDs, b.IDsOf(r.Map)}
	}
	spectra := size <= structure.MaxPolynomial && !a.Directed
	for i, side := range []*IsomorphicSide{&r.First, &r.Second} {
		g := []*graph.Graph{a, b}[i]
		*side = IsomorphicSide{Nodes: g.Nodes(), Edges: g.Edges(), Sketch: sketchOf(ctx, g)}
		if !spectra {
			continue
		}
		m := spectral.OnEdges(g, func(int32) float64 { return 1 })
		adjacency, errA := spectral.Leading(ctx, m, size, nil)
		laplacian, errL := spectral.Leading(ctx, m.Laplacian(), size, nil)
		if err := errors.Join(errA, errL); err != nil {
			return nil, err
		}
		side.Adjacency, side.AdjacencyValues = structure.Polynomial(g, false), adjacency.Values
		side.Laplacian, side.LaplacianValues = structure.Polynomial(g, true), laplacian.Values
	}
	if spectra {
		r.Cospectral = &IsomorphicSpectra{r.First.Adjacency == r.Second.Adjacency, r.First.Laplacian == r.Second.Laplacian}
	} else {
		r.Notes = append(r.Notes, fmt.Sprintf("Spectra are compared only for undirected networks of up to %d nodes.", structure.MaxPolynomial))
	}
	return r, ctx.Err()
}

// CospectralRequest asks for a census of all small graphs.
type CospectralRequest struct {
	Nodes int `json:"nodes" default:"7" min:"1" max:"8" help:"count the graphs of up to this many nodes"`
}

// CospectralResult holds the counts, and the first 40 families.
type CospectralResult struct {
	Counts   []CospectralCount  `json:"counts"`
	Families []CospectralFamily `json:"families" table:"-"`
}

// A CospectralCount has the graphs up to isomorphism, and how many share each spectrum with another.
type CospectralCount struct {
	Nodes     int `json:"nodes"`
	Graphs    int `json:"graphs"`
	Adjacency int `json:"adjacency"`
	Laplacian int `json:"laplacian"`
}

// A CospectralFamily is different graphs with one characteristic polynomial.
type CospectralFamily struct {
	Matrix     string     `json:"matrix"`
	Polynomial string     `json:"polynomial"`
	Graphs     []*Diagram `json:"graphs"`
}

func cospectral(ctx context.Context, job *Job, req *CospectralRequest) (_ *CospectralResult, err error) {
	r, specimens := &CospectralResult{Families: []CospectralFamily{}}, []structure.Specimen{{Graph: structure.FromEnds(0)}}
	count := func(matrix string, polynomial func(structure.Specimen) string) (graphs int) {
		for _, members := range structure.Families(specimens, polynomial) {
			if graphs += len(members); len(r.Families) < 40 {
				family := CospectralFamily{Matrix: matrix, Polynomial: polynomial(members[0])}
				for _, s := range members {
					family.Graphs = append(family.Graphs, sketchOf(ctx, s.Graph))
				}
				r.Families = append(r.Families, family)
			}
		}
		return graphs
	}
	for n := 1; n <= req.Nodes; n++ {
		if specimens, err = structure.Grow(ctx, specimens); err != nil {
			return nil, err
		}
		r.Counts = append(r.Counts, CospectralCount{
			n, len(specimens),
			count("adjacency", func(s structure.Specimen) string { return s.Adjacency }),
			count("laplacian", func(s structure.Specimen) string { return s.Laplacian }),
		})
		job.Stage("Listing graphs").Report(n, req.Nodes)
	}
	return r, ctx.Err()
}
