package seeding

import (
	"context"
	"fmt"

	"cascadelab/engine/influence"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

const (
	// MaxExactNodes is the most open nodes on which seeds are judged by exact spread.
	MaxExactNodes = 15
	// MaxSampledSets is the most sets that exhaustive search judges by simulation.
	MaxSampledSets = 20_000

	// workBudget is about how many arcs a method with default settings looks at.
	workBudget       = 100_000_000
	minRuns, maxRuns = 30, 1000
)

// NoGuarantee is the note on a model that is not submodular.
const NoGuarantee = "This model is not submodular, so greedy's guarantee of 1 − 1/e does not hold; the counterexample operation looks for a case on this network."

// Exactly reports whether the spread of any seeds can be computed quickly.
func Exactly(net *spread.Network) bool {
	return net.Model.Fixed() || len(net.Open()) <= MaxExactNodes
}

func (c *chooser) exact() bool { return c.net.Model.Fixed() || c.Runs == 0 && Exactly(c.net) }

// bySpread runs greedy, celf or exhaustive on the spread itself: exact, or the mean
// over a fixed sample of runs. If it may narrow the search, it weighs only the best
// connected nodes where all would take too long.
func (c *chooser) bySpread(ctx context.Context, method string, mayNarrow bool) (Choice, error) {
	net, p := c.net, c.watched(method, 0, 1)
	limit := submodular.MaxSubsets
	if !c.exact() {
		limit = MaxSampledSets
	}
	if method == "exhaustive" {
		if err := submodular.Affordable(net.Graph.Nodes(), p, limit); err != nil {
			return Choice{}, err
		}
	}
	passes := 2
	if method == "greedy" {
		passes = max(1, c.K)
	}
	runs, affordable := plan(ctx, net, passes, workBudget, c.Key)
	if c.Runs > 0 && !net.Model.Fixed() {
		runs = c.Runs
	}
	var notes []string
	narrowed := mayNarrow && max(affordable, 4*c.K, 50) < len(p.Among)
	if narrowed {
		p.Among = influence.ByDegree(net, max(affordable, 4*c.K, 50))
		notes = append(notes, fmt.Sprintf("To save time, only the %d best connected nodes were weighed. Name the method %s to weigh all.", len(p.Among), method))
	}
	f, base, err := oracle(ctx, net, c.exact(), runs, c.Key)
	if err != nil {
		return Choice{}, err
	}

	var r submodular.Result
	switch method {
	case "greedy":
		r = submodular.Greedy(ctx, f, p)
	case "celf":
		r = submodular.CostAware(ctx, f, p)
	default:
		if r, err = submodular.Exhaustive(ctx, f, p, limit); err != nil {
			return Choice{}, err
		}
	}
	choice := choiceOf(method, r)
	choice.Notes, choice.Partial = notes, r.Partial || ctx.Err() != nil
	if !c.exact() {
		choice.Runs = runs
	}
	switch {
	case !net.Submodular() && method != "exhaustive":
		choice.Notes = append(choice.Notes, NoGuarantee)
		return choice, nil
	case method == "greedy" && c.Costs != nil:
		choice.Notes = append(choice.Notes, "With costs, plain greedy has no guarantee. The method celf also ranks by gain per cost, and has one.")
	}
	choice.prove = func(ctx context.Context) *Proof {
		value, all := base+r.Value, Everything(net)
		upper, scale := value, all // a bound on the oracle's best value, and the range of one run's part in it
		switch {
		case method == "exhaustive":
		case narrowed, !c.exact() && !net.Model.LiveArcs() && c.Costs != nil:
			upper = all
		case c.exact() || net.Model.LiveArcs():
			upper = submodular.Bound(ctx, f, c.problem(), r.Items).Least
		default: // the sample need not be submodular, but no set is worth more than its members apart
			upper, scale = submodular.Bound(ctx, f, c.problem(), nil).Least, all*float64(c.K)
		}
		if c.exact() {
			return newProof(value, min(upper, all), value, 0)
		}
		if upper < all {
			upper = meanAtMost(upper, scale, runs, c.Delta/2)
		}
		fresh := c.estimate(ctx, r.Items, 4*max(runs, 250), "proof")
		return newProof(WorthAtLeast(net, r.Items, fresh.Estimate(), fresh.Count(), c.Delta/2), min(upper, all), fresh.Estimate().Mean, c.Delta)
	}
	return choice, nil
}

// plan sizes a sample on which every node is to be weighed several times, from the
// work of a few runs. It returns the runs, and how many nodes the budget covers.
func plan(ctx context.Context, net *spread.Network, passes, budget int, key rng.Key) (runs, nodes int) {
	open, degree := net.Open(), 1+float64(net.Graph.Arcs())/float64(max(1, net.Graph.Nodes()))
	var size numeric.Tally
	for i, v := range influence.AtRandom(net, 16, key.For("plan")) {
		size.Merge(*spread.Simulate(ctx, net, []int32{v}, 4, key.For("plan").At(i), nil).Size())
	}
	gains := float64(budget) / (max(1, size.Estimate().Mean) * degree * float64(passes))
	runs = min(max(int(gains)/max(1, len(open)), minRuns), maxRuns, max(1, spread.MaxWorldCells/4/max(1, net.Graph.Nodes())))
	if net.Model.Fixed() {
		runs = 1
	}
	return runs, int(gains) / runs
}

// oracle returns the spread as a set function, and its value with no seeds.
func oracle(ctx context.Context, net *spread.Network, exact bool, runs int, key rng.Key) (f submodular.Oracle, base float64, err error) {
	n := net.Graph.Nodes()
	if exact && !net.Model.Fixed() {
		return submodular.FromFunc(n, func(seeds []int32) float64 {
			d, err := spread.Exact(ctx, net, seeds, nil)
			if err != nil {
				return 0 // ctx has ended, which the search notices
			}
			return d.Mean
		}), 0, nil
	}
	if runs*n > spread.MaxWorldCells {
		return nil, 0, fmt.Errorf("%d runs on %d nodes are too many to keep in memory; use at most %d", runs, n, spread.MaxWorldCells/n)
	}
	worlds := spread.NewWorlds(net, runs, key.For("worlds"))
	return worlds, worlds.Base, nil
}

// estimate simulates seeds on draws of their own.
func (c *chooser) estimate(ctx context.Context, seeds []int32, runs int, purpose string) *numeric.Tally {
	if c.net.Model.Fixed() {
		runs = 1
	}
	return spread.Simulate(ctx, c.net, seeds, runs, c.Key.For(purpose), nil).Worth()
}

// Gains returns what each node would add to the worth of the given seeds, under any
// model, with the number of reverse reachable sets or of runs behind it. Both are 0
// if the gains are exact.
func Gains(ctx context.Context, net *spread.Network, seeds []int32, key rng.Key, progress parallel.Progress) (gains []float64, sets, runs int, err error) {
	var f submodular.Oracle
	scale := 1.0
	if Reversible(net) && Everything(net) > 0 {
		sampler := newSampler(net)
		sets = sampler.affordable(key, workBudget/10)
		table, err := sampler.table(ctx, sets, key, progress)
		if err != nil {
			return nil, 0, 0, err
		}
		f, scale, progress = table.Oracle(), Everything(net)/float64(sets), nil
	} else {
		runs, _ = plan(ctx, net, 1, workBudget/4, key)
		if f, _, err = oracle(ctx, net, Exactly(net), runs, key); err != nil {
			return nil, 0, 0, err
		}
		if Exactly(net) {
			runs = 0
		}
	}
	seeded := make([]bool, f.Items())
	for _, v := range seeds {
		f.Add(v)
		seeded[v] = true
	}
	gains = make([]float64, f.Items())
	for i, v := range net.Open() {
		if progress.Report(i, len(net.Open())); !seeded[v] && ctx.Err() == nil {
			gains[v] = scale * f.Gain(v)
		}
	}
	return gains, sets, runs, ctx.Err()
}
