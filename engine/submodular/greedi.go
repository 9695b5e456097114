package submodular

import (
	"context"
	"math"
	"slices"
)

// Split deals items out to machines in consecutive blocks whose sizes differ by at
// most one. Shuffle the items first for a random split.
func Split(items []int32, machines int) [][]int32 {
	parts := make([][]int32, machines)
	for i := range parts {
		parts[i] = items[i*len(items)/machines : (i+1)*len(items)/machines]
	}
	return parts
}

// Merged is the outcome of GreeDi.
type Merged struct {
	Local  []Result // each machine's answer, valued by the whole function
	Pooled Result
	Winner int    // the machine whose answer is best, or -1 for the pooled answer
	Best   Result // that answer
}

// Merge is the second round of GreeDi (Mirzasoleiman, Karbasi, Sarkar and Krause 2013,
// "Distributed submodular maximization"). In the first, each machine ran Lazy among its
// own items. Merge runs Lazy among all their picks, and keeps the best of that answer
// and theirs, preferring the pooled one and then the first machine.
//
// If the machines evaluated the whole of f, the best answer is worth at least
// GreediGuarantee of the optimum.
func Merge(ctx context.Context, f Oracle, picks [][]int32, p Problem) Merged {
	p.Among = append([]int32{}, slices.Compact(slices.Sorted(slices.Values(slices.Concat(picks...))))...)
	m := Merged{Pooled: Lazy(ctx, f, p), Winner: -1}
	m.Pooled.Guarantee = 0
	m.Best = m.Pooled
	for i, items := range picks {
		local := Score(f, items)
		m.Local = append(m.Local, local)
		if local.Value > m.Best.Value*slack {
			m.Winner, m.Best = i, local
		}
	}
	hold(f, m.Best.Items)
	return m
}

// GreediGuarantee returns (1 − 1/e)/min(machines, k), which holds for any split: the
// optimum falls into at most that many pieces, one of them is worth its share, and
// its machine's greedy reaches 1 − 1/e of it.
func GreediGuarantee(machines, k int) float64 {
	return (1 - 1/math.E) / float64(max(1, min(machines, k)))
}
