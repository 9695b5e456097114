package numeric

import "math"

// Proportion returns hits/trials with its 95% Wilson interval, which stays honest at 0 and 1.
func Proportion(hits, trials int) Estimate {
	const z = 1.96
	n := float64(trials)
	p, pull := float64(hits)/n, z*z/n
	variance := p * (1 - p) / n
	centre, half := p+pull/2, float64(z*math.Sqrt(variance+pull/(4*n)))
	e := Estimate{p, math.Sqrt(variance), [2]float64{(centre - half) / (1 + pull), (centre + half) / (1 + pull)}}
	if hits == 0 {
		e.Interval[0] = 0
	}
	if hits == trials {
		e.Interval[1] = 1
	}
	return e
}
