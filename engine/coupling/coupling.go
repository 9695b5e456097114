// Package coupling plays the proof that influence is submodular (Mossel and Roch 2007,
// "On the submodularity of influence in social networks").
//
// Four panels A, B, C and D share one threshold θ_v per node, and end as runs from the
// seeds A₀, B₀, A₀∩B₀ and A₀∪B₀ would. There are three phases:
//
//  1. A₀∩B₀ spreads in all four.
//  2. A₀∖B₀ is added to A and D, and spreads.
//  3. B₀∖A₀ is added to B and D, and spreads by the antisense rule: with X* the panel at
//     the end of phase 2, v joins once f_v(X) − f_v(X*) ≥ 1 − θ_v.
//
// The rule keeps each panel's law, since all that is known of a waiting node's threshold
// is that it is uniform above f_v(X*). If every f_v is submodular, C ⊆ A∩B and D ⊆ A∪B
// in every run, so |A| + |B| ≥ |C| + |D|, and averaging gives the theorem.
package coupling

import (
	"maps"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// The panels.
const (
	A = iota
	B
	C
	D
	Panels
)

// tolerance absorbs rounding, so that weights of 0.1 and 0.7 reach a threshold of 0.8.
const tolerance = 1e-9

// A Coupling plays runs for one pair of seed sets.
type Coupling struct {
	out      *graph.Adjacency
	push     []float64
	chance   func(v int32, pressure float64) float64
	seeds    [3][]int32 // by phase
	eager    []int32    // the nodes with f_v(∅) > 0
	ordinary bool
	draws    rng.Key

	nodes   []node
	touched []int32 // the nodes that are active or under pressure in some panel
	// changed holds the nodes that the last frame touched, in the order of touched, and changing those of this one.
	changed, changing []int32
	failing           [8]int // how many nodes break each invariant
	sizes             [Panels]int
	phase             int
	theta             func(v int32) float64
	broken            Broken // on any frame so far
	latest            Broken // on the latest frame
	trace             *Trace // nil unless the run is recorded
}

type node struct {
	touched  bool
	changing bool
	turn     int32 // its place among the touched
	broken   Broken
	active   [Panels]bool
	saved    [Panels]bool // active at the end of phase 2
	pressure [Panels]float64
	level    [Panels]float64 // f_v of the panel
	base     [Panels]float64 // level at the end of phase 2
}

// New prepares the coupling of two lists of distinct seeds. If ordinary is set, phase 3
// keeps the ordinary rule f_v(X) ≥ θ_v: the laws are still right, but the inclusions fail.
func New(net *spread.Network, a, b []int32, ordinary bool, seed int) (*Coupling, error) {
	push, chance, err := net.AsThresholds()
	if err != nil {
		return nil, err
	}
	c := &Coupling{out: net.Graph.Out(), push: push, chance: chance, ordinary: ordinary, draws: rng.New(seed, "coupling"), nodes: make([]node, net.Graph.Nodes())}
	for _, v := range net.Open() {
		if chance(v, 0) > 0 {
			c.eager = append(c.eager, v)
		}
	}
	return c.with(net, a, b), nil
}

// with gives the coupling other seeds.
func (c *Coupling) with(net *spread.Network, a, b []int32) *Coupling {
	lists := map[int32]int{} // 1 for a, 2 for b, 3 for both
	for i, list := range [][]int32{a, b} {
		for _, v := range list {
			lists[v] |= 1 << i
		}
	}
	c.seeds = [3][]int32{}
	for _, v := range slices.Sorted(maps.Keys(lists)) {
		if phase := lists[v] % 3; !net.Immune[v] {
			c.seeds[phase] = append(c.seeds[phase], v)
		}
	}
	return c
}

// Thresholds returns the thresholds that a run draws, each uniform in (0, 1].
func (c *Coupling) Thresholds(run int) func(v int32) float64 {
	key := c.draws.At(run)
	return func(v int32) float64 { return key.Unit(int(v)) }
}

// Play runs the three phases. It returns the final sizes, and the invariants that failed
// on any frame. A frame takes time in proportion to the nodes that it changes.
func (c *Coupling) Play(theta func(v int32) float64) ([Panels]int, Broken) {
	for _, v := range c.touched {
		c.nodes[v] = node{}
	}
	c.touched, c.sizes, c.broken, c.theta = c.touched[:0], [Panels]int{}, 0, theta
	c.changing, c.failing = c.changing[:0], [8]int{}
	for _, v := range c.eager {
		c.touch(v).level = [Panels]float64{1, 1, 1, 1}
	}
	for i, moving := range [][]int{{A, B, C, D}, {A, D}, {B, D}} {
		if c.phase = i + 1; c.phase == 3 {
			for _, v := range c.touched {
				n := &c.nodes[v]
				n.saved, n.base = n.active, n.level
			}
		}
		for _, panel := range moving {
			c.activate(panel, c.seeds[i])
		}
		for round := 0; round == 0 || c.playRound(moving); round++ {
			c.endFrame(round)
		}
	}
	return c.sizes, c.broken
}

// playRound lets all nodes decide at once, and tells whether any joined.
func (c *Coupling) playRound(moving []int) (changed bool) {
	for _, panel := range moving {
		joining := slices.DeleteFunc(slices.Clone(c.changed), func(v int32) bool { return !c.joins(panel, v) })
		c.activate(panel, joining)
		changed = changed || len(joining) > 0
	}
	return changed
}

func (c *Coupling) antisense() bool { return c.phase == 3 && !c.ordinary }

func (c *Coupling) joins(panel int, v int32) bool {
	n := &c.nodes[v]
	if n.active[panel] {
		return false
	}
	if c.antisense() {
		gain := n.level[panel] - n.base[panel]
		return gain > 0 && gain >= 1-c.theta(v)-tolerance
	}
	return n.level[panel] > 0 && n.level[panel] >= c.theta(v)-tolerance
}

func (c *Coupling) activate(panel int, nodes []int32) {
	for _, u := range nodes {
		if c.touch(u).active[panel] {
			continue
		}
		c.nodes[u].active[panel] = true
		c.sizes[panel]++
		heads, arcs := c.out.Of(u)
		for i, v := range heads {
			if push := c.push[arcs[i]]; push > 0 {
				n := c.touch(v)
				n.pressure[panel] += push
				n.level[panel] = c.chance(v, n.pressure[panel])
			}
		}
	}
}

func (c *Coupling) touch(v int32) *node {
	n := &c.nodes[v]
	if !n.touched {
		n.touched, n.turn, c.touched = true, int32(len(c.touched)), append(c.touched, v)
	}
	if !n.changing {
		n.changing, c.changing = true, append(c.changing, v)
	}
	return n
}

func (c *Coupling) endFrame(round int) {
	c.changed, c.changing = c.changing, c.changed[:0]
	if round == 0 { // a phase has its own rule and invariants
		c.changed = append(c.changed[:0], c.touched...)
	} else {
		slices.SortFunc(c.changed, func(u, v int32) int { return int(c.nodes[u].turn - c.nodes[v].turn) })
	}
	for _, v := range c.changed {
		n := &c.nodes[v]
		before := n.broken
		n.broken, n.changing = n.check(c.phase), false
		for bit := 0; bit < len(c.failing) && n.broken != before; bit++ {
			c.failing[bit] += int(n.broken>>bit&1) - int(before>>bit&1)
		}
	}
	var now Broken
	for bit, nodes := range c.failing {
		if nodes > 0 {
			now |= 1 << bit
		}
	}
	if c.sizes[A]+c.sizes[B] < c.sizes[C]+c.sizes[D] {
		now |= Sizes
	}
	c.broken, c.latest = c.broken|now, now
	if c.trace != nil {
		c.record(round, now)
	}
}
