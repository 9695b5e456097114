package spread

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
	// Cause is the node whose try activated each node, or -1.
	Cause []int32 `json:"cause"`
	// Threshold is each node's threshold, under threshold models only.
	Threshold []float32 `json:"threshold,omitempty"`
	// Active is the number of active nodes after each round, from round 0.
	Active []int `json:"active"`
	// Tries lists every try at a node that was inactive when its round began.
	Tries Tries `json:"tries"`
}

// Tries are columns with one row per try, in order of round.
type Tries struct {
	Round   []int32   `json:"round"`
	From    []int32   `json:"from"`
	To      []int32   `json:"to"`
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
		if c.net.Model == LT {
			t.Threshold = append(t.Threshold, float32(c.Threshold(v)))
		}
	}
	for _, v := range seeds {
		c.Seed(v)
	}
	for _, v := range c.order {
		t.Round[v] = 0
	}
	t.Active = []int{len(c.order)}
	for round := int32(1); c.played < len(c.order); round++ {
		before := len(t.Tries.To)
		for fresh := len(c.order); c.played < fresh; c.played++ {
			c.traceTries(t, round, c.order[c.played])
		}
		if len(t.Tries.To) > before {
			t.Active = append(t.Active, len(c.order))
		}
	}
	return t
}

func (c *Cascade) traceTries(t *Trace, round, u int32) {
	heads, arcs := c.net.Graph.Out().Of(u)
	for i, v := range heads {
		w := c.net.Weight[arcs[i]]
		if c.active[v] && t.Round[v] < round || w == 0 && !c.net.Immune[v] {
			continue
		}
		outcome := Failed
		switch passes := c.passes(arcs[i], v); {
		case c.net.Immune[v]:
			outcome = Blocked
		case passes && c.active[v]:
			outcome = Joined
		case passes:
			outcome, t.Round[v], t.Cause[v] = Caused, round, u
			c.Seed(v)
		}
		tries := &t.Tries
		tries.Round, tries.From, tries.To = append(tries.Round, round), append(tries.From, u), append(tries.To, v)
		tries.Weight, tries.Outcome = append(tries.Weight, float32(w)), append(tries.Outcome, outcome)
		if c.net.Model == LT {
			tries.Pressure = append(tries.Pressure, float32(c.pressure[v]))
		}
	}
}
