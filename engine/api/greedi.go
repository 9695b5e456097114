//go:build !core

package api

import (
	"context"
	"fmt"

	"cascadelab/engine/exemplars"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

var (
	_ = define(Operation{Name: "greedi", Help: "pick exemplars in two rounds, with the points shared out among machines"}, greedi)
	_ = define(Operation{Name: "greediMachine", Help: "play one machine's first round", PageOnly: true}, greediMachine)
)

// GreediCluster describes how a cloud is shared out.
type GreediCluster struct {
	ExemplarsCloud
	K        int    `json:"k" min:"1" max:"1000" help:"how many exemplars (default 4, or all points if fewer)"`
	Machines int    `json:"machines" min:"1" max:"256" help:"how many machines (default 4, or one for each point if fewer)"`
	Split    string `json:"split" default:"random" options:"random,region,order" help:"deal the points at random, in strips from left to right, or in blocks of rows"`
	Sees     string `json:"sees" default:"all" options:"all,own" help:"the points on which a machine measures the loss in round one; own has no guarantee"`
}

func (r *GreediCluster) cluster(p *exemplars.Points, machines int) (*exemplars.Cluster, error) {
	if machines == 0 {
		machines = min(4, p.Len())
	}
	if machines > p.Len() {
		return nil, fmt.Errorf("%d machines cannot share %d points", machines, p.Len())
	}
	k, err := maximisingK(r.K, p.Len())
	parts := p.Share(r.Split, machines, rng.New(r.RNG, "split"))
	return &exemplars.Cluster{Points: p, Phantom: r.Phantom, K: k, Parts: parts, OwnOnly: r.Sees == "own"}, err
}

// GreediMachineRequest asks for the first round of one machine.
type GreediMachineRequest struct {
	GreediCluster
	Machine int `json:"machine" default:"1" min:"1" help:"which machine, from 1"`
}

// GreediPicks is what a machine sends on after the first round.
type GreediPicks struct {
	Picks       []int `json:"picks"` // points, numbered from 0
	Evaluations int   `json:"evaluations"`
}

func greediPicksOf(r submodular.Result) GreediPicks {
	picks := GreediPicks{Evaluations: r.Evaluations}
	for _, x := range r.Items {
		picks.Picks = append(picks.Picks, int(x))
	}
	return picks
}

func greediMachine(ctx context.Context, job *Job, req *GreediMachineRequest) (*GreediPicks, error) {
	p, _, err := req.cloud(job)
	if err != nil {
		return nil, err
	}
	c, err := req.cluster(p, req.Machines)
	if err != nil {
		return nil, err
	}
	if req.Machine > len(c.Parts) {
		return nil, fmt.Errorf("machine is %d, but there are only %d", req.Machine, len(c.Parts))
	}
	return new(greediPicksOf(c.Pick(ctx, req.Machine-1, job.Stage("Round one")))), ctx.Err()
}

// GreediRequest asks for both rounds, or for the second.
type GreediRequest struct {
	GreediCluster
	Sweep []int         `json:"sweep" min:"1" max:"256" help:"other numbers of machines to compare, such as 1,2,4,8,16"`
	First []GreediPicks `json:"first" help:"the machines' answers as JSON, if round one was played elsewhere"`
}

// A GreediAnswer is a set of exemplars.
type GreediAnswer struct {
	Chosen      NodeList        `json:"chosen"`
	Loss        float64         `json:"loss"`
	Value       float64         `json:"value"`
	Evaluations int             `json:"evaluations"`
	Steps       []MaximisedStep `json:"steps" table:"-"`
}

// A GreediLocal is one machine's answer, valued on all points.
type GreediLocal struct {
	Machine int `json:"machine"`
	Points  int `json:"points"`
	GreediAnswer
}

// A GreediTrial is GreeDi with one number of machines.
type GreediTrial struct {
	Machines int     `json:"machines"`
	Loss     float64 `json:"loss"`
	// AloneLoss is the loss of the best machine's own answer.
	AloneLoss float64 `json:"aloneLoss"`
	// Ratio is the value over that of central greedy; it can exceed 1.
	Ratio float64 `json:"ratio"`
	// Wait is the evaluations of the busiest machine plus those of round two.
	Wait int `json:"wait"`
}

// GreediResult is the best answer of the two rounds, beside greedy on one machine.
type GreediResult struct {
	Chosen NodeList `json:"chosen"`
	Value  float64  `json:"value"`
	GreediTrial
	// Winner is the machine whose own answer was kept, or 0 for the pooled one.
	Winner int `json:"winner"`
	// Guarantee is the share of the best possible value that any split reaches, or 0.
	Guarantee float64 `json:"guarantee"`
	// Certified is the share that is proved for this answer.
	Certified float64       `json:"certified"`
	Local     []GreediLocal `json:"local"`
	Pooled    GreediAnswer  `json:"pooled"`
	Central   GreediAnswer  `json:"central"`
	Sweep     []GreediTrial `json:"sweep"`
	// Owner is each point's machine, from 0.
	Owner []int32 `json:"owner" table:"-"`
	K     int     `json:"k"`
	Split string  `json:"split"`
	Sees  string  `json:"sees"`
	ExemplarsEcho
}

func greedi(ctx context.Context, job *Job, req *GreediRequest) (*GreediResult, error) {
	p, echo, err := req.cloud(job)
	if err != nil {
		return nil, err
	}
	const mostTrials = 32
	if len(req.Sweep) > mostTrials {
		return nil, fmt.Errorf("sweep has %d numbers; the most is %d", len(req.Sweep), mostTrials)
	}
	clusters := make([]*exemplars.Cluster, 1+len(req.Sweep))
	for i, machines := range append([]int{req.Machines}, req.Sweep...) {
		if clusters[i], err = req.cluster(p, machines); err != nil {
			return nil, err
		}
	}
	c, f := clusters[0], exemplars.NewOracle(p, req.Phantom, p.All())
	if err := greediCheck(c, req.First); err != nil {
		return nil, err
	}
	central, err := submodular.Solve(ctx, f, submodular.Plan{Problem: submodular.Problem{K: c.K, Progress: job.Stage("Greedy on one machine")}, Method: "lazy"})
	if err != nil {
		return nil, err
	}
	result := greediRounds(ctx, job, c, f, req.First, central)
	result.Split, result.Sees, result.ExemplarsEcho, result.Sweep = req.Split, req.Sees, echo, []GreediTrial{}
	for _, other := range clusters[1:] {
		result.Sweep = append(result.Sweep, greediRounds(ctx, job, other, f, nil, central).GreediTrial)
	}
	result.Owner = make([]int32, p.Len())
	for machine, part := range c.Parts {
		for _, x := range part {
			result.Owner[x] = int32(machine)
		}
	}
	return result, ctx.Err()
}

// greediCheck makes sure that answers from elsewhere fit the cluster.
func greediCheck(c *exemplars.Cluster, first []GreediPicks) error {
	if first != nil && len(first) != len(c.Parts) {
		return fmt.Errorf("first has %d answers, but there are %d machines", len(first), len(c.Parts))
	}
	for i, answer := range first {
		unpicked := map[int]bool{}
		for _, x := range c.Parts[i] {
			unpicked[int(x)] = true
		}
		for _, x := range answer.Picks {
			if !unpicked[x] {
				return fmt.Errorf("first: machine %d picked point %d twice, or does not hold it", i+1, x)
			}
			unpicked[x] = false
		}
		if want := min(c.K, len(c.Parts[i])); len(answer.Picks) != want {
			return fmt.Errorf("first: machine %d has %d picks, but should have %d", i+1, len(answer.Picks), want)
		}
	}
	return nil
}

// greediRounds plays the first round, unless it is given, and then the second.
func greediRounds(ctx context.Context, job *Job, c *exemplars.Cluster, f submodular.Oracle, first []GreediPicks, central submodular.Solution) *GreediResult {
	if first == nil {
		for _, r := range c.PickAll(ctx, job.Stage(fmt.Sprintf("Round one on %d machines", len(c.Parts)))) {
			first = append(first, greediPicksOf(r))
		}
	}
	picks := make([][]int32, len(first))
	for i, answer := range first {
		for _, x := range answer.Picks {
			picks[i] = append(picks[i], int32(x))
		}
	}
	merged := submodular.Merge(ctx, f, picks, submodular.Problem{K: c.K, Progress: job.Stage("Round two")})
	m := maximand{name: c.Points.Name}
	answer := func(r submodular.Result) GreediAnswer {
		_, loss := c.Points.Assign(r.Items)
		return GreediAnswer{m.names(r.Items), trimDigits(loss), trimDigits(r.Value), r.Evaluations, m.steps(r)}
	}
	best := answer(merged.Best)
	r := &GreediResult{Chosen: best.Chosen, Value: best.Value, Winner: merged.Winner + 1, Pooled: answer(merged.Pooled), Central: answer(central.Result), K: c.K}
	r.GreediTrial = GreediTrial{Machines: len(c.Parts), Loss: best.Loss, Ratio: 1}
	for i, local := range merged.Local {
		local.Evaluations = first[i].Evaluations
		r.Local = append(r.Local, GreediLocal{i + 1, len(c.Parts[i]), answer(local)})
		if r.Wait = max(r.Wait, local.Evaluations+r.Pooled.Evaluations); i == 0 || r.Local[i].Loss < r.AloneLoss {
			r.AloneLoss = r.Local[i].Loss
		}
	}
	if r.Certified = 1; central.Value > 0 && central.Upper > 0 {
		r.Ratio, r.Certified = best.Value/r.Central.Value, min(1, merged.Best.Value/central.Upper)
	}
	if !c.OwnOnly {
		r.Guarantee = submodular.GreediGuarantee(len(c.Parts), c.K)
	}
	return r
}
