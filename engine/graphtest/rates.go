package graphtest

import (
	"math"

	"cascadelab/engine/graph"
	"cascadelab/engine/numeric"
)

// A ruler measures how far apart the laws of a snapshot at two rates can be.
//
// In θ = ln β, one infection has score x − E x, where x = βm/(1 + βm) and m counts the
// victim's infected neighbours. With Δ the largest degree, its standard deviation is at
// most βΔ/(2 + 2βΔ), by the range of x. For r = β/n ≥ 1 it is also at most √r/(1 + r),
// because E x is 0 or at least r/(1 + r). The length of a range of rates is the integral
// of that bound over θ, which is finite even from 0 to ∞.
//
// A snapshot takes at most k + c infections, so by Cauchy–Schwarz any event has
// |d arcsin √P| ≤ √(k + c) · d(length) / 2.
type ruler struct{ nodes, degree float64 }

func rulerOf(g *graph.Graph) ruler {
	degree := 1
	for v := range int32(g.Nodes()) {
		degree = max(degree, g.Out().Degree(v))
	}
	return ruler{float64(g.Nodes()), float64(degree)}
}

// length measures the rates from 0 to beta.
func (r ruler) length(beta float64) float64 {
	if beta <= r.nodes {
		return math.Log1p(beta*r.degree) / 2
	}
	return r.length(r.nodes) + float64(2*math.Atan(math.Sqrt(beta/r.nodes))) - math.Pi/2
}

// rate is the inverse of length.
func (r ruler) rate(length float64) float64 {
	knee := r.length(r.nodes)
	if length <= knee {
		return (numeric.Exp(2*length) - 1) / r.degree
	}
	t := math.Tan((length - knee + math.Pi/2) / 2)
	return r.nodes * t * t
}

// The slack of a grid is kept between these, in radians. At the larger one, the least
// p-value of 999 runs is 0.017.
const minSlack, maxSlack = 0.01, 0.1

// cover returns about as many rates as wished, such that the law at any rate from low to
// high is within slack, in arcsin √P, of the law at one of them.
func (r ruler) cover(low, high float64, infections int, wished float64) (rates []float64, slack float64) {
	if low == high {
		return []float64{low}, 0
	}
	from, to := r.length(low), r.length(high)
	whole := math.Sqrt(float64(infections)) * (to - from) / 4
	count := max(1, math.Ceil(min(max(wished, whole/maxSlack), whole/minSlack)))
	for i := range int(count) {
		rates = append(rates, r.rate(from+(float64(i)+0.5)*(to-from)/count))
	}
	return rates, whole / count
}

// widen turns a p-value that is valid at the rates of a grid into one that is valid between them.
func widen(p, slack float64) float64 {
	if slack == 0 {
		return p
	}
	angle := math.Asin(math.Sqrt(p)) + slack
	if angle >= math.Pi/2 {
		return 1
	}
	return math.Sin(angle) * math.Sin(angle)
}
