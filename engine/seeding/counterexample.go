package seeding

import (
	"cmp"
	"context"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// A Synergy is a gain that grows, which no submodular spread has: Node adds more to
// Base with Partner than to Base alone.
type Synergy struct {
	Base          []int32
	Node, Partner int32
	// Alone and Helped are the two gains, and Excess is their difference, run by run.
	Alone, Helped, Excess numeric.Estimate
	Runs                  int // 0 if they are exact
}

const (
	screeningRuns, confirmingRuns = 200, 20_000
	// confirmingErrors is how many standard errors above 0 an excess must be on fresh runs.
	confirmingErrors = 4
	finalists        = 3
)

// FindSynergy looks for a gain that grows, among seeds that share an out-neighbour and
// then, under fixed thresholds, among all pairs. It returns the best that it finds or
// nil, with the number of cases tried. It prefers a large excess from few seeds.
func FindSynergy(ctx context.Context, net *spread.Network, key rng.Key, progress parallel.Progress) (found *Synergy, tried int) {
	cascade := spread.NewCascade(net, int(key.Bits(0)>>1))
	targets := slices.Clone(net.Open())
	rng.Shuffle(key.Stream(), targets)
	var cases []*Synergy
	const budget = workBudget / 4
	work := 0
	screen := func(s *Synergy) {
		if work < budget && ctx.Err() == nil {
			work += s.measure(ctx, net, cascade, 0, screeningRuns) * (1 + net.Graph.Arcs()/net.Graph.Nodes())
			if tried++; s.Excess.Mean > 1e-9 {
				cases = append(cases, s)
			}
			progress.Report(min(work, budget), budget)
		}
	}
	for i, v := range targets {
		for _, s := range casesAround(net, v, key.At(i).Stream()) {
			screen(s)
		}
	}
	// Two cascades from afar can also meet at a node, and tip it together.
	for i := 0; i < len(targets) && net.Model.Fixed() && cases == nil && work < budget && ctx.Err() == nil; i++ {
		for _, partner := range targets[:i] {
			screen(&Synergy{Node: targets[i], Partner: partner})
		}
	}
	merit := func(s *Synergy) float64 { return (s.Excess.Mean - 2*s.Excess.Stderr) / float64(2+len(s.Base)) }
	slices.SortStableFunc(cases, func(a, b *Synergy) int { return cmp.Compare(merit(b), merit(a)) })
	for _, s := range cases[:min(finalists, len(cases))] {
		s.measure(ctx, net, cascade, screeningRuns, confirmingRuns)
		if ctx.Err() == nil && s.Excess.Mean > confirmingErrors*s.Excess.Stderr {
			return s, tried
		}
	}
	return nil, tried
}

// casesAround returns cases in which two more in-neighbours matter most to v: the two
// that it lacks under fixed thresholds, and otherwise the first two.
func casesAround(net *spread.Network, v int32, s *rng.Stream) (cases []*Synergy) {
	var tails []int32
	from, arcs := net.Graph.In().Of(v)
	for i, u := range from {
		if net.Weight[arcs[i]] > 0 {
			tails = append(tails, u)
		}
	}
	base := 0
	if net.Model.Fixed() {
		base = int(net.Needs(v)) - 2
	}
	if base < 0 || base+2 > len(tails) {
		return nil
	}
	for range min(4, len(tails)*(len(tails)-1)/2) {
		rng.Shuffle(s, tails)
		cases = append(cases, &Synergy{Base: slices.Sorted(slices.Values(tails[:base])), Node: tails[base], Partner: tails[base+1]})
	}
	return cases
}

// measure fills in the gains, exactly or on the given runs, and returns the number of
// activations that it played.
func (s *Synergy) measure(ctx context.Context, net *spread.Network, c *spread.Cascade, first, runs int) (work int) {
	sets := [4][]int32{s.Base, append(slices.Clip(s.Base), s.Node), append(slices.Clip(s.Base), s.Partner), append(slices.Clip(s.Base), s.Partner, s.Node)}
	exact := Exactly(net) && (first > 0 || net.Model.Fixed() || len(net.Open()) <= 10)
	if s.Runs = runs; exact {
		s.Runs, runs = 0, 1
	}
	var alone, helped, excess numeric.Tally
	for run := first; run < first+runs && ctx.Err() == nil; run++ {
		var worth [4]float64
		for i, seeds := range sets {
			if exact && !net.Model.Fixed() {
				if d, err := spread.Exact(ctx, net, seeds, nil); err == nil {
					worth[i] = d.Mean
				}
				continue
			}
			c.Begin(run)
			for _, v := range seeds {
				c.Seed(v)
			}
			worth[i] = c.Worth()
			work += len(c.Active())
		}
		alone.Add(worth[1] - worth[0])
		helped.Add(worth[3] - worth[2])
		excess.Add(worth[3] - worth[2] - worth[1] + worth[0])
	}
	s.Alone, s.Helped, s.Excess = alone.Estimate(), helped.Estimate(), excess.Estimate()
	return work
}

// A Shortfall is a budget at which greedy falls short of the optimum. Both values are exact.
type Shortfall struct {
	Greedy, Best           []int32
	GreedyWorth, BestWorth float64
}

// FindShortfall tries every budget from 2 for which exhaustive search is exact and
// quick. It returns the one at which greedy does worst, or nil if it is always
// optimal, and the largest budget tried.
func FindShortfall(ctx context.Context, net *spread.Network) (worst *Shortfall, largest int) {
	if !Exactly(net) {
		return nil, 0
	}
	f, base, err := oracle(ctx, net, true, 1, 0)
	for k := 2; err == nil && k <= min(5, len(net.Open())-1); k++ {
		p := submodular.Problem{K: k, Among: net.Open()}
		var best submodular.Result
		if best, err = submodular.Exhaustive(ctx, f, p, quickSets(net)); err != nil {
			break
		}
		greedy := submodular.Greedy(ctx, f, p)
		s := &Shortfall{greedy.Items, best.Items, base + greedy.Value, base + best.Value}
		if largest = k; s.GreedyWorth < s.BestWorth*(1-1e-9) && (worst == nil || s.GreedyWorth/s.BestWorth < worst.GreedyWorth/worst.BestWorth) {
			worst = s
		}
	}
	return worst, largest
}
