package netinfer

import (
	"math"
	"slices"

	"cascadelab/engine/cascades"
	"cascadelab/engine/graph"
)

// Network returns some edges as a directed graph on the set's nodes, weighted by their chances.
func Network(set *cascades.Set, edges []Edge) *graph.Graph {
	r := graph.Records{Weight: []float64{}}
	for _, e := range edges {
		r.AddWeighted(int(e.From), int(e.To), math.Ceil(1e4*e.Chance)/1e4)
	}
	g := graph.New(set.IDs, true, r)
	g.Labels = set.Labels
	return g
}

// Groups splits a graph into closely knit groups, ignoring direction and weights, by
// raising modularity: nodes move to the best neighbouring group, groups become nodes, and
// so on (Blondel, Guillaume, Lambiotte and Lefebvre 2008, "Fast unfolding of communities
// in large networks"). Groups are numbered from the largest; a node with no edge gets −1.
//
// The clusters of the edge mixture are far too many to serve as groups.
func Groups(g *graph.Graph) (group []int32, count int) {
	n := g.Nodes()
	group = make([]int32, n)
	for v := range group {
		group[v] = int32(v)
	}
	for moved := true; moved; {
		neighbours := make([][]int32, n) // of each group, once for every edge
		for e, u := range g.From {
			a, b := group[u], group[g.To[e]]
			neighbours[a] = append(neighbours[a], b)
			neighbours[b] = append(neighbours[b], a)
		}
		var home []int32
		home, moved = moveNodes(neighbours, 2*g.Edges())
		for v := range group {
			group[v] = home[group[v]]
		}
	}
	size, order := make([]int, n), []int32{}
	for _, k := range group {
		if size[k]++; size[k] == 2 {
			order = append(order, k)
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return size[b] - size[a] })
	number := slices.Repeat([]int32{-1}, n)
	for i, k := range order {
		number[k] = int32(i)
	}
	for v, k := range group {
		group[v] = number[k]
	}
	return group, len(order)
}

// moveNodes starts every node alone, and moves nodes for as long as modularity rises.
func moveNodes(neighbours [][]int32, ends int) (home []int32, moved bool) {
	n := len(neighbours)
	home, volume, ties := make([]int32, n), make([]int, n), make([]int, n)
	for v := range home {
		home[v], volume[v] = int32(v), len(neighbours[v])
	}
	for again := true; again; {
		again = false
		for v, list := range neighbours {
			for _, u := range list {
				if int(u) != v {
					ties[home[u]]++
				}
			}
			best := home[v]
			volume[best] -= len(list)
			gain := func(k int32) int { return ties[k]*ends - volume[k]*len(list) }
			for _, u := range list {
				if gain(home[u]) > gain(best) {
					best, again, moved = home[u], true, true
				}
			}
			for _, u := range list {
				ties[home[u]] = 0
			}
			home[v], volume[best] = best, volume[best]+len(list)
		}
	}
	return home, moved
}
