package rng

import "math/bits"

// Fast yields draws for the samplers' innermost loops, in a third of the instructions of
// [Mix]. It is RomuDuoJr (Overton 2020, "Romu: fast nonlinear pseudo-random number
// generators"), which is good for far longer streams than a block of samples needs.
// It is passed by value so that it stays in registers. Nothing stored relies on its draws.
type Fast struct{ x, y uint64 }

// Fast returns a generator that starts from the key.
func (k Key) Fast() Fast { return Fast{k.Bits(0), k.Bits(1) | 1} }

// Next returns 64 random bits, and the generator of the following ones.
func (f Fast) Next() (uint64, Fast) {
	return f.x, Fast{f.y * 15241094284759029579, bits.RotateLeft64(f.y-f.x, 27)}
}
