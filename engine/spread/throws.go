package spread

import (
	"slices"

	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
)

// A throwTable prepares a network for independent cascades.
//
// A follower is a node that one leader activates for sure, that nobody else can, and that can
// activate nobody else. With weights by degree, that is every node with one neighbour. Followers
// are left out of the search and counted with their leaders.
type throwTable struct {
	*reach.Table
	followers []follower
}

type follower struct{ node, leader int32 }

func (net *Network) prepareThrows() throwTable {
	g, weight := net.Graph, net.Weight
	var followers []follower
	for v := range int32(g.Nodes()) {
		leaders, arcs := g.In().Of(v)
		heads, _ := g.Out().Of(v)
		if len(arcs) != 1 || net.Weight[arcs[0]] < 1 || len(heads) > 1 || len(heads) == 1 && heads[0] != leaders[0] {
			continue
		}
		if _, others := g.Out().Of(leaders[0]); len(others) > 1 { // or else each of a pair could follow the other
			if followers == nil {
				weight = slices.Clone(weight)
			}
			followers, weight[arcs[0]] = append(followers, follower{v, leaders[0]}), 0
		}
	}
	return throwTable{reach.NewTable(g.Out(), weight, reach.Each), followers}
}

// A throwPlayer runs independent cascades, one to a lane.
type throwPlayer struct {
	search    *reach.Search
	seeds     []int32
	followers []follower // that are no seeds
	following []int32    // how many of them each node leads
}

func newThrowPlayer(net *Network, seeds []int32) *throwPlayer {
	table := net.forward()
	seeded := make([]bool, net.Graph.Nodes())
	for _, v := range seeds {
		seeded[v] = true
	}
	p := &throwPlayer{search: table.Acquire(), seeds: seeds, following: make([]int32, len(seeded))}
	for _, f := range table.followers {
		if !seeded[f.node] {
			p.followers = append(p.followers, f)
			p.following[f.leader]++
		}
	}
	return p
}

func (p *throwPlayer) play(key rng.Key, runs int, totals *Totals) {
	s := p.search
	s.Seed(key)
	for _, v := range p.seeds {
		s.Start(v, runs)
	}
	var sizes [reach.Lanes]int32
	for round, counted := 0, 0; round == 0 || s.Round(); round++ {
		finds := s.Found()[counted:]
		totals.Activated(round, len(finds))
		totals.Activated(round+1, addSizes(&sizes, finds, p.following))
		counted += len(finds)
	}
	s.Drain(totals.Hits)
	for _, size := range sizes[:runs] {
		totals.Sizes[size]++
	}
}

// addSizes adds finds and their followers to the sizes of their lanes, and returns the number of those followers.
//
//go:noinline
func addSizes(sizes *[reach.Lanes]int32, finds []reach.Entry, following []int32) (followers int) {
	for _, e := range finds {
		count := int(following[e.Node()])
		sizes[e.Lane()] += int32(1 + count)
		followers += count
	}
	return followers
}

func (p *throwPlayer) finish(totals *Totals) {
	for _, f := range p.followers {
		totals.Hits[f.node] = totals.Hits[f.leader]
	}
	p.search.Release()
}
