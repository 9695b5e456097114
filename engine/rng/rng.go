// Package rng is the engine's only source of randomness.
//
// A [Key] names one family of draws, such as "the arcs of run 7 under seed 1".
// Draws are read from it by index, so they depend neither on the order in which
// they are asked for nor on the number of threads. The generator is SplitMix64
// (Steele, Lea and Flood 2014, "Fast splittable pseudorandom number generators").
//
// Links and marks rely on these exact numbers: they are frozen.
package rng

import "math/bits"

// Step is the increment between the states of a stream.
const Step = 0x9e3779b97f4a7c15

// Mix turns a state into 64 random bits. Hot loops keep the state in a local
// variable, add [Step] to it and call Mix, which is inlined.
func Mix(z uint64) uint64 {
	z = scramble(z)
	return z ^ z>>31
}

// High31 is Mix(z) >> 33, for which the last step of Mix is not needed.
func High31(z uint64) uint64 { return scramble(z) >> 33 }

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	return (z ^ z>>27) * 0x94d049bb133111eb
}

// A Key names an endless family of independent draws.
type Key uint64

// New returns the key for one purpose under the user's random seed.
func New(seed int, purpose string) Key {
	return Key(Mix(uint64(seed) + Step)).For(purpose)
}

// For derives the key of a named part.
func (k Key) For(purpose string) Key {
	for i := range len(purpose) {
		k = k.At(int(purpose[i]))
	}
	return k
}

// At derives the key of a numbered part, such as a run or a block of samples.
func (k Key) At(i int) Key { return Key(Mix(k.Bits(i) ^ 0x5851f42d4c957f2d)) }

// Bits returns draw number i.
func (k Key) Bits(i int) uint64 { return Mix(uint64(k) + uint64(i+1)*Step) }

// Unit returns draw number i as a uniform value in (0, 1]. So Unit(i) <= p has
// probability p, never holds for p = 0 and always holds for p = 1.
func (k Key) Unit(i int) float64 { return float64(int64(k.Bits(i)>>11+1)) * 0x1p-53 }

// Stream returns the key's draws in order.
func (k Key) Stream() *Stream { return &Stream{state: uint64(k)} }

// A Stream yields draws one after another. It is a math/rand/v2 Source, so it
// can drive gonum.
type Stream struct{ state uint64 }

// Uint64 returns 64 random bits.
func (s *Stream) Uint64() uint64 {
	s.state += Step
	return Mix(s.state)
}

// Float64 returns a uniform value in [0, 1).
func (s *Stream) Float64() float64 { return float64(int64(s.Uint64()>>11)) * 0x1p-53 }

// IntN returns a uniform value in [0, n), with a bias below 2^-64 per value.
func (s *Stream) IntN(n int) int {
	hi, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(hi)
}

// Below maps 64 random bits to [0, n) for n < 2^31, as [Stream.IntN] does but
// without the 128-bit product, which is slow in WebAssembly.
func Below(r uint64, n int) int {
	return int((r>>32*uint64(n) + (r&0xffffffff*uint64(n))>>32) >> 32)
}

// Shuffle puts items in a uniformly random order.
func Shuffle[T any](s *Stream, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := Below(s.Uint64(), i+1)
		items[i], items[j] = items[j], items[i]
	}
}
