package phylo

import (
	"math"
	"slices"

	"cascadelab/engine/numeric"
)

// MaxWitnesses limits the leaves whose joint states are listed.
const MaxWitnesses = 12

// Testimony returns the information in bits that one site of some distinct leaves holds about
// the root, and the chance that the best guess from them is right. Both are exact, in
// O(leaves·depth + 2^leaves).
func (t *Tree) Testimony(leaves []int32) (information, right float64) {
	// A bundle has the law of its leaves' states given +1 at some node below, and the length
	// from there up to its own node. Given −1 the law is the same, read backwards.
	type bundle struct {
		node   int32
		law    []float64
		length float64
	}
	lawAt := func(b bundle) []float64 {
		law, p := make([]float64, len(b.law)), FlipChance(b.length)
		for i, x := range b.law {
			law[i] = float64((1-p)*x) + float64(p*b.law[len(law)-1-i])
		}
		return law
	}
	var open []bundle // by rising node, so the first has nothing left below it
	for _, leaf := range slices.Sorted(slices.Values(leaves)) {
		open = append(open, bundle{node: leaf, law: []float64{1, 0}})
	}
	if len(open) == 0 {
		return 0, 0.5
	}
	for open[0].node != t.root() {
		b := open[0]
		b.node, b.length = t.Parent[b.node], b.length+max(0, t.Length[b.node])
		open = slices.Delete(open, 0, 1)
		at, met := slices.BinarySearchFunc(open, b.node, func(other bundle, node int32) int { return int(other.node - node) })
		if !met {
			open = slices.Insert(open, at, b)
			continue
		}
		first, second := lawAt(open[at]), lawAt(b)
		open[at] = bundle{node: b.node, law: make([]float64, 0, len(first)*len(second))}
		for _, x := range first {
			for _, y := range second {
				open[at].law = append(open[at].law, x*y)
			}
		}
	}
	law := lawAt(open[0])
	for i, x := range law {
		other := law[len(law)-1-i]
		if right += max(x, other) / 2; x > 0 {
			information += float64(x * math.Log(2*x/(x+other)))
		}
	}
	return max(0, information) / math.Ln2, right
}

// Apart returns up to k leaves that are near the root but far from each other: each next
// one has the strongest correlation with the root, discounted by that with those before it.
func (t *Tree) Apart(k int) (leaves []int32) {
	depth, _ := t.Layout()
	promise := make([]float64, len(t.Names))
	for v := range promise {
		promise[v] = numeric.Exp(-float64(depth[v]))
	}
	for range min(k, len(promise)) {
		best := slices.Index(promise, slices.Max(promise))
		for v := range promise {
			promise[v] *= 1 - float64(0.9*numeric.Exp(-t.Path(v, best)))
		}
		leaves, promise[best] = append(leaves, int32(best)), -1
	}
	return leaves
}
