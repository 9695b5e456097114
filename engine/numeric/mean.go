package numeric

import "math"

// An Estimate is a sample mean with its standard error and 95% interval.
type Estimate struct {
	Mean     float64    `json:"mean"`
	Stderr   float64    `json:"stderr"`
	Interval [2]float64 `json:"interval"`
}

// Exactly returns the estimate of a value that is known without error.
func Exactly(x float64) Estimate { return Estimate{Mean: x, Interval: [2]float64{x, x}} }

// A Tally accumulates a mean and variance (Welford 1962). The zero value is empty.
type Tally struct {
	n           int
	mean, sumSq float64
}

// Add records one value.
func (t *Tally) Add(x float64) { t.AddMany(x, 1) }

// AddMany records a value that occurred count times.
func (t *Tally) AddMany(x float64, count int) {
	t.Merge(Tally{n: count, mean: x})
}

// Merge records all the values of another tally.
func (t *Tally) Merge(o Tally) {
	if o.n == 0 {
		return
	}
	before := float64(t.n)
	t.n += o.n
	delta, share := o.mean-t.mean, float64(o.n)/float64(t.n)
	t.mean += float64(delta * share)
	t.sumSq += o.sumSq + float64(delta*delta*before*share)
}

// Count returns the number of values recorded.
func (t *Tally) Count() int { return t.n }

// Estimate returns the mean with a normal 95% interval.
func (t *Tally) Estimate() Estimate {
	if t.n < 2 {
		return Exactly(t.mean)
	}
	stderr := math.Sqrt(t.sumSq / float64(t.n-1) / float64(t.n))
	half := float64(1.96 * stderr)
	return Estimate{t.mean, stderr, [2]float64{t.mean - half, t.mean + half}}
}
