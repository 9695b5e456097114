//go:build !core

package api

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spectral"
	"cascadelab/engine/walk"
)

var (
	_ = define(Operation{Name: "walks", Help: "race three random walks to the highest node"}, raceWalks)
	_ = define(Operation{Name: "walkcurve", Help: "compare the walks' hitting times as random landscapes get rougher"}, walkCurve)
)

// WalkTuning is a landscape, with what the walks on it can be told.
type WalkTuning struct {
	LandscapeRequest
	Gamma     *float64 `json:"gamma" min:"0" max:"1e30" help:"the exponential walk's greed (default 5 divided by the range of heights)"`
	Corrected bool     `json:"corrected" default:"true" help:"correct the Laplacian walk's guide for heights that are not smooth"`
}

func (t *WalkTuning) gamma(w *walkGround) float64 {
	return *cmp.Or(t.Gamma, new(min(1e30, 5/w.Span())))
}

func (t *WalkTuning) chain(w *walkGround, name string) *walk.Chain {
	switch name {
	case "exponential":
		return w.Exponential(t.gamma(w))
	case "laplacian":
		return w.Laplacian(w.basis, t.Corrected)
	}
	return w.Vanilla()
}

// WalksRequest asks for a race.
type WalksRequest struct {
	WalkTuning
	Method   string   `json:"method" default:"all" options:"all,vanilla,exponential,laplacian" help:"which walks run"`
	Lifts    NodeList `json:"lifts" help:"nodes from which a walk is taken straight to a summit"`
	Start    string   `json:"start" help:"the node where every walk starts (default: a random one in each run)"`
	Steps    int      `json:"steps" default:"1000" min:"1" max:"1000000" help:"the length of the race"`
	Runs     int      `json:"runs" default:"200" min:"2" max:"1000000" help:"simulated runs of each walk"`
	Run      int      `json:"run" min:"0" help:"which run to trace"`
	Patience int      `json:"patience" default:"100000" min:"1" max:"100000000" help:"steps after which a run gives up on the summit"`
	Exact    *bool    `json:"exact" help:"solve for hitting times, up to 2000 nodes (default: up to 1000)"`
}

// WalksResult holds the race.
type WalksResult struct {
	Walks []WalkOutcome `json:"walks"`
	// Fastest has the least hitting time: exact if all are, else simulated.
	Fastest string  `json:"fastest"`
	Gamma   float64 `json:"gamma"`
	// Roughness is ε, the distance of the heights from being smooth.
	Roughness *float64 `json:"roughness,omitempty"`
	Diameter  *int     `json:"diameter,omitempty"`
	Steps     int      `json:"steps"`
	Runs      int      `json:"runs"`
	// Checkpoints are the steps at which every curve has a value.
	Checkpoints []int     `json:"checkpoints" table:"-"`
	Heights     []float32 `json:"heights" table:"-"`
	Coherence   []float32 `json:"coherence,omitempty" table:"-"`
	LandscapeFacts
}

// A WalkOutcome is how one walk did. What does not hold, or is too costly, is absent.
type WalkOutcome struct {
	Walk  string  `json:"walk"`
	Best  float64 `json:"best"`  // the mean of the greatest height seen
	Found float64 `json:"found"` // the share of runs that saw a summit within the steps
	// Exact and Simulated are expected steps to a summit. Unfinished runs make Simulated too low.
	Exact      *float64         `json:"exact,omitempty"`
	Simulated  numeric.Estimate `json:"simulated"`
	Unfinished int              `json:"unfinished"`
	Log10Bound *float64         `json:"log10Bound,omitempty"`
	Mu         *float64         `json:"mu,omitempty"`

	Target       []float32  `json:"target" table:"-"`
	HittingTimes []float32  `json:"hittingTimes,omitempty" table:"-"`
	Trace        WalkTrace  `json:"trace" table:"-"`
	Curves       WalkCurves `json:"curves" table:"-"`
}

// A WalkTrace is one run, by step from 0, for at most 20,000 steps. A proposal was
// refused where Proposed differs from At.
type WalkTrace struct {
	At       []int32 `json:"at"`
	Proposed []int32 `json:"proposed"`
	Best     []int32 `json:"best"`
	Found    int     `json:"found"` // the first step at a summit, or −1
}

