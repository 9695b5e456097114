package immunize

import (
	"context"
	"math"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A descent optimises arcs or doses, by bounded steps against the gradient.
type descent struct {
	*sparring
	slope []float64 // per arc: the derivative of the attacks' spread by its weight

	// The rest serves the estimate for networks that are not tiny.
	beyond  []float64 // per node: what reaching it adds, averaged over recent steps
	adds    []float64 // per arc: what reaching its head that way adds
	weight  []float64 // at the last step
	back    []int32   // per arc: the arc the other way, or -1
	credits []int32   // per link of the forest
	hits    []int32   // per node
}

// descend starts from the uniform plan. As the steps shrink, the attacker sharpens and
// the estimates remember longer. The answer is the mean of the last plans.
func descend(ctx context.Context, p *Problem, watch Watcher) Plan {
	g := p.Net.Graph
	d := &descent{
		sparring: newSparring(p, p.stepWork()), slope: make([]float64, g.Arcs()),
		beyond: make([]float64, g.Nodes()), adds: make([]float64, g.Arcs()), weight: p.Net.Weight,
		back: backArcs(p.Net), credits: make([]int32, g.Arcs()), hits: make([]int32, g.Nodes()),
	}
	measure, steps, lastPower, lastRate := d.estimateSlopes, 50, 28.0, 0.08
	if g.Nodes() <= tinyNodes && g.Arcs() <= tinyArcs {
		measure, steps, lastPower, lastRate = d.sampleSlopes, 100, 100, 0.01
	}
	m := newMarket(uniform(p), p.Caps(), p.Budget)
	worth, mean, averaged := p.Nothing(), p.Nothing(), steps/5
	for step := range steps {
		if ctx.Err() != nil {
			return settle(m.plan, m.caps, p.Budget)
		}
		t := float64(step) / float64(steps-1)
		measure(p.Apply(m.plan), int(between(6, lastPower, t)), t, p.Key.For("descent").At(step))
		share := between(1, 0.3, t)
		for i, now := range d.savings(m.plan) {
			// No worth is quite 0, so the budget is spent even if the attacks seen are stopped.
			worth[i] += float64(share * (now + 1e-9 - worth[i]))
		}
		m.trade(worth, between(1.1, lastRate, t))
		if step >= steps-averaged {
			for i, x := range m.plan {
				mean[i] += x / float64(averaged)
			}
		}
		watch.report(float64(step+1)/float64(steps+1), m.affordable)
	}
	return settle(mean, m.caps, p.Budget)
}

// sampleSlopes sets the slopes without bias, when the share t of the steps is done.
func (d *descent) sampleSlopes(net *spread.Network, power int, t float64, key rng.Key) {
	d.observe(net, d.work, between(1, 0.5, t), key.For("sets"))
	clear(d.slope)
	runs := d.play(net, power, key, func(seeds []int32, luck rng.Key) { d.forest.addGradient(net.Model, seeds, luck, d.slope) })
	for arc := range d.slope {
		d.slope[arc] /= float64(runs)
	}
}

// estimateSlopes takes the slope of u→v to be the chance that the arc decides whether v
// is reached, times what reaching v adds. That is cheap, and biased where paths meet.
func (d *descent) estimateSlopes(net *spread.Network, power int, t float64, key rng.Key) {
	f, share := d.forest, between(1, 0.15, t)
	// The dangers are long averages. So that they do not lag, they first follow the
	// change in each node's own arcs.
	for u, danger := range d.danger {
		for _, arc := range f.out.Arc[f.out.Start[u]:f.out.Start[u+1]] {
			danger += float64((net.Weight[arc] - d.weight[arc]) * d.adds[arc])
		}
		d.danger[u] = clamp(danger, 1, math.MaxFloat64)
	}
	d.weight = net.Weight
	d.observe(net, d.work, share, key.For("sets"))

	clear(d.credits)
	clear(d.hits)
	part := int32(fullCredit * between(0.15, 0.035, t))
	runs := float64(d.play(net, power, key, func(seeds []int32, luck rng.Key) {
		for _, t := range f.grow(seeds, luck) {
			d.hits[t.node]++
		}
		f.credit(d.credits, part)
	}))
	for v, left := range d.unreached() {
		own := float64(float64(d.sets.rooted[v]) * (1 - float64(d.hits[v])/runs))
		d.beyond[v] += float64(share * (1 + float64((float64(left)-own)*d.sets.worth) - d.beyond[v]))
	}
	for u, fromTail := range d.beyond {
		for i := f.out.Start[u]; i < f.out.Start[u+1]; i++ {
			arc, adds := f.out.Arc[i], clamp(d.beyond[f.out.Node[i]], 1, math.MaxFloat64)
			if back := d.back[arc]; back >= 0 {
				// What v reaches by way of u is no gain. On a tree, with r(v) the rest,
				// beyond(v) = r(v) + p(v→u)·r(u), and the same with u and v exchanged.
				there, home := net.Weight[arc], net.Weight[back]
				adds = clamp((adds-float64(home*fromTail))/(1.001-float64(there*home)), 1, adds)
			}
			d.adds[arc], d.slope[arc] = adds, float64(d.credits[i])/fullCredit*adds/runs
		}
	}
}

// savings returns what a unit more would save on each item.
func (d *descent) savings(plan Plan) []float64 {
	if d.Unit == Arcs {
		return d.slope
	}
	saved := make([]float64, len(plan))
	for arc, slope := range d.slope {
		u, v := d.Net.Graph.Ends(int32(arc))
		slope *= d.Net.Weight[arc]
		saved[u] += float64(slope * (1 - plan[v]))
		saved[v] += float64(slope * (1 - plan[u]))
	}
	return saved
}

// backArcs returns for each arc the one that joins the same nodes the other way, or -1.
func backArcs(net *spread.Network) []int32 {
	g := net.Graph
	back, from := make([]int32, g.Arcs()), slices.Repeat([]int32{-1}, g.Nodes())
	for u := range int32(g.Nodes()) {
		tails, entering := g.In().Of(u)
		for i, v := range tails {
			from[v] = entering[i]
		}
		heads, leaving := g.Out().Of(u)
		for i, v := range heads {
			back[leaving[i]] = from[v]
		}
		for _, v := range tails {
			from[v] = -1
		}
	}
	return back
}
