package seeding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/influence"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// byReverseSets covers reverse reachable sets. Package influence does so much faster
// for a number of seeds that count nodes under a basic model.
func (c *chooser) byReverseSets(ctx context.Context) (Choice, error) {
	switch net := c.net; {
	case !net.Model.LiveArcs():
		return Choice{}, fmt.Errorf("rr needs a model with live arcs (ic, lt, triggering or sir), which %s is not; leave the method out, or use celf or greedy", net.Model)
	case !Reversible(net):
		return Choice{}, errors.New("rr cannot estimate a capped spread; leave the method out, or use celf")
	case !net.Model.Basic() || !net.Goal.Counts() || c.Costs != nil:
		return c.coverKeyedSets(ctx)
	}
	convert := func(s influence.Selection) Choice {
		choice := Choice{Method: "rr", Seeds: s.Seeds, Sets: s.Sets, Partial: s.Partial}
		if s.Seeds != nil {
			choice.Proof = &Proof{s.Lower, s.Upper, s.Estimate, s.Delta, s.Certified}
		}
		return choice
	}
	opt := influence.Options{K: c.K, Epsilon: c.Epsilon, Delta: c.Delta, Key: c.Key}
	if c.Progress != nil {
		opt.Progress = func(done float64, sofar influence.Selection, milestone bool) {
			c.Progress(done, func() Choice { return convert(sofar) }, milestone)
		}
	}
	selection := influence.Select(ctx, c.net, opt)
	choice := convert(selection)
	if selection.Partial && ctx.Err() == nil {
		choice.Notes = []string{outOfMemory(selection.Certified)}
	}
	return choice, nil
}

func outOfMemory(certified float64) string {
	return fmt.Sprintf("Sampling stopped at its memory limit, with %.1f%% proved. A larger epsilon needs less.", 100*certified)
}

// maxEntries bounds the members of all the sets in one table.
const maxEntries = 1 << 25

var errTooManyEntries = errors.New("the reverse reachable sets of this network are too large to keep in memory; use the method celf")

// coverKeyedSets chooses seeds on one collection of sets and tests them on another, as
// OPIM-C does, and doubles both until the target is proved. Round j draws afresh, and
// may be wrong with probability Delta/2^j.
func (c *chooser) coverKeyedSets(ctx context.Context) (Choice, error) {
	all := Everything(c.net)
	if all == 0 {
		return Choice{}, errors.New("every node is worth 0, so there is nothing to maximise")
	}
	s, target, budget := newSampler(c.net), 1-1/math.E-c.Epsilon, workBudget/30
	if c.Epsilon == 0 {
		target, budget = target-0.1, workBudget/3
	}
	if c.Costs != nil {
		target /= 2
	}
	best := Choice{Method: "rr", Partial: true}
	sets, drawn, delta := s.affordable(c.Key, budget), 0, c.Delta
	for round := 0; best.Proof == nil || best.Proof.Certified < target; round, sets = round+1, 2*sets {
		key := c.Key.For("reverse").At(round)
		table, err := s.table(ctx, sets, key, c.watched("rr", 0, 0.5).Progress)
		if err != nil {
			return stoppedAt(ctx, best, err)
		}
		f := table.Oracle()
		r := submodular.CostAware(ctx, f, c.problem())
		coverable := submodular.Bound(ctx, f, c.problem(), r.Items).Least
		hits := s.hits(ctx, r.Items, sets, key.For("test"), c.watched("rr", 0.5, 1).Progress)
		if ctx.Err() != nil {
			return stoppedAt(ctx, best, ctx.Err())
		}
		perSet := all / float64(sets)
		drawn, delta = drawn+2*sets, delta/2
		lower := max(c.net.Goal.Of(r.Items), meanAtLeast(perSet*float64(hits), all, sets, delta/2))
		best.Seeds, best.Sets = r.Items, drawn
		best.Proof = newProof(lower, meanAtMost(perSet*coverable, all, sets, delta/2), perSet*float64(hits), c.Delta)
		if c.Progress != nil {
			c.Progress(1, func() Choice { return best }, false)
		}
	}
	best.Partial = false
	return best, nil
}

// stoppedAt returns the answer so far, if there is one, when no more sets can be drawn.
func stoppedAt(ctx context.Context, best Choice, err error) (Choice, error) {
	if best.Proof == nil {
		return best, err
	}
	if ctx.Err() == nil {
		best.Notes = []string{outOfMemory(best.Proof.Certified)}
	}
	return best, nil
}

// A sampler draws reverse reachable sets whose roots are chosen in proportion to their values.
type sampler struct {
	net    *spread.Network
	values []float64 // running sums over the open nodes
}

func newSampler(net *spread.Network) *sampler {
	s, sum := &sampler{net: net}, 0.0
	for _, v := range net.Open() {
		sum += net.Goal.Of([]int32{v})
		s.values = append(s.values, sum)
	}
	return s
}

// each draws sets until use refuses one, and reports whether all were drawn.
func (s *sampler) each(ctx context.Context, sets int, key rng.Key, progress parallel.Progress, use func(nodes []int32, work int) bool) bool {
	cascade, roots := spread.NewLiveCascade(s.net, key), key.For("roots")
	for i := range sets {
		if i%64 == 0 {
			if progress.Report(i, sets); ctx.Err() != nil {
				return false
			}
		}
		root, _ := slices.BinarySearch(s.values, roots.Unit(i)*s.values[len(s.values)-1])
		if !use(cascade.Ancestors(i, s.net.Open()[root])) {
			return false
		}
	}
	return true
}

// affordable returns about how many sets take the given work. It looks at sets of its
// own, so that the size of a collection does not depend on its members.
func (s *sampler) affordable(key rng.Key, budget int) int {
	sets, spent := 0, 0
	s.each(context.Background(), 1000, key.For("pilot"), nil, func(_ []int32, work int) bool {
		sets, spent = sets+1, spent+work+4
		return spent < budget/10
	})
	return min(max(sets*budget/spent, 256), 20_000+200*len(s.values))
}

// table draws sets, and lists for each node those that hold it.
func (s *sampler) table(ctx context.Context, sets int, key rng.Key, progress parallel.Progress) (*submodular.Table, error) {
	var members, ends []int32
	start := make([]int32, s.net.Graph.Nodes()+2)
	if !s.each(ctx, sets, key, progress, func(nodes []int32, _ int) bool {
		members = append(members, nodes...)
		ends = append(ends, int32(len(members)))
		return len(members) <= maxEntries
	}) {
		return nil, cmp.Or(ctx.Err(), errTooManyEntries)
	}
	for _, v := range members {
		start[v+2]++
	}
	for v := 2; v < len(start); v++ {
		start[v] += start[v-1]
	}
	clients, set := make([]int32, len(members)), int32(0)
	for i, v := range members {
		if int32(i) == ends[set] {
			set++
		}
		clients[start[v+1]] = set
		start[v+1]++
	}
	return &submodular.Table{Clients: sets, Start: start[:len(start)-1], Client: clients}, nil
}

// hits draws sets, and counts those that hold a seed.
func (s *sampler) hits(ctx context.Context, seeds []int32, sets int, key rng.Key, progress parallel.Progress) (count int) {
	seeded := make([]bool, s.net.Graph.Nodes())
	for _, v := range seeds {
		seeded[v] = true
	}
	s.each(ctx, sets, key, progress, func(nodes []int32, _ int) bool {
		if slices.ContainsFunc(nodes, func(v int32) bool { return seeded[v] }) {
			count++
		}
		return true
	})
	return count
}
