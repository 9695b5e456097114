//go:build !core

package api

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/immunize"
	"cascadelab/engine/rng"
)

// Defending is embedded in the request of every operation on a defence.
type Defending struct {
	Spreading
	Against  immunize.Threat `json:"against" options:"worst,random,known" help:"where outbreaks start: at the worst k nodes, at k random ones, or at the seeds (default: known if seeds are given, else worst)"`
	K        *Amount         `json:"k" help:"the attacker's seeds, or a share of the nodes such as 1% (default 10, or all nodes if fewer)"`
	Seeds    NodeList        `json:"seeds" help:"the known seeds"`
	Relative bool            `json:"relative" help:"read the budget as a percentage, and name a plan for arcs by shares of their weights"`
}

// DefendingEcho is embedded in a result to tell how [Defending] was resolved.
type DefendingEcho struct {
	Unit immunize.Unit `json:"unit"`
	// Budget is in units, and never more than Total, which is all that can be spent.
	Budget  float64         `json:"budget"`
	Total   float64         `json:"total"`
	Against immunize.Threat `json:"against"`
	K       int             `json:"k"`
	SpreadingEcho
}

// problem returns the problem that the request describes. No budget means all.
func (r *Defending) problem(job *Job, unit immunize.Unit, budget *Amount) (*immunize.Problem, DefendingEcho, error) {
	net, spreading, err := r.network(job)
	if err != nil {
		return nil, DefendingEcho{}, err
	}
	p := &immunize.Problem{Net: net, Unit: unit, Threat: r.Against, Key: rng.New(r.RNG, "immunize")}
	echo := DefendingEcho{Unit: unit, SpreadingEcho: spreading}
	if err := r.threat(p, &echo); err != nil {
		return nil, echo, err
	}
	echo.Against, echo.K, echo.Total = p.Threat, p.K, p.Caps().Cost()
	if echo.Budget = echo.Total; budget != nil {
		budget.Percent = budget.Percent || r.Relative
		err = echo.setBudget(*budget)
	}
	p.Budget = echo.Budget
	return p, echo, err
}

func (r *Defending) threat(p *immunize.Problem, echo *DefendingEcho) (err error) {
	if p.Threat == "" {
		if p.Threat = immunize.Worst; len(r.Seeds) > 0 {
			p.Threat = immunize.Known
		}
	}
	n := len(p.Net.Open())
	switch {
	case n == 0:
		return errors.New("there is no node left to defend")
	case p.Threat == immunize.Known && len(r.Seeds) == 0:
		return errNoSeeds
	case p.Threat == immunize.Known:
		p.Seeds, err = r.Seeds.seedsIn(p.Net)
		p.K = len(p.Seeds)
		return err
	case len(r.Seeds) > 0:
		return fmt.Errorf("seeds are given, but against is %s; leave out one of the two", p.Threat)
	case r.K == nil:
		p.K = min(10, n)
		return nil
	}
	var notes []string
	p.K, notes, err = r.K.nodeCount("k", n)
	echo.Notes = append(echo.Notes, notes...)
	return err
}

func (e *DefendingEcho) setBudget(budget Amount) error {
	x := budget.Of(e.Total)
	switch {
	case budget.Value < 0:
		return fmt.Errorf("budget is %s, but cannot be negative", budget)
	case x > e.Total*(1+1e-9):
		e.Notes = append(e.Notes, fmt.Sprintf("A budget of %s is more than the %.6g that can be spent.", budget, e.Total))
	case e.Unit != immunize.Nodes || x == math.Trunc(x):
	case !budget.Percent:
		return fmt.Errorf("budget is %s, but whole nodes need a whole number; the unit doses takes fractions", budget)
	default:
		x = immunizeWhole(x)
		e.Notes = append(e.Notes, fmt.Sprintf("%s of %.0f nodes was rounded down to a budget of %.0f.", budget, e.Total, x))
	}
	e.Budget = min(x, e.Total)
	return nil
}

// immunizeWhole rounds down, but not for rounding error.
func immunizeWhole(x float64) float64 { return math.Floor(x + 1e-9) }

// A Spend is an amount or, in a request, a share of all that the arc or node can take.
// Neither means all of it.
type Spend struct {
	Amount *float64 `json:"amount,omitempty"`
	Share  *float64 `json:"share,omitempty" table:"-"`
}

// A SpendID is a node's id, which JSON may give as a number.
type SpendID string

// UnmarshalJSON keeps a number as it was written.
func (id *SpendID) UnmarshalJSON(raw []byte) error {
	var list NodeList
	if err := list.UnmarshalJSON([]byte("[" + string(raw) + "]")); err != nil {
		return err
	}
	*id = SpendID(list[0])
	return nil
}

// inShares names the plan's arcs by shares of their weights, rounded down.
func (plan *ImmunizePlan) inShares(p *immunize.Problem, amounts immunize.Plan) {
	caps := p.Caps()
	for i, arc := range amounts.Largest()[:len(plan.Arcs)] {
		plan.Arcs[i].Spend = Spend{Share: new(immunizeWhole(1000*amounts[arc]/caps[arc]) / 1000)}
	}
	plan.Arcs = slices.DeleteFunc(plan.Arcs, func(a ArcSpend) bool { return *a.Share == 0 })
}

// An ArcSpend takes weight off one arc.
type ArcSpend struct {
	From SpendID `json:"from"`
	To   SpendID `json:"to"`
	Spend
}

// A DoseSpend gives one node a dose.
type DoseSpend struct {
	Node SpendID `json:"node"`
	Spend
}

