//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cascadelab/engine/cascades"
	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/sensors"
)

var (
	_ = define(Operation{Name: "sensors", Help: "place the sensors that best catch simulated outbreaks on a network"}, placeSensors)
	_ = define(Operation{Name: "follow", Help: "choose whom to follow to catch observed cascades early"}, sensorsOnCascades)
)

// SensorsAim is what sensors are for and what they cost, wherever the outbreaks come from.
type SensorsAim struct {
	Objective sensors.Objective `json:"objective" default:"likelihood" options:"likelihood,time,population" help:"catch the most outbreaks, catch them soonest, or spare the most nodes"`
	Horizon   float64           `json:"horizon" min:"0" max:"1e100" help:"how long after its start an outbreak still counts (default: long enough for all)"`
	Budget    *float64          `json:"budget" min:"1e-18" max:"1e18" help:"to spend in place of k"`
	Costs     string            `json:"costs" help:"with a budget: activity (1 plus the outbreaks that reach a node, the default) or, on a network, degree or a node attribute"`
	Maximising
}

// SensorsRequest asks for sensors against outbreaks that start at random nodes.
type SensorsRequest struct {
	Diffusion
	Outbreaks int `json:"outbreaks" min:"1" max:"1000000" help:"how many to simulate for choosing, and as many again for judging (default: 5 a node, from 2,000 to 100,000)"`
	SensorsAim
}

// SensorsPlaced values sensors by the mean penalty that they avoid. Values and bounds are
// those of the outbreaks that they were chosen on.
type SensorsPlaced struct {
	Maximised
	Objective sensors.Objective `json:"objective"`
	Horizon   float64           `json:"horizon"`
	Costs     string            `json:"costs,omitempty"`
	Outbreaks int               `json:"outbreaks"`
	// Fresh is the number of other outbreaks that the reports come from. If it is 0 they
	// come from the same ones, and flatter the sensors.
	Fresh      int             `json:"fresh"`
	Report     *sensors.Report `json:"report,omitempty"`
	YourReport *sensors.Report `json:"yourReport,omitempty"`
	// Unwatched is the mean size of an outbreak by the horizon.
	Unwatched float64 `json:"unwatched"`
	// Sample holds the first outbreaks of the reports, for drawing.
	Sample []SensorsOutbreak `json:"sample" table:"-"`
}

// A SensorsOutbreak is one outbreak, and when each set of sensors caught it.
type SensorsOutbreak struct {
	Name   string `json:"name"`
	Source int    `json:"source"`
	Size   int    `json:"size"`
	// Times are those of at most 40 evenly spaced infections, from the outbreak's start.
	Times  []float64     `json:"times"`
	Caught sensors.Catch `json:"caught"`
	Yours  sensors.Catch `json:"yours"`
}

// SensorsResult is sensors on a network. An outbreak's name is its run, as in trace.
type SensorsResult struct {
	SensorsPlaced
	DiffusionEcho
}

func placeSensors(ctx context.Context, job *Job, req *SensorsRequest) (*SensorsResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	if len(net.Open()) == 0 {
		return nil, errors.New("there is no node left for an outbreak to start from")
	}
	m := maximand{among: net.Open(), rng: req.RNG}
	if m.mine, err = req.Mine.find(net.Graph, "mine"); err != nil {
		return nil, err
	}
	if m.costs, err = req.costsOn(net.Graph); err != nil {
		return nil, err
	}
	req.Outbreaks = cmp.Or(req.Outbreaks, max(2000, min(5*net.Graph.Nodes()/1000*1000, 100_000)))
	progress := job.Stage("Simulating outbreaks")
	known := sensors.Simulate(ctx, net, req.RNG, 0, req.Outbreaks, progress.Part(0, 0.5))
	fresh := sensors.Simulate(ctx, net, req.RNG, req.Outbreaks, req.Outbreaks, progress.Part(0.5, 1))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if known.Count() < req.Outbreaks {
		echo.Notes = append(echo.Notes, fmt.Sprintf("The outbreaks are large, so simulation stopped after %d of them, at %d infections.", known.Count(), sensors.MaxSimulated))
	}
	req.Horizon = cmp.Or(req.Horizon, sensors.Longest(known)+1)
	placed, err := req.place(ctx, job, m, known, fresh)
	return &SensorsResult{placed, echo}, err
}

// costsOn returns the costs that a network's nodes carry, or nil if activity is wanted.
func (r *SensorsAim) costsOn(g *graph.Graph) ([]float64, error) {
	if r.Costs == "" || strings.EqualFold(r.Costs, "activity") && nodeAttribute(g, r.Costs) == nil {
		return nil, nil
	}
	costs, err := nodeNumbers(g, "costs", r.Costs)
	isDegree := nodeAttribute(g, r.Costs) == nil
	for v, cost := range costs {
		if isDegree {
			costs[v] = max(1, cost)
		} else if !(cost >= 1/maxNodeNumber && cost <= maxNodeNumber) {
			return nil, fmt.Errorf("costs: node %q has no positive %s (it is %v)", g.IDs[v], r.Costs, cost)
		}
	}
	return costs, err
}

