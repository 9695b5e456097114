package numeric

import (
	"math"
	"testing"
)

// The intervals are the roots of (p - x)² = 1.96²·x(1-x)/n.
func TestProportion(t *testing.T) {
	for hits, want := range map[int][2]float64{0: {0, 0.27754}, 5: {0.23659, 0.76341}, 10: {0.72246, 1}} {
		if got := Proportion(hits, 10).Interval; math.Abs(got[0]-want[0])+math.Abs(got[1]-want[1]) > 2e-5 {
			t.Errorf("%d of 10 gave %v, want %v", hits, got, want)
		}
	}
}
