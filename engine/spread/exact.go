package spread

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"cascadelab/engine/parallel"
)

// MaxExact is the most nodes, seeds aside, that the seeds of [Exact] may be able to reach.
const MaxExact = 18

// A Distribution is the exact law of the final set, summed up.
type Distribution struct {
	Mean    float64   // of the network's goal
	Sizes   []float64 // the chance of ending with each number of active nodes
	Chances []float64 // each node's chance of being reached
}

// Exact returns the law of the final set from distinct seeds, none of them immune.
// It takes O(3^n) time for the n other nodes that they can reach, and refuses at once
// above [MaxExact]. Fixed thresholds take one run, at any size.
func Exact(ctx context.Context, net *Network, seeds []int32, progress parallel.Progress) (*Distribution, error) {
	n := net.Graph.Nodes()
	d := &Distribution{Sizes: make([]float64, n+1), Chances: make([]float64, n)}
	record := func(final []int32, chance float64) {
		d.Mean += float64(chance * net.Goal.Of(final))
		d.Sizes[len(final)] += chance
		for _, v := range final[len(seeds):] {
			d.Chances[v] += chance
		}
	}
	for _, v := range seeds {
		d.Chances[v] = 1
	}
	if net.Model.Fixed() {
		record(Settle(net, seeds), 1)
		return d, nil
	}
	reached := net.Reachable(seeds)
	free := reached[len(seeds):]
	if len(free) > MaxExact {
		return nil, fmt.Errorf("the seeds can reach %d other nodes, which makes 2^%d possible outcomes; the exact spread is limited to %d such nodes (%d outcomes), so simulate it instead",
			len(free), len(free), MaxExact, 1<<MaxExact)
	}
	law := newSubsets(net, seeds, free).finalSets(ctx, progress)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	final := append([]int32{}, seeds...)
	for set, chance := range law {
		if chance != 0 {
			final = final[:len(seeds)]
			for rest := uint(set); rest != 0; rest &= rest - 1 {
				final = append(final, free[bits.TrailingZeros(rest)])
			}
			record(final, chance)
		}
	}
	d.Mean = tidy(d.Mean)
	for _, chances := range [][]float64{d.Sizes, d.Chances} {
		for i, p := range chances {
			chances[i] = min(1, tidy(p))
		}
	}
	return d, nil
}

// tidy drops the digits that are rounding error, so that equal values compare equal.
func tidy(x float64) float64 {
	if x > 1000 {
		return x
	}
	return max(0, math.Round(x*1e12)/1e12)
}

// Settle returns the final set of a model with fixed thresholds, seeds first.
func Settle(net *Network, seeds []int32) []int32 {
	c := NewCascade(net, 0)
	for _, v := range seeds {
		c.Seed(v)
	}
	c.Finish()
	return c.order
}

// Reachable returns the distinct seeds, and then in breadth-first order the nodes
// that they reach along arcs of positive weight.
func (net *Network) Reachable(seeds []int32) []int32 {
	seen, order := make([]bool, net.Graph.Nodes()), append([]int32{}, seeds...)
	for _, v := range seeds {
		seen[v] = true
	}
	out := net.Graph.Out()
	for next := 0; next < len(order); next++ {
		heads, arcs := out.Of(order[next])
		for i, v := range heads {
			if !seen[v] && net.Weight[arcs[i]] > 0 {
				seen[v], order = true, append(order, v)
			}
		}
	}
	return order
}

// subsets works on sets of the free nodes, written as bit masks.
type subsets struct {
	net   *Network
	free  []int32
	push  [][]float64 // push[i][j], from free node i to free node j
	seeds [][]float64 // the same from each seed that has an arc to one
	// Bit masks: the heads of the seeds' arcs, and those of each free node's.
	first uint
	heads []uint
}

func newSubsets(net *Network, seeds, free []int32) *subsets {
	s := &subsets{net: net, free: free}
	place := make(map[int32]int, len(free))
	for i, v := range free {
		place[v] = i
	}
	row := func(u int32) (push []float64, mask uint) {
		push = make([]float64, len(free))
		heads, arcs := net.Graph.Out().Of(u)
		for i, v := range heads {
			if j, ok := place[v]; ok && net.Weight[arcs[i]] > 0 {
				push[j], mask = net.law().push[arcs[i]], mask|1<<j
			}
		}
		return push, mask
	}
	for _, u := range seeds {
		if push, mask := row(u); mask != 0 {
			s.seeds, s.first = append(s.seeds, push), s.first|mask
		}
	}
	for _, u := range free {
		push, mask := row(u)
		s.push, s.heads = append(s.push, push), append(s.heads, mask)
	}
	return s
}

