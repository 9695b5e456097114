package edit

import (
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/graph"
)

// ends are the two nodes of an edge.
type ends [2]int32

// key is the same for both directions of an undirected edge.
func (g *editor) key(u, v int32) ends {
	if !g.Directed && u > v {
		return ends{v, u}
	}
	return ends{u, v}
}

// locate returns the nodes of each pair, and by key its edge or -1, in one pass over the edges.
func (g *editor) locate(pairs [][2]string) ([]ends, map[ends]int32, error) {
	nodes, edges := make([]ends, len(pairs)), make(map[ends]int32, len(pairs))
	named := make([]bool, g.Nodes())
	for i, pair := range pairs {
		for side, id := range pair {
			v, ok := g.Find(id)
			if !ok {
				return nil, nil, fmt.Errorf("the network has no node %q", id)
			}
			nodes[i][side], named[v] = v, true
		}
		edges[g.key(nodes[i][0], nodes[i][1])] = -1
	}
	for e, u := range g.From {
		if v := g.To[e]; named[u] && named[v] && edges[g.key(u, v)] < 0 {
			edges[g.key(u, v)] = int32(e)
		}
	}
	return nodes, edges, nil
}

// findEdges returns the edge of each pair, which must be there.
func (g *editor) findEdges(pairs [][2]string) ([]int32, error) {
	nodes, found, err := g.locate(pairs)
	edges := make([]int32, len(nodes))
	for i, pair := range nodes {
		if edges[i] = found[g.key(pair[0], pair[1])]; edges[i] < 0 {
			return nil, fmt.Errorf("the network has no edge from %q to %q", pairs[i][0], pairs[i][1])
		}
	}
	return edges, err
}

// link leaves an edge that is already there as it is, unless a weight is given.
func (g *editor) link(e Edit) error {
	nodes, found, err := g.locate(e.Edges)
	if err != nil {
		return err
	}
	before := g.Edges()
	g.From, g.To = slices.Clip(g.From), slices.Clip(g.To)
	for i, pair := range nodes {
		u, v := pair[0], pair[1]
		if u == v {
			return fmt.Errorf("node %q cannot be linked to itself", e.Edges[i][0])
		}
		if found[g.key(u, v)] < 0 {
			found[g.key(u, v)] = int32(g.Edges())
			g.From, g.To = append(g.From, u), append(g.To, v)
		}
	}
	if g.Edges() > graph.MaxEdges {
		return fmt.Errorf("a network has at most %d edges", graph.MaxEdges)
	}
	if g.Weight != nil {
		g.Weight = extended(g.Weight, median(g.Weight), g.Edges()-before)
	}
	if e.Value != nil {
		return g.weigh(e)
	}
	return nil
}

// median returns the lower median of at most 1,000 evenly spaced weights.
func median(weights []float64) float64 {
	var sample []float64
	for e := 0; e < len(weights); e += (len(weights) + 999) / 1000 {
		sample = append(sample, weights[e])
	}
	if sample == nil {
		return 1
	}
	slices.Sort(sample)
	return sample[(len(sample)-1)/2]
}

func (g *editor) unlink(e Edit) error {
	edges, err := g.findEdges(e.Edges)
	if err == nil {
		g.keepEdges(allBut(g.Edges(), edges))
	}
	return err
}

func (g *editor) keepEdges(keep []bool) {
	g.From, g.To, g.Weight = kept(g.From, keep), kept(g.To, keep), kept(g.Weight, keep)
	old, places := g.TwoWay, renumbered(keep)
	stays := make([]bool, len(old.Edges))
	g.TwoWay.Edges = nil
	for i, e := range old.Edges {
		if stays[i] = keep[e]; keep[e] {
			g.TwoWay.Edges = append(g.TwoWay.Edges, places[e])
		}
	}
	g.TwoWay.Forward, g.TwoWay.Back = kept(old.Forward, stays), kept(old.Back, stays)
}

// reverse turns arrows round. An arrow whose opposite is there too trades places with it.
func (g *editor) reverse(e Edit) error {
	if !g.Directed {
		return errors.New("the edges have no direction to reverse")
	}
	pairs := slices.Clone(e.Edges)
	for _, pair := range e.Edges {
		pairs = append(pairs, [2]string{pair[1], pair[0]})
	}
	if _, err := g.findEdges(e.Edges); err != nil {
		return err
	}
	nodes, found, err := g.locate(pairs)
	g.From, g.To = slices.Clone(g.From), slices.Clone(g.To)
	for _, pair := range nodes {
		if edge := found[pair]; edge >= 0 {
			g.From[edge], g.To[edge] = pair[1], pair[0]
		}
	}
	return err
}

// weigh gives the other edges of an unweighted graph the weight 1.
func (g *editor) weigh(e Edit) error {
	if e.Value == nil {
		return errors.New("a weight must be a number")
	}
	edges, err := g.findEdges(e.Edges)
	if err != nil {
		return err
	}
	if g.Weight == nil {
		g.fill(1)
	}
	g.Weight = with(g.Weight, edges, *e.Value)
	untouched, t := allBut(g.Edges(), edges), &g.TwoWay
	var twoWay []int32
	for i, edge := range t.Edges {
		if !untouched[edge] {
			twoWay = append(twoWay, int32(i))
		}
	}
	t.Forward, t.Back = with(t.Forward, twoWay, *e.Value), with(t.Back, twoWay, *e.Value)
	return nil
}

func (g *editor) weighAll(e Edit) error {
	if g.Weight, g.TwoWay.Forward, g.TwoWay.Back = nil, nil, nil; e.Value != nil {
		g.fill(*e.Value)
	}
	return nil
}

func (g *editor) fill(weight float64) {
	g.Weight = extended(nil, weight, g.Edges())
	g.TwoWay.Forward = extended(nil, weight, len(g.TwoWay.Edges))
	g.TwoWay.Back = g.TwoWay.Forward
}
