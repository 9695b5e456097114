package coupling

import (
	"context"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/spread"
	"cascadelab/engine/submodular"
)

// A Search looks for the seeds B₀ that go worst with A₀.
type Search struct {
	Net      *spread.Network
	A        []int32
	K        int // the most seeds in B₀
	Ordinary bool
	Seed     int
	Runs     int
	// Score is what B₀ should make large.
	Score    func(Summary) float64
	Progress parallel.Progress
}

const (
	searchWork    = 1e7 // arcs crossed in all
	fewRuns       = 100
	fewCandidates = 8
)

// Partner returns the best B₀ that it finds, and whether it tried every set on all the
// runs. Where that is too much work, it chooses greedily among the nodes nearest to A₀, on
// fewer runs. The score is not submodular, so that carries no guarantee.
func (s Search) Partner(ctx context.Context) (best []int32, optimal bool, err error) {
	pool := s.nearestFirst()
	k := min(s.K, len(pool))
	pilot, err := New(s.Net, s.A, pool[:k], s.Ordinary, s.Seed)
	if err != nil {
		return nil, false, err
	}
	g := s.Net.Graph
	plays := searchWork / ((1 + pilot.Many(ctx, 10, nil).D.Mean) * (1 + float64(g.Arcs())/float64(g.Nodes())))
	sets := 0.0
	for size := 1; size <= k; size++ {
		count, ok := submodular.Choose(len(pool), size)
		if sets += float64(count); !ok {
			sets = searchWork
		}
	}
	runs := s.Runs
	if optimal = sets*float64(runs) <= plays; !optimal {
		pool = pool[:min(len(pool), max(k, fewCandidates, int(plays)/(k*fewRuns)))]
		sets = float64(k * len(pool))
		runs = max(1, min(runs, int(plays/sets)))
	}

	var most float64
	tried := 0
	try := func(b []int32) float64 {
		score := s.Score(pilot.with(s.Net, s.A, b).Many(ctx, runs, nil))
		if best == nil || score > most {
			best, most = b, score
		}
		tried++
		s.Progress.Report(tried, int(sets))
		return score
	}
	if optimal {
		everySet(nil, pool, k, try)
	} else {
		greedily(ctx, pool, k, try)
	}
	return best, optimal, ctx.Err()
}

// everySet tries the chosen nodes with up to k more of the pool.
func everySet(chosen, pool []int32, k int, try func([]int32) float64) {
	for i := 0; i < len(pool) && k > 0; i++ {
		longer := append(slices.Clone(chosen), pool[i])
		try(longer)
		everySet(longer, pool[i+1:], k-1, try)
	}
}

// greedily adds the best node of the pool, k times.
func greedily(ctx context.Context, pool []int32, k int, try func([]int32) float64) {
	var chosen []int32
	for len(chosen) < k && ctx.Err() == nil {
		scores := make([]float64, len(pool))
		for i, v := range pool {
			scores[i] = try(append(slices.Clone(chosen), v))
		}
		at := slices.Index(scores, slices.Max(scores))
		chosen, pool = append(chosen, pool[at]), slices.Delete(pool, at, at+1)
	}
}

// nearestFirst lists the nodes that can be seeds, by their steps from A₀ along arcs either way.
func (s Search) nearestFirst() []int32 {
	g := s.Net.Graph
	order, seen := slices.Clone(s.A), make([]bool, g.Nodes())
	for _, v := range s.A {
		seen[v] = true
	}
	visit := func(nodes []int32, _ []int32) {
		for _, v := range nodes {
			if !seen[v] && !s.Net.Immune[v] {
				seen[v], order = true, append(order, v)
			}
		}
	}
	for i := 0; i < len(order); i++ {
		visit(g.Out().Of(order[i]))
		visit(g.In().Of(order[i]))
	}
	visit(s.Net.Open(), nil)
	return slices.Concat(order[len(s.A):], s.A) // a seed of A₀ adds nothing
}
