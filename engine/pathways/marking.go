package pathways

import (
	"context"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Marking is a set of marks, and the arcs by which they were really reached.
type Marking struct {
	Marks []int32
	Truth []Arc
}

// markingOf keeps the arcs on the way from a source to each mark.
func markingOf(marks, cause []int32) Marking {
	marking, seen := Marking{Marks: marks}, map[int32]bool{}
	for _, v := range marks {
		for ; cause[v] != none && !seen[v]; v = cause[v] {
			seen[v], marking.Truth = true, append(marking.Truth, Arc{cause[v], v})
		}
	}
	return marking
}

// Walk marks m nodes by random walks, each from a random unvisited node, which it marks.
// A walk picks a visited node with unvisited neighbours, visits up to three of them, and
// marks each with the given chance, so a lower chance scatters the marks. A walk that
// runs out of nodes leaves fewer marks.
func Walk(g *graph.Graph, m, walks int, chance float64, key rng.Key) Marking {
	const unvisited = -2
	random, adj := key.Stream(), g.Out()
	cause := slices.Repeat([]int32{unvisited}, g.Nodes())
	var marks, fresh []int32
	for walk, left := 0, g.Nodes(); walk < walks && left > 0 && len(marks) < m; walk++ {
		start := int32(random.IntN(g.Nodes()))
		for cause[start] != unvisited {
			start = int32(random.IntN(g.Nodes()))
		}
		goal := len(marks) + (m-len(marks)+walks-walk-1)/(walks-walk)
		cause[start], marks, left = none, append(marks, start), left-1
		for open := []int32{start}; len(open) > 0 && len(marks) < goal; {
			i := random.IntN(len(open))
			u := open[i]
			neighbours, _ := adj.Of(u)
			fresh = slices.DeleteFunc(append(fresh[:0], neighbours...), func(v int32) bool { return cause[v] != unvisited })
			if len(fresh) <= 3 {
				open[i] = open[len(open)-1]
				open = open[:len(open)-1]
			}
			rng.Shuffle(random, fresh)
			for _, v := range fresh[:min(3, len(fresh))] {
				cause[v], open, left = u, append(open, v), left-1
				if len(marks) < goal && random.Float64() < chance {
					marks = append(marks, v)
				}
			}
		}
	}
	return markingOf(marks, cause)
}

// Sample marks at most m of the nodes that a cascade reached, uniformly. A node's round
// is −1 if it was not reached, and its cause is −1 if it was a seed.
func Sample(round, cause []int32, m int, key rng.Key) Marking {
	var reached []int32
	for v, r := range round {
		if r >= 0 {
			reached = append(reached, int32(v))
		}
	}
	rng.Shuffle(key.Stream(), reached)
	return markingOf(reached[:min(m, len(reached))], cause)
}

// A Cost is the mean cost of one method's answers to marks of one scatter.
type Cost struct {
	Chance float64          `json:"chance"`
	Method Method           `json:"method"`
	Bits   numeric.Estimate `json:"bits"`
	Weight numeric.Estimate `json:"weight"`
}

// Naive is what [Scatter] calls the answer in which every mark stands alone.
const Naive Method = "naive"

// Scatter draws markings of m nodes by one walk at each chance, and solves each by every
// method that is quick, so all methods meet the same marks.
func Scatter(ctx context.Context, g *graph.Graph, m, depth, draws int, chances []float64, key rng.Key, progress parallel.Progress) ([]Cost, error) {
	widest, err := New(g, make([]int32, m))
	if err != nil {
		return nil, err
	}
	methods := slices.DeleteFunc(append([]Method{Naive}, Methods...), func(method Method) bool { return method == Exact && (m > 8 || !widest.Quick(method)) })
	costs := make([][][2]float64, len(chances)*draws)
	progress.Each(ctx, len(costs), func(_, i int) {
		p, _ := New(g, Walk(g, m, 1, chances[i/draws], key.At(i)).Marks) // no more marks than above
		p.Depth = depth
		for _, method := range methods {
			forest := p.Alone()
			if method != Naive {
				forest, _ = p.Solve(ctx, method) // only ctx can fail it
			}
			costs[i] = append(costs[i], [2]float64{p.Bits(forest).Total(), p.Weight(forest)})
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	var rows []Cost
	for c, chance := range chances {
		for j, method := range methods {
			var bits, weight numeric.Tally
			for _, cost := range costs[c*draws : (c+1)*draws] {
				bits.Add(cost[j][0])
				weight.Add(cost[j][1])
			}
			rows = append(rows, Cost{chance, method, bits.Estimate(), weight.Estimate()})
		}
	}
	return rows, nil
}
