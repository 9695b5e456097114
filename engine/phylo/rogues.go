package phylo

import "slices"

// A Quarrel is what two trees on the same leaves disagree about.
type Quarrel struct {
	// Distance is the Robinson–Foulds distance.
	Distance int
	// Unshared holds, for each tree, the nodes whose edge the other lacks.
	Unshared [2][]int32
}

// QuarrelWithout compares two trees, whose leaves are numbered alike, as if some sorted leaves were pruned from both.
func QuarrelWithout(a, b *Tree, pruned []int32) (q Quarrel) {
	if len(pruned) == len(a.Names) {
		return q
	}
	splits := [2][]Split{a.splitsWithout(pruned), b.splitsWithout(pruned)}
	for side, own := range splits {
		positions, distinct := lacking(splits[1-side], own)
		for _, v := range positions {
			q.Unshared[side] = append(q.Unshared[side], v+int32(len(pruned)))
		}
		q.Distance += distinct
	}
	return q
}

// splitsWithout returns the splits of the other leaves, with the nodes numbered as if the pruned ones had never been.
func (t *Tree) splitsWithout(pruned []int32) []Split {
	children := make([][]int32, len(t.Parent)-len(pruned))
	for v, parent := range t.Parent[:t.root()] {
		if before, gone := slices.BinarySearch(pruned, int32(v)); !gone {
			above := int(parent) - len(pruned)
			children[above] = append(children[above], int32(v-before))
		}
	}
	return splitsAbove(children, len(t.Names)-len(pruned))
}

// Suspicion returns for each node how near it is below the given nodes: each counts 1, halved at every edge down.
func (t *Tree) Suspicion(nodes []int32) []float64 {
	suspicion := make([]float64, len(t.Parent))
	for _, v := range nodes {
		suspicion[v] = 1
	}
	for v, parent := range slices.Backward(t.Parent[:t.root()]) {
		suspicion[v] += suspicion[parent] / 2
	}
	return suspicion
}
