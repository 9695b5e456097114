package api

import (
	"context"
	"errors"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "spread", Help: "estimate how far given seeds spread"}, estimateSpread)
	_ = define(Operation{Name: "trace", Help: "play one run and tell who was reached, when and by whom"}, trace)
)

// SpreadRequest asks for many runs.
type SpreadRequest struct {
	Aiming
	Seeds   NodeList `json:"seeds" help:"the nodes that are active at the start"`
	Runs    int      `json:"runs" default:"10000" min:"1" max:"1000000000" help:"how many cascades to simulate"`
	Exact   bool     `json:"exact" help:"compute in place of simulating, if the seeds can reach at most 18 other nodes"`
	Chances bool     `json:"chances" help:"also give each node's chance of being reached"`
}

// SpreadResult sums up many runs.
type SpreadResult struct {
	// Estimate is of the number of nodes reached or, with values or a cap, of their worth.
	numeric.Estimate
	// Reached is the number of nodes reached, where the estimate is of their worth.
	Reached *float64 `json:"reached,omitempty"`
	// Exact tells that there is no sampling error: it was asked for, or the model has no luck.
	Exact bool     `json:"exact"`
	Runs  int      `json:"runs"`
	Seeds NodeList `json:"seeds"`
	// Histogram counts the runs by final size.
	Histogram Histogram `json:"histogram" table:"-"`
	// Sizes takes the place of the histogram and the curve when exact was asked for.
	Sizes *SizeChances `json:"sizes,omitempty"`
	// Curve is the mean number of active nodes after each round, from round 0.
	Curve []float64 `json:"curve"`
	// Chances is each node's chance of being reached, in the order of IDs.
	Chances *NodeValues `json:"chances,omitempty"`
	Partial bool        `json:"partial,omitempty"`
	DiffusionEcho
}

// SizeChances are columns with a row for each final size that can occur.
type SizeChances struct {
	Size   []int     `json:"size"`
	Chance []float64 `json:"chance"`
}

// NodeValues are columns with a number for every node, in the graph's order.
type NodeValues struct {
	IDs    []string  `json:"ids"`
	Values []float32 `json:"values"`
}

// A Histogram has bins of equal width. Bin i counts the sizes from Start + i·Width on.
type Histogram struct {
	Start  int   `json:"start"`
	Width  int   `json:"width"`
	Counts []int `json:"counts"`
}

// histogramOf bins the counts of each size into at most 48 bins.
func histogramOf(sizes []int32) Histogram {
	const bins = 48
	first, last := max(slices.IndexFunc(sizes, func(runs int32) bool { return runs > 0 }), 0), len(sizes)-1
	for last > first && sizes[last] == 0 {
		last--
	}
	h := Histogram{Start: first, Width: (last-first)/bins + 1}
	h.Counts = make([]int, (last-first)/h.Width+1)
	for size := first; size <= last; size++ {
		h.Counts[(size-first)/h.Width] += int(sizes[size])
	}
	return h
}

var errNoSeeds = errors.New("seeds: name the nodes to start from, as in --seeds a,b")

// startIn is seedsIn for a list that must be given, except under fixed thresholds,
// where nodes may start by themselves.
func (l NodeList) startIn(net *spread.Network) ([]int32, error) {
	if l == nil && !net.Model.Fixed() {
		return nil, errNoSeeds
	}
	return l.seedsIn(net)
}

