// Package seeding chooses seeds by a named method, under any model, goal and costs,
// and proves what it can about them. Ties go to the earlier node.
package seeding

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"cascadelab/engine/influence"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// Methods lists the names that [Choose] takes. "best" stands for the best of the
// others that is valid for the model.
var Methods = []string{"best", "rr", "celf", "greedy", "exhaustive", "lb1", "lb2", "lb3", "ub", "paths", "degree", "discount", "pagerank", "random"}

// Options say what to choose and how.
type Options struct {
	Method string
	K      int
	// Costs, if not nil, holds a positive cost for each node. The seeds then cost at
	// most Budget, and K is ignored.
	Costs  []float64
	Budget float64
	// Runs is the size of the sample on which greedy, celf and exhaustive judge seeds.
	// With 0 they use exact values on a small network, and a size that suits a larger one.
	Runs int
	// Epsilon and Delta are as in [influence.Options].
	Epsilon, Delta float64
	Key            rng.Key
	// Progress, if set, hears the share done. sofar, if not nil, builds the answer so far.
	Progress func(done float64, sofar func() Choice, milestone bool)
}

// A Choice is a set of seeds, and what it took to find.
type Choice struct {
	Method string
	Seeds  []int32   // in the order chosen
	Gains  []float64 // what each added by the method's own measure, if it has one
	// Evaluations counts the gains computed, Runs the sample that they were computed
	// on, and Sets the reverse reachable sets drawn.
	Evaluations, Runs, Sets int
	// Proof is nil until [Choice.Prove], unless it comes with the method.
	Proof   *Proof
	Notes   []string
	Partial bool

	prove func(context.Context) *Proof
}

// A Proof says that, except with probability Delta, the seeds are worth at least
// Lower and the best possible at most Upper.
type Proof struct {
	Lower, Upper float64
	Estimate     float64 // their worth, from draws that played no part in choosing them
	Delta        float64
	Certified    float64 // the share of the best possible that this proves
}

func newProof(lower, upper, estimate, delta float64) *Proof {
	return &Proof{lower, max(lower, upper), estimate, delta, Share(lower, upper)}
}

// Share returns lower/upper rounded down to four places, or 1 if they meet.
func Share(lower, upper float64) float64 {
	if upper <= lower*(1+1e-10) {
		return 1
	}
	return math.Floor(1e4*lower/upper) / 1e4
}

// Prove fills in the proof, if the method has one and ctx lasts.
func (c *Choice) Prove(ctx context.Context) {
	if c.prove != nil && !c.Partial {
		if proof := c.prove(ctx); ctx.Err() == nil {
			c.Proof = proof
		}
	}
	c.prove = nil
}

// A chooser is one call of [Choose].
type chooser struct {
	Options
	net *spread.Network
}

// Choose returns seeds among the nodes that are not immune. It refuses a method that
// is not valid for the model, or too large a problem for it.
func Choose(ctx context.Context, net *spread.Network, opt Options) (Choice, error) {
	c := &chooser{opt, net}
	if c.Delta == 0 {
		c.Delta = UsualDelta(net)
	}
	switch c.Method {
	case "best":
		return c.best(ctx)
	case "rr":
		return c.byReverseSets(ctx)
	case "greedy", "celf", "exhaustive":
		return c.bySpread(ctx, c.Method, false)
	case "lb1", "lb2", "lb3", "ub", "paths":
		return c.byBound(ctx)
	case "degree", "discount", "pagerank", "random":
		return c.byRank(c.Method), nil
	}
	return Choice{}, fmt.Errorf("%q is not a method; choose from %s", c.Method, strings.Join(Methods, ", "))
}

// UsualDelta returns 1/n, or 0.01 if that is smaller.
func UsualDelta(net *spread.Network) float64 { return 1 / float64(max(100, len(net.Open()))) }

// Reversible reports whether reverse reachable sets estimate the network's goal.
func Reversible(net *spread.Network) bool { return net.Model.LiveArcs() && net.Goal.Cap == 0 }

// quickSets returns how many sets can be tried one by one without being asked to.
func quickSets(net *spread.Network) int { return min(200_000, 3*workBudget/(1+net.Graph.Arcs())) }

func (c *chooser) best(ctx context.Context) (Choice, error) {
	switch {
	case Reversible(c.net):
		return c.byReverseSets(ctx)
	case c.net.Submodular():
		return c.bySpread(ctx, "celf", true)
	case c.exact() && submodular.Affordable(c.net.Graph.Nodes(), c.problem(), quickSets(c.net)) == nil:
		return c.bySpread(ctx, "exhaustive", false)
	}
	// With no guarantee, greedy can lose to a baseline, so they all compete.
	greedy, err := c.bySpread(ctx, "greedy", true)
	if err != nil || greedy.Partial {
		return greedy, err
	}
	rivals := []Choice{greedy, c.byRank("degree"), c.byRank("discount"), c.byRank("pagerank")}
	worth := make([]float64, len(rivals))
	for i, rival := range rivals {
		worth[i] = c.estimate(ctx, rival.Seeds, 500, "rivals").Estimate().Mean
	}
	winner := rivals[slices.Index(worth, slices.Max(worth))]
	winner.Notes = []string{NoGuarantee + " These are the best seeds that greedy, degree, discount and pagerank found."}
	winner.Partial = ctx.Err() != nil
	return winner, nil
}

// byRank takes a baseline's nodes in order, skipping those that no longer fit.
func (c *chooser) byRank(method string) Choice {
	k := c.K
	if c.Costs != nil {
		k = len(c.net.Open())
	}
	var seeds []int32
	switch method {
	case "degree":
		seeds = influence.ByDegree(c.net, k)
	case "discount":
		seeds = influence.ByDiscountedDegree(c.net, k)
	case "pagerank":
		seeds = influence.ByPageRank(c.net, k)
	default:
		seeds = influence.AtRandom(c.net, k, c.Key)
	}
	if c.Costs == nil {
		return Choice{Method: method, Seeds: seeds}
	}
	affordable, room := []int32{}, c.Budget*(1+1e-12)
	for _, v := range seeds {
		if c.Costs[v] <= room {
			affordable, room = append(affordable, v), room-c.Costs[v]
		}
	}
	return Choice{Method: method, Seeds: affordable}
}

// problem returns the limits on the seeds, with no listeners.
func (c *chooser) problem() submodular.Problem {
	return submodular.Problem{K: c.K, Costs: c.Costs, Budget: c.Budget, Among: c.net.Open()}
}

// watched returns the problem, reporting to the caller over a part of the whole job.
func (c *chooser) watched(method string, from, to float64) submodular.Problem {
	p, done := c.problem(), from
	if c.Progress != nil {
		p.Progress = parallel.Progress(func(share float64) { done = share; c.Progress(done, nil, false) }).Part(from, to)
		p.OnStep = func(r submodular.Result) {
			r.Partial = true
			c.Progress(done, func() Choice { return choiceOf(method, r) }, false)
		}
	}
	return p
}

func choiceOf(method string, r submodular.Result) Choice {
	return Choice{Method: method, Seeds: r.Items, Gains: r.Gains, Evaluations: r.Evaluations, Partial: r.Partial}
}

// Everything returns the worth of all the nodes that can be reached at all.
func Everything(net *spread.Network) float64 { return net.Goal.Of(net.Open()) }
