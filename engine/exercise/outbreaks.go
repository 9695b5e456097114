package exercise

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// attackRuns is the number of draws on which the attacker chooses.
const attackRuns = 200

// Outbreaks scores a defence. The immunization lab's own attacker and sampler may be tuned; marks
// rely on these, so they are frozen.
type Outbreaks struct {
	Net *spread.Network
	RNG int
	// Seeds start every run. Without any, K random nodes that are not immune do.
	Seeds []int32
	K     int
}

// Size returns the mean size of the outbreak over the first runs. It means nothing if ctx ended.
func (o Outbreaks) Size(ctx context.Context, runs int) numeric.Estimate {
	c, key := spread.NewCascade(o.Net, o.RNG), rng.New(o.RNG, "exposure")
	k := min(o.K, len(o.Net.Open()))
	var size numeric.Tally
	for run := 0; run < runs && (run%256 > 0 || ctx.Err() == nil); run++ {
		c.Begin(run)
		for _, v := range o.Seeds {
			c.Seed(v)
		}
		// Different defences meet the same random seeds wherever they can.
		for i := 0; len(o.Seeds) == 0 && len(c.Active()) < k; i++ {
			c.Seed(int32(rng.Below(key.At(run).Bits(i), o.Net.Graph.Nodes())))
		}
		size.Add(float64(c.Finish()))
	}
	return size.Estimate()
}

// Worst returns K seeds chosen by lazy greedy, on other draws than those of [Outbreaks.Size].
// A tie goes to the earlier node.
func (o Outbreaks) Worst(ctx context.Context) []int32 {
	worlds, open := spread.NewWorlds(o.Net, attackRuns, rng.New(^o.RNG, "cascade")), o.Net.Open()
	if len(open) == 0 || !worlds.CountSingles(ctx) {
		return nil
	}
	return submodular.Lazy(ctx, worlds, submodular.Problem{K: o.K, Among: open}).Items
}
