package spread

import (
	"context"
	"slices"

	"cascadelab/engine/parallel"
)

// hubTries is how many nodes are tried as a run's hub.
const hubTries = 8

// CountSingles finds the gain of every node as the only seed, all at once, and reports
// whether it finished. The model must have live arcs and count nodes.
//
// Where cascades are large, most of them pass through one hub, so what the hub reaches is played
// only once a run (Ohsaka, Akiba, Yoshida and Kawarabayashi 2014, "Fast and accurate influence
// maximization on large networks with pruned Monte-Carlo simulations").
func (w *Worlds) CountSingles(ctx context.Context) bool {
	n, runs, hubs := w.Items(), len(w.sums), w.net.Prospects().Best
	counters := make([]*singleCounter, parallel.Workers())
	if parallel.Each(ctx, runs, func(worker, run int) {
		if counters[worker] == nil {
			counters[worker] = &singleCounter{newCascade(w.net, w.key), make([]int, n), make([]bool, n)}
		}
		counters[worker].play(run, hubs[:min(len(hubs), hubTries)])
	}) < runs {
		return false
	}
	for v := range w.singles {
		reached := 0
		for _, c := range counters {
			if c != nil {
				reached += c.reached[v]
			}
		}
		w.singles[v] = float64(reached) / float64(runs)
	}
	return true
}

type singleCounter struct {
	*Cascade
	reached []int // by each node, over the runs so far
	counted []bool
}

func (c *singleCounter) play(run int, hubs []int32) {
	clear(c.counted)
	for _, hub := range hubs {
		if ancestors, _ := c.Ancestors(run, hub); len(ancestors)*len(ancestors) > len(c.counted) {
			ancestors = slices.Clone(ancestors)
			c.Begin(run)
			c.Seed(hub)
			c.addEach(ancestors)
			break
		}
	}
	c.Begin(run)
	c.addEach(c.net.Open())
}

// addEach counts what the seeds so far reach together with each node that is not counted yet.
func (c *singleCounter) addEach(nodes []int32) {
	before := c.Finish()
	for _, v := range nodes {
		if c.counted[v] {
			continue
		}
		c.Seed(v)
		c.reached[v], c.counted[v] = c.reached[v]+c.Finish(), true
		for _, u := range c.order[before:] {
			c.active[u] = false
		}
		c.order, c.played = c.order[:before], before
	}
}
