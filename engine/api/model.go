//go:build !core

package api

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/seeding"
	"cascadelab/engine/spread"
)

var (
	_ = define(Operation{Name: "model", Help: "show a model as thresholds and as tries, and what theory says of it"}, describeModel)
	_ = define(Operation{Name: "counterexample", Help: "look for seeds that break greedy's guarantee under a model"}, findCounterexample)
)

// ModelRequest asks how a model behaves on a network.
type ModelRequest struct {
	Diffusion
	Node  string   `json:"node" help:"the node whose rule is shown (default: one with a handful of neighbours)"`
	Seeds NodeList `json:"seeds" help:"fixed thresholds: the seeds whose holdouts are shown"`
}

// ModelResult describes a model.
type ModelResult struct {
	// Submodular tells whether greedy's guarantee of 1 - 1/e holds.
	Submodular bool            `json:"submodular"`
	Node       string          `json:"node"`
	Conversion ModelConversion `json:"conversion"`
	// Under fixed thresholds: Branching is above 1 where one seed can start a global
	// cascade, Window holds the mean degrees at which it is so in a random network, and
	// Holdouts never join, each having at least the share Cohesion of like neighbours.
	Branching *float64    `json:"branching,omitempty"`
	Window    *[2]float64 `json:"window,omitempty"`
	Holdouts  NodeList    `json:"holdouts,omitempty"`
	Cohesion  *float64    `json:"cohesion,omitempty"`
	// Attributes names the node attributes, which can serve as values or costs.
	Attributes []string `json:"attributes,omitempty"`
	DiffusionEcho
}

// A ModelConversion has a row for each in-neighbour of a node, as they become active
// in turn: the chance that the node is active by then, and that this very try does it
// after the earlier ones failed.
type ModelConversion struct {
	Neighbour []string  `json:"neighbour"`
	Active    []float64 `json:"active"`
	Try       []float64 `json:"try"`
}

func describeModel(_ context.Context, job *Job, req *ModelRequest) (*ModelResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	seeds, err := req.Seeds.seedsIn(net)
	if err != nil {
		return nil, err
	}
	g := net.Graph
	r := &ModelResult{Submodular: net.Submodular(), Conversion: ModelConversion{[]string{}, []float64{}, []float64{}}, DiffusionEcho: echo}
	for _, attribute := range g.Attributes {
		r.Attributes = append(r.Attributes, attribute.Name)
	}
	shown := net.Open()
	if req.Node != "" {
		if shown, err = (NodeList{req.Node}).find(g, "node"); err != nil {
			return nil, err
		}
	}
	if len(shown) > 0 {
		const handful = 6
		v := slices.MinFunc(shown, func(u, v int32) int {
			return cmp.Compare(math.Abs(float64(g.In().Degree(u)-handful)), math.Abs(float64(g.In().Degree(v)-handful)))
		})
		if from, active, try := net.Conversion(v); from != nil {
			r.Conversion = ModelConversion{g.IDsOf(from), active, try}
		}
		r.Node = g.IDs[v]
	}
	if !net.Model.Fixed() {
		return r, nil
	}
	r.Branching = new(net.Branching())
	if shares := net.Rule.Thresholds; net.Model != spread.Granovetter && len(shares) > 0 && slices.Min(shares) == slices.Max(shares) {
		if from, to, ok := spread.CascadeWindow(shares[0]); ok {
			r.Window = &[2]float64{from, to}
		}
	}
	if holdouts, cohesion := net.Holdouts(seeds); req.Seeds != nil && holdouts != nil {
		r.Holdouts, r.Cohesion = g.IDsOf(holdouts), &cohesion
	}
	return r, nil
}

// CounterexampleRequest asks where greedy's argument fails on a network.
type CounterexampleRequest struct{ Aiming }

// CounterexampleResult holds what was found. Finding nothing proves nothing, unless
// the model is submodular.
type CounterexampleResult struct {
	Submodular bool `json:"submodular"`
	// Synergy is a gain that grows, the best of Tried cases.
	Synergy *GrowingGain `json:"synergy,omitempty"`
	Tried   int          `json:"tried"`
	// Shortfall is greedy's worst budget, of all up to CheckedUpTo.
	Shortfall   *GreedyShortfall `json:"shortfall,omitempty"`
	CheckedUpTo int              `json:"checkedUpTo"`
	DiffusionEcho
}

// A GrowingGain is a Node that adds Alone to the seeds Base, and more, Helped, once
// Partner is a seed too. Runs is 0 if the gains are exact.
type GrowingGain struct {
	Base    NodeList         `json:"base"`
	Node    string           `json:"node"`
	Partner string           `json:"partner"`
	Alone   float64          `json:"alone"`
	Helped  float64          `json:"helped"`
	Excess  numeric.Estimate `json:"excess"`
	Runs    int              `json:"runs"`
}

// A GreedyShortfall compares greedy's seeds with the best of as many, exactly.
type GreedyShortfall struct {
	Greedy       NodeList `json:"greedy"`
	GreedySpread float64  `json:"greedySpread"`
	Best         NodeList `json:"best"`
	BestSpread   float64  `json:"bestSpread"`
	Ratio        float64  `json:"ratio"`
	// Broken tells that the ratio is below 1 - 1/e.
	Broken bool `json:"broken"`
}

func findCounterexample(ctx context.Context, job *Job, req *CounterexampleRequest) (*CounterexampleResult, error) {
	net, echo, err := req.network(job)
	if err != nil {
		return nil, err
	}
	r, g := &CounterexampleResult{Submodular: net.Submodular(), DiffusionEcho: echo}, net.Graph
	if r.Submodular {
		r.note([]string{"This model is submodular on every network, so greedy reaches 1 − 1/e of the best and there is no counter-example."})
		return r, nil
	}
	s, tried := seeding.FindSynergy(ctx, net, rng.New(req.RNG, "counterexample"), job.Stage("Looking for a gain that grows"))
	if r.Tried = tried; s != nil {
		r.Synergy = &GrowingGain{g.IDsOf(s.Base), g.IDs[s.Node], g.IDs[s.Partner], s.Alone.Mean, s.Helped.Mean, s.Excess, s.Runs}
	} else {
		r.note([]string{"No gain that grows was found here. That does not prove that there is none."})
	}
	job.Report(Progress{Stage: "Comparing greedy with the best", Done: 0.5})
	worst, largest := seeding.FindShortfall(ctx, net)
	if r.CheckedUpTo = largest; worst != nil {
		ratio := worst.GreedyWorth / worst.BestWorth
		r.Shortfall = &GreedyShortfall{g.IDsOf(worst.Greedy), worst.GreedyWorth, g.IDsOf(worst.Best), worst.BestWorth, ratio, ratio < 1-1/math.E}
	}
	return r, ctx.Err()
}
