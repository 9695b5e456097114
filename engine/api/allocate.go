//go:build !core

package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"cascadelab/engine/budget"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/sheet"
)

var (
	_ = define(Operation{Name: "allocate", Help: "spend a budget on sources to reach the most customers, also in the worst case"}, allocate)
	_ = define(Operation{Name: "allocation", Help: "judge your own allocation, in the nominal and the worst case"}, judgeAllocation)
)

// AllocateRequest asks for the best plan within a budget.
type AllocateRequest struct {
	OnMarket
	Budget  float64       `json:"budget" default:"10" min:"0" max:"1e15" help:"how much to spend; a unit costs 1 unless a table gives costs"`
	Method  budget.Method `json:"method" default:"best" options:"best,greedy,saturate,weights,exact" help:"best tries them all; exact searches much longer for a proof"`
	Epsilon float64       `json:"epsilon" default:"0.1" min:"0.0001" max:"0.9" help:"by how much SATURATE may miss its target"`
	Rounds  int           `json:"rounds" default:"40" min:"2" max:"1000" help:"the most rounds of multiplicative weights"`
}

// AllocateResult is a plan of whole units within the budget.
type AllocateResult struct {
	// Units leaves out the sources that get none.
	Units map[string]int `json:"units"`
	// Value is the expected number of customers reached, in the worst case if there is one.
	Value float64 `json:"value"`
	// UpperBound is at least the value of every such plan, and Certified is Value over it.
	UpperBound float64 `json:"upperBound"`
	Certified  float64 `json:"certified"`
	Optimal    bool    `json:"optimal"`
	// Guarantee is the share of the optimum that greedy was sure of, where that holds.
	Guarantee *float64      `json:"guarantee,omitempty"`
	Spent     float64       `json:"spent"`
	Budget    float64       `json:"budget"`
	Method    budget.Method `json:"method"`

	// The rest is absent where nothing can go wrong.
	Reply   *AllocationReply   `json:"reply,omitempty"`
	Price   []AllocationPrice  `json:"price,omitempty"`
	Answers []AllocationAnswer `json:"answers,omitempty"`
	Lottery []AllocationDraw   `json:"lottery,omitempty"`

	Partial bool `json:"partial,omitempty"`
	MarketEcho
}

// An AllocationReply is the worst that can happen to a plan.
type AllocationReply struct {
	Scenario   string             `json:"scenario,omitempty"`
	ByScenario map[string]float64 `json:"byScenario,omitempty"`
	Spoiled    []SpoiledEdge      `json:"spoiled,omitempty"`
}

// A SpoiledEdge has fallen from the chance P to Low.
type SpoiledEdge struct {
	Source   string  `json:"source"`
	Customer string  `json:"customer"`
	P        float64 `json:"p"`
	Low      float64 `json:"low"`
}

// An AllocationPrice values the plain or the robust plan in both cases.
type AllocationPrice struct {
	Plan    string         `json:"plan"`
	Nominal float64        `json:"nominal"`
	Worst   float64        `json:"worst"`
	Units   map[string]int `json:"units" table:"-"`
}

// An AllocationAnswer is whole, randomised, fractional or overspent. Only the first is
// a plan that can be carried out as it stands. A randomised one's units are its mean.
type AllocationAnswer struct {
	Kind  string             `json:"kind"`
	Value float64            `json:"value"`
	Spent float64            `json:"spent"`
	Units map[string]float64 `json:"units" table:"-"`
}

// An AllocationDraw is one plan of the randomised answer.
type AllocationDraw struct {
	Chance float64    `json:"chance"`
	Units  UnitCounts `json:"units"`
}

// UnitCounts are units by source: source=count,source=count as text, or an object.
type UnitCounts map[string]int

// TypeScript returns the type that the page sees.
func (UnitCounts) TypeScript() string { return "Record<string, number>" }

// UnmarshalText adds the cells of a CSV row. A source alone counts as one unit.
func (u *UnitCounts) UnmarshalText(text []byte) error {
	cells, err := splitRow(string(text))
	if *u == nil {
		*u = UnitCounts{}
	}
	for _, cell := range cells {
		count := 1
		if at := strings.LastIndex(cell, "="); at >= 0 {
			if count, err = strconv.Atoi(strings.TrimSpace(cell[at+1:])); err != nil {
				return fmt.Errorf("%q does not end in a whole number of units", cell)
			}
			cell = strings.TrimSpace(cell[:at])
		}
		(*u)[cell] += count
	}
	return err
}

