package phylo

import (
	"math"
	"slices"
	"testing"

	"cascadelab/engine/rng"
)

// Each join must have the least criterion of all pairs, worked out from scratch.
func TestJoiningSkipsNoBetterPair(t *testing.T) {
	for i, shape := range []string{"random", "complete", "caterpillar"} {
		for _, sites := range []int{8, 500} { // few sites give ties, and distances that fit no tree
			key := rng.New(i, "joining")
			a, _, _ := Evolve(Generate(shape, 60, 0.01, 0.4, key), sites, key)
			d, _, _ := a.Distances(t.Context())
			between, roots := map[[2]int32]float64{}, []int32{}
			for u := range int32(len(d)) {
				roots = append(roots, u)
				for v, x := range d[u] {
					between[[2]int32{u, int32(v)}] = x
				}
			}
			h, _ := NeighbourJoining(t.Context(), d)
			for _, step := range h[:len(h)-1] {
				near(t, shape, step.Score, leastCriterion(between, roots), 1e-9)
				u, v := step.Children[0], step.Children[1]
				roots = slices.DeleteFunc(roots, func(x int32) bool { return x == u || x == v })
				for _, x := range roots {
					toX := arm(between[[2]int32{u, x}], between[[2]int32{v, x}], between[[2]int32{u, v}])
					between[[2]int32{step.Node, x}], between[[2]int32{x, step.Node}] = toX, toX
				}
				roots = append(roots, step.Node)
			}
		}
	}
}

func leastCriterion(between map[[2]int32]float64, roots []int32) float64 {
	least, sums := math.Inf(1), make([]float64, len(roots))
	for j, v := range roots {
		for _, u := range roots {
			sums[j] += between[[2]int32{u, v}]
		}
		for i, u := range roots[:j] {
			least = min(least, float64(len(roots)-2)*between[[2]int32{u, v}]-sums[i]-sums[j])
		}
	}
	return least
}
