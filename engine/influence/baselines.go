package influence

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// The baselines prove nothing. Each returns up to k nodes that are not immune, best
// first, with ties going to the earlier node. Arcs of weight 0 do not count.

// ByDegree returns the nodes with the most outgoing arcs.
func ByDegree(net *spread.Network, k int) []int32 {
	degree := outDegrees(net)
	return fillUp(nil, k, net.Open(), func(v int32) float64 { return degree[v] })
}

// AtRandom returns uniformly random nodes.
func AtRandom(net *spread.Network, k int, key rng.Key) []int32 {
	seeds := make([]int32, min(k, len(net.Open())))
	stratifiedRoots(slices.Clone(net.Open()), key)(seeds)
	return seeds
}

// ByDiscountedDegree is the degree discount heuristic (Chen, Wang and Yang 2009,
// "Efficient influence maximization in social networks"). A node of degree d with t
// neighbours among the seeds scores d - 2t - (d-t)·t·p. The paper has one p and
// undirected edges; here p is the mean weight, and the three t count the seeds that
// the node has arcs to, arcs from, and arcs from again.
func ByDiscountedDegree(net *spread.Network, k int) []int32 {
	g, degree := net.Graph, outDegrees(net)
	p, live := 0.0, 0.0
	for v, d := range degree {
		p, live = p+float64(net.OutWeight()[v]), live+d
	}
	p /= max(live, 1)
	toSeeds, fromSeeds := make([]float64, len(degree)), make([]float64, len(degree))
	score := func(v int32) float64 {
		free := degree[v] - toSeeds[v]
		return free - fromSeeds[v] - float64(free*fromSeeds[v]*p)
	}
	queue := &ranking{}
	for _, v := range net.Open() {
		*queue = append(*queue, ranked{v, score(v)})
	}
	heap.Init(queue)
	var seeds []int32
	chosen := make([]bool, len(degree))
	notify := func(others, arcs []int32, counts []float64) {
		for i, v := range others {
			if net.Weight[arcs[i]] > 0 {
				counts[v]++
				heap.Push(queue, ranked{v, score(v)})
			}
		}
	}
	for len(seeds) < k && queue.Len() > 0 {
		top, _ := heap.Pop(queue).(ranked)
		if v := top.node; !chosen[v] && top.score == score(v) {
			seeds, chosen[v] = append(seeds, v), true
			heads, leaving := g.Out().Of(v)
			notify(heads, leaving, fromSeeds)
			tails, entering := g.In().Of(v)
			notify(tails, entering, toSeeds)
		}
	}
	return seeds
}

// ByPageRank returns the nodes of highest PageRank (Brin and Page 1998) on the
// reversed arcs, so that rank flows from those who are influenced to those who
// influence them, in proportion to the weights. The damping factor is 0.85.
func ByPageRank(net *spread.Network, k int) []int32 {
	const damping = 0.85
	in, open := net.Graph.In(), net.Open()
	rank, next := make([]float64, len(net.Immune)), make([]float64, len(net.Immune))
	share := make([]float64, len(in.Arc))
	for _, v := range open {
		_, arcs := in.Of(v)
		total := 0.0
		for _, arc := range arcs {
			total += net.Weight[arc]
		}
		for i, arc := range arcs {
			if total > 0 {
				share[int(in.Start[v])+i] = damping * net.Weight[arc] / total
			}
		}
		rank[v] = 1 / float64(len(open))
	}
	for change := 1.0; change > 1e-6; rank, next = next, rank {
		clear(next)
		for _, v := range open {
			for i := in.Start[v]; i < in.Start[v+1]; i++ {
				next[in.Node[i]] += float64(rank[v] * share[i])
			}
		}
		restart := 1.0
		for _, r := range next {
			restart -= r
		}
		change = 0
		for _, v := range open {
			next[v] += restart / float64(len(open))
			change += math.Abs(next[v] - rank[v])
		}
	}
	return fillUp(nil, k, open, func(v int32) float64 { return rank[v] })
}

func outDegrees(net *spread.Network) []float64 {
	out := net.Graph.Out()
	degree := make([]float64, net.Graph.Nodes())
	for v := range degree {
		for _, arc := range out.Arc[out.Start[v]:out.Start[v+1]] {
			if net.Weight[arc] > 0 {
				degree[v]++
			}
		}
	}
	return degree
}

// fillUp extends seeds to k with the other nodes of highest score.
func fillUp(seeds []int32, k int, nodes []int32, score func(int32) float64) []int32 {
	taken := make(map[int32]bool, len(seeds))
	for _, v := range seeds {
		taken[v] = true
	}
	queue := make(ranking, len(nodes))
	for i, v := range nodes {
		queue[i] = ranked{v, score(v)}
	}
	heap.Init(&queue)
	for len(seeds) < k && len(queue) > 0 {
		if top, _ := heap.Pop(&queue).(ranked); !taken[top.node] {
			seeds = append(seeds, top.node)
		}
	}
	return seeds
}

type ranked struct {
	node  int32
	score float64
}

// A ranking is a heap with the highest score, then the earliest node, on top.
type ranking []ranked

func (r ranking) Len() int      { return len(r) }
func (r ranking) Swap(i, j int) { r[i], r[j] = r[j], r[i] }
func (r ranking) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(r[j].score, r[i].score), cmp.Compare(r[i].node, r[j].node)) < 0
}

func (r *ranking) Push(x any) {
	item, _ := x.(ranked)
	*r = append(*r, item)
}

func (r *ranking) Pop() any {
	last := (*r)[len(*r)-1]
	*r = (*r)[:len(*r)-1]
	return last
}