// WalkCurves have a value for each checkpoint. Only Best is simulated.
type WalkCurves struct {
	Best          []numeric.Estimate `json:"best"`
	Missed        []float64          `json:"missed,omitempty"` // the chance of no summit yet
	MissedBound   []float64          `json:"missedBound,omitempty"`
	Distance      []float64          `json:"distance,omitempty"` // total variation from the target
	DistanceBound []float64          `json:"distanceBound,omitempty"`
	Lazy          []float64          `json:"lazy,omitempty"` // the lazy walk's total variation
	LazyBound     []float64          `json:"lazyBound,omitempty"`
}

// walkWork caps the edge visits spent on the diameter, and on each exact curve.
const walkWork = 2e8

func raceWalks(ctx context.Context, job *Job, req *WalksRequest) (*WalksResult, error) {
	names := []string{"vanilla", "exponential", "laplacian"}
	if req.Method != "all" {
		names = []string{req.Method}
	}
	guided := slices.Contains(names, "laplacian")
	w, err := req.ground(ctx, job, guided, req.Exact != nil && *req.Exact)
	if err != nil {
		return nil, err
	}
	race := walkRace{walkGround: w, req: req, start: walk.Anywhere, exact: len(w.Height) <= walk.UsuallyExact}
	if req.Exact != nil {
		race.exact = *req.Exact
	}
	for _, id := range req.Lifts {
		row, err := w.row(id, "lifts")
		if err != nil {
			return nil, err
		}
		w.Lifts = append(w.Lifts, row)
	}
	if req.Start != "" {
		row, err := w.row(strings.TrimSpace(req.Start), "start")
		if err != nil {
			return nil, err
		}
		race.start = walk.Start(row)
	}
	result := &WalksResult{Gamma: req.gamma(w), Steps: req.Steps, Runs: req.Runs, Checkpoints: walk.Checkpoints(req.Steps), Heights: w.column(w.Height)}
	entries := float64(len(w.Graph.Value))
	if entries*float64(len(w.Height)) <= walkWork {
		race.diameter = walk.Diameter(w.Graph)
		result.Diameter = &race.diameter
	}
	if race.laws = entries*float64(req.Steps) <= walkWork; !race.laws {
		w.note("Exact curves were left out; on this network they are computed for up to %.0f steps.", math.Floor(walkWork/entries))
	}
	if guided {
		positive, raised := w.Positive()
		result.Roughness, result.Coherence = new(w.basis.Roughness(positive)), w.column(w.basis.Coherence())
		if raised {
			w.note("The Laplacian walk needs positive heights, so it sees them raised until the lowest is just above 0.")
		}
	}
	for i, name := range names {
		progress := job.Stage("Walking").Part(float64(i)/float64(len(names)), float64(i+1)/float64(len(names)))
		outcome, err := race.run(ctx, name, req.chain(w, name), result.Checkpoints, progress)
		if err != nil {
			return nil, err
		}
		result.Walks = append(result.Walks, outcome)
	}
	allExact, least := !slices.ContainsFunc(result.Walks, func(o WalkOutcome) bool { return o.Exact == nil }), math.Inf(1)
	for _, o := range result.Walks {
		steps := o.Simulated.Mean
		if allExact {
			steps = *o.Exact
		}
		if steps < least {
			result.Fastest, least = o.Walk, steps
		}
	}
	result.LandscapeFacts = w.facts
	return result, nil
}

type walkRace struct {
	*walkGround
	req         *WalksRequest
	start       walk.Start
	diameter    int
	exact, laws bool
}

