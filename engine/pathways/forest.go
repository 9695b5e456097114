package pathways

import (
	"maps"
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// An Arc leads from a parent to its child.
type Arc struct{ From, To int32 }

// A Tree is a root and its arcs, each after the arc that reaches its tail.
type Tree struct {
	Root int32
	Arcs []Arc
}

// A Forest is a list of disjoint trees, largest first.
type Forest []Tree

// expandPaths expands a forest of the closure, given as each node's parent.
func (p *Problem) expandPaths(parent map[int32]int32) Forest {
	var roots []int32
	var arcs []Arc
	children := childrenOf(parent)
	for _, u := range slices.Sorted(maps.Keys(children)) {
		if u == none {
			roots = children[u]
			continue
		}
		p.search.from(u, p.start+2*Tolerance, forwards)
		for _, v := range children[u] {
			for ; v != u; v = p.search.via[v] {
				arcs = append(arcs, Arc{p.search.via[v], v})
			}
		}
	}
	return p.expand(roots, arcs)
}

// childrenOf lists each parent's children in rising order, the roots under none.
func childrenOf(parent map[int32]int32) map[int32][]int32 {
	children := map[int32][]int32{}
	for _, v := range slices.Sorted(maps.Keys(parent)) {
		children[parent[v]] = append(children[parent[v]], v)
	}
	return children
}

// expand returns the lightest forest within overlapping paths, whose trees start at some
// of the given roots, and prunes it.
func (p *Problem) expand(roots []int32, arcs []Arc) Forest {
	nodes := slices.Clone(roots)
	for _, a := range arcs {
		nodes = append(nodes, a.To)
	}
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	place := func(v int32) int32 {
		i, _ := slices.BinarySearch(nodes, v)
		return int32(i)
	}
	virtual := int32(len(nodes))
	var all []weighted
	for _, a := range arcs {
		all = append(all, weighted{place(a.From), place(a.To), p.step[a.From]})
	}
	for _, v := range roots {
		all = append(all, weighted{virtual, place(v), p.start})
	}
	above := minimumArborescence(len(nodes), all)

	// Only the nodes on the way up from a mark are needed.
	parent := map[int32]int32{}
	for _, v := range p.marks {
		for i := place(v); i != virtual; i = above[i] {
			if _, known := parent[nodes[i]]; known {
				break
			}
			if parent[nodes[i]] = none; above[i] != virtual {
				parent[nodes[i]] = nodes[above[i]]
			}
		}
	}
	children := childrenOf(parent)
	forest := Forest{}
	for _, root := range children[none] {
		for !p.marked[root] && len(children[root]) == 1 {
			root = children[root][0]
		}
		tree := Tree{Root: root}
		for i, u := 0, root; ; i++ {
			for _, v := range children[u] {
				tree.Arcs = append(tree.Arcs, Arc{u, v})
			}
			if i == len(tree.Arcs) {
				break
			}
			u = tree.Arcs[i].To
		}
		forest = append(forest, tree)
	}
	slices.SortStableFunc(forest, func(a, b Tree) int { return len(b.Arcs) - len(a.Arcs) })
	return forest
}

// Weight returns the search weight W.
func (p *Problem) Weight(forest Forest) (w float64) {
	for _, tree := range forest {
		w += p.start
		for _, a := range tree.Arcs {
			w += p.step[a.From]
		}
	}
	return w
}

// Bits is a description length, item by item. For a tree T with m marks, in which node v
// has c(v) children:
type Bits struct {
	Parts    float64 `json:"parts"`    // log n, once: how many trees there are
	Roots    float64 `json:"roots"`    // log n for each tree
	Branches float64 `json:"branches"` // LN(c(v) + 1) for each node: how many children
	Choices  float64 `json:"choices"`  // log C(d(v), c(v)) for each node: which neighbours
	Marks    float64 `json:"marks"`    // log |T| + log C(|T|, m): how many marks, and which
}

// Total returns the description length L.
func (b Bits) Total() float64 { return b.Parts + b.Roots + b.Branches + b.Choices + b.Marks }

// Bits returns the description length of a forest.
func (p *Problem) Bits(forest Forest) Bits {
	b := Bits{Parts: p.start}
	for _, tree := range forest {
		nodes, children := tree.Nodes(), map[int32]int{}
		for _, a := range tree.Arcs {
			children[a.From]++
		}
		marks := 0
		for _, v := range nodes {
			b.Branches += universalCode(children[v] + 1)
			b.Choices += logChoose(p.adj.Degree(v), children[v])
			if p.marked[v] {
				marks++
			}
		}
		b.Roots += p.start
		b.Marks += math.Log2(float64(len(nodes))) + logChoose(len(nodes), marks)
	}
	return b
}

// Nodes lists the root and then the head of each arc.
func (t Tree) Nodes() []int32 {
	nodes := []int32{t.Root}
	for _, a := range t.Arcs {
		nodes = append(nodes, a.To)
	}
	return nodes
}

// Marked reports whether v is marked.
func (p *Problem) Marked(v int32) bool { return p.marked[v] }

func logChoose(n, k int) float64 { return max(0, numeric.LogChoose(n, k)/math.Ln2) }

// universalCode returns LN(z) = log 2.865064 + log z + log log z + …, over the positive
// terms, for z ≥ 1 (Rissanen 1983, "A universal prior for integers and estimation by
// minimum description length").
func universalCode(z int) float64 {
	bits := math.Log2(2.865064)
	for x := math.Log2(float64(z)); x > 0; x = math.Log2(x) {
		bits += x
	}
	return bits
}
