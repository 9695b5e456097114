// Package ldpc builds low-density parity-check codes, sends words through noisy
// channels and decodes them by belief propagation (Richardson and Urbanke 2008,
// "Modern coding theory").
package ldpc

import (
	"context"
	"fmt"
	"slices"

	"cascadelab/engine/rng"
)

// Limits on a code.
const (
	MaxBits = 200_000 // and as many checks
	MaxOnes = 2_000_000
)

// A Code is the set of words in which the bits of every check add up to 0 mod 2.
// Edges, the ones of its matrix, are numbered check by check.
type Code struct {
	Checks [][]int32 // the bits of each check, ascending
	Bits   [][]int32 // the checks of each bit, ascending
	Edges  int
}

// New returns the code on n bits with the given checks, each of distinct bits.
func New(n int, checks [][]int32) *Code {
	c := &Code{Checks: checks, Bits: make([][]int32, n)}
	for a, bits := range checks {
		slices.Sort(bits)
		c.Edges += len(bits)
		for _, i := range bits {
			c.Bits[i] = append(c.Bits[i], int32(a))
		}
	}
	return c
}

// DesignRate returns 1 - checks/bits, which is the rate if the checks are independent.
func (c *Code) DesignRate() float64 { return max(0, 1-float64(len(c.Checks))/float64(len(c.Bits))) }

// Degrees returns the number of checks per bit and of bits per check, or zeros if they vary.
func (c *Code) Degrees() (bit, check int) {
	for _, lists := range [][][]int32{c.Bits, c.Checks} {
		if len(lists) == 0 || slices.ContainsFunc(lists, func(l []int32) bool { return len(l) != len(lists[0]) }) {
			return 0, 0
		}
	}
	return len(c.Bits[0]), len(c.Checks[0])
}

func (c *Code) parity(check int32, word []byte) (sum byte) {
	for _, i := range c.Checks[check] {
		sum ^= word[i]
	}
	return sum
}

// Regular returns a random code with the given degrees. No edge is repeated, and two
// checks share two bits only where a few passes of swaps could not part them.
func Regular(ctx context.Context, n, bitDegree, checkDegree int, key rng.Key) (*Code, error) {
	switch ones := n * bitDegree; {
	case checkDegree <= bitDegree || checkDegree > n:
		return nil, fmt.Errorf("a check has %d bits, but must have more than the %d checks of a bit and at most all %d bits", checkDegree, bitDegree, n)
	case ones%checkDegree != 0:
		return nil, fmt.Errorf("%d bits in %d checks each do not fill checks of %d bits; try %d bits", n, bitDegree, checkDegree, n-n%checkDegree)
	case ones > MaxOnes:
		return nil, fmt.Errorf("that code would have %d edges; the limit is %d", ones, MaxOnes)
	}
	// The bits in turn make a code without repeats, and no swap brings one in.
	w := wiring{degree: checkDegree, bit: make([]int32, n*bitDegree), checks: make([][]int32, n), mark: make([]int, n*bitDegree/checkDegree)}
	for e := range w.bit {
		w.bit[e] = int32(e % n)
		w.checks[e%n] = append(w.checks[e%n], int32(e/checkDegree))
	}
	random := key.Stream()
	const shuffles, repairs = 2, 8
	for pass := range shuffles + repairs {
		swapped := false
		for e := range w.bit {
			if e%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if pass < shuffles || w.onSquare(e) {
				w.swap(e, rng.Below(random.Uint64(), len(w.bit)))
				swapped = true
			}
		}
		if !swapped {
			break
		}
	}
	return New(n, slices.Collect(slices.Chunk(w.bit, checkDegree))), nil
}

// A wiring is a regular code under construction. Edge e belongs to check e/degree.
type wiring struct {
	degree int
	bit    []int32
	checks [][]int32 // of each bit
	mark   []int
	stamp  int
}

// swap exchanges the bits of two edges, unless that would repeat an edge.
func (w *wiring) swap(e, f int) {
	a, b, ofE, ofF := int32(e/w.degree), int32(f/w.degree), w.checks[w.bit[e]], w.checks[w.bit[f]]
	if !slices.Contains(ofE, b) && !slices.Contains(ofF, a) {
		ofE[slices.Index(ofE, a)], ofF[slices.Index(ofF, b)] = b, a
		w.bit[e], w.bit[f] = w.bit[f], w.bit[e]
	}
}

// onSquare reports whether an edge lies on a cycle of length 4.
func (w *wiring) onSquare(e int) bool {
	a := e / w.degree
	w.stamp++
	for _, b := range w.checks[w.bit[e]] {
		w.mark[b] = w.stamp
	}
	w.mark[a] = 0
	for _, i := range w.bit[a*w.degree : (a+1)*w.degree] {
		for _, b := range w.checks[i] {
			if w.mark[b] == w.stamp && i != w.bit[e] {
				return true
			}
		}
	}
	return false
}
