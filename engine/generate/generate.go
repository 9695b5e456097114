// Package generate makes undirected networks with nodes named "0", "1", and so on.
// Each generator takes time in proportion to what it makes.
//
// Links name these networks by their parameters, so their output is frozen.
package generate

import (
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// ErdosRenyi joins each pair of n nodes with probability p.
func ErdosRenyi(n int, p float64, key rng.Key) *graph.Graph {
	return Communities(n, 1, p, 0, key)
}

// Communities splits n nodes into groups of consecutive numbers, and joins each pair
// with probability inside within a group and between otherwise. It skips from edge to
// edge (Batagelj and Brandes 2005, "Efficient generation of large random networks").
func Communities(n, groups int, inside, between float64, key rng.Key) *graph.Graph {
	var r graph.Records
	stream := key.Stream()
	join := func(u, from, to int, p float64) {
		for v := float64(from) - 1; p > 0; {
			v += 1 + math.Floor(math.Log(1-stream.Float64())/math.Log1p(-p))
			if v >= float64(to) {
				return
			}
			r.Add(u, int(v))
		}
	}
	for group := range groups {
		end := (group + 1) * n / groups
		for u := group * n / groups; u < end; u++ {
			join(u, u+1, end, inside)
			join(u, end, n, between)
		}
	}
	return graph.New(graph.Numbered(n), false, r)
}

// PreferentialAttachment starts from a clique of links+1 nodes. Each later node joins
// links distinct earlier ones, chosen in proportion to their degree (Barabási and
// Albert 1999, "Emergence of scaling in random networks").
func PreferentialAttachment(n, links int, key rng.Key) *graph.Graph {
	var r graph.Records
	stream := key.Stream()
	for u := 1; u < n; u++ {
		earlier := len(r.From)
		for len(r.From) < earlier+min(u, links) {
			v := len(r.From) - earlier
			if u > links {
				end := stream.IntN(2 * earlier)
				v = int([2][]int32{r.From, r.To}[end%2][end/2])
			}
			if !slices.Contains(r.To[earlier:], int32(v)) {
				r.Add(u, v)
			}
		}
	}
	return graph.New(graph.Numbered(n), false, r)
}

// SmallWorld joins each node of a ring to its reach nearest on either side, and then
// moves the far end of each edge to a random node with probability p (Watts and
// Strogatz 1998, "Collective dynamics of 'small-world' networks").
func SmallWorld(n, reach int, p float64, key rng.Key) *graph.Graph {
	g := Ring(n, reach)
	pair := func(u, v int32) [2]int32 { return [2]int32{min(u, v), max(u, v)} }
	present := make(map[[2]int32]bool, g.Edges())
	for e, u := range g.From {
		present[pair(u, g.To[e])] = true
	}
	stream := key.Stream()
	for e, u := range g.From {
		if stream.Float64() >= p {
			continue
		}
		for range 32 { // a node joined to nearly all others keeps its edge
			if v := int32(stream.IntN(n)); v != u && !present[pair(u, v)] {
				delete(present, pair(u, g.To[e]))
				present[pair(u, v)], g.To[e] = true, v
				break
			}
		}
	}
	return graph.New(g.IDs, false, graph.Records{From: g.From, To: g.To})
}

// Ring joins each node of a circle to its reach nearest on either side.
func Ring(n, reach int) *graph.Graph {
	var r graph.Records
	for u := range n {
		for step := 1; step <= min(reach, n/2); step++ {
			if 2*step < n || u < step {
				r.Add(u, (u+step)%n)
			}
		}
	}
	return onCircle(graph.New(graph.Numbered(n), false, r), 0)
}

// Complete joins every pair.
func Complete(n int) *graph.Graph { return Ring(n, n) }

// Star joins node 0 to all others.
func Star(n int) *graph.Graph { return onCircle(Tree(n, max(n-1, 1)), 1) }

// Tree fills a tree level by level, with the given number of children to a node.
func Tree(n, children int) *graph.Graph {
	var r graph.Records
	for v := 1; v < n; v++ {
		r.Add((v-1)/children, v)
	}
	return graph.New(graph.Numbered(n), false, r)
}

// Grid joins each cell to its four neighbours.
func Grid(rows, columns int) *graph.Graph {
	var r graph.Records
	n := rows * columns
	x, y := make([]float32, n), make([]float32, n)
	for v := range n {
		x[v], y[v] = float32(v%columns), float32(v/columns)
		if (v+1)%columns > 0 {
			r.Add(v, v+1)
		}
		if v+columns < n {
			r.Add(v, v+columns)
		}
	}
	g := graph.New(graph.Numbered(n), false, r)
	g.X, g.Y = x, y
	return g
}

// onCircle places the nodes from first on around a circle, and any before at its centre.
func onCircle(g *graph.Graph, first int) *graph.Graph {
	n := g.Nodes()
	g.X, g.Y = make([]float32, n), make([]float32, n)
	for v := first; v < n; v++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(v-first) / float64(n-first))
		g.X[v], g.Y[v] = float32(sin*float64(n)/4), float32(-cos*float64(n)/4)
	}
	return g
}
