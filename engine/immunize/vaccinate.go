package immunize

import (
	"context"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A campaign chooses whole nodes.
type campaign struct {
	*sparring
	grove *grove
	caps  Plan
	plan  Plan
	net   *spread.Network // as the plan leaves it
	steps int
}

// vaccinate spends the budget in batches, each against a fresh attacker. Early choices
// are often made needless by later ones, so it then takes turns to release the nodes
// that seem least needed and to choose as many again.
func vaccinate(ctx context.Context, p *Problem, watch Watcher) Plan {
	const turns = 18
	c := &campaign{sparring: newSparring(p, p.stepWork()+10_000), grove: newGrove(p.Net.Graph.Nodes()), caps: p.Caps(), plan: p.Nothing(), net: p.Net}
	budget := int(p.Budget)
	batches := min(budget, 12)
	report := func(stages int) {
		watch.report(float64(stages)/float64(batches+2*turns+1), func() Plan { return slices.Clone(c.plan) })
	}
	for batch := 1; batch <= batches && ctx.Err() == nil; batch++ {
		c.extend(batch*budget/batches, int(between(4, 10, float64(batch)/float64(batches))))
		report(batch)
	}
	// With few nodes every choice weighs much, and a turn may as well do harm. So turns
	// are then bolder, and the plans that they pass through are kept for a final.
	few := budget <= 30
	var finalists []Plan
	keep := func(plan Plan) {
		if few && !slices.ContainsFunc(finalists, plan.equal) {
			finalists = append(finalists, slices.Clone(plan))
		}
	}
	if keep(c.plan); few {
		keep(Baseline(p, "adaptive")(p.Budget))
		c.plan = slices.Clone(p.knockOut(ctx, finalists, 4))
		c.net = p.Apply(c.plan)
	}
	for turn := 1; turn <= turns && ctx.Err() == nil; turn++ {
		t := float64(turn-1) / (turns - 1)
		power, count := int(between(10, 24, t)), max(1, int(float64(budget)*between(0.15, 0.015, t)))
		if few {
			count = max(count, min(budget, 1+turn%3))
		}
		released := c.release(count, power)
		barred := released[turn/2%len(released)]
		if few && turn%2 == 1 {
			c.caps[barred] = 0 // for one batch, or greedy would only repeat itself
		}
		c.extend(budget-len(released)/2, power)
		c.caps[barred] = 1
		c.extend(budget, power)
		keep(c.plan)
		report(batches + 2*turn)
	}
	if few {
		return p.knockOut(ctx, finalists, 12)
	}
	return c.plan
}

// knockOut keeps the better third of the plans, again and again, on ever larger samples.
// Each round costs the given number of steps.
func (p *Problem) knockOut(ctx context.Context, plans []Plan, steps int) Plan {
	const sharp = 200
	order, safety := make([]int32, len(plans)), make([]float64, len(plans))
	for i := range order {
		order[i] = int32(i)
	}
	for ; len(order) > 1 && ctx.Err() == nil; order = ranked(order, safety)[:(len(order)+2)/3] {
		key := p.Key.For("final").At(len(order))
		for _, i := range order {
			s, net, reached := newSparring(p, steps*p.stepWork()/len(order)), p.Apply(plans[i]), 0
			s.observe(net, s.work, 1, key.For("sets"))
			runs := s.play(net, sharp, key, func(seeds []int32, luck rng.Key) { reached += len(s.forest.grow(seeds, luck)) })
			safety[i] = -float64(reached) / float64(runs)
		}
	}
	return plans[order[0]]
}

// extend vaccinates nodes until there are total of them, if there are fewer.
func (c *campaign) extend(total, power int) {
	count := total - int(c.plan.Cost())
	if count <= 0 {
		return
	}
	c.steps++
	key := c.Key.For("campaign").At(c.steps)
	c.observe(c.net, c.work, max(1/float64(c.steps), 0.4), key.For("sets"))
	c.grove.reset()
	c.play(c.net, power, key, func(seeds []int32, luck rng.Key) { c.grove.add(c.forest.grow(seeds, luck)) })
	candidates := func() []int32 {
		return slices.DeleteFunc(c.caps.Chosen(), func(v int32) bool { return c.plan[v] > 0 })
	}
	for _, v := range c.grove.choose(candidates(), count) {
		c.plan[v] = 1
		count--
	}
	if count > 0 { // the attacks seen are stopped: go on with the most dangerous
		for _, v := range ranked(candidates(), c.danger)[:count] {
			c.plan[v] = 1
		}
	}
	c.net = c.Apply(c.plan)
}

// release takes back up to count vaccinations, those that seem to do least. Two
// neighbours never go together, since each was judged with the other immune.
func (c *campaign) release(count, power int) (released []int32) {
	g, random := c.Net.Graph, c.Key.For("release").At(c.steps).Stream()
	hits := make([]float64, g.Nodes())
	for _, s := range c.grove.shoots[1:] {
		hits[s.node]++
	}
	chosen, safety := c.plan.Chosen(), make([]float64, g.Nodes())
	for _, v := range chosen {
		// Noise keeps the same nodes from being tried in every turn.
		noise := 1 + random.Float64()
		if c.Threat == Worst {
			noise = raise(0.9+float64(0.1*noise), power)
		}
		safety[v] = -noise * c.harm(v, hits, power)
	}
	near := make([]bool, g.Nodes())
	for _, v := range ranked(chosen, safety) {
		if len(released) < count && !near[v] {
			c.plan[v], released = 0, append(released, v)
			heads, _ := g.Out().Of(v)
			tails, _ := g.In().Of(v)
			for _, w := range slices.Concat(heads, tails) {
				near[w] = true
			}
		}
	}
	c.net = c.Apply(c.plan)
	return released
}

// harm guesses what releasing the vaccinated node v would cost: against the worst case
// the rise in the sum of the dangers' powers, and otherwise in the nodes reached by the
// last attacks, which hit each node the given number of times. It sets the danger of v.
func (c *campaign) harm(v int32, hits []float64, power int) float64 {
	g, weight := c.Net.Graph, c.Net.Weight
	danger := 1.0
	heads, leaving := g.Out().Of(v)
	for i, w := range heads {
		if !c.net.Immune[w] {
			danger += float64(weight[leaving[i]] * c.danger[w])
		}
	}
	danger = min(danger, float64(g.Nodes()))
	c.danger[v] = danger
	harm := 0.0
	switch c.Threat {
	case Worst:
		harm = raise(danger, power)
	case Random:
		harm = float64(danger * float64(len(c.deck)) / float64(len(c.net.Open())))
	}
	tails, entering := g.In().Of(v)
	for i, u := range tails {
		switch more := float64(weight[entering[i]] * danger); {
		case c.net.Immune[u]:
		case c.Threat == Worst:
			harm += raise(c.danger[u]+more, power) - raise(c.danger[u], power)
		default:
			harm += float64(hits[u] * more)
		}
	}
	return harm
}
