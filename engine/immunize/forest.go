package immunize

import (
	"math"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A forest plays one cascade at a time on live arcs, and keeps who reached whom,
// which the faster samplers forget. Arcs are numbered by their place in the graph's Out.
type forest struct {
	out   *graph.Adjacency
	links []link

	// The run at hand: its nodes in breadth-first order, from 1 on. Tree 0 is a stand-in
	// for the parent of the seeds.
	trees []tree
	place []int32 // per node: where it is in trees, or 0
	work  int     // nodes and arcs visited in all runs
}

// A link is live if the run's draw for its coin falls in [start, start+width) of 2^31.
// Under independent cascade each arc has its own coin. Under linear threshold the
// arcs into a node share one, so that at most one of them is live.
type link struct {
	head         int32
	coin         uint32
	start, width uint32
}

type tree struct {
	node, parent int32
	link         int32 // by which the parent reached it; -1 for a seed
	spare        bool  // another live arc leads here, and not from a child
}

func newForest(g *graph.Graph) *forest {
	return &forest{out: g.Out(), links: make([]link, g.Arcs()), place: make([]int32, g.Nodes()), trees: make([]tree, 1)}
}

// weigh gives the arcs their weights.
func (f *forest) weigh(model spread.Model, weight []float64) {
	point := func(sum float64) uint32 { return uint32(int64(float64(clamp(sum, 0, 1)*(1<<31)) + 0.5)) }
	if model == spread.IC {
		for i, v := range f.out.Node {
			f.links[i] = link{v, uint32(i), 0, point(weight[f.out.Arc[i]])}
		}
		return
	}
	dealt := make([]float64, len(f.place))
	for i, v := range f.out.Node {
		start := point(dealt[v])
		dealt[v] += weight[f.out.Arc[i]]
		f.links[i] = link{v, uint32(v), start, point(dealt[v]) - start}
	}
}

func (l *link) live(luck rng.Key) bool {
	return uint32(rng.Mix(uint64(luck)+uint64(l.coin)*rng.Step)>>33)-l.start < l.width
}

// grow plays one run and returns its trees, valid until the next.
func (f *forest) grow(seeds []int32, luck rng.Key) []tree {
	place, start := f.place, f.out.Start
	for _, t := range f.trees[1:] {
		place[t.node] = 0
	}
	trees := f.trees[:1]
	for _, v := range seeds {
		if place[v] == 0 {
			place[v], trees = int32(len(trees)), append(trees, tree{node: v, link: -1})
		}
	}
	for at := int32(1); int(at) < len(trees); at++ {
		first := start[trees[at].node]
		links := f.links[first:start[trees[at].node+1]]
		f.work += len(links) + 4
		for i := range links {
			if !links[i].live(luck) {
				continue
			}
			if v := links[i].head; place[v] == 0 {
				place[v], trees = int32(len(trees)), append(trees, tree{node: v, parent: at, link: first + int32(i)})
			} else if place[v] != trees[at].parent {
				trees[place[v]].spare = true
			}
		}
	}
	f.trees = trees
	return trees[1:]
}

// fullCredit is what [forest.credit] gives an arc that decided a run.
const fullCredit = 128

// credit scores the arcs of the run at hand. An arc decided whether its head was reached
// if it leads from a reached node to one with no other way in. In a clique that always
// ignites no arc ever decides, though enough cuts would put it out. So an arc that was
// merely tried, while its head was still healthy, gets the given part of the full credit.
func (f *forest) credit(credits []int32, part int32) {
	place, start, trees := f.place, f.out.Start, f.trees
	trees[0].parent = math.MaxInt32 // what was never reached counts as found last
	for before, t := range trees[1:] {
		heads := f.out.Node[start[t.node]:start[t.node+1]]
		row := credits[start[t.node]:][:len(heads)]
		for i, v := range heads {
			tried, missed := (int32(before)-trees[place[v]].parent)>>31, (place[v]-1)>>31 // all ones or 0
			row[i] += tried&part + missed&(fullCredit-part)
		}
		if t.link >= 0 && !t.spare {
			credits[t.link] += fullCredit - part
		}
	}
}
