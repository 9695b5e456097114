package spread

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/reach"
	"cascadelab/engine/rng"
)

// Totals add up many runs. They are whole numbers, so the order of adding is immaterial.
type Totals struct {
	Sizes  []int32 // runs that ended with each number of active nodes
	Hits   []int32 // runs that reached each node
	Rounds []int   // activations in each round

	worth numeric.Tally // empty where the goal is the count
}

// NewTotals returns empty totals for n nodes.
func NewTotals(n int) *Totals { return &Totals{Sizes: make([]int32, n+1), Hits: make([]int32, n)} }

// Activated records that count nodes became active in a round.
func (t *Totals) Activated(round, count int) {
	for count > 0 && len(t.Rounds) <= round {
		t.Rounds = append(t.Rounds, 0)
	}
	if count > 0 {
		t.Rounds[round] += count
	}
}

// Merge adds other totals for the same nodes.
func (t *Totals) Merge(o *Totals) {
	for size, runs := range o.Sizes {
		t.Sizes[size] += runs
	}
	for v, hits := range o.Hits {
		t.Hits[v] += hits
	}
	for round, count := range o.Rounds {
		t.Activated(round, count)
	}
	t.worth.Merge(o.worth)
}

// Worth returns the tally of what the final sets are worth by the network's goal.
func (t *Totals) Worth() *numeric.Tally {
	if t.worth.Count() == 0 {
		return t.Size()
	}
	return &t.worth
}

// Size returns the tally of final sizes.
func (t *Totals) Size() *numeric.Tally {
	var tally numeric.Tally
	for size, runs := range t.Sizes {
		tally.AddMany(float64(size), int(runs))
	}
	return &tally
}

// blockRunsOn returns the number of runs that share a key. Under independent cascade they
// are the lanes of one search, which share their cache misses; on a large network
// there are fewer, since each may hold every node.
func blockRunsOn(net *Network) int {
	if net.Model == IC && net.Graph.Nodes() <= 50_000 {
		return reach.Lanes
	}
	return 16
}

// Simulate makes independent runs from the given distinct seeds, none of them
// immune. It has the law of [Cascade], round by round, but not its draws, and is
// several times faster under a basic model that counts nodes. The totals cover
// fewer runs only if ctx ended.
func Simulate(ctx context.Context, net *Network, seeds []int32, runs int, key rng.Key, progress parallel.Progress) *Totals {
	if !net.Model.Basic() || !net.Goal.Counts() {
		return simulateKeyed(ctx, net, seeds, runs, key, progress)
	}
	n, blockRuns := net.Graph.Nodes(), blockRunsOn(net)
	totals := make([]*Totals, parallel.Workers())
	players := make([]player, len(totals))
	progress.Each(ctx, (runs+blockRuns-1)/blockRuns, func(worker, block int) {
		if players[worker] == nil {
			totals[worker] = NewTotals(n)
			if net.Model == LT {
				players[worker] = newSlicePlayer(net, seeds)
			} else {
				players[worker] = newThrowPlayer(net, seeds)
			}
		}
		players[worker].play(key.At(block), min(blockRuns, runs-block*blockRuns), totals[worker])
	})
	sum := NewTotals(n)
	for worker, p := range players {
		if p != nil {
			p.finish(totals[worker])
			sum.Merge(totals[worker])
		}
	}
	return sum
}

// A player makes blocks of runs for one worker.
type player interface {
	play(key rng.Key, runs int, totals *Totals)
	finish(totals *Totals)
}
