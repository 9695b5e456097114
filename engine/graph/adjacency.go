package graph

// An Adjacency lists each node's neighbours on one side, in edge order.
type Adjacency struct {
	Start []int32 // node v owns positions Start[v] to Start[v+1]
	Node  []int32 // the neighbour at each position
	Arc   []int32 // the arc that joins them
}

// Of returns v's neighbours and the arcs that join v to them.
func (a *Adjacency) Of(v int32) (nodes, arcs []int32) {
	lo, hi := a.Start[v], a.Start[v+1]
	return a.Node[lo:hi], a.Arc[lo:hi]
}

// Degree returns the number of v's neighbours.
func (a *Adjacency) Degree(v int32) int { return int(a.Start[v+1] - a.Start[v]) }

// Out returns the arcs that leave each node.
func (g *Graph) Out() *Adjacency {
	d := g.derived
	d.outOnce.Do(func() { d.out = adjacency(g.Nodes(), g.From, g.To, !g.Directed) })
	return d.out
}

// In returns the arcs that enter each node.
func (g *Graph) In() *Adjacency {
	d := g.derived
	d.inOnce.Do(func() {
		if g.Directed {
			d.in = adjacency(g.Nodes(), g.To, g.From, false)
			return
		}
		out := g.Out()
		d.in = &Adjacency{out.Start, out.Node, make([]int32, len(out.Arc))}
		for i, arc := range out.Arc {
			d.in.Arc[i] = arc ^ 1
		}
	})
	return d.in
}

// adjacency groups edges by their from end, or by both ends, in O(n + m).
func adjacency(n int, from, to []int32, bothWays bool) *Adjacency {
	start := make([]int32, n+2)
	for e, u := range from {
		start[u+2]++
		if bothWays {
			start[to[e]+2]++
		}
	}
	for v := 2; v < len(start); v++ {
		start[v] += start[v-1]
	}
	a := &Adjacency{start[:n+1], make([]int32, start[n+1]), make([]int32, start[n+1])}
	next := start[1:] // filling moves each entry on to the start of the following node
	for e, u := range from {
		v, arc := to[e], int32(e)
		if bothWays {
			arc *= 2
			a.Node[next[v]], a.Arc[next[v]] = u, arc+1
			next[v]++
		}
		a.Node[next[u]], a.Arc[next[u]] = v, arc
		next[u]++
	}
	return a
}

// Components numbers the connected components, ignoring direction, in the order
// of their first nodes. It returns each node's component and each component's size.
func (g *Graph) Components() (component []int32, sizes []int) {
	parent := NewSets(g.Nodes())
	for e, u := range g.From {
		parent.Join(u, g.To[e])
	}
	component = make([]int32, len(parent))
	for v := range parent {
		if r := parent.Root(int32(v)); int(r) == v {
			component[v] = int32(len(sizes))
			sizes = append(sizes, 0)
		} else {
			component[v] = component[r]
		}
		sizes[component[v]]++
	}
	return component, sizes
}
