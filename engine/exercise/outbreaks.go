package exercise

import (
	"context"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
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
func (o Outbreaks) Worst(ctx context.Context) (seeds []int32) {
	worlds, open := spread.NewWorlds(o.Net, attackRuns, rng.New(^o.RNG, "cascade")), o.Net.Open()
	if !worlds.CountSingles(ctx) {
		return nil
	}
	gain, round := make([]float64, len(open)), make([]int, len(open))
	for i, v := range open {
		gain[i] = worlds.Gain(v)
	}
	for len(seeds) < min(o.K, len(open)) && ctx.Err() == nil {
		if i := slices.Index(gain, slices.Max(gain)); round[i] == len(seeds) {
			worlds.Add(open[i])
			seeds, gain[i] = append(seeds, open[i]), -1
		} else {
			gain[i], round[i] = worlds.Gain(open[i]), len(seeds)
		}
	}
	return seeds
}
