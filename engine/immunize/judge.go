package immunize

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"cascadelab/engine/influence"
	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
	"cascadelab/engine/spread"
)

// A Verdict is how a plan fares against the threat.
type Verdict struct {
	numeric.Estimate
	Seeds []int32 // the attack; nil for random outbreaks
	Sizes []int32 // the runs that ended with each number of active nodes
	Hits  []int32 // the runs that reached each node
	Runs  int
}

// Judge attacks the plan afresh, and simulates that attack on draws that played no
// part in choosing the plan or the attack. With runs 0 it makes as many as are quick.
// The attack is the best found, so its spread estimates the worst case from below.
// The verdict means nothing if ctx ended.
func (p *Problem) Judge(ctx context.Context, plan Plan, runs int) Verdict {
	return p.try(ctx, plan, runs, false, p.Key.For("judge"))
}

// try is Judge with the given draws. A hasty attacker is weaker, and much faster.
func (p *Problem) try(ctx context.Context, plan Plan, runs int, hasty bool, key rng.Key) Verdict {
	net := p.Apply(plan)
	seeds := p.attackOn(ctx, net, hasty, key.For("attack"))
	totals := spread.NewTotals(net.Graph.Nodes())
	simulate := func(runs int, key rng.Key) {
		if p.Threat != Random {
			totals.Merge(spread.Simulate(ctx, net, seeds, runs, key, nil))
			return
		}
		cascade := spread.NewCascade(net, int(key>>33))
		for run := 0; run < runs && ctx.Err() == nil; run++ {
			cascade.Begin(run)
			p.sow(net, cascade, key.At(run))
			totals.Sizes[cascade.Finish()]++
			for _, v := range cascade.Active() {
				totals.Hits[v]++
			}
		}
	}
	if runs == 0 {
		// A pilot, whose runs are not counted, sizes the job.
		simulate(32, key.For("pilot"))
		runs = int(clamp(float64(min(200*p.size()+100_000, 2_000_000))/(totals.Size().Estimate().Mean+1), 1000, 20_000)) / 100 * 100
		clear(totals.Sizes)
		clear(totals.Hits)
	}
	simulate(runs, key.For("runs"))
	return Verdict{totals.Size().Estimate(), seeds, totals.Sizes, totals.Hits, runs}
}

// sow seeds a cascade at the first K nodes of a random sequence that are not immune, so
// that under the same key different defences meet the same seeds wherever they can.
func (p *Problem) sow(net *spread.Network, cascade *spread.Cascade, key rng.Key) {
	open := net.Open()
	for i, k := 0, min(p.K, len(open)); len(cascade.Active()) < k; i++ {
		if i < 4*k+16 {
			cascade.Seed(int32(rng.Below(key.Bits(i), net.Graph.Nodes())))
		} else { // nearly all are immune
			cascade.Seed(open[rng.Below(key.Bits(i), len(open))])
		}
	}
}

// Outbreak returns where the numbered run starts on a defended network. Against the
// worst case that is the attack that [Problem.Judge] finds.
func (p *Problem) Outbreak(ctx context.Context, net *spread.Network, run int) []int32 {
	if p.Threat != Random {
		return p.attackOn(ctx, net, false, p.Key.For("judge").For("attack"))
	}
	cascade := spread.NewCascade(net, 0)
	p.sow(net, cascade, p.Key.For("outbreak").At(run))
	return cascade.Active()
}

// maxEnumerated is the number of seed sets up to which the attacker tries them all.
const maxEnumerated = 2000

func (p *Problem) attackOn(ctx context.Context, net *spread.Network, hasty bool, key rng.Key) []int32 {
	switch n := len(net.Open()); {
	case p.Threat != Worst:
		return p.Seeds
	case p.K >= n:
		return slices.Clone(net.Open())
	case hasty:
		return influence.Select(ctx, net, influence.Options{K: p.K, Epsilon: 0.3, Key: key}).Seeds
	case n <= 64 && numeric.LogChoose(n, p.K) < math.Log(maxEnumerated):
		return bestOfAll(net, p.K, key)
	}
	return influence.Select(ctx, net, influence.Options{K: p.K, Key: key}).Seeds
}

// bestOfAll returns the k open nodes that meet the most sets of a sample. Greedy can
// miss them, and a defence tuned against greedy alone would hide in that gap.
func bestOfAll(net *spread.Network, k int, key rng.Key) []int32 {
	s, open := newSets(net, key), net.Open()
	s.draw(net, 250_000, key.For("sets"))
	words := len(s.ends)
	member := make([][]uint64, net.Graph.Nodes())
	for _, v := range open {
		member[v] = make([]uint64, words)
	}
	for b := range words {
		for _, e := range s.batch(b) {
			member[e.Node()][b] |= 1 << e.Lane()
		}
	}
	var best, picks []int32
	most, unions := -1, make([]uint64, (k+1)*words)
	var extend func(from, alone int)
	extend = func(from, alone int) {
		union := unions[len(picks)*words:][:words]
		if len(picks) == k {
			met := alone
			for _, word := range union {
				met += bits.OnesCount64(word)
			}
			if met > most {
				most, best = met, slices.Clone(picks)
			}
			return
		}
		next := unions[(len(picks)+1)*words:][:words]
		for i := from; i <= len(open)-(k-len(picks)); i++ {
			for b, word := range member[open[i]] {
				next[b] = union[b] | word
			}
			picks = append(picks, open[i])
			extend(i+1, alone+int(s.alone[open[i]]))
			picks = picks[:len(picks)-1]
		}
	}
	extend(0, 0)
	return best
}
