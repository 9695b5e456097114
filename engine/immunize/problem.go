// Package immunize spends a budget on weakening a network, so that an outbreak
// spreads as little as possible.
//
// The defender lowers the weights b to p; the attacker then sees p and picks k seeds:
//
//	minimise over plans within the budget   max over |A| <= k of spread(A; p)
//
// The problem is that of Yan, Loh, Li, Huang and Yang 2020, "Conquering the worst
// case of infections in networks"; the optimiser is not theirs. The objective is
// neither convex nor smooth, and no plan is proved optimal. docs/immunize.md
// describes the methods.
package immunize

import (
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A Unit is what a budget buys.
type Unit string

// The three ways to spend.
const (
	Arcs  Unit = "arcs"  // weight taken off single arcs, at a cost of that weight
	Doses Unit = "doses" // a dose x costs x, and scales the weights around a node by 1 - x
	Nodes Unit = "nodes" // whole nodes, which can then be neither seeded nor reached
)

// A Threat says where outbreaks start.
type Threat string

// The threats that a plan can be made against.
const (
	Worst  Threat = "worst"  // at the K nodes that spread furthest, chosen after the defence
	Random Threat = "random" // at K nodes drawn anew for every run from those not immune
	Known  Threat = "known"  // at the Seeds, which it is too late to dose or vaccinate
)

// A Problem is a network to defend.
type Problem struct {
	Net    *spread.Network
	Unit   Unit
	Budget float64 // at least 0, and whole for Nodes
	Threat Threat
	K      int     // at least 1; unused for Known
	Seeds  []int32 // for Known: distinct, and not immune
	Key    rng.Key
}

// A Plan is the amount spent on each arc, or on each node.
type Plan []float64

// Cost returns the sum spent.
func (plan Plan) Cost() float64 {
	sum := 0.0
	for _, x := range plan {
		sum += x
	}
	return sum
}

// Chosen returns the arcs or nodes on which something is spent.
func (plan Plan) Chosen() []int32 {
	var chosen []int32
	for i, x := range plan {
		if x > 0 {
			chosen = append(chosen, int32(i))
		}
	}
	return chosen
}

func (plan Plan) equal(other Plan) bool { return slices.Equal(plan, other) }

// Largest returns the same by falling amount.
func (plan Plan) Largest() []int32 { return ranked(plan.Chosen(), plan) }

// Caps returns the plan that spends all that can be spent.
func (p *Problem) Caps() Plan {
	if p.Unit == Arcs {
		return slices.Clone(p.Net.Weight)
	}
	caps := make(Plan, p.Net.Graph.Nodes())
	for _, v := range p.Net.Open() {
		caps[v] = 1
	}
	for _, v := range p.Seeds {
		caps[v] = 0
	}
	return caps
}

// Nothing returns the plan that spends nothing.
func (p *Problem) Nothing() Plan {
	if p.Unit == Arcs {
		return make(Plan, p.Net.Graph.Arcs())
	}
	return make(Plan, p.Net.Graph.Nodes())
}

// obvious returns the only sensible plan if the budget buys nothing or everything.
func (p *Problem) obvious() (Plan, bool) {
	if p.Budget == 0 {
		return p.Nothing(), true
	}
	caps := p.Caps()
	return caps, p.Budget >= caps.Cost()*(1-1e-12)
}

// Apply returns the network as the plan leaves it. Arcs that the plan does not touch
// keep their weights, so weights that were valid for linear threshold stay so.
func (p *Problem) Apply(plan Plan) *spread.Network {
	g := p.Net.Graph
	if p.Unit == Nodes || plan.Cost() == 0 {
		return p.Net.Without(plan.Chosen(), nil)
	}
	weight := slices.Clone(p.Net.Weight)
	if p.Unit == Arcs {
		for arc, x := range plan {
			weight[arc] = max(weight[arc]-x, 0)
		}
	} else {
		for arc := range weight {
			u, v := g.Ends(int32(arc))
			weight[arc] *= (1 - plan[u]) * (1 - plan[v])
		}
	}
	net := spread.NewNetwork(g, p.Net.Model, weight)
	copy(net.Immune, p.Net.Immune)
	return net
}

// size is the measure of the network by which samples are sized.
func (p *Problem) size() int { return p.Net.Graph.Nodes() + p.Net.Graph.Arcs() }
