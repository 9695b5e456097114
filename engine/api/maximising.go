//go:build !core

package api

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"cascadelab/engine/graphio"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/submodular"
)

// Maximising is embedded in the request of every operation that picks a few items of a
// monotone submodular function.
type Maximising struct {
	K       int      `json:"k" min:"1" max:"1000" help:"how many to choose (default 4, or all if there are fewer)"`
	Method  string   `json:"method" options:"lazy,greedy,stochastic,costaware,exhaustive,best,none" help:"how to choose; best tries every set if that is quick, and else swaps after greedy; none only scores mine (default: lazy, or costaware with a budget)"`
	Epsilon float64  `json:"epsilon" default:"0.1" min:"0.000001" max:"0.99" help:"stochastic: each step tries (n/k)·ln(1/epsilon) items"`
	Bound   bool     `json:"bound" default:"true" help:"also find the online upper bound on the best possible"`
	Mine    NodeList `json:"mine" help:"your own choice, to be scored beside the method's"`
	Gains   bool     `json:"gains" help:"also give what every item would add to mine"`
}

// Maximised is embedded in the result of such an operation.
type Maximised struct {
	Chosen NodeList `json:"chosen"`
	Value  float64  `json:"value"`
	// UpperBound is proved to be at least the best possible value, and Certified is Value
	// over it. Both are 0 if nothing is proved.
	UpperBound float64 `json:"upperBound"`
	Certified  float64 `json:"certified"`
	// Guarantee is the share of the best that the method reaches on every instance, or 0.
	Guarantee        float64         `json:"guarantee"`
	Optimal          bool            `json:"optimal"`
	Evaluations      int             `json:"evaluations"`
	BoundEvaluations int             `json:"boundEvaluations"`
	Steps            []MaximisedStep `json:"steps"`
	// Yours scores the request's mine.
	Yours *MaximisedAttempt `json:"yours,omitempty"`
	// Gains holds what each item would add to mine, and Prices, with a budget, what it costs.
	Prices  []float32 `json:"prices,omitempty"`
	Gains   []float32 `json:"gains,omitempty"`
	Items   int       `json:"items"`
	K       int       `json:"k"`
	Budget  *float64  `json:"budget,omitempty"`
	Method  string    `json:"method"`
	Epsilon *float64  `json:"epsilon,omitempty"`
	Partial bool      `json:"partial,omitempty"`
}

// A MaximisedStep is one choice.
type MaximisedStep struct {
	Item  string  `json:"item"`
	Index int     `json:"index" table:"-"`
	Gain  float64 `json:"gain"`
	Value float64 `json:"value"` // with the choices before it
	Spent float64 `json:"spent"` // likewise; without costs, their number
}

// A MaximisedAttempt is a set that the user chose.
type MaximisedAttempt struct {
	Value float64 `json:"value"`
	// Allowed tells whether it keeps to k, or to the budget.
	Allowed bool            `json:"allowed"`
	Steps   []MaximisedStep `json:"steps"`
}

// A maximand is what an operation hands to [Maximising.maximise].
type maximand struct {
	f     submodular.Oracle
	name  func(item int32) string
	mine  []int32
	among []int32 // nil for all items
	limit int     // on the sets of an exhaustive search
	rng   int

	costs  []float64 // read only with a budget
	budget *float64
}

// maximisingK resolves k for n items.
func maximisingK(k, n int) (int, error) {
	if k > n {
		return 0, fmt.Errorf("k is %d, but there are only %d to choose from", k, n)
	}
	return cmp.Or(k, min(4, n)), nil
}

