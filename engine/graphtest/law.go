package graphtest

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Method is a way to find the statistic's law under the null.
type Method string

// The methods.
const (
	Exact       Method = "exact"       // every set of k nodes
	Permutation Method = "permutation" // random sets of k nodes
	Simulation  Method = "simulation"  // infections on the null graph
)

// A Design is all that is fixed before looking at which nodes are infected.
type Design struct {
	// Null and Alternative are undirected, with the same nodes in the same order.
	Null, Alternative *graph.Graph
	Statistic         Statistic
	// Infected is at least 1, and with Censored at most the number of nodes.
	Infected, Censored int
	// Fixed, if not nil, lists the censored nodes, to be held where they are.
	Fixed []int32
	// Runs is the number of shuffles, or of simulations at each rate.
	Runs int
	// BetaLow and BetaHigh are the rates over which a simulation is valid.
	BetaLow, BetaHigh float64
	Key               rng.Key
}

// Budgets, in the steps of [Statistic.cost].
const (
	enumerationBudget = 4e6
	simulationBudget  = 3e7
)

func (d *Design) fixed() []bool {
	if d.Fixed == nil {
		return nil
	}
	return setOf(d.Alternative.Nodes(), d.Fixed)
}

func (d *Design) pool() []int32 { return nodesBut(d.Alternative.Nodes(), d.fixed()) }

// Shuffling returns Exact if the sets of k nodes are few enough to try, else Permutation.
func (d *Design) Shuffling() Method {
	affordable := max(float64(d.Runs), enumerationBudget/d.Statistic.Cost(d.Alternative, d.Infected))
	if numeric.LogChoose(d.Alternative.Nodes()-len(d.Fixed), d.Infected) <= math.Log(affordable)+1e-9 {
		return Exact
	}
	return Permutation
}

// Choose resolves a wish, which may be none of the methods, to a valid method. It refuses to
// shuffle unless the symmetry condition holds.
func (d *Design) Choose(wish Method, symmetry Symmetry) (Method, error) {
	shuffles, valid := wish == Exact || wish == Permutation, symmetry.Condition == Holds
	switch {
	case shuffles && !valid:
		return "", fmt.Errorf("method %s would not give a valid p-value here. %s Use simulation", wish, symmetry.Reason)
	case wish == Exact && d.Shuffling() != Exact:
		return "", fmt.Errorf("there are too many sets of %d nodes to try them all; use permutation, or set runs to their number", d.Infected)
	case shuffles:
		return wish, nil
	case valid && wish != Simulation:
		return d.Shuffling(), nil
	}
	return Simulation, nil
}

// Measure returns the statistic of a set of infected nodes.
func (d *Design) Measure(infected []int32) int { return d.Statistic.meter(d.Alternative)(infected) }

// A Law is the statistic's law under the null: one tally, or one for each rate of a grid.
type Law struct {
	Method Method
	Rates  []float64 // of a simulation
	Slack  float64   // see [widen]

	design  *Design
	tallies []tally
}

// A tally counts how often each value came up.
type tally map[int]int

// Law finds the law by the given method.
func (d *Design) Law(ctx context.Context, method Method, progress parallel.Progress) (*Law, error) {
	law := &Law{Method: method, design: d, tallies: []tally{{}}}
	if method == Exact {
		measure := d.Statistic.meter(d.Alternative)
		eachSubset(d.pool(), d.Infected, func(set []int32) { law.tallies[0][measure(set)]++ })
		return law, nil
	}
	if method == Simulation {
		infections := d.Infected + d.Censored
		cost := d.Statistic.Cost(d.Alternative, d.Infected) + float64(8*infections)
		law.Rates, law.Slack = rulerOf(d.Null).cover(d.BetaLow, d.BetaHigh, infections, simulationBudget/cost/float64(d.Runs))
	}
	const block = 128
	rates, blocks := max(1, len(law.Rates)), (d.Runs+block-1)/block
	workers := make([]*worker, parallel.Workers())
	progress.Each(ctx, rates*blocks, func(id, b int) {
		if workers[id] == nil {
			workers[id] = law.newWorker()
		}
		w, rate, first := workers[id], b/blocks, b%blocks*block
		for run := first; run < min(first+block, d.Runs); run++ {
			w.tallies[rate][w.measure(w.draw(rate, run))]++
		}
	})
	law.tallies = emptyTallies(rates)
	for _, w := range workers {
		for rate := 0; w != nil && rate < rates; rate++ {
			for value, count := range w.tallies[rate] {
				law.tallies[rate][value] += count
			}
		}
	}
	return law, ctx.Err()
}

