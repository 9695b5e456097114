package reach

import "slices"

// A count is the law of the number of throws that a node makes.
type count struct {
	least      int       // the smallest number with any chance
	cumulative []float64 // chance of least, least+1, ... or fewer; the last is 1
}

// always returns the law of a fixed number of throws.
func always(throws int) count { return count{throws, []float64{1}} }

// poisson returns the Poisson law, without the tails below 2^-64 of its mode.
// Terms are built outwards from the mode, so a large rate cannot underflow.
func poisson(rate float64) count {
	const negligible = 0x1p-64
	mode := int(rate)
	var terms []float64
	for k, term := mode, 1.0; k >= 0 && term > negligible; k-- {
		terms = append(terms, term)
		term *= float64(k) / rate
	}
	slices.Reverse(terms)
	least := mode + 1 - len(terms)
	for k, term := mode+1, rate/float64(mode+1); term > negligible; k++ {
		terms = append(terms, term)
		term *= rate / float64(k+1)
	}
	for i := 1; i < len(terms); i++ {
		terms[i] += terms[i-1]
	}
	total := terms[len(terms)-1]
	for i := range terms {
		terms[i] /= total
	}
	return count{least, terms}
}

// at returns the number of throws for a uniform u in [0, 1].
func (c count) at(u float64) int {
	lo, hi := 0, len(c.cumulative)-1
	for lo < hi {
		if mid := (lo + hi) / 2; c.cumulative[mid] > u {
			hi = mid
		} else {
			lo = mid + 1
		}
	}
	return c.least + lo
}

// A guide answers most draws of a count from 8 random bits. An entry is the number
// of throws for that 256th of [0, 1), or undecided if more bits are needed.
const (
	guideSize = 256
	undecided = 255
)

func (c count) appendGuide(guides []uint8) []uint8 {
	i := 0
	for bucket := range guideSize {
		for c.cumulative[i] <= float64(bucket)/guideSize {
			i++
		}
		entry := min(c.least+i, undecided)
		if c.cumulative[i] < float64(bucket+1)/guideSize {
			entry = undecided
		}
		guides = append(guides, uint8(entry))
	}
	return guides
}
