package structure

import (
	"cmp"
	"context"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// A Verdict says whether two graphs are the same up to the names of their nodes.
type Verdict struct {
	Status string `json:"status"` // "isomorphic", "different" or "undecided"
	// Reason is "size", "refinement" or "search" for different graphs, "verified" for
	// isomorphic ones, and "budget" if undecided.
	Reason  string `json:"reason"`
	Guesses int    `json:"guesses"`
	// Map gives each node of the first graph its partner in the second.
	Map    []int32       `json:"map,omitempty" table:"-"`
	Frames []ColourFrame `json:"frames,omitempty" table:"-"`
}

// A ColourFrame is the colouring after one move of the search.
type ColourFrame struct {
	// Kind is "start", "refine", "guess", or "clash" when a colour's counts differ between the graphs.
	Kind  string `json:"kind"`
	Depth int    `json:"depth"` // guesses in force
	// Pair holds a guess: a node of the first graph and its partner in the second.
	Pair []int32 `json:"pair,omitempty"`
	// Colours lists the first graph's nodes and then the second's.
	Colours []int32 `json:"colours"`
}

// Isomorphic decides by colour refinement and backtracking (McKay 1981, "Practical graph
// isomorphism", without its pruning by automorphisms). Both graphs must be directed, or
// neither; weights are ignored. budget limits the work, in visits to nodes and edges, and
// frames the moves that are recorded.
func Isomorphic(ctx context.Context, a, b *graph.Graph, budget int64, frames int) (Verdict, error) {
	n := int32(a.Nodes())
	if a.Nodes() != b.Nodes() || a.Edges() != b.Edges() {
		return Verdict{Status: "different", Reason: "size"}, nil
	}
	m := &matcher{
		ctx: ctx, graphs: [2]*graph.Graph{a, b}, n: n, budget: budget, maxFrames: frames,
		colour: make([]int32, 2*n), around: make([]uint64, 2*n), touched: make([]bool, 2*n), size: []int32{2 * n},
	}
	for v := range 2 * n {
		m.tell(v, colourHash(0))
	}
	m.record("start")
	if !m.refine() {
		m.Status, m.Reason = "different", "refinement"
		return m.Verdict, nil
	}
	m.stable, m.partners = slices.Clone(m.colour), make([][]int32, len(m.size))
	for v := n; v < 2*n; v++ {
		m.partners[m.colour[v]] = append(m.partners[m.colour[v]], v)
	}
	switch {
	case m.search(0):
		m.Status, m.Reason = "isomorphic", "verified"
	case m.budget < 0:
		m.Status, m.Reason = "undecided", "budget"
	default:
		m.Status, m.Reason = "different", "search"
	}
	return m.Verdict, ctx.Err()
}

// A matcher colours both graphs from one palette. The second one's nodes are numbered from n.
type matcher struct {
	Verdict
	ctx              context.Context
	graphs           [2]*graph.Graph
	n                int32
	budget           int64
	depth, maxFrames int

	colour []int32
	size   []int32 // of each colour
	// around hashes the colours of each node's neighbours. A collision could only leave two
	// nodes alike, which costs guesses but never changes the verdict.
	around  []uint64
	touched []bool
	pending []int32    // the touched nodes: those whose hash changed since they were last compared
	trail   [][2]int32 // nodes that were recoloured, with their earlier colours

	stable   []int32   // the colours before any guess
	partners [][]int32 // the second graph's nodes of each of those colours
}

func colourHash(colour int32) uint64 { return rng.Key(1).Bits(int(colour)) }

// tell adds a change to the hashes of v's neighbours.
func (m *matcher) tell(v int32, change uint64) {
	g, first := m.graphs[v/m.n], v/m.n*m.n
	add := func(side *graph.Adjacency, change uint64) {
		neighbours, _ := side.Of(v - first)
		m.budget -= int64(1 + len(neighbours))
		for _, u := range neighbours {
			u += first
			if m.around[u] += change; !m.touched[u] {
				m.touched[u], m.pending = true, append(m.pending, u)
			}
		}
	}
	if add(g.Out(), change); g.Directed {
		add(g.In(), change*rng.Step)
	}
}

func (m *matcher) recolour(v, colour int32) {
	m.tell(v, colourHash(colour)-colourHash(m.colour[v]))
	m.size[m.colour[v]]--
	m.size[colour]++
	m.colour[v] = colour
}

// split gives the nodes a new colour.
func (m *matcher) split(nodes ...int32) {
	m.size = append(m.size, 0)
	for _, v := range nodes {
		m.trail = append(m.trail, [2]int32{v, m.colour[v]})
		m.recolour(v, int32(len(m.size)-1))
	}
}

func (m *matcher) takePending() []int32 {
	nodes := m.pending
	m.pending = nil
	for _, v := range nodes {
		m.touched[v] = false
	}
	return nodes
}

// runs cuts a list wherever the key changes.
func runs[K comparable](nodes []int32, key []K) (list [][]int32) {
	for first, i := 0, 1; i <= len(nodes); i++ {
		if i == len(nodes) || key[nodes[i]] != key[nodes[first]] {
			list, first = append(list, nodes[first:i]), i
		}
	}
	return list
}

// refine splits colours by their neighbours' colours until nothing changes, and reports
// whether both graphs still have as many nodes of each. Only touched nodes are compared.
func (m *matcher) refine() bool {
	for len(m.pending) > 0 {
		nodes := m.takePending()
		m.budget -= 8 * int64(len(nodes))
		slices.SortFunc(nodes, func(u, v int32) int {
			return cmp.Or(cmp.Compare(m.colour[u], m.colour[v]), cmp.Compare(m.around[u], m.around[v]))
		})
		var moving [][]int32
		for _, class := range runs(nodes, m.colour) {
			groups := runs(class, m.around)
			if len(class) == int(m.size[m.colour[class[0]]]) { // none is untouched, so the largest group keeps the colour
				slices.SortStableFunc(groups, func(a, b []int32) int { return len(b) - len(a) })
				groups = groups[1:]
			}
			moving = append(moving, groups...)
		}
		balanced := true
		for _, group := range moving {
			excess := int32(0)
			for _, v := range group {
				excess += 2*(v/m.n) - 1
			}
			balanced = balanced && excess == 0
			m.split(group...)
		}
		if !balanced {
			m.record("clash")
			return false
		}
		if len(moving) > 0 {
			m.record("refine")
		}
	}
	return true
}

// search tries each partner for the first node, from v on, that still has several.
func (m *matcher) search(v int32) bool {
	for v < m.n && m.size[m.colour[v]] == 2 {
		v++
	}
	if v == m.n {
		return m.verify()
	}
	// Starting further along for each node spares rescanning the partners already taken.
	partners, changes, colours := m.partners[m.stable[v]], len(m.trail), len(m.size)
	for i := range partners {
		u := partners[(i+m.depth)%len(partners)]
		if m.budget--; m.colour[u] != m.colour[v] {
			continue
		}
		if m.budget < 0 || m.ctx.Err() != nil {
			return false
		}
		m.Guesses++
		m.depth++
		m.split(v, u)
		m.record("guess", v, u-m.n)
		if m.refine() && m.search(v) {
			return true
		}
		m.depth--
		for _, change := range slices.Backward(m.trail[changes:]) {
			m.recolour(change[0], change[1])
		}
		m.trail, m.size = m.trail[:changes], m.size[:colours]
		m.takePending()
	}
	return false
}

// verify checks the map that the colours give, edge by edge.
func (m *matcher) verify() bool {
	owner, image := make([]int32, len(m.size)), make([]int32, m.n)
	for v := range m.n {
		owner[m.colour[m.n+v]] = v
	}
	for v := range image {
		image[v] = owner[m.colour[v]]
	}
	joined := make([]int32, m.n) // v+1 where the image of v has an arc
	for v := range m.n {
		want, _ := m.graphs[0].Out().Of(v)
		have, _ := m.graphs[1].Out().Of(image[v])
		for _, u := range have {
			joined[u] = v + 1
		}
		if slices.ContainsFunc(want, func(u int32) bool { return joined[image[u]] != v+1 }) {
			return false
		}
	}
	m.Map = image
	return true
}

func (m *matcher) record(kind string, pair ...int32) {
	if len(m.Frames) < m.maxFrames {
		m.Frames = append(m.Frames, ColourFrame{kind, m.depth, pair, slices.Clone(m.colour)})
	}
}
