//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/mrf"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "glauber", Help: "continue Glauber dynamics from a state", PageOnly: true}, gibbsGlauber)
	_ = define(Operation{Name: "correlations", Help: "measure how an Ising model's correlation decays with distance"}, gibbsCorrelations)
	_ = define(Operation{Name: "magnetization", Help: "measure an Ising model's order against temperature"}, gibbsMagnetization)
)

// GlauberRequest asks for the next frame of Glauber dynamics.
type GlauberRequest struct {
	Gibbs
	State   []byte `json:"state" help:"the state of each variable (default: random)"`
	Step    int    `json:"step" min:"0" help:"how far the run has come, as the last result gave it"`
	Sweeps  int    `json:"sweeps" default:"1" min:"0" max:"100000" help:"how many sweeps to make"`
	Updates int    `json:"updates" min:"0" max:"1e7" help:"how many single updates to make after them"`
}

// GlauberResult holds the State and Step of the next request.
type GlauberResult struct {
	State         []byte   `json:"state"`
	Step          int      `json:"step"`
	Magnetization *float64 `json:"magnetization,omitempty"` // the mean spin of an Ising model
	Redrawn       *int     `json:"redrawn,omitempty"`       // the variable of the last single update
	GibbsEcho
}

func gibbsGlauber(ctx context.Context, job *Job, req *GlauberRequest) (*GlauberResult, error) {
	m, err := req.measure(job)
	if err != nil {
		return nil, err
	}
	d, key := m.dynamics(), rng.New(req.RNG, "glauber")
	state := slices.Clone(req.State)
	if len(state) == 0 {
		state = d.Start(key.For("start").Stream())
	}
	if len(state) != m.graph.Nodes() {
		return nil, fmt.Errorf("state has %d values, but the model has %d variables", len(state), m.graph.Nodes())
	}
	for v, s := range state {
		if int(s) >= m.states(int32(v)) {
			return nil, fmt.Errorf("state: variable %q cannot be in state %d", m.graph.IDs[v], s)
		}
	}
	for v, s := range m.observed {
		state[v] = byte(s)
	}
	// Each sweep and each single update has its own stream, so a run is the same however it is cut into calls.
	r := &GlauberResult{State: state, Step: req.Step, GibbsEcho: m.echo}
	for ; r.Step < req.Step+req.Sweeps && ctx.Err() == nil; r.Step++ {
		d.Update(state, len(state), key.At(r.Step).Stream())
	}
	for update := 0; update < req.Updates && len(state) > 0 && ctx.Err() == nil; update, r.Step = update+1, r.Step+1 {
		random := key.At(r.Step).Stream()
		if update == req.Updates-1 {
			r.Redrawn = new(mrf.NextRedrawn(*random, len(state)))
		}
		d.Update(state, 1, random)
	}
	if m.ising != nil {
		r.Magnetization = new(mrf.Magnetization(state))
	}
	return r, ctx.Err()
}

// spins returns the measure if it is an Ising model.
func (r *Gibbs) spins(job *Job) (*gibbsMeasure, error) {
	m, err := r.measure(job)
	if err == nil && m.ising == nil {
		return nil, errors.New("this needs an Ising model: give a network or a lattice, not a UAI file")
	}
	return m, err
}

// CorrelationsRequest asks for the correlation of spins at each distance.
type CorrelationsRequest struct {
	Gibbs
	Reach  int `json:"reach" default:"12" min:"1" max:"1000" help:"the largest distance, in edges"`
	Sweeps int `json:"sweeps" default:"50" min:"1" max:"1e8" help:"measured sweeps in each of 16 chains"`
}

// CorrelationsResult holds one point per distance that the graph has.
type CorrelationsResult struct {
	Points []CorrelationPoint `json:"points"`
	Sweeps int                `json:"sweeps"`
	GibbsEcho
}

// A CorrelationPoint is the mean product of two spins at one distance.
type CorrelationPoint struct {
	Distance int `json:"distance"`
	numeric.Estimate
	// Tree is tanh(J)^distance, the value on a tree. It needs one coupling, no field and nothing observed.
	Tree *float64 `json:"tree,omitempty"`
}