// place chooses on the known outbreaks, and judges on the fresh ones if there are any.
func (r *SensorsAim) place(ctx context.Context, job *Job, m maximand, known, fresh *cascades.Set) (SensorsPlaced, error) {
	switch {
	case r.Budget == nil && r.Costs != "":
		return SensorsPlaced{}, errors.New("costs need a budget to go with them")
	case r.Budget != nil && m.costs == nil:
		m.costs, r.Costs = sensors.Activity(known), "activity"
		for v := range m.costs {
			m.costs[v]++
		}
	}
	watch := sensors.Watch{Set: known, Horizon: r.Horizon}
	table := watch.Table(r.Objective)
	m.f, m.limit, m.budget, m.name = table.Oracle(), table.Limit(), r.Budget, func(v int32) string { return known.IDs[v] }
	result, chosen, err := r.maximise(ctx, job, m)
	if err != nil {
		return SensorsPlaced{}, err
	}
	placed := SensorsPlaced{Maximised: result, Objective: r.Objective, Horizon: r.Horizon, Costs: r.Costs, Outbreaks: known.Count(), Fresh: fresh.Count()}
	if placed.Fresh > 0 {
		watch.Set = fresh
	}
	placed.Unwatched = watch.Judge(nil).Affected.Mean
	if result.Method != "none" {
		placed.Report = new(watch.Judge(chosen))
	}
	if r.Mine != nil {
		placed.YourReport = new(watch.Judge(m.mine))
	}
	placed.Sample = sensorsSample(watch, chosen, m.mine)
	return placed, nil
}

func sensorsSample(watch sensors.Watch, chosen, mine []int32) []SensorsOutbreak {
	const outbreaks, marks = 40, 40
	watch.Set = watch.Select(func(c int) bool { return c < outbreaks })
	caught, yours := watch.Catches(chosen), watch.Catches(mine)
	sample := make([]SensorsOutbreak, watch.Count())
	for c := range sample {
		nodes, times := watch.Of(c)
		size := caught[c].Size
		sample[c] = SensorsOutbreak{Name: watch.Names[c], Source: int(nodes[0]), Size: size, Caught: caught[c], Yours: yours[c]}
		for i := range min(size, marks) {
			sample[c].Times = append(sample[c].Times, times[i*size/min(size, marks)]-times[0])
		}
	}
	return sample
}

// SensorsFollowRequest asks whom to follow, given who passed on which story when.
type SensorsFollowRequest struct {
	File    *File `json:"file" arg:"1" help:"the cascades: a table of cascade, node and time, or SNAP's NetInf or InfoPath format"`
	Example bool  `json:"example" help:"16 made-up stories on blogs, in place of a file"`
	cascades.Options
	Holdout float64 `json:"holdout" min:"0" max:"0.9" help:"the share of the cascades to set aside at random, and judge the choice on"`
	SensorsAim
	RNG int `json:"rng" default:"1" help:"the random seed"`
}

// SensorsFollowResult is sensors on observed cascades.
type SensorsFollowResult struct {
	SensorsPlaced
	// Nodes goes with the gains.
	Nodes *SensorsNodes `json:"nodes,omitempty"`
	// Labels are the names that the file gives the chosen nodes, if any.
	Labels  []string `json:"labels,omitempty"`
	Dated   bool     `json:"dated" table:"-"` // times are in days
	Holdout float64  `json:"holdout"`
	RNG     int      `json:"rng"`
	Notes   []string `json:"notes"`
}

// SensorsNodes are columns with a row for each node of some cascades.
type SensorsNodes struct {
	IDs      []string  `json:"ids"`
	Labels   []string  `json:"labels"`
	Activity []float64 `json:"activity"`
}

func sensorsOnCascades(ctx context.Context, job *Job, req *SensorsFollowRequest) (*SensorsFollowResult, error) {
	if req.Example == (req.File != nil) {
		return nil, errors.New("give a file of cascades, with the columns cascade, node and time, or else --example")
	}
	if req.Example {
		req.File = sensors.Blogs()
	}
	if req.Costs != "" && !strings.EqualFold(req.Costs, "activity") {
		return nil, fmt.Errorf("costs cannot be %q: cascades tell only the nodes' activity", req.Costs)
	}
	job.Report(Progress{Stage: "Reading"})
	all, err := cascades.Read(*req.File, req.Options)
	if err != nil {
		return nil, err
	}
	nodes := graph.New(all.IDs, true, graph.Records{})
	nodes.Labels = all.Labels
	m := maximand{rng: req.RNG}
	if m.mine, err = req.Mine.find(nodes, "mine"); err != nil {
		return nil, err
	}
	aside := make([]bool, all.Count())
	for c := range int(req.Holdout * float64(all.Count())) {
		aside[c] = true
	}
	rng.Shuffle(rng.New(req.RNG, "holdout").Stream(), aside)
	known, fresh := all.Select(func(c int) bool { return !aside[c] }), all.Select(func(c int) bool { return aside[c] })
	req.Horizon = cmp.Or(req.Horizon, sensors.Longest(all), 1)
	placed, err := req.place(ctx, job, m, known, fresh)
	if err != nil {
		return nil, err
	}
	result := &SensorsFollowResult{SensorsPlaced: placed, Dated: all.Dated, Holdout: req.Holdout, RNG: req.RNG, Notes: append([]string{}, all.Notes...)}
	for _, step := range placed.Steps {
		result.Labels = append(result.Labels, nodes.Name(int32(step.Index)))
	}
	if slices.Equal(result.Labels, placed.Chosen) {
		result.Labels = nil
	}
	if req.Gains {
		result.Nodes = &SensorsNodes{IDs: all.IDs, Activity: sensors.Activity(known)}
		for v := range int32(all.Nodes()) {
			result.Nodes.Labels = append(result.Nodes.Labels, nodes.Name(v))
		}
	}
	return result, nil
}
