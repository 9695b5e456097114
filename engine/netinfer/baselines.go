package netinfer

import (
	"context"
	"math"

	"cascadelab/engine/parallel"
	"cascadelab/engine/submodular"
)

// snapLogEpsilon is ln ε for SNAP's ε = 1e-64, the weight of an infection that no edge explains.
const snapLogEpsilon = -64 * math.Ln10

// netInf chooses edges by lazy greedy on the monotone submodular
//
//	F(G) = Σ_children max(0, max over its links in G of ln(f(Δ)/ε)),  f(Δ) = exp(−aΔ).
//
// The paper's f has a factor a, which is left to ε so that the unit of time does not matter.
// It suggests the edges that explain an infection for the first time.
func (c *candidates) netInf(ctx context.Context, opt Options, logEpsilon float64) *Inference {
	table := &submodular.Table{Clients: len(c.child), Start: c.links, Client: make([]int32, len(c.slot)), Benefit: make([]float64, len(c.slot))}
	head := make([]int32, len(c.from))
	atOnce := -logEpsilon // the benefit of a link with no delay
	for v := range int32(c.Nodes()) {
		for p := c.pairs[v]; p < c.pairs[v+1]; p++ {
			head[p] = v
			for l := c.links[p]; l < c.links[p+1]; l++ {
				table.Client[l], table.Benefit[l] = c.children[v]+c.slot[l], max(0, atOnce-float64(opt.Rate*c.delay[l]))
			}
		}
	}
	result := &Inference{}
	search, stop := context.WithCancel(ctx)
	defer stop()
	picks := submodular.Lazy(search, table.Oracle(), submodular.Problem{K: len(c.from), StopAtZero: true, OnStep: func(r submodular.Result) {
		if r.Gains[len(r.Gains)-1] > atOnce/2 {
			result.Suggested = len(r.Items)
		} else if len(r.Items) >= opt.Want {
			stop()
		}
		opt.Progress.Report(int(r.Value), int(atOnce*float64(len(c.child)))+1)
	}})

	owner, best := make([]int, len(c.child)), make([]float64, len(c.child))
	for i, p := range picks.Items {
		result.Ranked = append(result.Ranked, Edge{From: c.from[p], To: head[p], Score: picks.Gains[i]})
		for l := c.links[p]; l < c.links[p+1]; l++ {
			if child := table.Client[l]; table.Benefit[l] > best[child] {
				owner[child], best[child] = i, table.Benefit[l]
			}
		}
	}
	for child, i := range owner {
		if best[child] > 0 {
			result.Ranked[i].Uses++
		}
	}
	for i, e := range result.Ranked {
		result.Ranked[i].Chance = c.chance(e)
	}
	return result
}

const netRateSteps = 200

// netRate maximises the concave Σ_children ln Σ_u a_uv − Σ a_uv X_uv over rates a ≥ 0, by
// steps of expectation and maximisation from equal rates: the uses z_uv sum the tree
// marginals under w = a, and then a_uv = z_uv/X_uv. Rates are per unit of the view.
//
// A pair whose uses have become negligible, and still fall, is left at that.
func (c *candidates) netRate(ctx context.Context, steps int, progress parallel.Progress) (rate, uses []float64) {
	type scratch struct {
		exposure, sum []float64
		live          []int32
	}
	rate, uses = make([]float64, len(c.from)), make([]float64, len(c.from))
	x := newExposure(c, constantHazard(c.unit))
	eachNode(ctx, c, make([]scratch, parallel.Workers()), progress, func(s *scratch, v int32) {
		if s.exposure == nil {
			s.exposure = make([]float64, c.Nodes())
		}
		x.into(v, s.exposure)
		live := s.live[:0]
		for p := c.pairs[v]; p < c.pairs[v+1]; p++ {
			rate[p], live = 1, append(live, p)
		}
		for range steps {
			s.sum = zeros(s.sum, c.children[v+1]-c.children[v])
			sum := s.sum
			for _, p := range live {
				for _, slot := range c.slot[c.links[p]:c.links[p+1]] {
					sum[slot] += rate[p]
				}
			}
			for slot := range sum {
				sum[slot] = 1 / sum[slot]
			}
			kept := live[:0]
			for _, p := range live {
				pull := 0.0
				for _, slot := range c.slot[c.links[p]:c.links[p+1]] {
					pull += sum[slot]
				}
				exposure := s.exposure[c.from[p]]
				uses[p] = rate[p] * pull
				if rate[p] = uses[p] / exposure; uses[p] > 1e-12 || pull > exposure {
					kept = append(kept, p)
				}
			}
			live = kept
		}
		s.live = live
	})
	return rate, uses
}
