package numeric

import "math"

// Sum adds the values up in order.
func Sum(values []float64) (total float64) {
	for _, x := range values {
		total += x
	}
	return total
}

// Float32s returns the values in single precision, which reaches the page as a typed
// array. Those out of its range become its ends.
func Float32s(values []float64) []float32 {
	column := make([]float32, len(values))
	for i, x := range values {
		column[i] = float32(max(-math.MaxFloat32, min(x, math.MaxFloat32)))
	}
	return column
}
