package spread

import "slices"

// An Outcome is what came of one try.
type Outcome = int32

// The outcomes of a try.
const (
	Failed  Outcome = iota // the coin failed, or the pressure stayed below the threshold
	Caused                 // it activated the node
	Joined                 // it would have, but an earlier try of the same round did
	Blocked                // the node is immune
)

// A Trace is all that happened in one run.
type Trace struct {
	// Round is the round in which each node became active, or -1.
	Round []int32 `json:"round"`
	// Cause is the node whose try activated each node, or -1 if it needed none.
	Cause []int32 `json:"cause"`
	// Threshold is each node's threshold, under threshold models only. A fixed one,
	// like its pressure, is given as a share of the node's in-neighbours.
	Threshold []float32 `json:"threshold,omitempty"`
	// Recovered is the round at whose end each node recovered, or -1, under SIR only.
	Recovered []int32 `json:"recovered,omitempty"`
	// Active is the number of active nodes after each round, from round 0.
	Active []int `json:"active"`
	// Tries lists every try at a node that was inactive when its round began.
	Tries Tries `json:"tries"`
	// Abridged tells that a long run of SIR left out its later failed tries.
	Abridged bool `json:"abridged,omitempty"`
}

// Tries are columns with one row per try, in order of round.
type Tries struct {
	Round []int32 `json:"round"`
	From  []int32 `json:"from"`
	To    []int32 `json:"to"`
	// Weight is the arc's weight. Under triggering it is the chance that the arc is
	// live, and under the general and decreasing cascades the chance of this try.
	Weight  []float32 `json:"weight"`
	Outcome []Outcome `json:"outcome"`
	// Pressure is the head's pressure after the try, under threshold models only.
	Pressure []float32 `json:"pressure,omitempty"`
}

// Trace plays one run from the given seeds and records it. The last round is one in
// which every try fails, unless nobody was left to try.
func (c *Cascade) Trace(run int, seeds []int32) *Trace {
	n := c.net.Graph.Nodes()
	t := &Trace{Round: make([]int32, n), Cause: make([]int32, n)}
	c.Begin(run)
	for v := range int32(n) {
		t.Round[v], t.Cause[v] = -1, -1
		if c.net.Model.metered() {
			t.Threshold = append(t.Threshold, c.shownThreshold(v))
		}
	}
	for _, v := range seeds {
		c.Seed(v)
	}
	for _, v := range c.order {
		t.Round[v] = 0
	}
	t.Active = []int{len(c.order)}
	if c.net.Model == SIR {
		c.traceEpidemic(t)
		return t
	}
	for round := int32(1); round == 1 || c.played < len(c.order); round++ {
		before, fresh := len(t.Tries.To), len(c.order)
		c.wake()
		for _, v := range c.order[fresh:] {
			t.Round[v] = round
		}
		for ; c.played < fresh; c.played++ {
			c.traceTries(t, round, c.order[c.played], c.try)
		}
		if len(t.Tries.To) > before || len(c.order) > fresh {
			t.Active = append(t.Active, len(c.order))
		}
	}
	return t
}

// maxFailedTries is where a trace of SIR stops listing the tries that fail.
const maxFailedTries = 1 << 21

// traceEpidemic records SIR up to the round in which the last node recovers.
func (c *Cascade) traceEpidemic(t *Trace) {
	t.Recovered = slices.Repeat([]int32{-1}, len(t.Round))
	var infectious []int32
	for round := int32(1); len(infectious) > 0 || c.played < len(c.order); round++ {
		for ; c.played < len(c.order); c.played++ {
			u := c.order[c.played]
			infectious, t.Recovered[u] = append(infectious, u), t.Round[u]+int32(c.illness(u))
		}
		t.Abridged = len(t.Tries.To) > maxFailedTries
		for _, u := range infectious {
			age := int(round - t.Round[u])
			c.traceTries(t, round, u, func(arc, _ int32) (bool, float64) { return c.delay(arc, age) == age, c.net.Weight[arc] })
		}
		infectious = slices.DeleteFunc(infectious, func(u int32) bool { return t.Recovered[u] == round })
		t.Active = append(t.Active, len(c.order))
	}
}

// traceTries lets u try its arcs in one round.
func (c *Cascade) traceTries(t *Trace, round, u int32, try func(arc, v int32) (passes bool, weight float64)) {
	heads, arcs := c.net.Graph.Out().Of(u)
	for i, v := range heads {
		if c.active[v] && t.Round[v] < round || c.net.Weight[arcs[i]] == 0 && !c.net.Immune[v] {
			continue
		}
		outcome := Failed
		passes, w := try(arcs[i], v)
		switch {
		case passes && c.active[v]:
			outcome = Joined
		case passes:
			outcome, t.Round[v], t.Cause[v] = Caused, round, u
			c.Seed(v)
		case t.Abridged:
			continue
		case c.net.Immune[v]:
			outcome = Blocked
		}
		tries := &t.Tries
		tries.Round, tries.From, tries.To = append(tries.Round, round), append(tries.From, u), append(tries.To, v)
		tries.Weight, tries.Outcome = append(tries.Weight, float32(w)), append(tries.Outcome, outcome)
		if c.net.Model.metered() {
			tries.Pressure = append(tries.Pressure, c.shownPressure(v))
		}
	}
}

// try lets an arc act on its head, and returns the weight that the trace shows for it.
func (c *Cascade) try(arc, v int32) (passes bool, weight float64) {
	net := c.net
	switch {
	case c.law == nil:
		return c.passes(arc, v), net.Weight[arc]
	case net.Model.metered() || net.Weight[arc] == 0:
		return c.persuades(arc, v), net.Weight[arc]
	}
	before := net.chance(c.law, v, c.pressure[v])
	after := net.chance(c.law, v, c.pressure[v]+c.law.push[arc])
	return c.persuades(arc, v), tryChance(before, after)
}

// metered reports whether the model is told in thresholds and pressures.
func (m Model) metered() bool { return m == LT || m == GeneralThreshold || m.Fixed() }

func (c *Cascade) shownThreshold(v int32) float32 {
	if c.net.Model.Fixed() {
		return c.shareOfNeighbours(v, c.law.need[v])
	}
	return float32(c.Threshold(v))
}

func (c *Cascade) shownPressure(v int32) float32 {
	switch {
	case c.law == nil:
		return float32(c.pressure[v])
	case c.net.Model.Fixed():
		return c.shareOfNeighbours(v, c.pressure[v])
	}
	return float32(c.net.chance(c.law, v, c.pressure[v]))
}

func (c *Cascade) shareOfNeighbours(v int32, count float64) float32 {
	return float32(count / float64(max(1, c.net.Graph.In().Degree(v))))
}
