//go:build !core

package api

import (
	"context"
	"math"

	"cascadelab/engine/generate"
	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var _ = define(Operation{Name: "runtimes", Help: "time greedy on the bounds and by simulation, as in Khim, Jog and Loh's table"}, measureRuntimes)

// RuntimesRequest sizes the experiment.
type RuntimesRequest struct {
	Nodes int  `json:"nodes" default:"100" min:"25" max:"900" help:"nodes in each network; the grid takes the nearest square"`
	K     int  `json:"k" default:"10" min:"1" max:"25" help:"how many seeds"`
	Runs  int  `json:"runs" default:"50" min:"1" max:"10000" help:"simulations for each evaluation"`
	Timed bool `json:"timed" default:"true" help:"measure times, the one part of the result that does not repeat"`
	RNG   int  `json:"rng" default:"1" help:"the random seed"`
}

// RuntimesResult has a row for each network and method.
type RuntimesResult struct {
	Rows []RuntimesRow `json:"rows"`
	// Runs is the number of draws on which the seeds' spread was estimated.
	Runs int `json:"runs"`
	RNG  int `json:"rng"`
}

// A RuntimesRow is one method on one network. Relative and Published are times as
// multiples of LB1's.
type RuntimesRow struct {
	Network      string   `json:"network"`
	Method       string   `json:"method"`
	Milliseconds *float64 `json:"milliseconds,omitempty"`
	Relative     *float64 `json:"relative,omitempty"`
	Published    float64  `json:"published"`
	numeric.Estimate
}

func measureRuntimes(ctx context.Context, job *Job, req *RuntimesRequest) (*RuntimesResult, error) {
	key, side := rng.New(req.RNG, "runtimes"), int(math.Round(math.Sqrt(float64(req.Nodes))))
	methods := []string{"lb1", "lb2", "ub", "greedy"}
	// The published times are from Po-Ling Loh's talk "Data science for networked data", 2019.
	networks := []struct {
		name      string
		graph     *graph.Graph
		published []float64
	}{
		{"erdos-renyi", generate.ErdosRenyi(req.Nodes, 2/float64(req.Nodes), key.At(0)), []float64{1, 2.36, 27.43, 710.58}},
		{"preferential", generate.PreferentialAttachment(req.Nodes, 3, key.At(1)), []float64{1, 2.56, 28.49, 759.83}},
		{"grid", generate.Grid(side, side), []float64{1, 2.43, 47.08, 1301.73}},
	}
	r := &RuntimesResult{Runs: 5000, RNG: req.RNG}
	for _, network := range networks {
		// The weights into v share 1 - γ(v) equally, for a random γ(v) up to 0.8.
		weight, gamma := spread.DegreeWeights(network.graph), key.For(network.name)
		for arc := range weight {
			_, v := network.graph.Ends(int32(arc))
			weight[arc] *= 1 - float64(0.8*gamma.Unit(int(v)))
		}
		net, first := spread.NewNetwork(network.graph, spread.LT, weight), len(r.Rows)
		// A browser compiles code properly only once it has run a while, which the first method must not pay for.
		if _, _, err := timeChoice(ctx, net, seeding.Options{Method: "lb2", K: req.K}, req.Timed); err != nil {
			return nil, err
		}
		for i, method := range methods {
			job.Stage("Timing "+method).Report(len(r.Rows), len(networks)*len(methods))
			choice, took, err := timeChoice(ctx, net, seeding.Options{Method: method, K: req.K, Runs: req.Runs, Key: key}, req.Timed)
			if err != nil {
				return nil, err
			}
			scores, _, err := seeding.Judge(ctx, net, [][]int32{choice.Seeds}, r.Runs, req.RNG, nil)
			if err != nil {
				return nil, err
			}
			r.Rows = append(r.Rows, RuntimesRow{network.name, method, took, nil, network.published[i], scores[0]})
			if req.Timed {
				r.Rows[first+i].Relative = new(*took / *r.Rows[first].Milliseconds)
			}
		}
	}
	return r, nil
}