// UnmarshalJSON reads an object, or a list of [source, units] as the lab stores a plan.
func (u *UnitCounts) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*map[string]int)(u)) == nil {
		return nil
	}
	malformed := errors.New("it must give each source a whole number of units")
	var pairs [][]json.RawMessage
	if json.Unmarshal(raw, &pairs) != nil {
		return malformed
	}
	*u = UnitCounts{}
	for _, pair := range pairs {
		var source string
		var count int
		if len(pair) != 2 || json.Unmarshal(pair[0], &source) != nil || json.Unmarshal(pair[1], &count) != nil {
			return malformed
		}
		(*u)[source] += count
	}
	return nil
}

func (u UnitCounts) String() string {
	var cells []string
	for _, source := range slices.Sorted(maps.Keys(u)) {
		cells = append(cells, source+"="+strconv.Itoa(u[source]))
	}
	return sheet.Row(cells)
}

// unitsByName leaves out the sources that get next to nothing.
func unitsByName[T int | float64](m *budget.Market, units []T) map[string]T {
	named := map[string]T{}
	for source, y := range units {
		if float64(y) > 1e-6 {
			named[m.Sources[source]] = y
		}
	}
	return named
}

// trimDigits rounds to twelve digits, which hides the rounding of long sums, and gives a set the same value in any order.
func trimDigits(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 12, 64), 64) // it was a number
	return x
}

func allocate(ctx context.Context, job *Job, req *AllocateRequest) (*AllocateResult, error) {
	c, err := req.open(job)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	progress := job.Stage("Allocating")
	problem := budget.Problem{
		Market: c.Market, Goal: c.nominal, Budget: req.Budget,
		Method: req.Method, Epsilon: req.Epsilon, Rounds: req.Rounds, Key: rng.New(req.RNG, "allocate"), Progress: progress,
	}
	if c.echo.Robust == "none" {
		return c.describe(ctx, req, budget.Solve(ctx, problem)), nil
	}
	plain, robust := budget.SolveBoth(ctx, problem, c.worst)
	result := c.describe(ctx, req, robust.Solution)
	result.Reply = c.reply(robust.Verdict)
	result.Price = []AllocationPrice{
		{"plain", trimDigits(plain.Nominal), trimDigits(plain.Worst), unitsByName(c.Market, plain.Units)},
		{"robust", trimDigits(robust.Nominal), trimDigits(robust.Worst), result.Units},
	}
	for _, a := range robust.Answers {
		result.Answers = append(result.Answers, AllocationAnswer{string(a.Kind), trimDigits(a.Value), trimDigits(a.Spent), unitsByName(c.Market, a.Units)})
	}
	for _, d := range robust.Lottery {
		result.Lottery = append(result.Lottery, AllocationDraw{d.Chance, unitsByName(c.Market, d.Units)})
	}
	return result, nil
}

func (c *marketCase) describe(ctx context.Context, req *AllocateRequest, s budget.Solution) *AllocateResult {
	result := &AllocateResult{
		Units: unitsByName(c.Market, s.Units), Value: trimDigits(s.Value), UpperBound: trimDigits(s.Bound), Certified: 1, Optimal: s.Optimal,
		Spent: trimDigits(c.Spent(s.Units)), Budget: req.Budget, Method: req.Method, Partial: ctx.Err() != nil, MarketEcho: c.echo,
	}
	if !s.Optimal {
		result.Certified = math.Floor(1e4*s.Value/s.Bound) / 1e4
	}
	if s.Guarantee > 0 {
		result.Guarantee = &s.Guarantee
	}
	if result.Spent+slices.Max(append([]float64{0}, c.Cost...)) <= req.Budget && req.Budget > 0 && !result.Partial {
		result.Notes = append(result.Notes, "Some of the budget is left: every source is at its cap, or another unit would add nothing.")
	}
	if s.Abridged {
		result.Notes = append(result.Notes, "At this size the randomised and overspent answers take long, and were left out. The methods weights and saturate give them.")
	}
	if req.Method == budget.Exact && !s.Optimal && !result.Partial {
		result.Notes = append(result.Notes, "The problem is too large to search in full. The plan is the best found, and upperBound limits what it can miss.")
	}
	return result
}