func (r *walkRace) run(ctx context.Context, name string, c *walk.Chain, steps []int, progress parallel.Progress) (WalkOutcome, error) {
	o, key := WalkOutcome{Walk: name, Target: r.column(c.Target)}, rng.New(r.req.RNG, "walks")
	if r.exact {
		times, err := c.HittingTimes(ctx)
		if err != nil {
			return o, err
		}
		if times == nil {
			r.note("From some node the %s walk needs more than 10^30 steps.", name)
		} else {
			o.Exact, o.HittingTimes = new(spectral.Dot(times, r.start.Law(len(times)))), r.column(times)
		}
	}
	patience := max(r.req.Patience, r.req.Steps)
	runs, err := c.Simulate(ctx, r.start, steps, r.req.Runs, patience, key, progress)
	if err != nil {
		return o, err
	}
	o.Best, o.Found, o.Curves.Best = runs.Best[len(steps)-1].Mean, float64(runs.Found)/float64(r.req.Runs), runs.Best
	if o.Simulated, o.Unfinished = runs.Hitting, runs.Unfinished; o.Unfinished > 0 {
		r.note("The %s walk gave up after %d steps in %d of %d runs, so its simulated hitting time is too low.", name, patience, o.Unfinished, r.req.Runs)
	}
	trace := c.Trace(r.start, min(r.req.Steps, 20_000), r.req.Run, key)
	o.Trace = WalkTrace{r.part.NodesOf(trace.At), r.part.NodesOf(trace.Proposed), r.part.NodesOf(trace.Best), trace.Found}

	curve := func(at func(int) float64) (values []float64) {
		for _, t := range steps {
			values = append(values, at(t))
		}
		return values
	}
	if b, ok := c.PathBounds(r.diameter); ok {
		o.Log10Bound, o.Curves.MissedBound, o.Curves.LazyBound = new(b.Log10Hitting()), curve(b.Missed), curve(b.Lazy)
	}
	if !r.laws {
		return o, nil
	}
	laws, err := c.Laws(ctx, r.start, steps)
	if err != nil {
		return o, err
	}
	o.Curves.Missed, o.Curves.Distance, o.Curves.Lazy = laws.Missed, laws.Distance, laws.Lazy
	mixing, err := c.MixingBound(ctx, r.start)
	if mixing != nil {
		o.Mu, o.Curves.DistanceBound = &mixing.Mu, curve(mixing.At)
	}
	return o, err
}

// WalkCurveRequest asks how the walks fare on random smooth functions.
type WalkCurveRequest struct {
	OnComponent
	Smoothness []int     `json:"smoothness" default:"4,11,20" min:"2" max:"100" help:"the numbers of eigenvectors to try"`
	Gammas     []float64 `json:"gammas" default:"1,5" min:"0" max:"1000" help:"the exponential walks to try"`
	Functions  int       `json:"functions" default:"20" min:"1" max:"1000" help:"random functions for each smoothness"`
}

// WalkCurveResult holds a row for each smoothness and walk.
type WalkCurveResult struct {
	Rows      []walk.Standing `json:"rows"`
	Functions int             `json:"functions"`
	Partial   bool            `json:"partial,omitempty"`
	ComponentEcho
}

func walkCurve(ctx context.Context, job *Job, req *WalkCurveRequest) (*WalkCurveResult, error) {
	_, part, echo, err := req.component(job, math.Inf(1))
	if err != nil {
		return nil, err
	}
	if err := walk.CheckExact(len(part.Nodes)); err != nil {
		return nil, err
	}
	n := len(part.Nodes)
	if err := checkWork("functions, gammas or nodes", req.Functions, len(req.Smoothness), len(req.Gammas)+2, n, n, n/3); err != nil {
		return nil, err
	}
	result := WalkCurveResult{Rows: []walk.Standing{}, Functions: req.Functions, ComponentEcho: echo}
	for i, k := range req.Smoothness {
		basis, err := walk.SmoothBasis(ctx, part.Adjacency, k, nil)
		if err != nil {
			return nil, err
		}
		rows, err := walk.Study(ctx, part.Adjacency, basis, req.Gammas, req.Functions, rng.New(req.RNG, "walkcurve").At(k))
		if err != nil {
			return nil, err
		}
		result.Rows = append(result.Rows, rows...)
		sofar := result
		sofar.Partial = true
		job.Report(Progress{Stage: "Solving", Done: float64(i+1) / float64(len(req.Smoothness)), Partial: func() any { return &sofar }})
	}
	return &result, nil
}
