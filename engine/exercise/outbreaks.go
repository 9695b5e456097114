package exercise

import (
	"context"
	"math/bits"
	"slices"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// attackRuns is the number of draws on which the attacker chooses.
const attackRuns = 200

// maxRemembered is the most nodes for which the attacker keeps every reach, in 25 bytes a pair.
const maxRemembered = 500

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
	total := o.simulated()
	if o.Net.Model == spread.IC && o.K > 1 && o.Net.Graph.Nodes() <= maxRemembered {
		total = o.remembered()
	}
	open := o.Net.Open()
	gain, round := make([]int, len(open)), make([]int, len(open))
	for i := 0; i < len(open) && ctx.Err() == nil; i++ {
		gain[i] = total(open[i : i+1])
	}
	for reached := 0; len(seeds) < min(o.K, len(open)) && ctx.Err() == nil; {
		if i := slices.Index(gain, slices.Max(gain)); round[i] == len(seeds) {
			seeds, reached, gain[i] = append(seeds, open[i]), reached+gain[i], -1
		} else {
			gain[i], round[i] = total(append(seeds, open[i]))-reached, len(seeds)
		}
	}
	return seeds
}

// simulated returns a function that sums the reach of seeds over the attacker's draws.
func (o Outbreaks) simulated() func(seeds []int32) int {
	c := spread.NewCascade(o.Net, ^o.RNG)
	return func(seeds []int32) (reached int) {
		for run := range attackRuns {
			c.Begin(run)
			for _, v := range seeds {
				c.Seed(v)
			}
			reached += c.Finish()
		}
		return reached
	}
}

// remembered is simulated for independent cascades, in which seeds reach the union of what each
// reaches alone. So each node is simulated once, into a bit for every run and node.
func (o Outbreaks) remembered() func(seeds []int32) int {
	c, n := spread.NewCascade(o.Net, ^o.RNG), o.Net.Graph.Nodes()
	alone, union := make([][]uint64, n), make([]uint64, (attackRuns*n+63)/64)
	return func(seeds []int32) (reached int) {
		clear(union)
		for _, seed := range seeds {
			if alone[seed] == nil {
				alone[seed] = make([]uint64, len(union))
				for run := range attackRuns {
					c.Begin(run)
					c.Seed(seed)
					c.Finish()
					for _, v := range c.Active() {
						bit := run*n + int(v)
						alone[seed][bit/64] |= 1 << (bit % 64)
					}
				}
			}
			for i, word := range alone[seed] {
				union[i] |= word
			}
		}
		for _, word := range union {
			reached += bits.OnesCount64(word)
		}
		return reached
	}
}
