package seeding

import (
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/spread"
)

// These bounds on the mean of independent values in [0, top] hold for any sample size,
// except with probability delta.

// divergence is the relative entropy of a coin with chance p from one with chance q.
func divergence(p, q float64) float64 {
	term := func(p, q float64) float64 {
		if p <= 0 {
			return 0
		}
		return float64(p * math.Log(p/q))
	}
	return term(p, q) + term(1-p, 1-q)
}

// meanAtMost and meanAtLeast are the Chernoff bounds of Hoeffding 1963, "Probability
// inequalities for sums of bounded random variables", theorem 1.
func meanAtMost(mean, top float64, samples int, delta float64) float64 {
	if mean >= top {
		return top
	}
	p, limit := mean/top, -math.Log(delta)/float64(samples)
	_, q := numeric.Bisect(p, 1, func(q float64) bool { return divergence(p, q) < limit })
	return q * top
}

func meanAtLeast(mean, top float64, samples int, delta float64) float64 {
	return max(0, top-meanAtMost(top-mean, top, samples, delta))
}

// WorthAtLeast bounds the worth of seeds from below, given its estimate from runs that
// played no part in choosing them. It takes the better of the Chernoff bound and the
// empirical Bernstein bound (Maurer and Pontil 2009, "Empirical Bernstein bounds and
// sample variance penalization", theorem 4), with half of delta each.
func WorthAtLeast(net *spread.Network, seeds []int32, e numeric.Estimate, runs int, delta float64) float64 {
	own := net.Goal.Of(seeds)
	if runs < 2 {
		return own
	}
	top, log := Everything(net)-own, math.Log(4/delta)
	bernstein := e.Mean - float64(e.Stderr*math.Sqrt(2*log)) - 7*top*log/float64(3*(runs-1))
	return max(bernstein, own+meanAtLeast(e.Mean-own, top, runs, delta/2))
}
