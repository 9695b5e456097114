package influence

import (
	"math"

	"cascadelab/engine/numeric"
)

// greedyRatio is the share of the best coverage that greedy always attains.
const greedyRatio = 1 - 1/math.E

// sampleSizes returns OPIM-C's first sample size, and the number of doublings that
// take it to the size at which greedy is within 1 - 1/e - ε whatever the bounds say.
func sampleSizes(n, k int, epsilon, delta float64) (first float64, doublings int) {
	a := math.Log(6 / delta)
	root := float64(greedyRatio*math.Sqrt(a)) + math.Sqrt(greedyRatio*(numeric.LogChoose(n, k)+a))
	return 2 * root * root, max(1, int(math.Ceil(math.Log(float64(n)/(epsilon*epsilon*float64(k)))/math.Ln2)))
}

// logLikelihood returns the log probability of one sequence with the given hits and
// misses when each draw hits with probability p. 0·ln 0 is 0.
func logLikelihood(hits, misses, p float64) float64 {
	sum := 0.0
	if hits > 0 {
		sum += float64(hits * math.Log(p))
	}
	if misses > 0 {
		sum += float64(misses * math.Log1p(-p))
	}
	return sum
}

// chernoffUpper returns the largest p with sets·KL(covered/sets ‖ p) <= a. The true
// chance of covering a set is larger with probability at most e^-a.
func chernoffUpper(covered float64, sets int, a float64) float64 {
	q, misses := covered/float64(sets), float64(sets)-covered
	if q >= 1 {
		return 1
	}
	best := logLikelihood(covered, misses, q)
	_, hi := numeric.Bisect(q, 1, func(p float64) bool { return best-logLikelihood(covered, misses, p) <= a })
	return hi
}

// A bet is a sequential test of the chance p that fixed seeds meet a fresh set.
// Before each block it stakes on a guess. The likelihood ratio of the guesses to the
// true p is a martingale of mean 1, so by Ville's inequality it ever reaches
// e^threshold with probability at most e^-threshold, however long the test runs.
type bet struct {
	threshold    float64
	staked       float64 // log likelihood of the guesses
	hits, misses float64
}

func (b *bet) record(hits, sets int, guess float64) {
	b.staked += logLikelihood(float64(hits), float64(sets-hits), guess)
	b.hits += float64(hits)
	b.misses += float64(sets - hits)
}

// lower returns the largest chance that the test has ruled out from below, or 0.
func (b *bet) lower() float64 {
	if b.hits == 0 {
		return 0
	}
	lo, _ := numeric.Bisect(0, b.hits/(b.hits+b.misses), func(p float64) bool {
		return b.staked-logLikelihood(b.hits, b.misses, p) >= b.threshold
	})
	return lo
}

// opimUpper and opimLower are OPIM-C's bounds on an expected coverage, each wrong
// with probability at most e^-a.
func opimUpper(covered, a float64) float64 {
	root := math.Sqrt(covered+a/2) + math.Sqrt(a/2)
	return root * root
}

func opimLower(covered, a float64) float64 {
	root := math.Sqrt(covered+2*a/9) - math.Sqrt(a/2)
	return max(0, float64(root*root)-a/18)
}
