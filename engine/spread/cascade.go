package spread

import "cascadelab/engine/rng"

// A Cascade plays runs under keyed draws: the coin of an arc, or the threshold of a
// node, depends only on the random seed, the run and that arc or node. So different
// seed sets and different defences meet the same luck. Links and marks rely on
// these draws, and they are frozen.
type Cascade struct {
	net      *Network
	runs     rng.Key
	luck     rng.Key
	active   []bool
	pressure []float64
	order    []int32 // the active nodes, in order of activation
	played   int     // how many of them have tried their arcs
	valued   int     // how many of them are in value
	value    float64

	law     *law      // nil under a basic model
	awake   bool      // whether the nodes that need nobody have joined
	changes []change  // if not nil, what it takes to restore the pressures
	due     [][]int32 // under SIR, the nodes to be infected in each round
}

// NewCascade returns a cascade at the start of run 0.
func NewCascade(net *Network, seed int) *Cascade { return newCascade(net, rng.New(seed, "cascade")) }

func newCascade(net *Network, runs rng.Key) *Cascade {
	n := net.Graph.Nodes()
	c := &Cascade{net: net, runs: runs, law: net.generalLaw(), active: make([]bool, n), pressure: make([]float64, n)}
	c.Begin(0)
	return c
}

// Begin makes everybody inactive and takes the luck of the given run.
func (c *Cascade) Begin(run int) {
	out := c.net.Graph.Out()
	pressed := c.net.Model == LT || !c.net.Model.LiveArcs()
	for _, u := range c.order {
		c.active[u] = false
		if pressed {
			for _, v := range out.Node[out.Start[u]:out.Start[u+1]] {
				c.pressure[v] = 0
			}
		}
	}
	c.luck, c.order, c.played = c.runs.At(run), c.order[:0], 0
	c.valued, c.value, c.awake = 0, 0, false
}

// Seed activates v, unless it is active or immune. Seeds may be added at any time:
// the final set is the same as if they had all been there from the start.
func (c *Cascade) Seed(v int32) {
	if !c.active[v] && !c.net.Immune[v] {
		c.active[v], c.order = true, append(c.order, v)
	}
}

// Active returns the active nodes in order of activation, valid until the next call.
func (c *Cascade) Active() []int32 { return c.order }

// Threshold returns the threshold of v in this run, under random thresholds.
func (c *Cascade) Threshold(v int32) float64 { return c.luck.Unit(int(v)) }

// Finish plays until nothing changes, and returns the number of active nodes.
func (c *Cascade) Finish() int {
	if c.law != nil {
		c.wake()
		c.playTo(len(c.active))
		return len(c.order)
	}
	out := c.net.Graph.Out()
	for ; c.played < len(c.order); c.played++ {
		heads, arcs := out.Of(c.order[c.played])
		for i, v := range heads {
			if !c.active[v] && c.passes(arcs[i], v) {
				c.active[v], c.order = true, append(c.order, v)
			}
		}
	}
	return len(c.order)
}

// Worth plays until nothing changes, and returns the final set's worth by the
// network's goal.
func (c *Cascade) Worth() float64 {
	c.Finish()
	c.value += c.net.Goal.sum(c.order[c.valued:])
	c.valued = len(c.order)
	return c.net.Goal.capped(c.value)
}

// passes lets an arc from a newly active node act on its head v, and reports
// whether that is enough to activate v.
func (c *Cascade) passes(arc, v int32) bool {
	w, draw := c.net.Weight[arc], arc
	if c.net.Model == LT {
		c.pressure[v] += w
		w, draw = c.pressure[v], v
	}
	return c.luck.Unit(int(draw)) <= w
}
