package ldpc

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
)

// MaxGap is the most checks that an [Encoder] solves by dense elimination.
const MaxGap = 6000

// An Encoder completes a message to a codeword, after Richardson and Urbanke 2001,
// "Efficient encoding of low-density parity-check codes". Most checks each fix one bit
// by substitution. The g others, the gap, are met by dense elimination; g is about 2% of
// the bits of a (3,6) code, and a word costs O(edges + g²).
type Encoder struct {
	// Message lists the bits that carry the message as it is, ascending.
	Message []int32

	code   *Code
	pivots []pivot
	gap    []int32 // checks
	spare  []int32 // bits that are set to meet them
	// basis[k], if any, is a change of the gap's parities whose lowest one is at k,
	// followed by the set of spare bits that makes it.
	basis []vector
}

type pivot struct{ check, bit int32 }

// A vector is a row of bits.
type vector []uint64

func (v vector) flip(k int)     { v[k/64] ^= 1 << (k % 64) }
func (v vector) has(k int) bool { return v[k/64]>>(k%64)&1 == 1 }
func (v vector) add(w vector) {
	for k, x := range w {
		v[k] ^= x
	}
}

// NewEncoder prepares to encode.
func NewEncoder(ctx context.Context, c *Code) (*Encoder, error) {
	e := &Encoder{code: c}
	e.triangulate()
	if len(e.gap) > MaxGap {
		return nil, fmt.Errorf("the code is too large to encode: %d checks need dense elimination, and the limit is %d", len(e.gap), MaxGap)
	}
	// effect(i) is how flipping bit i, and the pivots after it, changes the gap's parities.
	width := e.width()
	effects := make(vector, len(c.Bits)*width)
	effect := func(i int32) vector { return effects[int(i)*width:][:width] }
	for k, a := range e.gap {
		for _, i := range c.Checks[a] {
			effect(i).flip(k)
		}
	}
	isPivot := make([]bool, len(c.Bits))
	for _, p := range slices.Backward(e.pivots) {
		isPivot[p.bit] = true
		for _, i := range c.Checks[p.check] {
			if i != p.bit {
				effect(i).add(effect(p.bit))
			}
		}
	}
	e.basis = make([]vector, len(e.gap))
	row := make(vector, 2*width)
	for i := int32(len(c.Bits)) - 1; i >= 0 && ctx.Err() == nil; i-- {
		if isPivot[i] {
			continue
		}
		if len(e.spare) < len(e.gap) {
			clear(row[copy(row, effect(i)):])
			if k := e.reduce(row); k >= 0 {
				row[width:].flip(len(e.spare))
				e.basis[k], e.spare = slices.Clone(row), append(e.spare, i)
				continue
			}
		}
		e.Message = append(e.Message, i)
	}
	slices.Reverse(e.Message)
	return e, ctx.Err()
}

func (e *Encoder) width() int { return (len(e.gap) + 63) / 64 }

// reduce clears the first half of a row by the basis, and returns the first place that
// it cannot clear, or -1.
func (e *Encoder) reduce(row vector) int {
	for w := range e.width() {
		for row[w] != 0 {
			k := 64*w + bits.TrailingZeros64(row[w])
			if e.basis[k] == nil {
				return k
			}
			row[w:].add(e.basis[k][w:])
		}
	}
	return -1
}

// triangulate always takes a check with the fewest unknown bits, and makes the last
// of them its pivot. A check that has none left joins the gap.
func (e *Encoder) triangulate() {
	c := e.code
	unknown, known, taken := make([]int, len(c.Checks)), make([]bool, len(c.Bits)), make([]bool, len(c.Checks))
	byUnknown := make([][]int32, len(c.Bits)+1)
	for a, list := range c.Checks {
		unknown[a] = len(list)
		byUnknown[len(list)] = append(byUnknown[len(list)], int32(a))
	}
	for fewest := 0; fewest < len(byUnknown); {
		stack := byUnknown[fewest]
		if len(stack) == 0 {
			fewest++
			continue
		}
		a, last := stack[len(stack)-1], int32(-1)
		if byUnknown[fewest] = stack[:len(stack)-1]; taken[a] {
			continue
		}
		taken[a] = true
		for _, i := range c.Checks[a] {
			if known[i] {
				continue
			}
			known[i], last = true, i
			for _, b := range c.Bits[i] {
				if unknown[b]--; !taken[b] {
					byUnknown[unknown[b]], fewest = append(byUnknown[unknown[b]], b), min(fewest, unknown[b])
				}
			}
		}
		if last < 0 {
			e.gap = append(e.gap, a)
		} else {
			e.pivots = append(e.pivots, pivot{a, last})
		}
	}
}

// Encode returns the codeword that carries a message of zeros and ones. A short
// message is filled up with zeros.
func (e *Encoder) Encode(message []byte) []byte {
	word := make([]byte, len(e.code.Bits))
	for k, bit := range message {
		word[e.Message[k]] = bit
	}
	substitute := func() {
		for _, p := range e.pivots {
			word[p.bit] ^= e.code.parity(p.check, word)
		}
	}
	substitute()
	row := make(vector, 2*e.width())
	for k, a := range e.gap {
		if e.code.parity(a, word) == 1 {
			row.flip(k)
		}
	}
	e.reduce(row)
	for k, i := range e.spare {
		if row[e.width():].has(k) {
			word[i] = 1
		}
	}
	substitute()
	return word
}
