//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/catalog"
	"cascadelab/engine/graph"
	"cascadelab/engine/graphio"
	"cascadelab/engine/graphtest"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "graphtest", Help: "test whether an infection followed this graph rather than a null graph"}, graphTest)
	_ = define(Operation{Name: "graphpower", Help: "measure the graph test's false alarms and power against the rate"}, graphPower)
	_ = define(Operation{Name: "snapshot", Help: "spread an infection on one of two graphs, and list who is infected"}, graphSnapshot)
	_ = define(Operation{Name: "nullgraph", Help: "draw the null graph of a test", PageOnly: true}, drawNullGraph)
)

// GraphPair names two graphs on the same nodes. The graph of [OnGraph] is the alternative.
type GraphPair struct {
	OnGraph
	Null        *File  `json:"null" help:"the null graph's file (default: no edges)"`
	NullNetwork string `json:"nullNetwork" help:"a built-in or generated network as the null graph"`
	Rival       string `json:"rival" options:"empty,complete,star,ring,shuffled,rewired" help:"a null graph made from the alternative"`
	Pad         bool   `json:"pad" help:"take a node that only one graph has to be isolated in the other"`
}

// undirected returns the request's graph with its direction dropped, and says so.
func (r *OnGraph) undirected(job *Job) (*graph.Graph, GraphEcho, error) {
	g, echo, err := r.graph(job)
	if err == nil && g.Directed {
		g, echo.Directed = g.WithDirection(false), false
		echo.Notes = append(echo.Notes, "The directions of the edges were ignored.")
	}
	return g, echo, err
}

func (r *GraphPair) pair(job *Job) (null, alternative *graph.Graph, echo GraphEcho, err error) {
	if alternative, echo, err = r.undirected(job); err != nil {
		return nil, nil, echo, err
	}
	switch {
	case r.Null != nil && r.NullNetwork != "", r.Rival != "" && (r.Null != nil || r.NullNetwork != ""):
		return nil, nil, echo, errors.New("give only one of null, nullNetwork and rival")
	case r.Null != nil:
		null, err = graphio.Read(*r.Null, nil, r.Options)
	case r.NullNetwork != "":
		null, err = catalog.Open(r.NullNetwork)
	default:
		null, err = graphtest.Rival(alternative, cmp.Or(r.Rival, "empty"), rng.New(r.RNG, "rival"))
		return null, alternative, echo, err
	}
	if err != nil {
		return nil, nil, echo, fmt.Errorf("null graph: %w", err)
	}
	for _, note := range null.Origin.Notes {
		if !slices.Contains(echo.Notes, note) {
			echo.Notes = append(echo.Notes, "Null graph: "+note)
		}
	}
	null, alternative, err = graphtest.Align(null, alternative, r.Pad)
	return null, alternative, echo, err
}

// GraphTesting describes a snapshot and the test to apply to it.
type GraphTesting struct {
	GraphPair
	Infected    NodeList            `json:"infected" help:"the nodes seen infected"`
	Censored    NodeList            `json:"censored" help:"the nodes that did not report"`
	Statistic   graphtest.Statistic `json:"statistic" default:"edges" options:"edges,radius,steiner" help:"edges within the infected set, its radius, or the weight of a tree that joins it"`
	Method      string              `json:"method" default:"auto" options:"auto,exact,permutation,simulation" help:"auto shuffles where that is valid, trying every set if they are few, and otherwise simulates"`
	Runs        int                 `json:"runs" default:"999" min:"1" max:"10000000" help:"shuffles, or simulations at each rate"`
	Alpha       float64             `json:"alpha" default:"0.05" min:"0.0001" max:"0.5" help:"the level: the largest p-value that rejects the null graph"`
	Conditional bool                `json:"conditional" help:"hold the censored nodes where they are"`
	BetaLow     float64             `json:"betaLow" min:"0" max:"1e9" help:"simulation: the least rate along an edge, as a multiple of the rate from outside"`
	BetaHigh    float64             `json:"betaHigh" default:"1e6" min:"0" max:"1e9" help:"simulation: the greatest such rate"`
}

