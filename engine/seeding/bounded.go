package seeding

import (
	"context"
	"fmt"

	"cascadelab/engine/bounds"
	"cascadelab/engine/numeric"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// lightestPath is where the method paths stops following a path.
const lightestPath = 1.0 / 1024

// byBound runs lazy greedy on a bound, which reaches 1 - 1/e of the best bound and
// not of the best spread. Its proof draws nothing at random.
func (c *chooser) byBound(ctx context.Context) (Choice, error) {
	net := c.net
	switch {
	case !net.Goal.Counts():
		return Choice{}, fmt.Errorf("%s bounds the number of nodes reached, so it takes no values or cap", c.Method)
	case c.Method == "paths" && net.Model.Fixed():
		return Choice{}, fmt.Errorf("paths needs a model with chances, which %s is not; use greedy", net.Model)
	case c.Method != "paths" && net.Model != spread.LT:
		return Choice{}, fmt.Errorf("%s is a method for the model lt only; under %s use paths, the triggering lower bound", c.Method, net.Model)
	}
	var f submodular.Oracle
	var notes []string
	// fromBound turns the most that the oracle can reach into the most that the spread
	// can. It is nil where nothing follows.
	var fromBound func(best float64) float64
	p := c.watched(c.Method, 0, 1)
	switch c.Method {
	case "paths":
		f = bounds.NewHeaviest(net, lightestPath)
	case "ub":
		walks, err := bounds.NewWalks(ctx, net, p.Progress.Part(0, 0.9))
		if err != nil {
			return Choice{}, err
		}
		f, p.Progress, fromBound = walks, p.Progress.Part(0.9, 1), func(best float64) float64 { return best }
		if walks.Damped {
			fromBound = nil
			notes = []string{"Some nodes take all their weight from one another, so the upper bound counts them all from any seed and hardly tells seeds apart. A strength below 1 makes it informative."}
		}
	default:
		arcs := int(c.Method[2] - '0')
		f = bounds.NewShort(net, arcs)
		fromBound = func(best float64) float64 { // I ≤ |A| + (LBm - |A|)/(1 - Λ^m)
			largest, k := bounds.LargestOutWeight(net), float64(c.K)
			if largest >= 1 {
				return Everything(net)
			}
			if c.Costs != nil {
				k = 0
			}
			return k + (best-k)/(1-numeric.Pow(largest, float64(arcs)))
		}
	}
	r := submodular.CostAware(ctx, f, p)
	choice := choiceOf(c.Method, r)
	choice.Notes = notes
	choice.prove = func(ctx context.Context) *Proof {
		upper := Everything(net)
		if fromBound != nil && fromBound(r.Value) < upper {
			upper = min(upper, fromBound(submodular.Bound(ctx, f, c.problem(), r.Items).Least))
		}
		if upper == Everything(net) {
			return nil
		}
		return newProof(bounds.Of(net, r.Items).Lower, upper, c.estimate(ctx, r.Items, 1000, "proof").Estimate().Mean, 0)
	}
	return choice, nil
}
