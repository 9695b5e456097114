// Package pathways finds the groups and connecting paths that describe a few marked
// nodes in the fewest bits, after Dot2Dot (Akoglu, Vreeken, Tong, Chau, Tatti and
// Faloutsos 2013, "Mining connection pathways for marked nodes in large graphs").
//
// An answer is a forest of rooted trees along the edges of an undirected graph that
// covers the marks. The methods minimise its search weight
//
//	W = (number of trees)·log n + Σ over arcs u→v of log d(u),
//
// and its description length L then scores it. Logarithms are base 2.
package pathways

import (
	"context"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
)

// A Method is one way to search.
type Method string

// The methods.
const (
	// Components joins marks that are neighbours, and uses no connector.
	Components Method = "components"
	// Arborescence takes the minimum arborescence of the paths between marks.
	Arborescence Method = "arborescence"
	// Level1 hangs marks under the mark that reaches most of them.
	Level1 Method = "level1"
	// LevelK improves on Level1 by putting in hubs, level by level.
	LevelK Method = "levelk"
	// Exact finds the least W, for few marks.
	Exact Method = "exact"
)

// Methods lists the methods, with the simplest first.
var Methods = []Method{Components, Arborescence, Level1, LevelK, Exact}

// MaxMarks is the most marks that a problem may have: each pair of them may be joined by a path.
const MaxMarks = 3000

// Tolerance is the difference below which two costs are the same.
const Tolerance = 1e-9

// A Problem is a graph and its marks. It serves one goroutine.
type Problem struct {
	// Depth is the k of [LevelK].
	Depth int

	adj    *graph.Adjacency
	marks  []int32 // rising
	marked []bool
	step   []float64 // log d(v), the weight of every arc out of v
	start  float64   // log n, the weight of a new tree
	search search
}

// New returns the problem of covering the given distinct nodes of an undirected graph.
func New(g *graph.Graph, marks []int32) (*Problem, error) {
	if len(marks) > MaxMarks {
		return nil, fmt.Errorf("%d nodes are marked, and pathways can be found for %d", len(marks), MaxMarks)
	}
	n := g.Nodes()
	p := &Problem{
		Depth: 3, adj: g.Out(), marks: slices.Sorted(slices.Values(marks)),
		marked: make([]bool, n), step: make([]float64, n), start: math.Log2(float64(max(n, 1))),
	}
	for _, v := range marks {
		p.marked[v] = true
	}
	for v := range int32(n) {
		p.step[v] = math.Log2(float64(max(1, p.adj.Degree(v))))
	}
	p.search = newSearch(p.adj, p.step)
	return p, nil
}

// Solve returns the forest that a method finds.
func (p *Problem) Solve(ctx context.Context, method Method) (forest Forest, err error) {
	switch method {
	case Components:
		forest = p.Through(nil)
	case Arborescence:
		forest = p.arborescence(ctx)
	case Level1:
		forest = p.levels(ctx, 1)
	case LevelK:
		forest = p.levels(ctx, p.Depth)
	default:
		forest, err = p.exact(ctx)
	}
	if err != nil {
		return nil, err
	}
	return forest, ctx.Err()
}

// Quick reports whether a method takes well under a second on this problem.
func (p *Problem) Quick(method Method) bool {
	m := len(p.marks)
	switch method {
	case Exact:
		return m <= maxExactMarks && math.Pow(3, float64(m))*float64(len(p.marked))+math.Pow(2, float64(m))*float64(10*len(p.adj.Node)) <= 4e7
	case Level1, LevelK:
		return m <= 200
	}
	return true
}

// Alone returns the naive answer, in which every mark is a tree of its own.
func (p *Problem) Alone() Forest { return p.expand(p.marks, nil) }

// closure returns the arcs between marks, by their place among the marks, whose path
// weighs less than a new tree.
func (p *Problem) closure(ctx context.Context) (arcs []weighted) {
	for i, u := range p.marks {
		if ctx.Err() != nil {
			break
		}
		for _, v := range p.search.from(u, p.start, forwards) {
			if p.marked[v] && v != u {
				j, _ := slices.BinarySearch(p.marks, v)
				arcs = append(arcs, weighted{int32(i), int32(j), p.search.dist[v]})
			}
		}
	}
	return arcs
}

func (p *Problem) arborescence(ctx context.Context) Forest {
	arcs, root := p.closure(ctx), int32(len(p.marks))
	for i := range root {
		arcs = append(arcs, weighted{root, i, p.start})
	}
	parent := map[int32]int32{}
	for i, from := range minimumArborescence(len(p.marks), arcs) {
		if parent[p.marks[i]] = none; from != root {
			parent[p.marks[i]] = p.marks[from]
		}
	}
	return p.expandPaths(parent)
}