// GraphTestEcho tells how [GraphTesting] was resolved.
type GraphTestEcho struct {
	Measure graphtest.Statistic `json:"measure"`
	Method  graphtest.Method    `json:"method"`
	graphtest.Symmetry
	// Beta is the range of rates over which a simulation is valid. Shuffles are valid at any rate.
	Beta        *[2]float64 `json:"beta,omitempty"`
	Alpha       float64     `json:"alpha"`
	Conditional bool        `json:"conditional"`
	GraphEcho
}

func (r *GraphTesting) design(job *Job) (d *graphtest.Design, infected []int32, echo GraphTestEcho, err error) {
	null, g, graphEcho, err := r.pair(job)
	if err != nil {
		return nil, nil, echo, err
	}
	infected, errInfected := r.Infected.find(g, "infected")
	censored, errCensored := r.Censored.find(g, "censored")
	if err := cmp.Or(errInfected, errCensored, graphtest.Snapshot{Infected: infected, Censored: censored}.Check(g)); err != nil {
		return nil, nil, echo, err
	}
	if r.BetaLow > r.BetaHigh {
		return nil, nil, echo, fmt.Errorf("betaLow is %v, but must be at most betaHigh, %v", r.BetaLow, r.BetaHigh)
	}
	d = &graphtest.Design{
		Null: null, Alternative: g, Statistic: r.Statistic, Infected: len(infected), Censored: len(censored),
		Runs: r.Runs, BetaLow: r.BetaLow, BetaHigh: r.BetaHigh, Key: rng.New(r.RNG, "graphtest"),
	}
	if err := checkWork("runs, or a cheaper statistic", r.Runs, int(r.Statistic.Cost(g, len(infected)))); err != nil {
		return nil, nil, echo, err
	}
	if r.Conditional && len(censored) > 0 {
		d.Fixed = censored
	}
	echo = GraphTestEcho{Measure: r.Statistic, Symmetry: graphtest.Decide(null, g, d.Fixed != nil), Alpha: r.Alpha, Conditional: r.Conditional, GraphEcho: graphEcho}
	if echo.Method, err = d.Choose(graphtest.Method(r.Method), echo.Symmetry); echo.Method == graphtest.Simulation {
		echo.Beta = &[2]float64{r.BetaLow, r.BetaHigh}
	}
	return d, infected, echo, err
}

// GraphTestRequest asks for a p-value.
type GraphTestRequest struct {
	GraphTesting
	Trace bool `json:"trace" help:"also return the first draws, for an animation"`
}

// GraphTestResult holds a p-value that is valid for the two graphs.
type GraphTestResult struct {
	Statistic int     `json:"statistic"`
	P         float64 `json:"p"`
	Rejected  bool    `json:"rejected"`
	// Critical is the least extreme statistic that rejects. It is absent if none does.
	Critical *int `json:"critical,omitempty"`
	// Runs counts the sets behind the histogram.
	Runs int `json:"runs"`
	// Rates is how many rates were simulated. The histogram is that of WorstBeta, the kindest to the null.
	Rates     int                `json:"rates,omitempty" table:"-"`
	WorstBeta *float64           `json:"worstBeta,omitempty"`
	Histogram GraphTestHistogram `json:"histogram" table:"-"`
	Trace     *GraphTestTrace    `json:"trace,omitempty" table:"-"`
	GraphTestEcho
}

// GraphTestHistogram counts the sets with each value of the statistic, in rising order of value.
type GraphTestHistogram struct {
	Values []int `json:"values"`
	Counts []int `json:"counts"`
}

// GraphTestTrace holds the first draws: the values of many, and the nodes of some.
type GraphTestTrace struct {
	Values []int     `json:"values"`
	Sets   [][]int32 `json:"sets"`
}

func graphTest(ctx context.Context, job *Job, req *GraphTestRequest) (*GraphTestResult, error) {
	d, infected, echo, err := req.design(job)
	if err != nil {
		return nil, err
	}
	law, err := d.Law(ctx, echo.Method, job.Stage("Drawing outbreaks under the null"))
	if err != nil {
		return nil, err
	}
	r := &GraphTestResult{Statistic: d.Measure(infected), Rates: len(law.Rates), GraphTestEcho: echo}
	p, worst := law.P(r.Statistic)
	r.P, r.Rejected = p, p <= req.Alpha
	if critical, ok := law.Critical(req.Alpha); ok {
		r.Critical = &critical
	} else {
		r.Notes = append(r.Notes, "No snapshot of this size could have rejected the null graph at this level.")
	}
	r.Histogram.Values, r.Histogram.Counts = law.Histogram(worst)
	for _, count := range r.Histogram.Counts {
		r.Runs += count
	}
	if law.Rates != nil {
		r.WorstBeta = &law.Rates[worst]
	}
	if req.Trace {
		const values, sets = 1000, 40
		r.Trace = &GraphTestTrace{}
		r.Trace.Sets, r.Trace.Values = law.Replay(worst, sets, values)
	}
	return r, nil
}

