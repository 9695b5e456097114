//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/walk"
)

var _ = define(Operation{Name: "landscape", Help: "give each node a height for the walks to climb"}, landscape)

// LandscapeRequest chooses a function on the nodes.
type LandscapeRequest struct {
	OnComponent
	Function   string    `json:"function" options:"smooth,degree,attribute,painted" help:"the heights (default: attribute or painted if their fields are given, else smooth)"`
	Attribute  string    `json:"attribute" help:"the column of the node table that holds the heights"`
	Values     []float64 `json:"values" help:"painted heights, one per node in the network's order (default all 0)"`
	Hills      NodeList  `json:"hills" help:"raise a hill at each of these nodes; name one again to raise it further"`
	Smoothness int       `json:"smoothness" default:"6" min:"2" max:"100" help:"how many Laplacian eigenvectors make a smooth function and guide the Laplacian walk"`
}

// LandscapeFacts describe a function on the largest component.
type LandscapeFacts struct {
	Function string   `json:"function"`
	Lowest   float64  `json:"lowest"`
	Highest  float64  `json:"highest"`
	Summits  NodeList `json:"summits"`
	// Peaks are the local maxima below the summits.
	Peaks NodeList `json:"peaks" table:"-"`
	// Smoothness is the number of eigenvectors used, if any were.
	Smoothness *int `json:"smoothness,omitempty"`
	// Attributes name the columns that could serve as heights.
	Attributes []string `json:"attributes" table:"-"`
	ComponentEcho
}

// LandscapeResult holds every node's height.
type LandscapeResult struct {
	Heights NodeValues `json:"heights"`
	LandscapeFacts
}

// A walkGround is a resolved [LandscapeRequest].
type walkGround struct {
	walk.Landscape
	g     *graph.Graph
	part  spectral.Component
	basis walk.Basis
	facts LandscapeFacts
}

func landscape(ctx context.Context, job *Job, req *LandscapeRequest) (*LandscapeResult, error) {
	w, err := req.ground(ctx, job, false, false)
	if err != nil {
		return nil, err
	}
	return &LandscapeResult{NodeValues{w.g.IDs, w.column(w.Height)}, w.facts}, nil
}

func (w *walkGround) column(values []float64) []float32 { return w.part.Scatter(w.g.Nodes(), values) }

func (w *walkGround) note(format string, args ...any) {
	w.facts.Notes = append(w.facts.Notes, fmt.Sprintf(format, args...))
}

func (w *walkGround) row(id, field string) (int32, error) {
	return componentRow(w.g, w.part, id, field)
}

// ground resolves the request. If it is to be solved exactly, one too large is refused before any work.
func (r *LandscapeRequest) ground(ctx context.Context, job *Job, needBasis, exact bool) (*walkGround, error) {
	g, part, echo, err := r.component(job, math.Inf(1))
	if err == nil && exact {
		err = walk.CheckExact(len(part.Nodes))
	}
	if err != nil {
		return nil, err
	}
	switch {
	case r.Function != "":
	case r.Attribute != "":
		r.Function = "attribute"
	case len(r.Values)+len(r.Hills) > 0:
		r.Function = "painted"
	default:
		r.Function = "smooth"
	}
	w := &walkGround{g: g, part: part, facts: LandscapeFacts{Function: r.Function, Attributes: []string{}, ComponentEcho: echo}}
	w.Graph = part.Adjacency
	for _, a := range g.Attributes {
		w.facts.Attributes = append(w.facts.Attributes, a.Name)
	}
	if needBasis || r.Function == "smooth" {
		if w.basis, err = walk.SmoothBasis(ctx, w.Graph, r.Smoothness, job.Stage("Finding eigenvectors")); err != nil {
			return nil, err
		}
		k := len(w.basis.Vectors)
		w.facts.Smoothness = &k
		if k > r.Smoothness {
			w.note("The smoothness was raised from %d to %d, to the end of a group of equal eigenvalues.", r.Smoothness, k)
		} else if w.basis.Arbitrary {
			w.note("Eigenvalue %d is equal to very many others, so its eigenvectors are one choice among many.", k)
		}
	}
	if w.Height, err = r.heights(w); err != nil {
		return nil, err
	}
	hill := w.Span() / 2
	for _, id := range r.Hills {
		row, err := w.row(id, "hills")
		if err != nil {
			return nil, err
		}
		w.Raise(row, hill)
	}
	w.facts.Lowest, w.facts.Highest = slices.Min(w.Height), slices.Max(w.Height)
	if max(w.facts.Highest, -w.facts.Lowest) > 1e30 {
		return nil, errors.New("heights must lie between -1e30 and 1e30")
	}
	w.facts.Summits, w.facts.Peaks = g.IDsOf(part.NodesOf(w.Summits())), g.IDsOf(part.NodesOf(w.Peaks()))
	return w, nil
}

func (r *LandscapeRequest) heights(w *walkGround) ([]float64, error) {
	values := r.Values
	switch r.Function {
	case "smooth":
		return w.basis.Random(rng.New(r.RNG, "landscape")), nil
	case "degree":
		return w.Graph.Degrees(), nil
	case "attribute":
		values = nodeAttribute(w.g, strings.TrimSpace(r.Attribute))
		if values == nil {
			return nil, fmt.Errorf("attribute: the nodes have no numbers called %q; they have %q", r.Attribute, w.facts.Attributes)
		}
	}
	if len(values) == 0 {
		return make([]float64, len(w.part.Nodes)), nil
	}
	if len(values) != w.g.Nodes() {
		return nil, fmt.Errorf("values: there are %d heights for %d nodes", len(values), w.g.Nodes())
	}
	heights, lowest := make([]float64, len(w.part.Nodes)), math.Inf(1)
	var missing []int
	for row, v := range w.part.Nodes {
		if heights[row] = values[v]; math.IsNaN(values[v]) {
			missing = append(missing, row)
		} else {
			lowest = min(lowest, values[v])
		}
	}
	if len(missing) == len(heights) {
		return nil, fmt.Errorf("attribute: no node of the largest component has a value for %q", r.Attribute)
	}
	for _, row := range missing {
		heights[row] = lowest
	}
	if len(missing) > 0 {
		w.note("Nodes with no value for %q (%d of them) were given the lowest height.", r.Attribute, len(missing))
	}
	return heights, nil
}
