package pathways

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// none is the parent of a root.
const none = -1

// A direction tells whether a search follows paths out of its sources or into them.
type direction bool

const forwards, backwards direction = true, false

// A search is Dijkstra's algorithm with a bound. It costs what it reaches, not the graph's size.
type search struct {
	adj     *graph.Adjacency
	step    []float64
	dist    []float64 // +Inf where it has not been
	via     []int32   // the node from which each was reached
	reached []int32
	heap    graph.Frontier
}

func newSearch(adj *graph.Adjacency, step []float64) search {
	return search{adj: adj, step: step, dist: slices.Repeat([]float64{math.Inf(1)}, len(step)), via: make([]int32, len(step))}
}

// from returns the nodes whose path from the source, or backwards to it, weighs less than the bound.
func (s *search) from(source int32, bound float64, dir direction) []int32 {
	s.reset()
	s.offer(source, none, 0)
	return s.run(bound, dir)
}

func (s *search) reset() {
	for _, v := range s.reached {
		s.dist[v] = math.Inf(1)
	}
	s.reached = s.reached[:0]
}

func (s *search) run(bound float64, dir direction) []int32 {
	for bound -= Tolerance; len(s.heap) > 0; {
		top := s.heap.Pop()
		u, d := top.Node, top.Key
		if d > s.dist[u] || dir == forwards && d+s.step[u] >= bound {
			continue
		}
		for _, v := range s.adj.Node[s.adj.Start[u]:s.adj.Start[u+1]] {
			tail := v
			if dir == forwards {
				tail = u
			}
			if next := d + s.step[tail]; next < bound && next < s.dist[v]-Tolerance {
				s.offer(v, u, next)
			}
		}
	}
	return s.reached
}

func (s *search) offer(v, via int32, dist float64) {
	if math.IsInf(s.dist[v], 1) {
		s.reached = append(s.reached, v)
	}
	s.dist[v], s.via[v] = dist, via
	s.heap.Push(v, dist)
}
