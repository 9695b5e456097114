package spread

import (
	"context"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A change is a node's pressure before an arc added to it.
type change struct {
	node     int32
	pressure float64
}

// wake activates the nodes that need no active neighbour, once in a run.
func (c *Cascade) wake() {
	if c.law != nil && !c.awake {
		c.awake = true
		for _, v := range c.law.eager {
			c.Seed(v)
		}
	}
}

// playTo lets the active nodes try their arcs, up to position end of the order. It
// serves the models that are not basic, and under SIR ignores how long a try takes.
func (c *Cascade) playTo(end int) {
	out := c.net.Graph.Out()
	for ; c.played < min(end, len(c.order)); c.played++ {
		u := c.order[c.played]
		heads, arcs := out.Of(u)
		if c.net.Model == SIR {
			rounds := c.illness(u)
			for i, v := range heads {
				if !c.active[v] && c.delay(arcs[i], rounds) <= rounds {
					c.Seed(v)
				}
			}
			continue
		}
		for i, v := range heads {
			if !c.active[v] && c.persuades(arcs[i], v) {
				c.Seed(v)
			}
		}
	}
}

// persuades is [Cascade.passes] for the models that are neither basic nor SIR.
func (c *Cascade) persuades(arc, v int32) bool {
	push := c.law.push[arc]
	if push == 0 {
		return false
	}
	if c.law.start != nil {
		listens, start := c.net.Rule.Listens, c.law.start[arc]
		for i := range listens {
			if pick := c.luck.Unit(int(v)*listens + i); start < pick && pick <= start+push {
				return true
			}
		}
		return false
	}
	if c.changes != nil {
		c.changes = append(c.changes, change{v, c.pressure[v]})
	}
	c.pressure[v] += push
	return c.Threshold(v) <= c.net.chance(c.law, v, c.pressure[v])
}

// illness returns for how many rounds u is infectious in this run of SIR.
func (c *Cascade) illness(u int32) int {
	draw, gamma := c.luck.Unit(len(c.net.Weight)+int(u)), c.net.Rule.Recovery
	if draw <= gamma {
		return 1
	}
	return max(2, int(math.Ceil(math.Log1p(-min(draw, 1-0x1p-53))/math.Log1p(-gamma))))
}

// delay returns which try of an arc is the first to succeed in this run of SIR, or
// limit+1 if it is a later one. The first try has the arc's coin under IC.
func (c *Cascade) delay(arc int32, limit int) int {
	draw, w := c.luck.Unit(int(arc)), c.net.Weight[arc]
	switch {
	case draw <= w:
		return 1
	case draw > w*float64(limit):
		return limit + 1
	}
	return int(max(2, min(math.Ceil(-math.Log1p(-draw)/c.law.push[arc]), float64(limit+1))))
}

// playRounds plays a run that has just been seeded, and counts each round's activations.
func (c *Cascade) playRounds(totals *Totals) {
	totals.Activated(0, len(c.order))
	if c.net.Model == SIR {
		c.playEpidemic(totals)
		return
	}
	for round := 1; round == 1 || c.played < len(c.order); round++ {
		before := len(c.order)
		c.wake()
		if c.law != nil {
			c.playTo(before)
		} else {
			c.passTo(before)
		}
		totals.Activated(round, len(c.order)-before)
	}
}

// passTo is playTo for the basic models.
func (c *Cascade) passTo(end int) {
	for ; c.played < end; c.played++ {
		heads, arcs := c.net.Graph.Out().Of(c.order[c.played])
		for i, v := range heads {
			if !c.active[v] && c.passes(arcs[i], v) {
				c.Seed(v)
			}
		}
	}
}

// playEpidemic is playRounds for SIR. Each arc is looked at once, and files its head
// under the round of its first success.
func (c *Cascade) playEpidemic(totals *Totals) {
	for round, last := 0, 0; round <= last; round++ {
		if round > 0 {
			for _, v := range c.due[round] {
				c.Seed(v)
			}
			c.due[round] = c.due[round][:0]
			totals.Activated(round, len(c.order)-c.played)
		}
		for ; c.played < len(c.order); c.played++ {
			u := c.order[c.played]
			rounds := c.illness(u)
			heads, arcs := c.net.Graph.Out().Of(u)
			for i, v := range heads {
				if c.active[v] {
					continue
				}
				if delay := c.delay(arcs[i], rounds); delay <= rounds {
					last = max(last, round+delay)
					for len(c.due) <= last {
						c.due = append(c.due, nil)
					}
					c.due[round+delay] = append(c.due[round+delay], v)
				}
			}
		}
	}
}

// simulateKeyed is [Simulate] for any model and goal, by playing cascades.
func simulateKeyed(ctx context.Context, net *Network, seeds []int32, runs int, key rng.Key, progress parallel.Progress) *Totals {
	size := max(16, (runs+4095)/4096)
	worth := make([]numeric.Tally, (runs+size-1)/size)
	totals := make([]*Totals, parallel.Workers())
	cascades := make([]*Cascade, len(totals))
	progress.Each(ctx, len(worth), func(worker, block int) {
		if cascades[worker] == nil {
			cascades[worker], totals[worker] = newCascade(net, key), NewTotals(net.Graph.Nodes())
		}
		c, t := cascades[worker], totals[worker]
		for run := block * size; run < min((block+1)*size, runs) && ctx.Err() == nil; run++ {
			c.Begin(run)
			for _, v := range seeds {
				c.Seed(v)
			}
			c.playRounds(t)
			for _, v := range c.order {
				t.Hits[v]++
			}
			t.Sizes[len(c.order)]++
			if !net.Goal.Counts() {
				worth[block].Add(net.Goal.Of(c.order))
			}
		}
	})
	sum := NewTotals(net.Graph.Nodes())
	for _, t := range totals {
		if t != nil {
			sum.Merge(t)
		}
	}
	for _, tally := range worth {
		sum.worth.Merge(tally)
	}
	return sum
}
