package phylo

import (
	"cmp"
	"context"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

const (
	// KestenStigum is the flip chance (1 − 1/√2)/2 at which 2θ² = 1. From there on the leaves
	// of a deep binary tree say nothing of its root (Kesten and Stigum 1966, "Additional limit
	// theorems for indecomposable multidimensional Galton-Watson processes").
	KestenStigum = (1 - 1/math.Sqrt2) / 2
	// ParsimonyLimit is the flip chance at which parsimony already fails.
	ParsimonyLimit = 0.125
	// CriticalLength is the length of an edge that flips with the chance [KestenStigum].
	CriticalLength = math.Ln2 / 2
)

// Signal returns 2θ² for the flip chance p.
func Signal(p float64) float64 { return 2 * (1 - 2*p) * (1 - 2*p) }

// Broadcast sends one site down a complete binary tree, and returns every node's state,
// ±1. The root is node 0, and the children of v are 2v+1 and 2v+2. Under one key, a
// larger p only adds flips.
func Broadcast(depth int, p float64, key rng.Key) []int32 {
	states := make([]int32, 2<<depth-1)
	states[0] = 2*int32(key.Bits(0)&1) - 1
	for v := 1; v < len(states); v++ {
		if states[v] = states[(v-1)/2]; key.Unit(v) <= p {
			states[v] *= -1
		}
	}
	return states
}

// upwards gives each node of a complete tree, numbered as by [Broadcast], a value from its children's.
func upwards(leaves []int32, parent func(a, b float64) float64) []float64 {
	values := make([]float64, 2*len(leaves)-1)
	for i, state := range leaves {
		values[len(leaves)-1+i] = float64(state)
	}
	for v := len(leaves) - 2; v >= 0; v-- {
		values[v] = parent(values[2*v+1], values[2*v+2])
	}
	return values
}

// Majority returns the mean of the leaves below each node. Its sign is the guess.
func Majority(leaves []int32) []float64 {
	return upwards(leaves, func(a, b float64) float64 { return (a + b) / 2 })
}

// Parsimony returns the state of each node that needs the fewest flips below it, or 0 for a tie.
func Parsimony(leaves []int32) []float64 {
	return upwards(leaves, func(a, b float64) float64 { return max(-1, min(1, a+b)) })
}

// Likelihood returns each node's expected state m given the leaves below it, so that it is
// +1 with probability (1 + m)/2. No guess beats the sign of m.
func Likelihood(leaves []int32, p float64) []float64 {
	theta := 1 - 2*p
	return upwards(leaves, func(a, b float64) float64 { return combine(float64(theta*a), float64(theta*b)) })
}

// combine merges two independent opinions of a state. Opposite certainties cancel.
func combine(a, b float64) float64 {
	if scale := 1 + float64(a*b); scale > 0 {
		return (a + b) / scale
	}
	return 0
}

// MajorityAccuracy returns the exact chance that majority guesses the root, a tie counting
// half. It follows the law of the number of leaves that agree with the root, in O(4^depth).
func MajorityAccuracy(depth int, p float64) float64 {
	law := []float64{0, 1}
	for range depth {
		child, last := make([]float64, len(law)), len(law)-1
		for i := range law {
			if x := float64((1-p)*law[i]) + float64(p*law[last-i]); x > 1e-30 {
				child[i] = x
			}
		}
		law = make([]float64, 2*last+1)
		for i, x := range child {
			for j, y := range child {
				law[i+j] += float64(x * y)
			}
		}
	}
	right := law[len(law)/2] / 2
	for _, x := range law[len(law)/2+1:] {
		right += x
	}
	return right
}

// ParsimonyAccuracy is like [MajorityAccuracy], in O(depth).
func ParsimonyAccuracy(depth int, p float64) float64 {
	right, wrong := 1.0, 0.0
	for range depth {
		moved := float64(p * (right - wrong))
		r, w, tied := right-moved, wrong+moved, 1-right-wrong
		right, wrong = float64(r*(r+2*tied)), float64(w*(w+2*tied))
	}
	return (1 + right - wrong) / 2
}

// LikelihoodAccuracy estimates the best possible chance. Only its lead over majority is
// simulated: where the two guesses differ, likelihood is ahead by |m| in expectation.
func LikelihoodAccuracy(ctx context.Context, depth int, p float64, runs int, key rng.Key) (numeric.Estimate, error) {
	chances, majority := make([]float64, runs), MajorityAccuracy(depth, p)
	parallel.Each(ctx, runs, func(_, run int) {
		states := Broadcast(depth, p, key.At(run))
		leaves := states[len(states)/2:]
		m, vote := Likelihood(leaves, p)[0], cmp.Compare(Majority(leaves)[0], 0)
		chances[run] = majority + (math.Abs(m)-float64(m*float64(vote)))/2
	})
	var tally numeric.Tally
	for _, x := range chances {
		tally.Add(x)
	}
	return tally.Estimate(), ctx.Err()
}