func (r *Maximising) plan(m maximand) (plan submodular.Plan, items int, err error) {
	plan = submodular.Plan{Method: cmp.Or(r.Method, "lazy"), Epsilon: r.Epsilon, Key: rng.New(m.rng, "stochastic greedy"), Limit: m.limit, NoBound: !r.Bound}
	if plan.Among, items = m.among, len(m.among); m.among == nil {
		items = m.f.Items()
	}
	if m.budget == nil {
		plan.K, err = maximisingK(r.K, items)
		return plan, items, err
	}
	if r.K != 0 {
		return plan, items, fmt.Errorf("give k or a budget, not both (k is %d)", r.K)
	}
	plan.Costs, plan.Budget, plan.StopAtZero, plan.Method = m.costs, *m.budget, true, cmp.Or(r.Method, "costaware")
	if cheapest := slices.Min(m.costs); cheapest > plan.Budget {
		err = fmt.Errorf("the budget of %g buys nothing: the cheapest costs %g", plan.Budget, cheapest)
	}
	return plan, items, err
}

// maximise runs the method and scores mine. It also returns the items chosen.
func (r *Maximising) maximise(ctx context.Context, job *Job, m maximand) (Maximised, []int32, error) {
	plan, items, err := r.plan(m)
	if err != nil {
		return Maximised{}, nil, err
	}
	var s submodular.Solution
	if plan.Method != "none" {
		plan.Progress = job.Stage("Choosing")
		if s, err = submodular.Solve(ctx, m.f, plan); err != nil {
			return Maximised{}, nil, err
		}
	}
	result := Maximised{
		Chosen: m.names(s.Items), Value: trimDigits(s.Value), UpperBound: trimDigits(s.Upper), Certified: s.Certified, Guarantee: s.Guarantee,
		Optimal: s.Certified == 1, Evaluations: s.Evaluations, BoundEvaluations: s.Bounds.Evaluations, Steps: m.steps(s.Result),
		Items: items, K: cmp.Or(plan.K, len(s.Items)), Budget: m.budget, Method: plan.Method, Partial: s.Partial,
	}
	if plan.Method == "stochastic" {
		result.Epsilon = &r.Epsilon
	}
	if r.Mine != nil {
		result.Yours = m.attempt(plan.Problem)
	}
	if r.Gains && ctx.Err() != nil {
		result.Partial = true
	} else if r.Gains {
		result.Gains = numeric.Float32s(submodular.AllGains(m.f, m.mine))
		if m.budget != nil {
			result.Prices = numeric.Float32s(m.costs)
		}
	}
	return result, s.Items, nil
}

func (m maximand) names(items []int32) NodeList {
	names := make(NodeList, len(items))
	for i, x := range items {
		names[i] = m.name(x)
	}
	return names
}

func (m maximand) steps(r submodular.Result) []MaximisedStep {
	steps, value, spent := make([]MaximisedStep, len(r.Items)), 0.0, 0.0
	for i, x := range r.Items {
		cost := 1.0
		if m.budget != nil {
			cost = m.costs[x]
		}
		value, spent = value+r.Gains[i], spent+cost
		steps[i] = MaximisedStep{m.name(x), int(x), trimDigits(r.Gains[i]), trimDigits(value), trimDigits(spent)}
	}
	return steps
}

func (m maximand) attempt(p submodular.Problem) *MaximisedAttempt {
	r := submodular.Score(m.f, m.mine)
	a := &MaximisedAttempt{Value: trimDigits(r.Value), Allowed: len(m.mine) <= p.K, Steps: m.steps(r)}
	if m.budget != nil {
		a.Allowed = len(a.Steps) == 0 || a.Steps[len(a.Steps)-1].Spent <= p.Budget
	}
	return a
}

// MaximisingTable settles what a table of walls or points leaves open.
type MaximisingTable struct {
	Header  *bool  `json:"header" help:"whether the table starts with a row of names (default: worked out)"`
	Decimal string `json:"decimal" options:"point,comma" help:"the decimal mark, for numbers such as 1,234 that could be read either way"`
	Sheet   string `json:"sheet" help:"the sheet of a workbook"`
}

func (r MaximisingTable) options() graphio.TableOptions {
	return graphio.TableOptions{Header: r.Header, Decimal: r.Decimal, Sheet: r.Sheet}
}
