// Package numeric holds the few numerical routines that every subject shares.
//
// [math.Exp] and fractional [math.Pow] give different last bits natively and in
// WebAssembly, so the engine uses [Exp] and [Pow] in their place.
package numeric

import "math"

// Exp returns e^x, identically on every platform.
func Exp(x float64) float64 {
	const ln2Hi, ln2Lo = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	return math.Ldexp(math.Expm1(x-float64(k*ln2Hi)-float64(k*ln2Lo))+1, int(k))
}

// Pow returns x^y for x >= 0, identically on every platform. 0^0 is 1.
func Pow(x, y float64) float64 {
	if y == math.Trunc(y) || x == 0 {
		return math.Pow(x, y)
	}
	return Exp(y * math.Log(x))
}

// LogChoose returns the natural logarithm of the binomial coefficient C(n, k).
func LogChoose(n, k int) float64 {
	a, _ := math.Lgamma(float64(n + 1))
	b, _ := math.Lgamma(float64(k + 1))
	c, _ := math.Lgamma(float64(n - k + 1))
	return a - b - c
}

// Bisect narrows [lo, hi] around the point where below stops holding, and
// returns both ends so that the caller can keep the safe one.
func Bisect(lo, hi float64, below func(float64) bool) (float64, float64) {
	for range 48 {
		if mid := (lo + hi) / 2; below(mid) {
			lo = mid
		} else {
			hi = mid
		}
	}
	return lo, hi
}
