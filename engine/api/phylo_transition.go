//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/phylo"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "root", Help: "send one state down a binary tree and guess it from the leaves"}, guessRoot)
	_ = define(Operation{Name: "rootcurve", Help: "chart the chance of guessing the root against the noise"}, rootCurve)
	_ = define(Operation{Name: "sitescurve", Help: "chart the sites needed to find a tree against its leaves"}, sitesCurve)
)

// RootRequest describes a complete binary tree.
type RootRequest struct {
	Depth  int     `json:"depth" default:"5" min:"1" max:"12" help:"the levels below the root"`
	P      float64 `json:"p" default:"0.1" min:"0" max:"0.5" help:"the chance that an edge flips the state"`
	Leaves []int32 `json:"leaves" help:"the leaves' states in place of a simulation: 1, -1, or 0 for unknown; 2, 4, 8, … of them"`
	RNG    int     `json:"rng" default:"1" help:"the random seed"`
}

// RootResult holds three guesses. In its arrays the root is node 0, and the children of v
// are 2v+1 and 2v+2.
type RootResult struct {
	Root    *int32      `json:"root,omitempty"` // the true state, if it was simulated
	Guesses []RootGuess `json:"guesses"`
	// Posterior is the chance that the root is +1, given the leaves.
	Posterior float64 `json:"posterior"`
	// Signal is 2θ². Above 1, the root can be guessed at any depth.
	Signal float64 `json:"signal"`
	States []int32 `json:"states" table:"-"` // 0 where unknown
	Depth  int     `json:"depth"`
	P      float64 `json:"p"`
	RNG    int     `json:"rng"`
}

// A RootGuess is +1, −1, or 0 for a tie.
type RootGuess struct {
	Method string `json:"method"`
	Guess  int    `json:"guess"`
	// Values hold the method's opinion of each node, from −1 to 1, given the leaves below it.
	Values []float32 `json:"values" table:"-"`
}

func guessRoot(_ context.Context, _ *Job, req *RootRequest) (*RootResult, error) {
	r := &RootResult{Signal: phylo.Signal(req.P), Depth: req.Depth, P: req.P, RNG: req.RNG}
	switch n := len(req.Leaves); {
	case n == 0:
		r.States = phylo.Broadcast(req.Depth, req.P, rng.New(req.RNG, "root"))
		r.Root = &r.States[0]
	case n < 2 || n > phylo.MaxLeaves || bits.OnesCount(uint(n)) != 1:
		return nil, fmt.Errorf("leaves: there are %d, but a complete tree has 2, 4, 8, … up to %d", n, phylo.MaxLeaves)
	case slices.Min(req.Leaves) < -1 || slices.Max(req.Leaves) > 1:
		return nil, errors.New("leaves: each state must be 1, -1 or 0")
	default:
		r.States, r.Depth = append(make([]int32, n-1), req.Leaves...), bits.Len(uint(n))-1
	}
	leaves := r.States[len(r.States)/2:]
	likelihood := phylo.Likelihood(leaves, req.P)
	r.Posterior = (1 + likelihood[0]) / 2
	for i, values := range [][]float64{phylo.Majority(leaves), phylo.Parsimony(leaves), likelihood} {
		g := RootGuess{Method: []string{"majority", "parsimony", "likelihood"}[i], Values: numeric.Float32s(values)}
		if math.Abs(values[0]) > 1e-14 {
			g.Guess = int(math.Copysign(1, values[0]))
		}
		r.Guesses = append(r.Guesses, g)
	}
	return r, nil
}

// RootCurveRequest asks for the chance of a right guess.
type RootCurveRequest struct {
	Depth int       `json:"depth" default:"10" min:"1" max:"13" help:"the levels below the root"`
	P     []float64 `json:"p" min:"0" max:"0.5" help:"the flip chances (default 0 to 0.3 in steps of 0.0125)"`
	Runs  int       `json:"runs" default:"400" min:"2" max:"1000000" help:"simulations for each chance, for the likelihood method"`
	RNG   int       `json:"rng" default:"1" help:"the random seed"`
}

// RootCurveResult holds the curve, and the flip chances at which it drops to a half on deep trees.
type RootCurveResult struct {
	Points             []RootPoint `json:"points"`
	Threshold          float64     `json:"threshold"`
	ParsimonyThreshold float64     `json:"parsimonyThreshold"`
	Depth              int         `json:"depth"`
	Runs               int         `json:"runs"`
	RNG                int         `json:"rng"`
}

