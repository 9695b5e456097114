package immunize

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// Baselines names the methods that need no simulation.
var Baselines = []string{"uniform", "random", "degree", "adaptive", "adaptive-count", "acquaintance", "netshield", "netmelt"}

// Baseline returns the named baseline as a function of the budget. All but uniform
// rank the arcs or nodes once, buy them whole in that order, and spend what is left
// on the next. Whole nodes cannot be shared out, so there uniform is random.
func Baseline(p *Problem, name string) func(budget float64) Plan {
	if name == "uniform" && p.Unit != Nodes {
		return func(budget float64) Plan { return uniform(p.WithBudget(budget)) }
	}
	caps := p.Caps()
	order := p.ranking(name, caps)
	return func(budget float64) Plan {
		purchases := make([]Purchase, len(order))
		for i, item := range order {
			purchases[i] = Purchase{item, caps[item]}
		}
		return p.Buy(purchases, budget)
	}
}

// WithBudget returns the same problem with another budget.
func (p *Problem) WithBudget(budget float64) *Problem {
	q := *p
	q.Budget = budget
	return &q
}

// uniform spends the same on everything, up to each cap.
func uniform(p *Problem) Plan {
	caps := p.Caps()
	return project(slices.Repeat([]float64{1}, len(caps)), caps, p.Budget)
}

func (p *Problem) ranking(name string, caps Plan) []int32 {
	g := p.Net.Graph
	nodes := slices.Clone(p.Net.Open())
	if p.Unit != Arcs {
		nodes = caps.Chosen()
	}
	sides := []*graph.Adjacency{g.Out(), g.In()}
	switch name {
	case "uniform", "random":
		order := caps.Chosen()
		rng.Shuffle(p.Key.For("random").Stream(), order)
		return order
	case "netmelt":
		if order, ok := p.byNetMelt(caps); ok {
			return order
		}
		fallthrough
	case "degree":
		nodes, sides = ranked(nodes, outSums(g, p.Net.Weight)), sides[:1]
	case "adaptive":
		nodes = byAdaptiveDegree(g, p.Net.Weight, nodes)
	case "adaptive-count":
		ones := make([]float64, g.Arcs())
		for _, arc := range Plan(p.Net.Weight).Chosen() {
			ones[arc] = 1
		}
		nodes = byAdaptiveDegree(g, ones, nodes)
	case "acquaintance":
		nodes = p.byAcquaintance(nodes)
	case "netshield":
		nodes = p.byNetShield(nodes)
	}
	if p.Unit != Arcs {
		return nodes
	}
	arcs := make([]int32, 0, len(sides)*g.Arcs())
	for _, v := range nodes {
		first := len(arcs)
		for _, side := range sides {
			_, own := side.Of(v)
			arcs = append(arcs, own...)
		}
		ranked(arcs[first:], p.Net.Weight)
	}
	return arcs
}

func outSums(g *graph.Graph, weight []float64) []float64 {
	sums := make([]float64, g.Nodes())
	for arc, w := range weight {
		u, _ := g.Ends(int32(arc))
		sums[u] += w
	}
	return sums
}

// greedily orders the nodes by a score that take lowers as each is taken.
func greedily(nodes []int32, score []float64, take func(v int32)) []int32 {
	q := newQueue(nodes, func(v int32) float64 { return score[v] })
	for i := range nodes {
		nodes[i], _ = q.pop()
		take(nodes[i])
	}
	return nodes
}

// byAdaptiveDegree takes the node with the most weight leading to nodes not yet taken.
func byAdaptiveDegree(g *graph.Graph, weight []float64, nodes []int32) []int32 {
	sums := outSums(g, weight)
	return greedily(nodes, sums, func(v int32) {
		tails, arcs := g.In().Of(v)
		for i, u := range tails {
			sums[u] -= weight[arcs[i]]
		}
	})
}

// byAcquaintance orders nodes as they are first named when random nodes each name a
// random neighbour that can infect them (Cohen, Havlin and ben-Avraham 2003, "Efficient
// immunization strategies for computer networks and populations"). That order is a race
// of exponential clocks, so it needs no repeated draws. Nodes never named come last.
func (p *Problem) byAcquaintance(nodes []int32) []int32 {
	g, key := p.Net.Graph, p.Key.For("acquaintance")
	speed := make([]float64, g.Nodes())
	var known []int32
	for v := range int32(g.Nodes()) {
		tails, arcs := g.In().Of(v)
		known = known[:0]
		for i, u := range tails {
			if p.Net.Weight[arcs[i]] > 0 {
				known = append(known, u)
			}
		}
		for _, u := range known {
			speed[u] += 1 / float64(len(known))
		}
	}
	for v := range speed {
		speed[v] /= 1e-300 - math.Log(key.Unit(v))
	}
	return ranked(nodes, speed)
}
