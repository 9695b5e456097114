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
	following []int32    // how many of them each node leads; nil if there are none
}

func newThrowPlayer(net *Network, seeds []int32) *throwPlayer {
	table := net.forward()
	p := &throwPlayer{search: table.Acquire(), seeds: seeds}
	if table.followers != nil {
		seeded := make([]bool, net.Graph.Nodes())
		for _, v := range seeds {
			seeded[v] = true
		}
		p.followers = slices.DeleteFunc(slices.Clone(table.followers), func(f follower) bool { return seeded[f.node] })
		p.following = make([]int32, len(seeded))
		for _, f := range p.followers {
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
		if counted += len(finds); p.following != nil {
			totals.Activated(round+1, p.addFollowers(finds, &sizes))
		}
	}
	s.Drain(totals.Hits, &sizes)
	for _, size := range sizes[:runs] {
		totals.Sizes[size]++
	}
}

// addFollowers adds those of some finds to the sizes of their lanes, and returns their number.
func (p *throwPlayer) addFollowers(finds []reach.Entry, sizes *[reach.Lanes]int32) (count int) {
	following := p.following
	for _, e := range finds {
		n := following[e.Node()]
		sizes[e.Lane()] += n
		count += int(n)
	}
	return count
}

func (p *throwPlayer) finish(totals *Totals) {
	for _, f := range p.followers {
		totals.Hits[f.node] = totals.Hits[f.leader]
	}
	p.search.Release()
}
