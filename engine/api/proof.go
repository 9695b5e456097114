//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/coverage"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

var _ = define(Operation{Name: "proof", Help: "follow the proof of greedy's guarantee on a small set system"}, followGreedyProof)

// GreedyProofRequest names a set system.
type GreedyProofRequest struct {
	Instance string   `json:"instance" options:"tight,random,sets,cover" help:"greedy's worst case, random sets, the given sets, or those sets reduced to influence (default: sets if given, else tight)"`
	Sets     string   `json:"sets" help:"sets of elements, as in \"X: 1 2 3; Y: 4 5 6; Z: 1 2 4 5\", which is the default"`
	K        int      `json:"k" min:"1" max:"20" help:"how many sets or seeds (default 2 for sets and cover, else 4)"`
	Mine     NodeList `json:"mine" help:"your own choice, to be held against the same argument"`
	RNG      int      `json:"rng" default:"1" help:"the random seed"`
}

// A GreedyProofStep is a choice, with its line of the proof.
type GreedyProofStep struct {
	Item  string `json:"item"`
	Index int    `json:"index" table:"-"`
	coverage.Step
}

// GreedyProofResult compares greedy with the optimum, which is found by trying every set.
type GreedyProofResult struct {
	Greedy    float64  `json:"greedy"`
	Optimum   float64  `json:"optimum"`
	Ratio     float64  `json:"ratio"`
	Guarantee float64  `json:"guarantee"`
	Best      NodeList `json:"best"`
	// Optimal tells that Best is proved, by trying every set.
	Optimal bool              `json:"optimal" table:"-"`
	Steps   []GreedyProofStep `json:"steps"`
	Yours   []GreedyProofStep `json:"yours"`
	// YourValue is what mine covers, if it is given.
	YourValue float64 `json:"yourValue,omitempty"`
	// Gains holds what each item would add to mine.
	Gains []float64 `json:"gains" table:"-"`
	// Target, under cover, is k plus the number of elements. Covered tells whether the
	// optimum reaches it, which is so exactly when k sets cover everything.
	Target  *int  `json:"target,omitempty"`
	Covered *bool `json:"covered,omitempty"`
	// Items names the sets and, under cover, then the elements.
	Items    []string         `json:"items" table:"-"`
	System   *coverage.System `json:"system" table:"-"`
	Instance string           `json:"instance"`
	K        int              `json:"k"`
	RNG      int              `json:"rng"`
}

// system resolves the instance and k.
func (r *GreedyProofRequest) system() (*coverage.System, error) {
	if r.Instance == "" {
		if r.Instance = "tight"; r.Sets != "" {
			r.Instance = "sets"
		}
	}
	if r.Instance == "sets" || r.Instance == "cover" {
		s, err := coverage.Parse(cmp.Or(r.Sets, "X: 1 2 3; Y: 4 5 6; Z: 1 2 4 5"))
		if err != nil {
			return nil, fmt.Errorf("sets: %w", err)
		}
		r.K = cmp.Or(r.K, min(2, len(s.Sets)))
		return s, nil
	}
	switch r.K = cmp.Or(r.K, 4); {
	case r.Sets != "":
		return nil, errors.New("sets go with the instances sets and cover")
	case r.Instance == "random":
		return coverage.Random(rng.New(r.RNG, "sets")), nil
	case r.K > coverage.MaxTight:
		return nil, fmt.Errorf("k is %d, but the tight instance goes up to %d", r.K, coverage.MaxTight)
	}
	return coverage.Tight(r.K), nil
}

func followGreedyProof(ctx context.Context, job *Job, req *GreedyProofRequest) (*GreedyProofResult, error) {
	system, err := req.system()
	if err != nil {
		return nil, err
	}
	if _, err := maximisingK(req.K, len(system.Sets)); err != nil {
		return nil, err
	}
	f, items, work := system.Oracle(), system.Sets, len(system.Elements)
	if req.Instance == "cover" {
		f, items, work = system.Influence(), slices.Clone(items), 10*req.K*work
		for _, element := range system.Elements {
			for slices.Contains(items, element) { // an element may share its name with a set
				element += "′"
			}
			items = append(items, element)
		}
	}
	var mine []int32
	for _, name := range req.Mine {
		x := int32(slices.Index(items, name))
		if x < 0 {
			return nil, fmt.Errorf("mine: there is no set %q; the first is %q", name, items[0])
		}
		if !slices.Contains(mine, x) {
			mine = append(mine, x)
		}
	}
	if len(mine) > req.K {
		return nil, fmt.Errorf("mine has %d sets, but k is %d", len(mine), req.K)
	}
	optimum, err := submodular.Exhaustive(ctx, f, submodular.Problem{K: req.K, Progress: job.Stage("Trying every set")}, submodular.LimitFor(work))
	if err != nil {
		return nil, err
	}
	greedy := submodular.Greedy(ctx, f, submodular.Problem{K: req.K})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	argue := func(chosen []int32) []GreedyProofStep {
		steps := make([]GreedyProofStep, len(chosen))
		for i, step := range coverage.Argue(f, chosen, optimum, req.K) {
			steps[i] = GreedyProofStep{items[chosen[i]], int(chosen[i]), step}
		}
		return steps
	}
	result := &GreedyProofResult{
		Greedy: greedy.Value, Optimum: optimum.Value, Ratio: greedy.Value / optimum.Value, Guarantee: greedy.Guarantee, Optimal: optimum.Guarantee == 1,
		Best:  maximand{name: func(x int32) string { return items[x] }}.names(optimum.Items),
		Steps: argue(greedy.Items), Yours: argue(mine), Gains: submodular.AllGains(f, mine),
		Items: items, System: system, Instance: req.Instance, K: req.K, RNG: req.RNG,
	}
	for _, step := range result.Yours {
		result.YourValue += step.Gain
	}
	if req.Instance == "cover" {
		result.Target = new(req.K + len(system.Elements))
		result.Covered = new(optimum.Value == float64(*result.Target))
	}
	return result, nil
}
