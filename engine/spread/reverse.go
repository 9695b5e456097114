package spread

import "cascadelab/engine/rng"

// Ancestors begins the given run, and returns the nodes that would reach root in it,
// root first, with the number of arcs looked at. The model must have live arcs. The
// slice is valid until the next call.
func (c *Cascade) Ancestors(run int, root int32) (nodes []int32, work int) {
	c.Begin(run)
	c.Seed(root)
	in := c.net.Graph.In()
	for ; c.played < len(c.order); c.played++ {
		v := c.order[c.played]
		tails, arcs := in.Of(v)
		work += 1 + len(tails)
		for i, u := range tails {
			if !c.active[u] && c.live(u, arcs[i], v) {
				c.Seed(u)
			}
		}
	}
	return c.order, work
}

func (c *Cascade) live(u, arc, v int32) bool {
	switch c.net.Model {
	case IC:
		return c.passes(arc, v)
	case SIR:
		rounds := c.illness(u)
		return c.delay(arc, rounds) <= rounds
	}
	return c.persuades(arc, v)
}

// NewLiveCascade returns a cascade whose runs are drawn from the given key, and whose
// arcs are live or not whatever the seeds. Linear threshold is played as the
// triggering model that has its law.
func NewLiveCascade(net *Network, key rng.Key) *Cascade { return newCascade(net.byLiveArcs(), key) }

func (net *Network) byLiveArcs() *Network {
	if net.Model == LT {
		return net.Under(Triggering, Rule{Listens: 1})
	}
	return net
}
