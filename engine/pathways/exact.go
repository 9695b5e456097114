package pathways

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// Limits of the exact method, whose table has a cell for every node and set of marks.
const (
	maxExactMarks = 12
	maxExactCells = 1 << 24
)

// exact minimises W by dynamic programming over the sets X of marks (after Dreyfus and
// Wagner 1971, "The Steiner problem in graphs"), in O(3^m·n + 2^m·e·log n):
//
//	A(X, v) = the lightest tree from v that covers X: it takes an arc, or splits X at v
//	F(X)    = the lightest forest that covers X: one tree and the forest of the rest
//
// A tree that weighs F(X) or more could give way to that forest, so it is not pursued.
func (p *Problem) exact(ctx context.Context) (Forest, error) {
	n, m := len(p.marked), len(p.marks)
	if most := min(maxExactMarks, bits.Len(uint(maxExactCells/max(n, 1)))-1); m > most {
		return nil, fmt.Errorf("the exact method takes at most %d marks on a network of %d nodes, not %d; use another method", max(most, 0), n, m)
	}
	sets := 1 << m
	tree := make([][]float64, sets)
	move := make([][]int32, sets) // the next node, or −1 − Y to split off the set Y, which is empty at a mark
	forest, first, root := make([]float64, sets), make([]int, sets), make([]int32, sets)
	for x := 1; x < sets; x++ {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		a, how := slices.Repeat([]float64{math.Inf(1)}, n), make([]int32, n)
		tree[x], move[x], forest[x] = a, how, math.Inf(1)
		if x&(x-1) == 0 {
			v := p.marks[bits.TrailingZeros(uint(x))]
			a[v], how[v] = 0, -1
		}
		for y := (x - 1) & x; y > x^y; y = (y - 1) & x {
			left, right := tree[y][:n], tree[x^y][:n]
			for v := range a {
				if w := left[v] + right[v]; w < a[v] {
					a[v], how[v] = w, int32(-1-y)
				}
			}
			if w := forest[y] + forest[x^y]; w < forest[x] {
				forest[x], first[x] = w, y
			}
		}
		// The best root splits X or is a mark, since an arc more never helps it.
		for v, w := range a {
			if p.start+w < forest[x]-Tolerance {
				forest[x], first[x], root[x] = p.start+w, x, int32(v)
			}
		}
		p.search.reset()
		for v, w := range a {
			if w < forest[x] {
				p.search.offer(int32(v), how[v], w)
			}
		}
		for _, v := range p.search.run(forest[x], backwards) {
			a[v], how[v] = p.search.dist[v], p.search.via[v]
		}
	}

	var roots []int32
	var arcs []Arc
	var grow func(x int, v int32)
	grow = func(x int, v int32) {
		for ; move[x][v] >= 0; v = move[x][v] {
			arcs = append(arcs, Arc{v, move[x][v]})
		}
		if y := int(-1 - move[x][v]); y > 0 {
			grow(y, v)
			grow(x^y, v)
		}
	}
	for todo := []int{sets - 1}; len(todo) > 0 && m > 0; todo = todo[1:] {
		if x := todo[0]; first[x] == x {
			roots = append(roots, root[x])
			grow(x, root[x])
		} else {
			todo = append(todo, first[x], x^first[x])
		}
	}
	return p.expand(roots, arcs), nil
}
