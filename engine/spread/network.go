// Package spread simulates cascades under the independent cascade and linear
// threshold models (Kempe, Kleinberg and Tardos 2003, "Maximizing the spread of
// influence through a social network"), and under their relatives in models.go.
//
// Seeds are active in round 0, rounds are simultaneous, and active nodes stay
// active. An undirected edge is two arcs with their own weights and their own luck.
// The spread of a seed set is the expected final number of active nodes, seeds
// included; it is monotone, and [Network.Submodular] tells where it is submodular.
package spread

import (
	"slices"
	"sync"

	"cascadelab/engine/graph"
	"cascadelab/engine/reach"
)

// A Model is a rule for passing activity along arcs.
type Model string

const (
	// IC is independent cascade: a newly active node tries each of its arcs once,
	// and succeeds with the arc's weight as probability.
	IC Model = "ic"
	// LT is linear threshold: a node draws a threshold uniformly from (0, 1], and
	// becomes active once the weights from its active in-neighbours add up to it.
	LT Model = "lt"
)

// A Network is a graph with a model and a weight for every arc. It builds the
// tables of its samplers on first use, and is safe to share.
type Network struct {
	Graph *graph.Graph
	Model Model
	// Weight is indexed by arc. It is 0 on cut edges and around immunized nodes.
	Weight []float64
	// Immune marks the nodes that can be neither seeded nor reached.
	Immune []bool
	Rule   Rule
	Goal   Goal

	law       func() *law
	forward   func() throwTable
	reverse   func() *reach.Table
	slices    func() slicing
	open      func() []int32
	outWeight func() []float32
	prospects func() Prospects
}

// NewNetwork returns a network that keeps the given weights, which must be valid
// for the model. Nobody is immune.
func NewNetwork(g *graph.Graph, model Model, weight []float64) *Network {
	net := &Network{Graph: g, Model: model, Weight: weight, Immune: make([]bool, g.Nodes())}
	net.forward = sync.OnceValue(net.prepareThrows)
	net.reverse = sync.OnceValue(func() *reach.Table {
		if model == LT {
			return reach.NewTable(g.In(), weight, reach.One)
		}
		return reach.NewTable(g.In(), weight, reach.Each)
	})
	net.prospects = sync.OnceValue(net.prospect)
	net.law = sync.OnceValue(net.compile)
	net.slices = sync.OnceValue(net.dealSlices)
	net.open = sync.OnceValue(func() []int32 {
		open := make([]int32, 0, g.Nodes())
		for v, immune := range net.Immune {
			if !immune {
				open = append(open, int32(v))
			}
		}
		return open
	})
	net.outWeight = sync.OnceValue(func() []float32 {
		sums, out := make([]float32, g.Nodes()), g.Out()
		for v := range sums {
			sum := 0.0
			for _, arc := range out.Arc[out.Start[v]:out.Start[v+1]] {
				sum += weight[arc]
			}
			sums[v] = float32(sum)
		}
		return sums
	})
	return net
}

// Without returns the network with more nodes immunized and edges cut. All other
// arcs keep their weights: a neighbour's immunity makes nobody more persuasive.
func (net *Network) Without(nodes, edges []int32) *Network {
	if len(nodes)+len(edges) == 0 {
		return net
	}
	g := net.Graph
	rest := net.reweighed(net.Model, slices.Clone(net.Weight))
	for _, v := range nodes {
		rest.Immune[v] = true
		_, leaving := g.Out().Of(v)
		_, entering := g.In().Of(v)
		for _, arc := range slices.Concat(leaving, entering) {
			rest.Weight[arc] = 0
		}
	}
	for _, e := range edges {
		if g.Directed {
			rest.Weight[e] = 0
		} else {
			rest.Weight[2*e], rest.Weight[2*e+1] = 0, 0
		}
	}
	return rest
}

// Open returns the nodes that are not immune, in order. Do not change it.
func (net *Network) Open() []int32 { return net.open() }

// OutWeight returns the sum of the weights that leave each node. Do not change it.
func (net *Network) OutWeight() []float32 { return net.outWeight() }

// Prospects returns a guess at each node's spread. Do not change it.
func (net *Network) Prospects() Prospects { return net.prospects() }

// Reverse returns the table from which reverse reachable sets are drawn under a
// basic model.
func (net *Network) Reverse() *reach.Table { return net.reverse() }