func (c *marketCase) reply(v budget.Verdict) *AllocationReply {
	reply, sc := &AllocationReply{}, c.worst.Scenarios[v.Worst]
	if len(v.ByScenario) > 1 {
		reply.Scenario, reply.ByScenario = sc.Name, map[string]float64{}
		for i, value := range v.ByScenario {
			reply.ByScenario[c.worst.Scenarios[i].Name] = trimDigits(value)
		}
	}
	for _, e := range v.Spoiled {
		source, customer := sc.Ends(e)
		reply.Spoiled = append(reply.Spoiled, SpoiledEdge{c.Sources[source], c.Customers[customer], sc.P[e], trimDigits(sc.Low[e])})
	}
	return reply
}

// AllocationRequest gives a plan to judge.
type AllocationRequest struct {
	OnMarket
	Units  UnitCounts `json:"units" help:"your plan, as source=count,source=count"`
	Budget *float64   `json:"budget" min:"0" max:"1e15" help:"the budget that it should keep to"`
	Strict bool       `json:"strict" help:"refuse a plan that breaks a cap or the budget, in place of noting it"`
}

// AllocationResult is what a plan is worth, exactly.
type AllocationResult struct {
	// Value is the worst case, which is Nominal if nothing can go wrong.
	Value   float64 `json:"value"`
	Nominal float64 `json:"nominal"`
	Spent   float64 `json:"spent"`
	// Feasible tells that the plan keeps to the budget and the caps. If not, a note says how.
	Feasible bool             `json:"feasible"`
	Reply    *AllocationReply `json:"reply,omitempty"`
	// Chance is each customer's nominal chance, and WorstChance the one after the reply.
	Chance      []float32 `json:"chance" table:"-"`
	WorstChance []float32 `json:"worstChance" table:"-"`
	// Gain is what one more unit on each source would add, in the nominal case.
	Gain []float32 `json:"gain" table:"-"`
	MarketEcho
}

func judgeAllocation(_ context.Context, job *Job, req *AllocationRequest) (*AllocationResult, error) {
	c, err := req.open(job)
	if err != nil {
		return nil, err
	}
	result := &AllocationResult{Feasible: true, MarketEcho: c.echo}
	breaks := func(format string, args ...any) {
		result.Feasible, result.Notes = false, append(result.Notes, fmt.Sprintf(format, args...))
	}
	units, index := make([]int, len(c.Sources)), c.SourceIndex()
	for _, name := range slices.Sorted(maps.Keys(req.Units)) {
		source, ok := index[name]
		switch count := req.Units[name]; {
		case !ok:
			return nil, fmt.Errorf("units: there is no source %q", name)
		case count < 0 || count > budget.MaxUnits:
			return nil, fmt.Errorf("units: %q has %d, but must have from 0 to %d", name, count, budget.MaxUnits)
		case count > c.Cap[source]:
			breaks("%q has %d units, and its cap is %d.", name, count, c.Cap[source])
		}
		units[source] = req.Units[name]
	}
	result.Spent = trimDigits(c.Spent(units))
	if req.Budget != nil && result.Spent > *req.Budget {
		breaks("The plan costs %v, and the budget is %v.", result.Spent, *req.Budget)
	}
	if req.Strict && !result.Feasible {
		return nil, errors.New(strings.TrimSuffix(result.Notes[len(result.Notes)-1], "."))
	}

	nominal := c.Judge(c.nominal, units)
	worst := nominal
	if c.echo.Robust != "none" {
		worst = c.Judge(c.worst, units)
		result.Reply = c.reply(worst)
	}
	result.Value, result.Nominal = trimDigits(worst.Value), trimDigits(nominal.Value)
	result.Chance, result.WorstChance, result.Gain = numeric.Float32s(nominal.Chance), numeric.Float32s(worst.Chance), numeric.Float32s(nominal.Gain)
	return result, nil
}
