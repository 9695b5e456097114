package structure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// Settled is the change in one step below which a law counts as stationary.
const Settled = 1e-13

// A Surfer follows an outgoing arc, chosen by weight, with probability Damping. Otherwise,
// and always at a dead end, it jumps. Its stationary law is PageRank (Brin and Page 1998,
// "The anatomy of a large-scale hypertextual Web search engine").
type Surfer struct {
	Damping float64

	g      *graph.Graph
	jump   []int32
	chance []float64 // of each position in g.Out()
	weight []float64 // that leaves each node
}

// NewSurfer returns the walk that jumps to a uniform one of the given nodes, or of all.
func NewSurfer(g *graph.Graph, weighted bool, damping float64, jump []int32) (*Surfer, error) {
	out := g.Out()
	s := &Surfer{damping, g, jump, make([]float64, len(out.Arc)), make([]float64, g.Nodes())}
	for v := range int32(g.Nodes()) {
		if len(jump) == 0 {
			s.jump = append(s.jump, v)
		}
		for p := out.Start[v]; p < out.Start[v+1]; p++ {
			if s.chance[p] = 1; weighted && g.Weight != nil {
				s.chance[p] = g.Weight[g.EdgeOf(out.Arc[p])]
			}
			if s.weight[v] += s.chance[p]; s.chance[p] < 0 || s.weight[v] > 1e290 {
				return nil, fmt.Errorf("a walk cannot use the weight %v of the edge from %q to %q; set unweighted to ignore weights", s.chance[p], g.IDs[v], g.IDs[out.Node[p]])
			}
		}
		for p := out.Start[v]; p < out.Start[v+1]; p++ {
			s.chance[p] /= cmp.Or(s.weight[v], 1)
		}
	}
	if damping == 1 && !s.settles() {
		return nil, errors.New("with damping 1 the ranking is not unique, because the walk can be trapped in separate parts of the network; use a damping below 1")
	}
	return s, nil
}

// settles reports whether some node can be reached from all without a voluntary jump.
// Searching backwards from each unseen node in turn, only the last start can be one.
func (s *Surfer) settles() bool {
	n, out := int32(s.g.Nodes()), s.g.Out()
	before := make([][]int32, n+1) // node n stands for a jump
	for v := range n {
		for p := out.Start[v]; p < out.Start[v+1]; p++ {
			if s.chance[p] > 0 {
				before[out.Node[p]] = append(before[out.Node[p]], v)
			}
		}
		if s.weight[v] == 0 {
			before[n] = append(before[n], v)
		}
	}
	for _, v := range s.jump {
		before[v] = append(before[v], n)
	}
	seen, last := make([]bool, n+1), int32(0)
	search := func(start int32) {
		seen[start] = true
		for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
			for _, u := range before[queue[0]] {
				if !seen[u] {
					seen[u], queue = true, append(queue, u)
				}
			}
		}
	}
	for v := range n + 1 {
		if !seen[v] {
			last = v
			search(v)
		}
	}
	clear(seen)
	search(last)
	return !slices.Contains(seen, false)
}

// step moves a law on by one step. Without damping the walk is lazy, or it could oscillate for ever.
func (s *Surfer) step(law, next []float64) {
	out, jumping := s.g.Out(), 0.0
	clear(next)
	for v, x := range law {
		if s.Damping == 1 {
			x /= 2
			next[v] += x
		}
		following := 0.0
		if s.weight[v] > 0 {
			following = float64(x * s.Damping)
		}
		jumping += x - following
		for p := out.Start[v]; p < out.Start[v+1]; p++ {
			next[out.Node[p]] += float64(following * s.chance[p])
		}
	}
	for _, v := range s.jump {
		next[v] += jumping / float64(len(s.jump))
	}
}

func (s *Surfer) start() []float64 {
	law := make([]float64, len(s.weight))
	for _, v := range s.jump {
		law[v] = 1 / float64(len(s.jump))
	}
	return law
}

// Stationary iterates, at O(nodes + edges) a step, until the law moves by no more than [Settled].
// It returns the law, the steps taken, and the last step's change in the L1 norm.
func (s *Surfer) Stationary(ctx context.Context, progress parallel.Progress) (law []float64, steps int, change float64, err error) {
	law, next := s.start(), make([]float64, len(s.weight))
	if !s.g.Directed && s.Damping == 1 && slices.Min(s.weight) > 0 { // the law is the degree
		volume := l1(s.weight, next)
		for v, w := range s.weight {
			law[v] = w / volume
		}
		return law, 0, 0, nil
	}
	limit := max(1000, min(1_000_000, 1_000_000_000/(len(law)+len(s.chance))))
	for change = 1; change > Settled && steps < limit && ctx.Err() == nil; steps++ {
		s.step(law, next)
		law, next, change = next, law, l1(law, next)
		progress.Report(int(max(0, min(13, -math.Log10(change)))), 13)
	}
	return law, steps, change, ctx.Err()
}

// Approach shows the first laws to see, with their L1 distance from the stationary one.
func (s *Surfer) Approach(stationary []float64, steps int, see func(law []float64, distance float64)) {
	law, next := s.start(), make([]float64, len(stationary))
	for range steps + 1 {
		see(law, l1(law, stationary))
		s.step(law, next)
		law, next = next, law
	}
}

// Wander returns where one surfer is at each step from 0, and the steps at which it jumped.
func (s *Surfer) Wander(steps int, key rng.Key) (at, jumps []int32) {
	draws, out := key.Stream(), s.g.Out()
	at, jumps = []int32{s.jump[draws.IntN(len(s.jump))]}, []int32{}
	for t := range steps {
		v := at[t]
		if s.weight[v] == 0 || draws.Float64() >= s.Damping {
			at, jumps = append(at, s.jump[draws.IntN(len(s.jump))]), append(jumps, int32(t+1))
			continue
		}
		p := out.Start[v]
		for left := draws.Float64(); p < out.Start[v+1]-1 && left >= s.chance[p]; p++ {
			left -= s.chance[p]
		}
		at = append(at, out.Node[p])
	}
	return at, jumps
}

// Ranking sorts nodes by falling score. Scores within a billionth of each other tie, and go in node order.
func Ranking(score []float64) []int32 {
	order := make([]int32, len(score))
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortFunc(order, func(u, v int32) int { return cmp.Compare(score[v], score[u]) })
	for first, end := 0, 0; first < len(order); first = end {
		for end < len(order) && score[order[end]] >= score[order[first]]*(1-1e-9) {
			end++
		}
		slices.Sort(order[first:end])
	}
	return order
}

func l1(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += math.Abs(x - b[i])
	}
	return sum
}
