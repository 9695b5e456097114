//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/catalog"
	"cascadelab/engine/numeric"
	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "sweep", Help: "vary one parameter and estimate the spread at each value"}, sweepParameter)

// SweepRequest asks for the spread at several values of one parameter.
type SweepRequest struct {
	Aiming
	Parameter string    `json:"parameter" default:"strength" help:"k, budget, strength, weights, threshold, recovery, fatigue, saturation, listens, cap, or a parameter of the generated network"`
	From      *float64  `json:"from" help:"the first value (default: to suit the parameter)"`
	To        *float64  `json:"to" help:"the last value"`
	Steps     int       `json:"steps" default:"11" min:"2" max:"1000" help:"how many values, evenly spaced"`
	At        []float64 `json:"at" help:"the values themselves, in place of from, to and steps"`
	Seeds     NodeList  `json:"seeds" help:"seeds to keep throughout; without them the method chooses anew at each value"`
	Method    string    `json:"method" default:"best" options:"best,rr,celf,greedy,exhaustive,lb1,lb2,lb3,ub,paths,degree,discount,pagerank,random" help:"as for the seeds command, but random draws new seeds for every run"`
	K         *Amount   `json:"k" help:"how many seeds the method chooses (default 10, or all nodes if fewer)"`
	Pricing
	Runs int `json:"runs" default:"2000" min:"2" max:"10000000" help:"how many draws at each value; all values meet the same ones"`
}

// SweepResult holds a point for each value. The echo is that of the last.
type SweepResult struct {
	Parameter string       `json:"parameter"`
	Points    []SweepPoint `json:"points"`
	// Method is empty if the seeds were given.
	Method  string `json:"method"`
	Partial bool   `json:"partial,omitempty"`
	DiffusionEcho
}

// A SweepPoint is the spread at one value, with the ends of its 95% interval as columns
// that a spreadsheet can plot. Runs is 0 if it is exact.
type SweepPoint struct {
	Value  float64  `json:"value"`
	Mean   float64  `json:"mean"`
	Stderr float64  `json:"stderr"`
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
	Runs   int      `json:"runs"`
	Seeds  NodeList `json:"seeds"`
}

func sweepPointOf(e numeric.Estimate, runs int, seeds NodeList) SweepPoint {
	return SweepPoint{Mean: e.Mean, Stderr: e.Stderr, Low: e.Interval[0], High: e.Interval[1], Runs: runs, Seeds: seeds}
}

// A sweepDial is a parameter that can be varied.
type sweepDial struct {
	from, to float64 // both 0 if there is no usual range
	whole    bool
	applies  bool
	set      func(r *SweepRequest, x float64)
}