func estimateSpread(ctx context.Context, job *Job, req *SpreadRequest) (*SpreadResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.startIn(net)
	if err != nil {
		return nil, err
	}
	if req.Exact {
		return exactSpread(ctx, job, net, seeds, req.Chances, echo)
	}
	if net.Model.Fixed() {
		req.Runs = 1
	}
	totals := spread.NewTotals(net.Graph.Nodes())
	result := func() *SpreadResult {
		size := totals.Size()
		runs := size.Count()
		r := &SpreadResult{
			Estimate: totals.Worth().Estimate(), Exact: net.Model.Fixed(), Runs: runs, Seeds: net.Graph.IDsOf(seeds), Histogram: histogramOf(totals.Sizes),
			Curve: []float64{}, Partial: runs < req.Runs, DiffusionEcho: echo,
		}
		if !net.Goal.Counts() {
			r.Reached = new(size.Estimate().Mean)
		}
		active := 0
		for _, count := range totals.Rounds {
			active += count
			r.Curve = append(r.Curve, float64(active)/float64(runs))
		}
		if req.Chances {
			r.Chances = &NodeValues{net.Graph.IDs, make([]float32, len(totals.Hits))}
			for v, hits := range totals.Hits {
				r.Chances.Values[v] = float32(float64(hits) / float64(runs))
			}
		}
		return r
	}
	// Runs come in growing stages, so that there is soon an estimate to show.
	key, progress := rng.New(req.RNG, "spread"), job.Stage("Simulating")
	for stage, done := 0, 0; done < req.Runs && ctx.Err() == nil; stage++ {
		runs := min(max(done, 256), req.Runs-done)
		from, to := float64(done)/float64(req.Runs), float64(done+runs)/float64(req.Runs)
		totals.Merge(spread.Simulate(ctx, net, seeds, runs, key.At(stage), progress.Part(from, to)))
		if done += runs; done < req.Runs && ctx.Err() == nil {
			job.Report(Progress{Stage: "Simulating", Done: to, Partial: func() any { return result() }})
		}
	}
	if totals.Size().Count() == 0 {
		return nil, ctx.Err()
	}
	return result(), nil
}

func exactSpread(ctx context.Context, job *Job, net *spread.Network, seeds []int32, chances bool, echo DiffusionEcho) (*SpreadResult, error) {
	d, err := spread.Exact(ctx, net, seeds, job.Stage("Adding up every outcome"))
	if err != nil {
		return nil, err
	}
	r := &SpreadResult{
		Estimate: numeric.Exactly(d.Mean), Exact: true, Seeds: net.Graph.IDsOf(seeds),
		Histogram: Histogram{Width: 1, Counts: []int{}}, Sizes: &SizeChances{}, Curve: []float64{}, DiffusionEcho: echo,
	}
	reached := 0.0
	for size, chance := range d.Sizes {
		if chance > 0 {
			r.Sizes.Size, r.Sizes.Chance = append(r.Sizes.Size, size), append(r.Sizes.Chance, chance)
			reached += float64(float64(size) * chance)
		}
	}
	if !net.Goal.Counts() {
		r.Reached = &reached
	}
	if chances {
		r.Chances = nodeValuesOf(net.Graph, d.Chances)
	}
	return r, nil
}

func nodeValuesOf(g *graph.Graph, values []float64) *NodeValues {
	return &NodeValues{g.IDs, numeric.Float32s(values)}
}

// TraceRequest asks for one run.
type TraceRequest struct {
	Diffusion
	Seeds NodeList `json:"seeds" help:"the nodes that are active at the start"`
	Run   int      `json:"run" min:"0" help:"which run to play; each has its own luck"`
}

// TraceResult is one run. The trace numbers nodes in the order of the graph.
type TraceResult struct {
	Reached int      `json:"reached"`
	Run     int      `json:"run"`
	Seeds   NodeList `json:"seeds"`
	// Steps tells the story by name; the columns of the trace hold the rest.
	Steps TraceSteps    `json:"steps"`
	Trace *spread.Trace `json:"trace" table:"-"`
	DiffusionEcho
}

// TraceSteps are columns with a row for each node that was reached, in order.
type TraceSteps struct {
	Round []int    `json:"round"`
	Node  []string `json:"node"`
	Cause []string `json:"cause"` // empty for a seed, or a node that needed nobody
}

func trace(_ context.Context, job *Job, req *TraceRequest) (*TraceResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.startIn(net)
	if err != nil {
		return nil, err
	}
	cascade := spread.NewCascade(net, req.RNG)
	t := cascade.Trace(req.Run, seeds)
	active := cascade.Active()
	steps := TraceSteps{make([]int, len(active)), net.Graph.IDsOf(active), make([]string, len(active))}
	for i, v := range active {
		if steps.Round[i] = int(t.Round[v]); t.Cause[v] >= 0 {
			steps.Cause[i] = net.Graph.IDs[t.Cause[v]]
		}
	}
	return &TraceResult{len(active), req.Run, net.Graph.IDsOf(seeds), steps, t, echo}, nil
}