func gibbsCorrelations(ctx context.Context, job *Job, req *CorrelationsRequest) (*CorrelationsResult, error) {
	m, err := req.spins(job)
	if err != nil {
		return nil, err
	}
	if err := checkWork("sweeps or nodes", req.Sweeps, mrf.Chains, passOver(m.graph)); err != nil {
		return nil, err
	}
	estimates, err := m.ising.Correlations(ctx, req.Reach, mrf.Sampling{Sweeps: req.Sweeps, Key: rng.New(req.RNG, "correlations"), Progress: job.Stage("Sampling")})
	r := &CorrelationsResult{make([]CorrelationPoint, len(estimates)), req.Sweeps, m.echo}
	for i, e := range estimates {
		if r.Points[i] = (CorrelationPoint{Distance: i + 1, Estimate: e}); m.plain() {
			r.Points[i].Tree = new(mrf.TreeCorrelation(m.ising.Coupling[0], i+1))
		}
	}
	return r, err
}

// plain reports whether the Ising model has one coupling and nothing else.
func (m *gibbsMeasure) plain() bool {
	return len(m.ising.Coupling) == 1 && slices.Equal(m.ising.Field, []float64{0})
}

// MagnetizationRequest asks for the absolute mean spin at several temperatures.
type MagnetizationRequest struct {
	Gibbs
	Temperatures []float64 `json:"temperatures" min:"0.01" max:"1e6" help:"the temperatures to try (default: temperature, or else 1.5 to 3.5)"`
	Sweeps       int       `json:"sweeps" default:"50" min:"1" max:"1e8" help:"measured sweeps in each of 16 chains"`
}

// MagnetizationResult is a curve of order against temperature.
type MagnetizationResult struct {
	Points []MagnetizationPoint `json:"points"`
	// Critical is the infinite lattice's critical temperature, if the model is a plain lattice.
	Critical *float64 `json:"critical,omitempty"`
	Sweeps   int      `json:"sweeps"`
	Partial  bool     `json:"partial,omitempty"`
	RNG      int      `json:"rng"`
	Notes    []string `json:"notes"`
}

// A MagnetizationPoint is the absolute mean spin at one temperature.
type MagnetizationPoint struct {
	Temperature float64 `json:"temperature"`
	numeric.Estimate
	Infinite *float64 `json:"infinite,omitempty"` // on the infinite lattice
}

func gibbsMagnetization(ctx context.Context, job *Job, req *MagnetizationRequest) (*MagnetizationResult, error) {
	if len(req.Temperatures) == 0 {
		if req.Temperatures = []float64{1.5, 1.75, 2, 2.1, 2.2, 2.3, 2.4, 2.5, 2.75, 3, 3.5}; req.Temperature != nil {
			req.Temperatures = []float64{*req.Temperature}
		}
	}
	r := MagnetizationResult{Sweeps: req.Sweeps, RNG: req.RNG}
	with := func(points []MagnetizationPoint, partial bool) *MagnetizationResult {
		c := r
		c.Points, c.Partial = points, partial
		return &c
	}
	return traceCurve(ctx, job, "Sampling", req.Temperatures, with, func(temperature float64, progress parallel.Progress) (MagnetizationPoint, error) {
		req.Temperature = &temperature
		point := MagnetizationPoint{Temperature: temperature}
		m, err := req.spins(job)
		if err != nil {
			return point, err
		}
		if r.Notes = m.echo.Notes; req.Lattice > 0 && req.Coupling > 0 && m.plain() {
			r.Critical, point.Infinite = new(req.Coupling/mrf.CriticalCoupling), new(mrf.LatticeMagnetization(m.ising.Coupling[0]))
		}
		if err := checkWork("sweeps, temperatures or nodes", req.Sweeps, len(req.Temperatures), mrf.Chains, passOver(m.graph)); err != nil {
			return point, err
		}
		point.Estimate, err = m.ising.Order(ctx, mrf.Sampling{Sweeps: req.Sweeps, Key: rng.New(req.RNG, "magnetization"), Progress: progress})
		return point, err
	})
}