func emptyTallies(count int) []tally {
	tallies := make([]tally, count)
	for i := range tallies {
		tallies[i] = tally{}
	}
	return tallies
}

// A worker is one goroutine's scratch space.
type worker struct {
	draw    func(rate, run int) []int32
	measure meter
	tallies []tally
}

func (l *Law) newWorker() *worker {
	d := l.design
	w := &worker{measure: d.Statistic.meter(d.Alternative), tallies: emptyTallies(max(1, len(l.Rates)))}
	if l.Method == Simulation {
		// Every rate meets the same luck, which keeps the largest p-value from growing by chance.
		s, fixed := newSpreader(d.Null), d.fixed()
		w.draw = func(rate, run int) []int32 {
			return s.run(l.Rates[rate], d.Infected, d.Censored, fixed, d.Key.At(run).Stream())
		}
	} else {
		s := newShuffler(d.pool())
		w.draw = func(_, run int) []int32 { return s.draw(d.Infected, d.Key.At(run).Stream()) }
	}
	return w
}

// eachSubset visits the subsets of size k in dictionary order.
func eachSubset(pool []int32, k int, visit func([]int32)) {
	set := make([]int32, 0, k)
	var extend func(from int)
	extend = func(from int) {
		if len(set) == k {
			visit(set)
			return
		}
		for i := from; i+k-len(set) <= len(pool); i++ {
			set = append(set, pool[i])
			extend(i + 1)
			set = set[:len(set)-1]
		}
	}
	extend(0)
}

// P returns the p-value of an observed value, and the tally that is kindest to the null.
// Ties count as extreme, and a sample counts the observation itself, which keeps the
// level for any number of runs.
func (l *Law) P(observed int) (p float64, worst int) {
	bestMean := 0
	for i, t := range l.tallies {
		extreme, all, sum := 1, 1, 0
		if l.Method == Exact {
			extreme, all = 0, 0
		}
		for value, count := range t {
			if all, sum = all+count, sum+value*count; l.design.Statistic.AsExtreme(value, observed) {
				extreme += count
			}
		}
		if tail := float64(extreme) / float64(all); i == 0 || tail > p || tail == p && l.design.Statistic.AsExtreme(sum, bestMean) {
			p, worst, bestMean = tail, i, sum
		}
	}
	return widen(p, l.Slack), worst
}

// Critical returns the least extreme value at which the test rejects at level alpha, or
// false if it never does.
func (l *Law) Critical(alpha float64) (value int, ok bool) {
	g, k := l.design.Alternative, l.design.Infected
	mildest, most, step := 0, min(g.Edges(), pairs(k)), 1
	switch l.design.Statistic {
	case Radius:
		mildest, most, step = g.Nodes(), min(1, k-1), -1
	case Steiner:
		mildest, most, step = (k-1)*g.Nodes(), k-1, -1
	}
	if seen, _ := l.Histogram(0); l.Method == Exact { // no other value can occur
		if most = seen[0]; step > 0 {
			most = seen[len(seen)-1]
		}
	}
	values := (most-mildest)*step + 1
	i := sort.Search(values, func(i int) bool {
		p, _ := l.P(mildest + i*step)
		return p <= alpha
	})
	return mildest + i*step, i < values
}

// Histogram returns the values of one tally in rising order, and how often each came up.
func (l *Law) Histogram(tally int) (values, counts []int) {
	values = slices.Sorted(maps.Keys(l.tallies[tally]))
	for _, value := range values {
		counts = append(counts, l.tallies[tally][value])
	}
	return values, counts
}

// Replay returns the first few draws behind one tally, and the values of as many more as
// are quickly found, up to most. For an exact law they are random examples.
func (l *Law) Replay(tally, few, most int) (sets [][]int32, values []int) {
	w, d := l.newWorker(), l.design
	affordable := int(enumerationBudget / d.Statistic.Cost(d.Alternative, d.Infected))
	for run := range min(max(few, affordable), most, d.Runs) {
		set := w.draw(tally, run)
		if values = append(values, w.measure(set)); run < few {
			sets = append(sets, slices.Clone(set))
		}
	}
	return sets, values
}
