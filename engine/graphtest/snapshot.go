// Package graphtest tests which of two graphs carried an infection, from one snapshot
// of infected, healthy and censored nodes (Khim and Loh 2017, "Permutation tests for
// infection graphs").
//
// The statistic is measured on the alternative graph. Its law under the null graph
// comes from shuffling the nodes where the graphs' symmetry makes that valid, and
// otherwise from simulating the null graph over a range of rates. Graphs are undirected.
package graphtest

import (
	"errors"
	"fmt"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/rng"
)

// A Snapshot lists the nodes seen infected and those that did not report.
type Snapshot struct {
	Infected, Censored []int32
}

// Check refuses a snapshot with no infected node, or with a node in both lists.
func (s Snapshot) Check(g *graph.Graph) error {
	if len(s.Infected) == 0 {
		return errors.New("infected: name the infected nodes, as in --infected a,b")
	}
	infected := setOf(g.Nodes(), s.Infected)
	if both := slices.DeleteFunc(slices.Clone(s.Censored), func(v int32) bool { return !infected[v] }); len(both) > 0 {
		return fmt.Errorf("a node cannot be both infected and censored: %s", quote(g.IDsOf(both)))
	}
	return nil
}

// A spreader draws infections under the exponential-clock model: every node has a clock
// of rate λ and every edge one of rate η, so with β = η/λ the next victim is drawn from
// the healthy nodes with weight 1 + β·(infected neighbours). Censored nodes catch and
// transmit as usual, and a run stops when k others are infected.
//
// Victims are drawn by thinning: a clock that rings at an infected node is ignored. A
// run costs the sum of its victims' degrees.
type spreader struct {
	adj      *graph.Adjacency
	sick     []bool
	order    []int32 // every victim, the censored included
	exposed  []int32 // the head of each arc out of a victim
	infected []int32
}

func newSpreader(g *graph.Graph) *spreader {
	return &spreader{adj: g.Out(), sick: make([]bool, g.Nodes())}
}

// run returns k uncensored victims, in a slice that the next run overwrites. The censored
// nodes are those set in fixed or, if it is nil, a uniformly random set of the given size.
func (s *spreader) run(beta float64, k, censored int, fixed []bool, random *rng.Stream) []int32 {
	for _, v := range s.order {
		s.sick[v] = false
	}
	s.order, s.exposed, s.infected = s.order[:0], s.exposed[:0], s.infected[:0]
	n := len(s.sick)
	for len(s.infected) < k {
		var v int32
		if x := random.Float64() * (float64(n) + float64(beta*float64(len(s.exposed)))); x < float64(n) || len(s.exposed) == 0 {
			v = int32(rng.Below(random.Uint64(), n))
		} else {
			i, last := rng.Below(random.Uint64(), len(s.exposed)), len(s.exposed)-1
			v, s.exposed[i] = s.exposed[i], s.exposed[last]
			s.exposed = s.exposed[:last]
		}
		if s.sick[v] {
			continue
		}
		switch {
		case fixed != nil && fixed[v]:
		case fixed == nil && censored > 0 && rng.Below(random.Uint64(), n-len(s.order)) < censored:
			censored--
		default:
			s.infected = append(s.infected, v)
		}
		s.sick[v], s.order = true, append(s.order, v)
		s.exposed = append(s.exposed, s.adj.Node[s.adj.Start[v]:s.adj.Start[v+1]]...)
	}
	return s.infected
}

// Spread draws one snapshot on g with k infected and c censored nodes, k + c at most all.
// It also returns the victims in the order in which they fell, the censored included.
func Spread(g *graph.Graph, beta float64, k, c int, key rng.Key) (snapshot Snapshot, order []int32) {
	random := key.Stream()
	censored := newShuffler(nodesBut(g.Nodes(), nil)).draw(c, random)
	s := newSpreader(g)
	return Snapshot{s.run(beta, k, c, setOf(g.Nodes(), censored), random), censored}, s.order
}

// A shuffler draws uniformly random subsets of a pool by Floyd's method, in time O(k).
type shuffler struct {
	pool   []int32
	taken  []bool
	chosen []int32
}

func newShuffler(pool []int32) *shuffler {
	return &shuffler{pool: pool, taken: make([]bool, len(pool))}
}

// draw returns k nodes, in a slice that the next draw overwrites.
func (s *shuffler) draw(k int, random *rng.Stream) []int32 {
	chosen, taken, pool := slices.Grow(s.chosen[:0], k)[:k], s.taken, s.pool
	state, j := random.Uint64(), len(taken)-k
	for i := range chosen {
		state += rng.Step
		t := rng.Below(rng.Mix(state), j+1)
		if taken[t] {
			t = j
		}
		taken[t], chosen[i] = true, int32(t)
		j++
	}
	for i, t := range chosen {
		taken[t], chosen[i] = false, pool[t]
	}
	s.chosen = chosen
	return chosen
}

func setOf(n int, nodes []int32) []bool {
	set := make([]bool, n)
	for _, v := range nodes {
		set[v] = true
	}
	return set
}

// nodesBut lists the nodes that are not in the set, which may be nil.
func nodesBut(n int, set []bool) []int32 {
	nodes := make([]int32, 0, n)
	for v := range int32(n) {
		if set == nil || !set[v] {
			nodes = append(nodes, v)
		}
	}
	return nodes
}