// ImmunizePlan is a plan by name, in the list of its unit.
type ImmunizePlan struct {
	Arcs  []ArcSpend  `json:"arcs,omitzero" help:"your plan for arcs, in order of buying, as [{\"from\": \"a\", \"to\": \"b\", \"amount\": 0.2}]"`
	Doses []DoseSpend `json:"doses,omitzero" help:"your plan for doses, in order of buying, as [{\"node\": \"a\", \"amount\": 0.5}]"`
	Nodes NodeList    `json:"nodes,omitzero" help:"your plan for whole nodes, in order of buying"`
}

// immunizePlanOf names a plan, largest amounts first. Doses list their nodes too.
func immunizePlanOf(p *immunize.Problem, plan immunize.Plan) ImmunizePlan {
	g, chosen := p.Net.Graph, plan.Largest()
	var named ImmunizePlan
	if p.Unit == immunize.Arcs {
		named.Arcs = make([]ArcSpend, len(chosen))
		for i, arc := range chosen {
			u, v := g.Ends(arc)
			named.Arcs[i] = ArcSpend{SpendID(g.IDs[u]), SpendID(g.IDs[v]), Spend{Amount: &plan[arc]}}
		}
		return named
	}
	if named.Nodes = append(NodeList{}, g.IDsOf(chosen)...); p.Unit == immunize.Doses {
		named.Doses = make([]DoseSpend, len(chosen))
		for i, v := range chosen {
			named.Doses[i] = DoseSpend{SpendID(g.IDs[v]), Spend{Amount: &plan[v]}}
		}
	}
	return named
}

// OwnDefence is embedded in the requests that bring a plan of their own.
type OwnDefence struct {
	Defending
	Unit   immunize.Unit `json:"unit" options:"arcs,doses,nodes" help:"what the budget buys (default: that of your plan, else arcs)"`
	Budget *Amount       `json:"budget" help:"weight to remove, or a number of doses or nodes; 20% is a share of all"`
	ImmunizePlan
}

// problem returns the problem, and the purchases of the plan.
func (r *OwnDefence) problem(job *Job) (*immunize.Problem, []immunize.Purchase, DefendingEcho, error) {
	unit := r.Unit
	for _, list := range []struct {
		unit   immunize.Unit
		length int
	}{{immunize.Arcs, len(r.Arcs)}, {immunize.Doses, len(r.Doses)}, {immunize.Nodes, len(r.Nodes)}} {
		if list.length > 0 && unit != "" && unit != list.unit {
			return nil, nil, DefendingEcho{}, fmt.Errorf("%s are given, but the unit is %s; a plan has one unit", list.unit, unit)
		} else if list.length > 0 {
			unit = list.unit
		}
	}
	if unit == "" {
		unit = immunize.Arcs
	}
	p, echo, err := r.Defending.problem(job, unit, r.Budget)
	if err != nil {
		return nil, nil, echo, err
	}
	purchases, err := r.purchases(p)
	return p, purchases, echo, err
}

// purchases checks the plan, of which only the list of the problem's unit may be filled.
func (plan *ImmunizePlan) purchases(p *immunize.Problem) ([]immunize.Purchase, error) {
	g, caps, field := p.Net.Graph, p.Caps(), string(p.Unit)
	var purchases []immunize.Purchase
	add := func(item int32, s Spend, name func() string) error {
		amount := caps[item]
		switch {
		case s.Amount != nil && s.Share != nil:
			return fmt.Errorf("%s: %s has both an amount and a share", field, name())
		case s.Share != nil && !(*s.Share >= 0 && *s.Share <= 1):
			return fmt.Errorf("%s: the share of %s is %v, but must be from 0 to 1", field, name(), *s.Share)
		case s.Share != nil:
			amount *= *s.Share
		case s.Amount != nil && !(*s.Amount >= 0 && *s.Amount <= amount*(1+1e-9)):
			return fmt.Errorf("%s: the amount for %s is %v, but must be from 0 to %.6g", field, name(), *s.Amount, amount)
		case s.Amount != nil:
			amount = *s.Amount
		}
		purchases = append(purchases, immunize.Purchase{Item: item, Amount: amount})
		return nil
	}
	for _, s := range plan.Arcs {
		ends, err := NodeList{string(s.From), string(s.To)}.find(g, field)
		if err != nil {
			return nil, err
		}
		name := func() string { return fmt.Sprintf("the arc from %q to %q", s.From, s.To) }
		arc, ok := g.FindArc(ends[0], ends[len(ends)-1])
		if !ok {
			return nil, fmt.Errorf("%s: %s is not in the network", field, name())
		}
		if err := add(arc, s.Spend, name); err != nil {
			return nil, err
		}
	}
	doses := slices.Clone(plan.Doses)
	for _, id := range plan.Nodes {
		doses = append(doses, DoseSpend{Node: SpendID(id)})
	}
	for _, s := range doses {
		found, err := NodeList{string(s.Node)}.find(g, field)
		if err != nil {
			return nil, err
		}
		if v := found[0]; caps[v] == 0 && !p.Net.Immune[v] {
			return nil, fmt.Errorf("%s: node %q is a known seed, so it is too late to protect it", field, s.Node)
		}
		if err := add(found[0], s.Spend, func() string { return fmt.Sprintf("node %q", s.Node) }); err != nil {
			return nil, err
		}
	}
	return purchases, nil
}

// immunizeShares returns the share of each arc's weight, or each node's dose, that the plan buys.
func immunizeShares(p *immunize.Problem, plan immunize.Plan) []float32 {
	caps, shares := p.Caps(), make([]float32, len(plan))
	for _, i := range plan.Chosen() {
		shares[i] = float32(plan[i] / caps[i])
	}
	return shares
}
