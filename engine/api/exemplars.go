//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"cascadelab/engine/exemplars"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

var (
	_ = define(Operation{Name: "exemplars", Help: "pick the few points that best stand for a cloud"}, pickExemplars)
	_ = define(Operation{Name: "exemplarsPlaces", Help: "give the places at which to draw a cloud", PageOnly: true}, exemplarsPlaces)
)

// ExemplarsCloud is embedded in the request of every operation on a point cloud.
type ExemplarsCloud struct {
	File        *File             `json:"file" arg:"1" help:"a table with one point to a row"`
	Columns     NodeList          `json:"columns" help:"the columns that hold coordinates, by name or number (default: all that hold numbers, but for ids and classes)"`
	Cloud       string            `json:"cloud" options:"blobs,rings,uniform,none" help:"a random cloud in place of a file (default blobs, or none with points)"`
	Size        int               `json:"size" default:"600" min:"1" max:"200000" help:"the points of that cloud"`
	Points      []float64         `json:"points" help:"points to add to that cloud, as x,y,x,y,…"`
	Standardise bool              `json:"standardise" help:"scale every coordinate to variance 1 first"`
	Phantom     exemplars.Phantom `json:"phantom" default:"far" options:"far,centre,origin" help:"where the exemplar that is always there stands; far away, it serves nobody"`
	MaximisingTable
	RNG int `json:"rng" default:"1" help:"the random seed"`
}

// ExemplarsEcho is embedded in a result to tell how [ExemplarsCloud] was resolved.
type ExemplarsEcho struct {
	Points      int               `json:"points"`
	Dimensions  int               `json:"dimensions"`
	Columns     []string          `json:"columns,omitempty"`
	Standardise bool              `json:"standardise"`
	Phantom     exemplars.Phantom `json:"phantom"`
	RNG         int               `json:"rng"`
	Notes       []string          `json:"notes"`
}

func (r *ExemplarsCloud) cloud(job *Job) (p *exemplars.Points, echo ExemplarsEcho, err error) {
	var notes []string
	switch {
	case r.File != nil && (r.Cloud != "" || len(r.Points) > 0):
		return nil, echo, errors.New("give a file or a cloud, not both")
	case len(r.Points)%2 == 1:
		return nil, echo, fmt.Errorf("points has %d numbers, but each point takes two: x,y", len(r.Points))
	case r.File != nil:
		job.Report(Progress{Stage: "Reading"})
		if p, notes, err = exemplars.Read(*r.File, r.Columns, r.options()); err != nil {
			return nil, echo, err
		}
	case r.Cloud == "none", r.Cloud == "" && r.Points != nil:
		p = &exemplars.Points{Dim: 2, Coord: r.Points}
	default:
		p = exemplars.Cloud(cmp.Or(r.Cloud, "blobs"), r.Size, rng.New(r.RNG, "cloud"))
		p.Coord = append(p.Coord, r.Points...)
	}
	if err := p.Check(); err != nil {
		return nil, echo, err
	}
	if r.Standardise {
		p = p.Standardised()
	}
	return p, ExemplarsEcho{p.Len(), p.Dim, p.Axes, r.Standardise, r.Phantom, r.RNG, append([]string{}, notes...)}, nil
}

// ExemplarsPlacesResult holds a cloud as it is drawn.
type ExemplarsPlacesResult struct {
	// Places are x, y, x, y, …: the coordinates themselves of a random or drawn cloud, and
	// within ±1 for a file.
	Places []float32 `json:"places"`
	// Names is absent if the points are just numbered from 1.
	Names []string `json:"names,omitempty"`
	ExemplarsEcho
}

func exemplarsPlaces(_ context.Context, job *Job, req *ExemplarsCloud) (*ExemplarsPlacesResult, error) {
	p, echo, err := req.cloud(job)
	if err != nil {
		return nil, err
	}
	return &ExemplarsPlacesResult{p.Flat(req.File == nil), p.Labels, echo}, nil
}

// ExemplarsRequest asks for exemplars. Points go by their name in the file, or else by
// their number from 1.
type ExemplarsRequest struct {
	ExemplarsCloud
	Maximising
	Assign bool `json:"assign" help:"also give each point's nearest exemplar, as a position from 0 in chosen or, under the method none, in mine"`
}

// ExemplarsResult values exemplars by how far they lower the loss from that of the phantom.
type ExemplarsResult struct {
	// Loss is the mean squared distance from a point to its nearest chosen exemplar.
	Loss     float64  `json:"loss"`
	YourLoss *float64 `json:"yourLoss,omitempty"`
	Maximised
	// Baseline is the loss with the phantom alone.
	Baseline float64 `json:"baseline"`
	Nearest  []int32 `json:"nearest,omitempty"`
	ExemplarsEcho
}

func pickExemplars(ctx context.Context, job *Job, req *ExemplarsRequest) (*ExemplarsResult, error) {
	p, echo, err := req.cloud(job)
	if err != nil {
		return nil, err
	}
	mine, err := p.Find(req.Mine)
	if err != nil {
		return nil, fmt.Errorf("mine: %w", err)
	}
	f := exemplars.NewOracle(p, req.Phantom, p.All())
	maximised, chosen, err := req.maximise(ctx, job, maximand{f: f, name: p.Name, mine: mine, limit: submodular.LimitFor(len(p.Coord)), rng: req.RNG})
	if err != nil {
		return nil, err
	}
	result := &ExemplarsResult{Maximised: maximised, Baseline: trimDigits(f.Baseline()), ExemplarsEcho: echo}
	nearest, loss := p.Assign(chosen)
	result.Loss = trimDigits(loss)
	if len(mine) > 0 {
		yours, loss := p.Assign(mine)
		if result.YourLoss = new(trimDigits(loss)); maximised.Method == "none" {
			nearest = yours
		}
	}
	if req.Assign {
		result.Nearest = nearest
	}
	return result, nil
}
