package phylo

import (
	"context"
	"slices"

	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// Levels rebuilds a complete binary tree from the leaves up, after Mossel 2004, "Phase
// transitions in phylogeny". It pairs all the roots of a level by their cherry scores, and
// gives each parent the majority of the leaves below it, with a coin for ties. The error of
// that estimate acts like an extra edge, which cancels in the score. A root left over from an
// odd level waits for the next.
func Levels(ctx context.Context, a *Alignment, key rng.Key, progress parallel.Progress) (History, error) {
	f, err := newForest(a)
	if err != nil {
		return nil, err
	}
	// By id. A leaf's votes are its expected states.
	sequences, votes := slices.Clone(a.rows), make([][]float32, len(a.rows))
	for i, leaf := range f.nodes {
		votes[i] = leaf.m
	}
	for len(f.roots) > 3 {
		f.round++
		level, rows, place := slices.Clone(f.roots), []sequence{}, make([]int, len(f.nodes))
		for i, v := range level {
			place[v.id], rows = i, append(rows, sequences[v.id])
		}
		table, _, err := distances(ctx, rows, a.Sites)
		if err != nil {
			return nil, err
		}
		d := metric(func(u, v *node) float64 { return table[place[u.id]][place[v.id]] })
		for left := slices.Clone(level); len(left) > 1 && len(f.roots) > 3; {
			for _, c := range d.candidates(left, level) {
				if !c.free() || len(f.roots) == 3 {
					continue
				}
				parent := f.join(c, 1e-6, c.score <= 0)
				sum, majority := poll(votes[c.u.id], votes[c.v.id], key.At(int(parent.id)))
				votes[c.u.id], votes[c.v.id] = nil, nil
				votes, sequences = append(votes, sum), append(sequences, majority)
			}
			left = slices.DeleteFunc(left, func(v *node) bool { return v.parent != nil })
		}
		progress.Report(len(a.rows)-len(f.roots), len(a.rows))
	}
	return f.finish(), nil
}

// poll adds up two lists of votes, and returns the sums and their signs.
func poll(a, b []float32, coins rng.Key) ([]float32, sequence) {
	sum, majority := make([]float32, len(a)), newSequence(len(a))
	for site := range sum {
		sum[site] = a[site] + b[site]
		majority.set(site, sum[site] > 0 || sum[site] == 0 && coins.Bits(site)&1 == 1)
	}
	return sum, majority
}
