package influence

import (
	"math"

	"cascadelab/engine/spread"
)

// A prior pulls each node's count towards what its prospects predict, by as much as they
// predict well: the posterior mean of a Poisson count with a gamma prior, fitted by moments.
// Without it, greedy mostly picks lucky nodes where many are nearly as good. The zero
// value leaves counts as they are.
type prior struct {
	prospects []float32
	scale     float64 // the count that goes with a prospect of 1
	weight    float64 // in sets
}

// fit learns from the nodes with the best prospects, which no luck in the sets has picked.
func (c *collection) fit(p spread.Prospects, k int) prior {
	nodes := p.Best[:min(len(p.Best), max(10*k, 200))]
	var counts, prospects float64
	for _, v := range nodes {
		counts, prospects = counts+float64(c.count(v)), prospects+float64(p.Of[v])
	}
	if counts == 0 {
		return prior{}
	}
	scale := counts / prospects
	var misses, squares float64
	for _, v := range nodes {
		expected := float64(scale * float64(p.Of[v]))
		miss := float64(c.count(v)) - expected
		misses, squares = misses+float64(miss*miss), squares+float64(expected*expected)
	}
	// The misses that luck does not explain, but no less than the error of that figure.
	unexplained := max(misses-counts, counts*math.Sqrt(2/float64(len(nodes))))
	return prior{p.Of, scale, squares / unexplained}
}

// trust returns the factor that corrects a node's count, which must be positive. The count
// moves by at most three standard deviations (after Efron and Morris 1972, "Limiting the risk
// of Bayes and empirical Bayes estimators"), since prospects can be far off for one node.
func (p prior) trust(v int32, count int) float64 {
	if p.prospects == nil {
		return 1
	}
	seen, expected := float64(count), float64(p.scale*float64(p.prospects[v]))
	move := (expected - seen) * p.weight / (p.weight + expected)
	if move*move > 9*seen {
		move = math.Copysign(3*math.Sqrt(seen), move)
	}
	return 1 + move/seen
}