// GraphPowerRequest asks how the test does on snapshots with as many infected and censored nodes.
type GraphPowerRequest struct {
	GraphTesting
	Trials int `json:"trials" default:"400" min:"10" max:"1000000" help:"infections on each graph at each rate"`
}

// GraphPowerResult holds the share of infections rejected at each rate.
type GraphPowerResult struct {
	Rates  []graphtest.Calibration `json:"rates"`
	Trials int                     `json:"trials"`
	GraphTestEcho
}

func graphPower(ctx context.Context, job *Job, req *GraphPowerRequest) (*GraphPowerResult, error) {
	d, _, echo, err := req.design(job)
	if err != nil {
		return nil, err
	}
	rates := []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000}
	if err := checkWork("trials, or a cheaper statistic", req.Trials, 2*len(rates), int(d.Statistic.Cost(d.Alternative, d.Infected))); err != nil {
		return nil, err
	}
	rows, err := d.Calibrate(ctx, echo.Method, req.Alpha, rates, req.Trials, job.Stage("Testing the test"))
	return &GraphPowerResult{rows, req.Trials, echo}, err
}

// SnapshotRequest asks for an infection under the exponential-clock model.
type SnapshotRequest struct {
	GraphPair
	On     string  `json:"on" default:"either" options:"either,null,alternative" help:"the graph that carries it; either tosses a coin"`
	Beta   float64 `json:"beta" default:"10" min:"0" max:"1e9" help:"the rate along an edge, as a multiple of the rate from outside"`
	Cases  Amount  `json:"cases" default:"25%" help:"how many nodes are seen infected"`
	Silent Amount  `json:"silent" help:"how many nodes do not report"`
	Run    int     `json:"run" min:"0" help:"which infection to make; each has its own luck"`
}

// SnapshotResult is a snapshot, and the truth behind it.
type SnapshotResult struct {
	Infected NodeList `json:"infected"`
	Censored NodeList `json:"censored"`
	On       string   `json:"on"`
	// Order lists the victims as they fell, the censored included.
	Order NodeList `json:"order" table:"-"`
	GraphEcho
}

func graphSnapshot(_ context.Context, job *Job, req *SnapshotRequest) (*SnapshotResult, error) {
	null, g, echo, err := req.pair(job)
	if err != nil {
		return nil, err
	}
	k, _, err := req.Cases.nodeCount("cases", g.Nodes())
	c := 0
	if err == nil && req.Silent.Value != 0 {
		c, _, err = req.Silent.nodeCount("silent", g.Nodes())
	}
	if err != nil {
		return nil, err
	}
	if req.Silent.Percent {
		c = min(c, g.Nodes()-k)
	} else if k+c > g.Nodes() {
		return nil, fmt.Errorf("%d cases and %d silent nodes are more than the %d nodes", k, c, g.Nodes())
	}
	key, carrier := rng.New(req.RNG, "snapshot").At(req.Run), g
	if req.On == "either" {
		req.On = []string{"null", "alternative"}[key.For("coin").Bits(0)%2]
	}
	if req.On == "null" {
		carrier = null
	}
	snapshot, order := graphtest.Spread(carrier, req.Beta, k, c, key)
	slices.Sort(snapshot.Infected)
	slices.Sort(snapshot.Censored)
	return &SnapshotResult{g.IDsOf(snapshot.Infected), g.IDsOf(snapshot.Censored), req.On, g.IDsOf(order), echo}, nil
}

// drawNullGraph returns the null graph, with the alternative's nodes in their order.
func drawNullGraph(ctx context.Context, job *Job, req *GraphPair) (*Diagram, error) {
	null, _, _, err := req.pair(job)
	if err != nil {
		return nil, err
	}
	return diagramOf(ctx, null), ctx.Err()
}
