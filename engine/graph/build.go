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
	first := firstRecords(len(ids), directed, r)

	// A first record's slot in first is reused for the number of its edge.
	kept := int32(0)
	var reversed []int // records that run against their edge
	var reversedWeight []float64
	for i, u := range r.From {
		switch v := r.To[i]; {
		case u == v:
			g.Origin.SelfLoops++
		case int(first[i]) == i:
			first[i] = kept
			r.From[kept], r.To[kept] = u, v
			if r.Weight != nil {
				r.Weight[kept] = r.Weight[i]
			}
			kept++
		default:
			g.Origin.Duplicates++
			e := first[first[i]]
			if r.From[e] != u {
				reversed = append(reversed, int(e))
				if r.Weight != nil {
					reversedWeight = append(reversedWeight, r.Weight[i])
				}
			} else if r.Weight != nil {
				r.Weight[e] += r.Weight[i]
			}
		}
	}
	g.From, g.To = slices.Clip(r.From[:kept]), slices.Clip(r.To[:kept])
	if r.Weight != nil {
		g.Weight = slices.Clip(r.Weight[:kept])
	}
	g.mergeReversed(reversed, reversedWeight)
	return g
}

// firstRecords returns, for each record, the first record of the same edge.
func firstRecords(n int, directed bool, r Records) []int32 {
	low, high := r.From, r.To
	if !directed {
		low, high = make([]int32, len(low)), make([]int32, len(low))
		for i, u := range r.From {
			low[i], high[i] = min(u, r.To[i]), max(u, r.To[i])
		}
	}
	byLow := adjacency(n, low, high, false)
	first := make([]int32, len(low))
	seen := make([]struct{ from, record int32 }, n) // the last row to mention each node, plus 1
	for u := range int32(n) {
		others, records := byLow.Of(u)
		for i, v := range others {
			s := &seen[v]
			if s.from != u+1 {
				s.from, s.record = u+1, records[i]
			}
			first[records[i]] = s.record
		}
	}
	return first
}

// mergeReversed folds in the records that list an undirected edge backwards.
func (g *Graph) mergeReversed(edges []int, weights []float64) {
	if edges == nil {
		return
	}
	t := &g.TwoWay
	slot := make([]int32, g.Edges()) // position in TwoWay, plus 1
	for i, e := range edges {
		if slot[e] == 0 {
			t.Edges = append(t.Edges, int32(e))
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
