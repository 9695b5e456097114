package immunize

// A grove holds the infection forests of many runs, and credits each node with the
// sizes of its subtrees: what vaccinating it would have saved, if nobody behind it had
// another way in.
type grove struct {
	shoots []shoot
	last   []int32 // per node: its latest shoot, or 0
	credit []int32
}

// A shoot is a node in one run. Shoot 0 is the parent of all seeds.
type shoot struct {
	node, parent   int32
	size           int32 // of what is left of its subtree
	child, sibling int32
	earlier        int32 // the same node's shoot in an earlier run
}

func newGrove(n int) *grove {
	return &grove{make([]shoot, 1), make([]int32, n), make([]int32, n)}
}

func (g *grove) reset() {
	g.shoots = g.shoots[:1]
	clear(g.last)
	clear(g.credit)
}

func (g *grove) add(trees []tree) {
	base := int32(len(g.shoots)) - 1
	for _, t := range trees {
		s := shoot{node: t.node, size: 1, earlier: g.last[t.node]}
		if t.parent > 0 {
			s.parent = base + t.parent
		}
		g.last[t.node], g.shoots = int32(len(g.shoots)), append(g.shoots, s)
	}
	for i := int32(len(g.shoots)) - 1; i > base; i-- {
		s := &g.shoots[i]
		g.credit[s.node] += s.size
		if parent := &g.shoots[s.parent]; s.parent > 0 {
			parent.size, s.sibling, parent.child = parent.size+s.size, parent.child, i
		}
	}
}

// fell removes the subtrees of v, so that no other node is credited for them.
func (g *grove) fell(v int32) {
	var stack []int32
	for i := g.last[v]; i > 0; i = g.shoots[i].earlier {
		lost := g.shoots[i].size
		if lost == 0 {
			continue
		}
		for up := g.shoots[i].parent; up > 0; up = g.shoots[up].parent {
			g.shoots[up].size -= lost
			g.credit[g.shoots[up].node] -= lost
		}
		for stack = append(stack, i); len(stack) > 0; {
			s := &g.shoots[stack[len(stack)-1]]
			stack = stack[:len(stack)-1]
			g.credit[s.node] -= s.size
			s.size = 0
			for c := s.child; c > 0; c = g.shoots[c].sibling {
				if g.shoots[c].size > 0 {
					stack = append(stack, c)
				}
			}
		}
	}
}

// choose fells up to count of the candidates, each time the one with the most credit,
// and returns them. It stops early when no credit is left.
func (g *grove) choose(candidates []int32, count int) []int32 {
	queue := newQueue(candidates, func(v int32) float64 { return float64(g.credit[v]) })
	var chosen []int32
	for len(chosen) < count {
		v, ok := queue.pop()
		if !ok || g.credit[v] == 0 {
			break
		}
		chosen = append(chosen, v)
		g.fell(v)
	}
	return chosen
}