// A RootPoint holds the chances of a right guess, a tie counting half. The first two are exact.
type RootPoint struct {
	P          float64          `json:"p"`
	Signal     float64          `json:"signal"`
	Majority   float64          `json:"majority"`
	Parsimony  float64          `json:"parsimony"`
	Likelihood numeric.Estimate `json:"likelihood"`
}

func rootCurve(ctx context.Context, job *Job, req *RootCurveRequest) (*RootCurveResult, error) {
	if len(req.P) == 0 {
		for i := range 25 {
			req.P = append(req.P, float64(i)/80)
		}
	}
	r := &RootCurveResult{nil, phylo.KestenStigum, phylo.ParsimonyLimit, req.Depth, req.Runs, req.RNG}
	for i, p := range req.P {
		best, err := phylo.LikelihoodAccuracy(ctx, req.Depth, p, req.Runs, rng.New(req.RNG, "rootcurve"))
		if err != nil {
			return nil, err
		}
		r.Points = append(r.Points, RootPoint{p, phylo.Signal(p), phylo.MajorityAccuracy(req.Depth, p), phylo.ParsimonyAccuracy(req.Depth, p), best})
		job.Stage("Guessing roots").Report(i+1, len(req.P))
	}
	return r, nil
}

// SitesCurveRequest asks how much data complete trees need.
type SitesCurveRequest struct {
	Method  string    `json:"method" default:"levels" options:"nj,levels,cherries" help:"how to rebuild the trees"`
	Leaves  []int     `json:"leaves" default:"8,16,32,64,128" min:"4" max:"512" help:"the sizes of tree"`
	Lengths []float64 `json:"lengths" default:"0.15,0.5" min:"0.001" max:"2" help:"the edge lengths to compare; the transition is at 0.3466"`
	Trials  int       `json:"trials" default:"7" min:"1" max:"1000" help:"trees of each size and length"`
	Limit   int       `json:"limit" default:"32768" min:"16" max:"10000000" help:"the most sites to try"`
	RNG     int       `json:"rng" default:"1" help:"the random seed"`
}

// SitesCurveResult holds a point for each size and length.
type SitesCurveResult struct {
	Points []SitesPoint `json:"points"`
	// Threshold is the edge length at which 2θ² = 1.
	Threshold float64 `json:"threshold"`
	Method    string  `json:"method"`
	Trials    int     `json:"trials"`
	Limit     int     `json:"limit"`
	RNG       int     `json:"rng"`
	Partial   bool    `json:"partial,omitempty"`
}

// A SitesPoint holds the median, least and greatest number of sites that the trials needed.
// One that is beyond the limit is absent.
type SitesPoint struct {
	Leaves int     `json:"leaves"`
	Length float64 `json:"length"`
	Sites  *int    `json:"sites,omitempty"`
	Fewest *int    `json:"fewest,omitempty"`
	Most   *int    `json:"most,omitempty"`
}

func sitesCurve(ctx context.Context, job *Job, req *SitesCurveRequest) (*SitesCurveResult, error) {
	most := slices.Max(append([]int{0}, req.Leaves...))
	if err := checkWork("trials, leaves or lengths", req.Trials, len(req.Leaves), len(req.Lengths), most, most, most); err != nil {
		return nil, err
	}
	r := SitesCurveResult{Points: []SitesPoint{}, Threshold: phylo.CriticalLength, Method: req.Method, Trials: req.Trials, Limit: req.Limit, RNG: req.RNG}
	method := phylo.Method{Name: req.Method, Key: rng.New(req.RNG, "ties")}
	within := func(sites int) *int {
		if sites > req.Limit {
			return nil
		}
		return &sites
	}
	for _, n := range req.Leaves {
		for _, length := range req.Lengths {
			needed, err := method.SitesNeeded(ctx, n, length, req.Trials, req.Limit, rng.New(req.RNG, "sitescurve").At(n))
			if err != nil {
				return nil, err
			}
			r.Points = append(r.Points, SitesPoint{n, length, within(needed[req.Trials/2]), within(needed[0]), within(needed[req.Trials-1])})
			sofar := r
			sofar.Partial = true
			job.Report(Progress{Stage: "Rebuilding trees", Done: float64(len(r.Points)) / float64(len(req.Leaves)*len(req.Lengths)), Milestone: true, Partial: func() any { return &sofar }})
		}
	}
	return &r, nil
}
