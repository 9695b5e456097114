package coupling

// A Frame is the four panels after seeding, or after a round in which somebody joined.
type Frame struct {
	Phase int `json:"phase"`
	Round int `json:"round"` // 0 for the seeding
	// A to D are the panels' sizes.
	A int `json:"a"`
	B int `json:"b"`
	C int `json:"c"`
	D int `json:"d"`
	// Broken names the invariants that fail on this frame.
	Broken []string `json:"broken"`
}

// A Trace is one run.
type Trace struct {
	Frames []Frame   `json:"frames"`
	Theta  []float32 `json:"theta" table:"-"`
	// Changes tells how each node looks from a frame on. At first all are inactive and empty.
	Changes Changes `json:"changes" table:"-"`

	shown [][Panels]look
}

// Changes are columns with one row per change, in order of frame. A node is drawn as a bar
// from 0 to 1 that the ordinary rule fills from below, and the antisense rule from above;
// it joins in the frame after a fill reaches its threshold.
type Changes struct {
	Frame  []int32   `json:"frame"`
	Panel  []int32   `json:"panel"`
	Node   []int32   `json:"node"`
	Active []byte    `json:"active"`
	Below  []float32 `json:"below"`
	Above  []float32 `json:"above"`
	// Culprit is 1 where the node breaks an invariant.
	Culprit []byte `json:"culprit"`
}

type look struct {
	active, culprit byte
	below, above    float32
}

// Record is Play, keeping every frame.
func (c *Coupling) Record(theta func(v int32) float64) *Trace {
	t := &Trace{Theta: make([]float32, len(c.nodes)), shown: make([][Panels]look, len(c.nodes))}
	for v := range t.Theta {
		t.Theta[v] = float32(theta(int32(v)))
	}
	t.Changes = Changes{[]int32{}, []int32{}, []int32{}, []byte{}, []float32{}, []float32{}, []byte{}}
	c.trace = t
	c.Play(theta)
	c.trace, t.shown = nil, nil
	return t
}

func (c *Coupling) record(round int, broken Broken) {
	t, to := c.trace, &c.trace.Changes
	for _, v := range c.changed {
		for panel := range Panels {
			if l := c.lookOf(panel, v); l != t.shown[v][panel] {
				t.shown[v][panel] = l
				to.Frame, to.Panel, to.Node = append(to.Frame, int32(len(t.Frames))), append(to.Panel, int32(panel)), append(to.Node, v)
				to.Active, to.Culprit = append(to.Active, l.active), append(to.Culprit, l.culprit)
				to.Below, to.Above = append(to.Below, l.below), append(to.Above, l.above)
			}
		}
	}
	t.Frames = append(t.Frames, Frame{c.phase, round, c.sizes[A], c.sizes[B], c.sizes[C], c.sizes[D], broken.Names()})
}

func (c *Coupling) lookOf(panel int, v int32) look {
	n := &c.nodes[v]
	l := look{below: float32(n.level[panel])}
	if c.antisense() {
		l.below, l.above = float32(n.base[panel]), float32(n.level[panel]-n.base[panel])
	}
	if n.active[panel] {
		l.active = 1
	}
	if panel == D && n.check(c.phase) != 0 {
		l.culprit = 1
	}
	return l
}