func (req *SweepRequest) dial() (sweepDial, error) {
	m, choosing := req.Model, req.Seeds == nil
	dials := map[string]sweepDial{
		"k":          {1, 10, true, choosing, func(r *SweepRequest, x float64) { r.K = &Amount{Value: x} }},
		"budget":     {0, 0, false, choosing, func(r *SweepRequest, x float64) { r.Budget = &Amount{Value: x} }},
		"cap":        {0, 0, false, true, func(r *SweepRequest, x float64) { r.Cap = &x }},
		"strength":   {0, 1, false, !m.Fixed(), func(r *SweepRequest, x float64) { r.Strength = x }},
		"weights":    {0, 1, false, !m.Fixed(), func(r *SweepRequest, x float64) { r.Weights = Weights(strconv.FormatFloat(x, 'g', -1, 64)) }},
		"recovery":   {0.1, 1, false, m == spread.SIR, func(r *SweepRequest, x float64) { r.Recovery = x }},
		"fatigue":    {0.5, 10, false, m == spread.Decreasing, func(r *SweepRequest, x float64) { r.Fatigue = x }},
		"saturation": {0.1, 1, false, m.Activated() && req.Activation == spread.Capped, func(r *SweepRequest, x float64) { r.Saturation = x }},
		"listens":    {1, 6, true, m == spread.Triggering, func(r *SweepRequest, x float64) { r.Listens = int(x) }},
		"threshold":  {0.1, 0.6, false, m.Fixed(), func(r *SweepRequest, x float64) { r.Threshold = []float64{x} }},
	}
	if m == spread.Granovetter {
		dials["threshold"] = sweepDial{1, 6, true, true, dials["threshold"].set}
	}
	name, _, _ := strings.Cut(strings.ToLower(req.Network), ",")
	for _, entry := range catalog.Entries() {
		for _, p := range entry.Parameters {
			if entry.Name == strings.TrimSpace(name) {
				dials[p.Name] = sweepDial{0, 0, p.Whole, true, func(r *SweepRequest, x float64) { r.Network += fmt.Sprintf(",%s=%v", p.Name, x) }}
			}
		}
	}
	if dial := dials[req.Parameter]; dial.applies {
		return dial, nil
	}
	var names []string
	for name, dial := range dials {
		if dial.applies {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return sweepDial{}, fmt.Errorf("parameter: %q changes nothing with this model, network and seeds; choose from %s", req.Parameter, strings.Join(names, ", "))
}

// values returns the values to try, checked against the parameter's own range.
func (req *SweepRequest) values(dial sweepDial) ([]float64, error) {
	values := slices.Clone(req.At)
	if len(values) == 0 {
		if dial.to == 0 && (req.From == nil || req.To == nil) {
			return nil, fmt.Errorf("give the range of %s, as in --from 1 --to 10", req.Parameter)
		}
		from, to := *cmp.Or(req.From, &dial.from), *cmp.Or(req.To, &dial.to)
		for i := range req.Steps {
			share := float64(i) / float64(req.Steps-1)
			x, _ := strconv.ParseFloat(strconv.FormatFloat(float64(from*(1-share))+float64(to*share), 'g', 12, 64), 64)
			if dial.whole {
				x = math.Round(x)
			}
			values = append(values, x)
		}
		values = slices.Compact(values)
	}
	if len(values) > maxPoints {
		return nil, fmt.Errorf("at has %d values; a sweep takes at most %d", len(values), maxPoints)
	}
	field, _ := table["sweep"].Field(req.Parameter) // a network's parameter is no field, and is checked when the network is made
	for _, x := range values {
		if dial.whole && x != math.Trunc(x) {
			return nil, fmt.Errorf("%s is %v, but must be a whole number", req.Parameter, x)
		}
		if err := field.check(reflect.ValueOf(x)); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func sweepParameter(ctx context.Context, job *Job, req *SweepRequest) (*SweepResult, error) {
	req.Parameter = strings.ToLower(strings.TrimSpace(req.Parameter))
	dial, err := req.dial()
	if err != nil {
		return nil, err
	}
	if req.File != nil { // read it once
		g, err := req.read(job)
		if err != nil {
			return nil, err
		}
		job, req.File = &Job{&Session{graph: g}, job.listen}, nil
	}
	if req.Parameter == "k" && req.To == nil {
		net, _, err := req.network(job)
		if err != nil {
			return nil, err
		}
		dial.to = max(1, min(dial.to, float64(len(net.Open()))))
	}
	values, err := req.values(dial)
	if err != nil {
		return nil, err
	}
	r := &SweepResult{Parameter: req.Parameter, Partial: true}
	if req.Seeds == nil {
		r.Method = req.Method
	}
	for i, x := range values {
		setting := *req
		dial.set(&setting, x)
		point, echo, err := setting.point(ctx, job)
		if ctx.Err() != nil && i > 0 {
			return r, nil
		}
		if err = errors.Join(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("at %s = %v: %w", req.Parameter, x, err)
		}
		point.Value = x
		echo.note(r.Notes)
		r.Points, r.DiffusionEcho = append(r.Points, point), echo
		job.Report(Progress{Stage: "Sweeping", Done: float64(i+1) / float64(len(values)), Partial: func() any { return r }})
	}
	r.Partial = false
	return r, nil
}

// point estimates the spread under the request as it stands.
func (req *SweepRequest) point(ctx context.Context, job *Job) (p SweepPoint, echo DiffusionEcho, err error) {
	net, echo, err := req.network(job)
	if err != nil {
		return p, echo, err
	}
	seeds, err := req.Seeds.seedsIn(net)
	if err != nil {
		return p, echo, err
	}
	if req.Seeds == nil {
		opt, err := req.seedOptions(net, req.K, 10, &echo)
		if err != nil {
			return p, echo, err
		}
		if opt.Method = req.Method; opt.Method == "random" && opt.Costs == nil {
			return sweepPointOf(seeding.Anywhere(ctx, net, opt.K, req.Runs, req.RNG), req.Runs, NodeList{}), echo, nil
		}
		choice, err := seeding.Choose(ctx, net, opt)
		if err != nil {
			return p, echo, err
		}
		seeds = choice.Seeds
		echo.note(choice.Notes)
	}
	scores, runs, err := seeding.Judge(ctx, net, [][]int32{seeds}, req.Runs, req.RNG, nil)
	if err != nil {
		return p, echo, err
	}
	return sweepPointOf(scores[0], runs, net.Graph.IDsOf(seeds)), echo, nil
}
