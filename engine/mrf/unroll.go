package mrf

import "slices"

// A Tree is a computation tree: one node for each non-backtracking walk from its root.
// After Depth undamped rounds, the root variable's belief equals the exact marginal of
// node 0 in Model (Weiss 2000, "Correctness of local probability propagation in
// graphical models with loops").
type Tree struct {
	Depth    int
	Variable []int32 // of which each node is a copy; nodes come level by level
	Parent   []int32 // -1 for the root
	Level    []int32
	Message  []int32 // the number of the message that goes up to the parent; -1 for the root
	Model    *Model
}

// Unroll returns the computation tree of a variable, with as many of depth levels as
// fit in maxNodes.
func (m *Model) Unroll(root int32, depth, maxNodes int) *Tree {
	slots, t := m.slots(), &Tree{Model: &Model{}}
	var through []int32 // the factor by which each node was reached
	add := func(v, parent int32, at slot) int32 {
		t.Variable, t.Parent = append(t.Variable, v), append(t.Parent, parent)
		t.Level, t.Message = append(t.Level, int32(t.Depth)), append(t.Message, at.number)
		t.Model.Unary, through = append(t.Model.Unary, m.Unary[v]), append(through, at.factor)
		return int32(len(through) - 1)
	}
	add(root, -1, slot{factor: -1, number: -1})
	for lo, hi := 0, 1; t.Depth < depth; lo, hi = hi, len(through) {
		onward := func(visit func(node int32, at slot)) {
			for node := lo; node < hi; node++ {
				for _, at := range slots[t.Variable[node]] {
					if at.factor != through[node] {
						visit(int32(node), at)
					}
				}
			}
		}
		size := hi
		onward(func(_ int32, at slot) { size += len(m.Factors[at.factor].Scope) - 1 })
		if size > maxNodes {
			break
		}
		t.Depth++
		onward(func(node int32, at slot) {
			f := m.Factors[at.factor]
			scope := make([]int32, len(f.Scope))
			for i, v := range f.Scope {
				if scope[i] = node; int32(i) != at.position {
					scope[i] = add(v, node, at)
				}
			}
			t.Model.Factors = append(t.Model.Factors, Factor{scope, f.Log})
		})
	}
	return t
}

// Across places each node from 0 to 1, above the middle of its evenly spaced leaves.
func (t *Tree) Across() []float32 {
	leaves, next := make([]int, len(t.Parent)), make([]int, len(t.Parent))
	for node, parent := range slices.Backward(t.Parent) {
		if leaves[node] = max(1, leaves[node]); parent >= 0 {
			leaves[parent] += leaves[node]
		}
	}
	x := make([]float32, len(t.Parent))
	for node, parent := range t.Parent {
		if parent >= 0 {
			next[node] = next[parent]
			next[parent] += leaves[node]
		}
		x[node] = float32(2*next[node]+leaves[node]) / float32(2*leaves[0])
	}
	return x
}
