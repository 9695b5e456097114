package graph

import (
	"slices"
	"strconv"
)

// Records are edges as a file or a generator lists them, with any loops and repeats.
type Records struct {
	From, To []int32
	Weight   []float64 // nil if unweighted
}

// Add appends an unweighted record.
func (r *Records) Add(from, to int) {
	r.From = append(r.From, int32(from))
	r.To = append(r.To, int32(to))
}

// AddWeighted appends a weighted record.
func (r *Records) AddWeighted(from, to int, weight float64) {
	r.Add(from, to)
	r.Weight = append(r.Weight, weight)
}

// Numbered returns the ids "0" to "n-1".
func Numbered(n int) []string {
	ids := make([]string, n)
	for v := range ids {
		ids[v] = strconv.Itoa(v)
	}
	return ids
}

// New builds a graph in O(n + m), and takes over the records' arrays.
//
// Loops are dropped. Repeats merge into the first record of their edge, and their
// weights add up. The exception is an undirected edge listed in both directions
// with the same weight: that is one edge written twice, and keeps that weight.
func New(ids []string, directed bool, r Records) *Graph {
	g := &Graph{Directed: directed, IDs: ids, derived: new(derived)}
	g.Origin.SelfLoops, g.Origin.Duplicates = markRepeats(len(ids), directed, r)
	g.From, g.To, g.Weight = slices.Clip(r.From), slices.Clip(r.To), slices.Clip(r.Weight)
	if g.Origin.SelfLoops+g.Origin.Duplicates > 0 {
		g.merge()
	}
	return g
}

// markRepeats counts loops and repeats, and sets the To of each repeat to ^i, where i is the
// first record of its edge. It visits the records of one node after another, so that a mark
// on each other end finds the repeats.
func markRepeats(n int, directed bool, r Records) (loops, repeats int) {
	ends := func(i int) (u, v int32) {
		if u, v = r.From[i], r.To[i]; directed {
			return u, v
		}
		return min(u, v), max(u, v)
	}
	seen := make([]struct{ from, record int32 }, n) // the last node to lead to each, plus 1
	visit := func(u, v, record int32) {
		switch s := &seen[v]; {
		case u == v:
			loops++
		case s.from == u+1:
			r.To[record] = ^s.record
			repeats++
		default:
			s.from, s.record = u+1, record
		}
	}

	// Many files list the edges node by node, and need no sorting.
	sorted, last := true, int32(0)
	for i := 0; i < len(r.From) && sorted; i++ {
		u, _ := ends(i)
		sorted, last = u >= last, u
	}
	if sorted {
		for i := range r.From {
			u, v := ends(i)
			visit(u, v, int32(i))
		}
		return loops, repeats
	}

	next := make([]int32, n+1)
	for i := range r.From {
		u, _ := ends(i)
		next[u+1]++
	}
	for u := range n {
		next[u+1] += next[u]
	}
	byNode := make([]struct{ to, record int32 }, len(r.From))
	for i := range r.From {
		u, v := ends(i)
		entry := &byNode[next[u]]
		entry.to, entry.record = v, int32(i)
		next[u]++
	}
	start := int32(0)
	for u, end := range next[:n] {
		for _, entry := range byNode[start:end] {
			visit(int32(u), entry.to, entry.record)
		}
		start = end
	}
	return loops, repeats
}

// merge drops the loops, and folds each marked repeat into its edge.
func (g *Graph) merge() {
	edgeOf := make([]int32, len(g.From)) // for each first record
	kept := int32(0)
	var reversed []int32 // the edges of the records that run against them
	var reversedWeight []float64
	for i, u := range g.From {
		switch v := g.To[i]; {
		case u == v:
		case v >= 0:
			edgeOf[i], g.From[kept], g.To[kept] = kept, u, v
			if g.Weight != nil {
				g.Weight[kept] = g.Weight[i]
			}
			kept++
		case g.From[edgeOf[^v]] != u:
			if reversed == nil {
				reversed = make([]int32, 0, g.Origin.Duplicates)
			}
			if reversed = append(reversed, edgeOf[^v]); g.Weight != nil {
				reversedWeight = append(reversedWeight, g.Weight[i])
			}
		case g.Weight != nil:
			g.Weight[edgeOf[^v]] += g.Weight[i]
		}
	}
	g.From, g.To = slices.Clip(g.From[:kept]), slices.Clip(g.To[:kept])
	if g.Weight != nil {
		g.Weight = slices.Clip(g.Weight[:kept])
	}
	g.mergeReversed(reversed, reversedWeight)
}

// mergeReversed folds in the records that list an undirected edge backwards.
func (g *Graph) mergeReversed(edges []int32, weights []float64) {
	if edges == nil {
		return
	}
	t := &g.TwoWay
	slot := make([]int32, g.Edges()) // position in TwoWay, plus 1
	for i, e := range edges {
		if slot[e] == 0 {
			t.Edges = append(t.Edges, e)
			slot[e] = int32(len(t.Edges))
			if weights != nil {
				t.Forward, t.Back = append(t.Forward, g.Weight[e]), append(t.Back, 0)
			}
		}
		if weights != nil {
			t.Back[slot[e]-1] += weights[i]
		}
	}
	for i, back := range t.Back {
		if back != t.Forward[i] {
			g.Weight[t.Edges[i]] += back
		}
	}
}

// WithDirection returns the graph that g's records give when read as directed,
// or as undirected.
func (g *Graph) WithDirection(directed bool) *Graph {
	if directed == g.Directed {
		return g
	}
	r := Records{slices.Clone(g.From), slices.Clone(g.To), slices.Clone(g.Weight)}
	for i, e := range g.TwoWay.Edges {
		r.Add(int(g.To[e]), int(g.From[e]))
		if r.Weight != nil {
			r.Weight[e] = g.TwoWay.Forward[i]
			r.Weight = append(r.Weight, g.TwoWay.Back[i])
		}
	}
	turned := New(g.IDs, directed, r)
	turned.Labels, turned.X, turned.Y, turned.Attributes = g.Labels, g.X, g.Y, g.Attributes
	turned.Origin = Origin{SelfLoops: g.Origin.SelfLoops, Duplicates: g.Origin.Duplicates + g.Edges() - turned.Edges()}
	return turned
}
