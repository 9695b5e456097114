package immunize

import (
	"cmp"
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// project returns the plan nearest to z among those within the caps and the budget:
// clamp(z - τ, 0, cap) for the least τ >= 0 that is affordable.
func project(z []float64, caps Plan, budget float64) Plan {
	plan := make(Plan, len(z))
	overspends := func(tau float64) bool {
		for i, x := range z {
			plan[i] = clamp(x-tau, 0, caps[i])
		}
		return plan.Cost() > budget
	}
	if overspends(0) {
		_, tau := numeric.Bisect(0, slices.Max(z), overspends)
		overspends(tau)
	}
	return plan
}

// clamp is min(max(x, lo), hi) without their care for NaN, which is slow in WebAssembly.
func clamp(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// crumb is the share of a cap below which an amount is rounding error.
const crumb = 1e-9

// A Purchase is an amount spent on one arc or node.
type Purchase struct {
	Item   int32
	Amount float64
}

// Buy makes the purchases in order, each up to its cap, until the budget runs out.
func (p *Problem) Buy(purchases []Purchase, budget float64) Plan {
	caps, plan := p.Caps(), p.Nothing()
	for _, buy := range purchases {
		if i := buy.Item; budget > crumb*caps[i] {
			amount := min(buy.Amount, caps[i]-plan[i], budget)
			plan[i], budget = plan[i]+amount, budget-amount
		}
	}
	return plan
}

// ranked sorts items by falling score, keeping the order of ties, and returns them.
func ranked(items []int32, score []float64) []int32 {
	type scored struct {
		score     float64
		place, id int32
	}
	list := make([]scored, len(items))
	for place, id := range items {
		list[place] = scored{score[id], int32(place), id}
	}
	slices.SortFunc(list, func(a, b scored) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return int(a.place - b.place)
	})
	for place, item := range list {
		items[place] = item.id
	}
	return items
}

// A market moves a plan towards the items of highest worth.
type market struct {
	plan, caps Plan
	budget     float64
	// aim is the plan before it is cut to its caps. It may overshoot them a little, so
	// that one noisy step does not reopen all the arcs of a hub at once.
	aim   []float64
	price float64
}

const overshoot = 0.3

func newMarket(start, caps Plan, budget float64) *market {
	return &market{plan: start, caps: caps, budget: budget, aim: slices.Clone(start)}
}

// trade changes each aim by rate·cap·(worth - price)/(worth + price), at the price that
// keeps within 0.1% of the budget. The step is bounded, so worths of very different
// sizes do no harm. The worths must be positive.
func (m *market) trade(worth []float64, rate float64) {
	if m.price == 0 {
		m.price = Plan(worth).Cost() / float64(len(worth))
	}
	aim, price := m.aim, m.price
	// Newton's method on the logarithm of the price, kept inside a bracket.
	lo, hi := 0.0, math.Inf(1)
	for range 30 {
		excess, slope := -m.budget, 1e-300
		for i, limit := range m.caps {
			reach, lean := float64(rate*limit), (worth[i]-price)/(worth[i]+price)
			if x := aim[i] + float64(reach*lean); x >= limit {
				excess += limit
			} else if x > 0 {
				excess, slope = excess+x, slope+float64(reach*(1-float64(lean*lean)))
			}
		}
		if math.Abs(excess) < 1e-3*m.budget {
			break
		}
		if excess > 0 {
			lo = price
		} else {
			hi = price
		}
		if price *= numeric.Exp(clamp(2*excess/slope, -2, 2)); price <= lo || price >= hi {
			price = math.Sqrt(lo * hi)
		}
		price = clamp(price, 1e-30, 1e30)
	}
	for i, limit := range m.caps {
		x := aim[i] + float64(float64(rate*limit)*((worth[i]-price)/(worth[i]+price)))
		aim[i], m.plan[i] = clamp(x, -overshoot*limit, (1+overshoot)*limit), clamp(x, 0, limit)
	}
	m.price = price
}

// affordable returns a copy of the plan, scaled down if it overspends.
func (m *market) affordable() Plan {
	plan, scale := make(Plan, len(m.plan)), m.budget/max(m.budget, m.plan.Cost())
	for i, x := range m.plan {
		plan[i] = x * scale
	}
	return plan
}

// settle makes a plan that costs about the budget cost exactly that. Amounts that are
// next to nothing are dropped, and the difference goes to those that are in between.
func settle(plan, caps Plan, budget float64) Plan {
	open, z := make(Plan, len(plan)), make([]float64, len(plan))
	lift := 0.0
	for i, x := range plan {
		if x > 0.002*min(caps[i], budget/16) {
			open[i], lift = caps[i], max(lift, caps[i])
		}
	}
	if open.Cost() < budget {
		open = caps
	}
	for i, x := range plan {
		if z[i] = x + lift; x >= caps[i]*(1-crumb) {
			z[i] += lift // what is bought whole stays whole
		}
	}
	return project(z, open, budget)
}
