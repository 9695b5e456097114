// Package graph holds a network as flat arrays.
//
// Nodes are numbered from 0 and named by text ids. Edges are distinct and never
// loops. An arc is one direction of an edge: in a directed graph arc e is edge e,
// and in an undirected one arcs 2e and 2e+1 are edge e forwards and backwards.
package graph

import (
	"fmt"
	"sync"
)

// Limits on what a graph may hold.
const (
	MaxNodes = 1 << 24
	MaxEdges = 100_000_000
	// MaxMagnitude bounds the weights and positions that are read or typed, so that sums
	// of them stay finite, in single precision too.
	MaxMagnitude = 1e30
)

// A Graph must not be changed once it is in use; [Graph.Clone] gives a copy to
// change. Optional columns are nil when absent.
type Graph struct {
	Directed bool

	IDs        []string
	Labels     []string  // optional; an empty label means the id
	X, Y       []float32 // optional positions, y growing downwards
	Attributes []Attribute

	From, To []int32
	Weight   []float64 // optional
	TwoWay   TwoWay

	Origin Origin

	derived *derived
}

// An Attribute is a named number per node. NaN marks a missing value.
type Attribute struct {
	Name   string
	Values []float64
}

// TwoWay remembers which edges of an undirected graph were listed in both
// directions, and with what weights, so that [Graph.WithDirection] loses nothing.
type TwoWay struct {
	Edges         []int32
	Forward, Back []float64 // nil in an unweighted graph
}

// Origin tells what happened to the records that a graph was made from.
type Origin struct {
	SelfLoops  int
	Duplicates int
	Notes      []string // what was guessed, repaired or dropped, for the user
}

// derived holds what is computed from a graph on first use.
type derived struct {
	outOnce, inOnce, indexOnce sync.Once

	out, in *Adjacency
	index   map[string]int32
}

// Clone returns a graph that shares g's columns. Replace a column to change it.
func (g *Graph) Clone() *Graph {
	c := *g
	c.derived = new(derived)
	return &c
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return len(g.IDs) }

// Edges returns the number of edges.
func (g *Graph) Edges() int { return len(g.From) }

// Arcs returns the number of arcs.
func (g *Graph) Arcs() int {
	if g.Directed {
		return len(g.From)
	}
	return 2 * len(g.From)
}

// EdgeOf returns the edge that an arc belongs to.
func (g *Graph) EdgeOf(arc int32) int32 {
	if g.Directed {
		return arc
	}
	return arc >> 1
}

// Ends returns the tail and head of an arc.
func (g *Graph) Ends(arc int32) (from, to int32) {
	e := g.EdgeOf(arc)
	if !g.Directed && arc&1 == 1 {
		return g.To[e], g.From[e]
	}
	return g.From[e], g.To[e]
}

// Name returns the label of node v, or its id if it has none.
func (g *Graph) Name(v int32) string {
	if g.Labels != nil && g.Labels[v] != "" {
		return g.Labels[v]
	}
	return g.IDs[v]
}

// Attribute returns the values of the named attribute, or nil.
func (g *Graph) Attribute(name string) []float64 {
	for _, a := range g.Attributes {
		if a.Name == name {
			return a.Values
		}
	}
	return nil
}

// Find returns the node with the given id.
func (g *Graph) Find(id string) (v int32, ok bool) {
	d := g.derived
	d.indexOnce.Do(func() {
		d.index = make(map[string]int32, len(g.IDs))
		for v, id := range g.IDs {
			d.index[id] = int32(v)
		}
	})
	v, ok = d.index[id]
	return v, ok
}

// FindAll returns the nodes with the given ids, in order and without repeats.
// The error names the first id that is not in the graph.
func (g *Graph) FindAll(ids []string) ([]int32, error) {
	nodes := make([]int32, 0, len(ids))
	seen := make(map[int32]bool, len(ids))
	for _, id := range ids {
		v, ok := g.Find(id)
		if !ok {
			return nil, fmt.Errorf("the network has no node %q", id)
		}
		if !seen[v] {
			seen[v] = true
			nodes = append(nodes, v)
		}
	}
	return nodes, nil
}

// IDsOf returns the ids of the given nodes.
func (g *Graph) IDsOf(nodes []int32) []string {
	ids := make([]string, len(nodes))
	for i, v := range nodes {
		ids[i] = g.IDs[v]
	}
	return ids
}

// FindArc returns the arc from u to v.
func (g *Graph) FindArc(u, v int32) (arc int32, ok bool) {
	heads, arcs := g.Out().Of(u)
	for i, head := range heads {
		if head == v {
			return arcs[i], true
		}
	}
	return 0, false
}