// possible reports whether the seeds can reach all of a set without leaving it.
func (s *subsets) possible(set uint) bool {
	reached := s.first & set
	for done := uint(0); done != reached; {
		i := bits.TrailingZeros(reached &^ done)
		done, reached = done|1<<i, reached|s.heads[i]&set
	}
	return reached == set
}

// finalSets returns the chance of each set being the free nodes that end up active.
func (s *subsets) finalSets(ctx context.Context, progress parallel.Progress) []float64 {
	law := make([]float64, 1<<len(s.free))
	method := s.thresholdStep
	if s.net.Model == SIR {
		method = s.epidemicStep
	}
	step := method(law)
	for set := range uint(len(law)) {
		if set%256 == 255 {
			if progress.Report(int(set), len(law)); ctx.Err() != nil {
				return nil
			}
		}
		if s.possible(set) {
			step(set)
		} else {
			law[set] = 0
		}
	}
	return law
}

// products lists every subset of a set in masks, and the product of its members'
// factors in values. It returns how many there are.
func products(set uint, factor func(i int) float64, masks []uint32, values []float64) int {
	masks[0], values[0] = 0, 1
	size := 1
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros(set)
		f := factor(i)
		for j := range size {
			masks[size+j], values[size+j] = masks[j]|1<<i, values[j]*f
		}
		size *= 2
	}
	return size
}

// thresholdStep returns the function that fills in law for each possible set, in
// increasing order. With R(T) the chance that the process confined to T fills T,
//
//	R(T) = 1 - Σ_{U ⊊ T} R(U) · Π_{v ∈ T∖U} (1 - f_v(U))
//	P(T) = R(T) · Π_{v ∉ T} (1 - f_v(T)).
//
// Until T's turn, its entry of law gathers the sum.
func (s *subsets) thresholdStep(law []float64) func(set uint) {
	masks, values := make([]uint32, len(law)), make([]float64, len(law))
	base := make([]float64, len(s.free))
	for _, push := range s.seeds {
		for j := range base {
			base[j] += push[j]
		}
	}
	return func(set uint) {
		fills := 1 - law[set]
		size := products(uint(len(law)-1)&^set, func(j int) float64 {
			pressure := base[j]
			for rest := set; rest != 0; rest &= rest - 1 {
				pressure += s.push[bits.TrailingZeros(rest)][j]
			}
			return 1 - s.net.chance(s.net.law(), s.free[j], pressure)
		}, masks, values)
		for j := 1; j < size; j++ {
			law[uint32(set)|masks[j]] += float64(fills * values[j])
		}
		law[set] = fills * values[size-1]
	}
}

// epidemicStep is thresholdStep for SIR, where the arcs out of one node share the
// length of its illness. With q_u the chance that u infects nobody outside T,
//
//	P(T) = Π_{u ∈ seeds ∪ T} q_u - Σ_{U ⊊ T} P(U) · Π_{u ∈ T∖U} q_u,
//
// since if nobody in T has a live arc out of it, the final set is some U within T.
func (s *subsets) epidemicStep(law []float64) func(set uint) {
	masks, values := make([]uint32, len(law)), make([]float64, len(law))
	return func(set uint) {
		escape := func(push []float64) float64 {
			hazard := 0.0
			for rest := uint(len(law)-1) &^ set; rest != 0; rest &= rest - 1 {
				hazard += push[bits.TrailingZeros(rest)]
			}
			return s.net.escape(hazard)
		}
		size := products(set, func(i int) float64 { return escape(s.push[i]) }, masks, values)
		chance := values[size-1]
		for _, push := range s.seeds {
			chance = float64(chance * escape(push))
		}
		for j := 1; j < size; j++ {
			chance -= float64(law[uint32(set)&^masks[j]] * values[j])
		}
		law[set] = chance
	}
}
