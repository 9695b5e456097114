package mrf

import (
	"container/heap"
	"fmt"
	"maps"
	"slices"
)

// Limits of exact elimination.
const (
	MaxExactVariables = 100_000
	MaxExactEntries   = 1 << 24 // in all its tables together
)

// ErrTooLarge says that a model is past the limits of exact elimination.
var ErrTooLarge = fmt.Errorf("the model is too large to solve exactly, which is limited to %d variables and %d table entries; use the method bp or glauber",
	MaxExactVariables, MaxExactEntries)

// plan returns the cliques of the cheaper of two elimination orders: fewest neighbours
// first, and the variables' own order, which suits grids. A clique ends with the
// variable that it eliminates. They are nil if their tables would pass the budget of entries.
func (m *Model) plan(budget int) (cliques [][]int32, entries int) {
	if m.Variables() > MaxExactVariables {
		return nil, budget
	}
	cliques, entries = m.eliminate(true, budget)
	if other, fewer := m.eliminate(false, entries); other != nil {
		return other, fewer
	}
	return cliques, entries
}

// eliminate returns the cliques of one order and their total size, or nil and the
// budget as soon as that is spent.
func (m *Model) eliminate(byDegree bool, budget int) (cliques [][]int32, entries int) {
	near := make([]map[int32]bool, m.Variables())
	for v := range near {
		near[v] = map[int32]bool{}
	}
	join := func(scope []int32) {
		for i, u := range scope {
			for _, v := range scope[:i] {
				near[u][v], near[v][u] = true, true
			}
		}
	}
	for _, f := range m.Factors {
		join(f.Scope)
	}
	rank := func(v int32) int64 {
		if byDegree {
			return int64(len(near[v]))<<32 | int64(v)
		}
		return int64(v)
	}
	var queue ranks
	for v := range near {
		heap.Push(&queue, rank(int32(v)))
	}
	cliques = [][]int32{}
	for len(queue) > 0 {
		top, _ := heap.Pop(&queue).(int64)
		v := int32(top)
		if near[v] == nil || top != rank(v) {
			continue
		}
		rest, size := slices.Sorted(maps.Keys(near[v])), m.States(v)
		for _, u := range rest {
			size = min(size*max(2, m.States(u)), budget+1)
		}
		if entries += size; entries > budget {
			return nil, budget
		}
		join(rest)
		for _, u := range rest {
			delete(near[u], v)
			heap.Push(&queue, rank(u))
		}
		near[v], cliques = nil, append(cliques, append(rest, v))
	}
	return cliques, entries
}

// ranks is a heap with the least on top.
type ranks []int64

func (r ranks) Len() int           { return len(r) }
func (r ranks) Less(i, j int) bool { return r[i] < r[j] }
func (r ranks) Swap(i, j int)      { r[i], r[j] = r[j], r[i] }
func (r *ranks) Push(x any)        { *r = append(*r, x.(int64)) }
func (r *ranks) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
