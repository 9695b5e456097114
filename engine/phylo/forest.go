package phylo

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// MaxReconstructed limits the leaves times the sites for the methods that estimate inner
// sequences, and MaxCherryLeaves the leaves for cherry picking.
const (
	MaxReconstructed = 20_000_000
	MaxCherryLeaves  = 1024
)

// A node of a forest knows its expected state at each site, given the leaves below it.
type node struct {
	id       int32
	parent   *node
	children []*node
	length   float64
	m        []float32
	q        float64   // the mean of m²
	leaves   uint64    // a hash of the set of leaves below
	known    []float32 // distances to nodes with lower ids; NaN until measured
}

// A forest grows from the leaves, and records its history.
type forest struct {
	data    *Alignment
	nodes   []*node // by id, with nil for those undone
	roots   []*node
	round   int
	history History
}

func newForest(a *Alignment) (*forest, error) {
	if len(a.rows)*a.Sites > MaxReconstructed {
		return nil, fmt.Errorf("this method is limited to %d million characters, and the alignment has %d sequences of %d sites; use the method nj", MaxReconstructed/1_000_000, len(a.rows), a.Sites)
	}
	f := &forest{data: a}
	for _, row := range a.rows {
		m := make([]float32, a.Sites)
		for site := range m {
			m[site] = float32(row.state(site))
		}
		f.add(m)
	}
	return f, nil
}

func (f *forest) add(m []float32, children ...*node) *node {
	v := &node{id: int32(len(f.nodes)), children: children, m: m, q: max(1e-12, meanProduct(m, m))}
	if len(children) == 0 {
		v.leaves = rng.Key(0).Bits(int(v.id) + 1)
	}
	for _, child := range children {
		child.parent, v.leaves = v, v.leaves^child.leaves
	}
	f.nodes = append(f.nodes, v)
	f.roots = append(slices.DeleteFunc(f.roots, func(r *node) bool { return r.parent != nil }), v)
	return v
}

// meanProduct sums in short runs, so that float32 loses nothing that matters.
func meanProduct(x, y []float32) float64 {
	const run = 8
	total, i := 0.0, 0
	for ; i+run <= len(x); i += run {
		a, b := (*[run]float32)(x[i:]), (*[run]float32)(y[i:])
		total += float64((float32(a[0]*b[0]) + float32(a[1]*b[1]) + (float32(a[2]*b[2]) + float32(a[3]*b[3]))) +
			(float32(a[4]*b[4]) + float32(a[5]*b[5]) + (float32(a[6]*b[6]) + float32(a[7]*b[7]))))
	}
	for ; i < len(x); i++ {
		total += float64(x[i] * y[i])
	}
	return total / float64(len(x))
}

// distance estimates the path between the true nodes. Dividing mean(m_u·m_v) by q_u·q_v
// removes the bias of reconstruction, as long as the subtrees are right.
func (f *forest) distance(u, v *node) float64 {
	if u.id < v.id {
		u, v = v, u
	}
	if u.known == nil {
		u.known = slices.Repeat([]float32{float32(math.NaN())}, int(u.id))
	}
	if math.IsNaN(float64(u.known[v.id])) {
		var d float64
		if u.children == nil {
			d, _ = f.data.Distance(int(u.id), int(v.id))
		} else {
			d, _ = distanceOf(meanProduct(u.m, v.m)/(u.q*v.q), f.data.Sites)
		}
		u.known[v.id] = float32(d)
	}
	return float64(u.known[v.id])
}

// A cherry is a pair of roots that may be siblings.
type cherry struct {
	u, v      *node
	witnesses []*node // nearest first
	score     float64
}

type metric func(u, v *node) float64

// nearest returns the count nodes of least cost, in order, leaving out u and v.
func nearest(among []*node, count int, u, v *node, cost func(*node) float64) []*node {
	best, costs := make([]*node, 0, count+1), make([]float64, 0, count+1)
	for _, x := range among {
		if x == u || x == v {
			continue
		}
		c, at := cost(x), len(best)
		for at > 0 && c < costs[at-1] {
			at--
		}
		if at < count {
			kept := min(count, len(best)+1)
			best, costs = slices.Insert(best, at, x)[:kept], slices.Insert(costs, at, c)[:kept]
		}
	}
	return best
}

// test scores a pair by the shortest middle edge of any quartet that it forms with two of
// its four nearest witnesses. A fake cherry with a visible intruder scores below 0.
func (d metric) test(u, v *node, witnesses []*node) cherry {
	c := cherry{u, v, nearest(witnesses, 4, u, v, func(x *node) float64 { return d(u, x) + d(v, x) }), math.Inf(1)}
	for i, x := range c.witnesses {
		for _, y := range c.witnesses[:i] {
			c.score = min(c.score, (min(d(u, x)+d(v, y), d(u, y)+d(v, x))-d(u, v)-d(x, y))/2)
		}
	}
	return c
}

// candidates tests each of the roots with its three nearest, and returns the best first.
func (d metric) candidates(roots, witnesses []*node) []cherry {
	var list []cherry
	seen := map[[2]int32]bool{}
	for _, u := range roots {
		for _, v := range nearest(roots, 3, u, u, func(x *node) float64 { return d(u, x) }) {
			if pair := [2]int32{min(u.id, v.id), max(u.id, v.id)}; !seen[pair] {
				seen[pair], list = true, append(list, d.test(u, v, witnesses))
			}
		}
	}
	slices.SortStableFunc(list, func(a, b cherry) int { return cmp.Compare(b.score, a.score) })
	return list
}

func (c cherry) free() bool { return c.u.parent == nil && c.v.parent == nil }

// lengths measures the cherry's two edges against its two nearest witnesses.
func (d metric) lengths(c cherry, least float64) (toU, toV float64) {
	between := d(c.u, c.v)
	for _, x := range c.witnesses[:2] {
		toU += arm(between, d(c.u, x), d(c.v, x)) / 2
	}
	return max(toU, least), max(between-toU, least)
}

// join gives the cherry a parent, by edges no shorter than least.
func (f *forest) join(c cherry, least float64, forced bool) *node {
	c.u.length, c.v.length = metric(f.distance).lengths(c, least)
	thetaU, thetaV, m := numeric.Exp(-c.u.length), numeric.Exp(-c.v.length), make([]float32, f.data.Sites)
	for site := range m {
		m[site] = float32(combine(float64(thetaU*float64(c.u.m[site])), float64(thetaV*float64(c.v.m[site]))))
	}
	parent := f.add(m, c.u, c.v)
	f.history = append(f.history, Step{
		Kind: "join", Round: f.round, Node: parent.id, Children: ids(parent.children),
		Lengths: []float64{c.u.length, c.v.length}, Score: c.score, Witnesses: ids(c.witnesses), Forced: forced,
	})
	return parent
}

// finish joins the last roots.
func (f *forest) finish() History {
	if len(f.roots) < 2 {
		return f.history
	}
	return append(f.history, lastStep(f.round+1, int32(len(f.nodes)), ids(f.roots), func(i, j int) float64 { return f.distance(f.roots[i], f.roots[j]) }))
}

func ids(nodes []*node) []int32 {
	list := make([]int32, len(nodes))
	for i, v := range nodes {
		list[i] = v.id
	}
	return list
}
