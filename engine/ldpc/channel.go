package ldpc

import (
	"fmt"
	"math"

	"cascadelab/engine/numeric"
	"cascadelab/engine/rng"
)

// A Channel is a kind of noise.
type Channel string

// The channels, each with what its noise level means.
const (
	Erasure   Channel = "erasure"   // the chance that a bit is lost
	Symmetric Channel = "symmetric" // the chance that a bit is flipped
	Gaussian  Channel = "gaussian"  // the standard deviation added to +1 for 0 and -1 for 1
)

// certain stands in for infinite odds.
const certain = 1e100

// MaxNoise returns the highest noise level.
func (ch Channel) MaxNoise() float64 {
	return map[Channel]float64{Erasure: 1, Symmetric: 0.5, Gaussian: 100}[ch]
}

// Check refuses a noise level that the channel cannot have.
func (ch Channel) Check(noise float64) error {
	if noise < 0 || noise > ch.MaxNoise() {
		return fmt.Errorf("noise is %v, but on the %s channel must be from 0 to %v", noise, ch, ch.MaxNoise())
	}
	return nil
}

// Odds returns P(y|0)/P(y|1) for what arrives when a bit is sent. luck, in (0, 1], hits
// the bit if it is at most the noise; on the Gaussian channel it is a standard normal.
func (ch Channel) Odds(bit byte, noise, luck float64) float64 {
	right := certain // the odds on the bit that was sent
	switch {
	case ch == Erasure && luck <= noise:
		return 1
	case ch == Symmetric:
		if right = min(certain, (1-noise)/noise); luck <= noise {
			bit ^= 1
		}
	case ch == Gaussian:
		right = max(1/certain, min(certain, numeric.Exp(2*(1+float64(noise*luck))/(noise*noise))))
	}
	if bit == 1 {
		return 1 / right
	}
	return right
}

// Send returns the odds of each bit of a word after the channel. Under one key, more
// noise only adds to the damage.
func (ch Channel) Send(word []byte, noise float64, key rng.Key) []float64 {
	odds := make([]float64, len(word))
	for i, bit := range word {
		luck := key.Unit(2 * i)
		if ch == Gaussian { // Box and Muller
			luck = math.Sqrt(-2*math.Log(luck)) * math.Sin(2*math.Pi*key.Unit(2*i+1))
		}
		odds[i] = ch.Odds(bit, noise, luck)
	}
	return odds
}

// Hit returns the odds of each bit of a word of which the given bits, counted from 1,
// are lost or flipped. The receiver believes in the given noise level.
func (ch Channel) Hit(word []byte, noise float64, hit []int32) []float64 {
	odds := make([]float64, len(word))
	for i, bit := range word {
		odds[i] = ch.Odds(bit, noise, math.Inf(1))
	}
	for _, i := range hit {
		odds[i-1] = ch.Odds(word[i-1], noise, 0)
	}
	return odds
}

// Capacity returns the bits of information that one use of the channel can carry.
func (ch Channel) Capacity(noise float64) float64 {
	switch {
	case noise == 0:
		return 1
	case ch == Erasure:
		return 1 - noise
	case ch == Symmetric:
		return 1 + (float64(noise*math.Log(noise))+float64((1-noise)*math.Log1p(-noise)))/math.Ln2
	}
	// 1 - E log2(1 + 1/odds), by the trapezoid rule.
	const step = 0.125
	loss := 0.0
	for z := -8.0; z <= 8; z += step {
		loss += float64(numeric.Exp(-z*z/2) * math.Log1p(1/ch.Odds(0, noise, z)))
	}
	return 1 - loss*step/math.Sqrt(2*math.Pi)/math.Ln2
}

// Limit returns the noise past which no code of the given rate is reliable (Shannon).
func (ch Channel) Limit(rate float64) float64 {
	limit, _ := numeric.Bisect(0, ch.MaxNoise(), func(noise float64) bool { return ch.Capacity(noise) > rate })
	return limit
}

// Threshold returns the noise below which belief propagation decodes long random codes
// of the given degrees, or 0 if it is not known. It is computed for erasures; for the
// other channels it is the published value of the (3,6) codes.
func (ch Channel) Threshold(bitDegree, checkDegree int) float64 {
	if ch == Erasure && bitDegree >= 2 && checkDegree > bitDegree {
		const steps = 10000
		least := 1.0
		for k := range steps {
			x := (float64(k) + 0.01) / steps
			least = min(least, x/numeric.Pow(unresolved(x, checkDegree), float64(bitDegree-1)))
		}
		return least
	}
	if bitDegree == 3 && checkDegree == 6 {
		return map[Channel]float64{Symmetric: 0.084, Gaussian: 0.881}[ch]
	}
	return 0
}

// unresolved is the chance that a check cannot help a bit, if a share x of the messages to it are erased.
func unresolved(x float64, checkDegree int) float64 {
	return 1 - numeric.Pow(1-x, float64(checkDegree-1))
}

// Evolution returns the erased share of the messages and of the bits of an endless
// regular code, before the first round and after each: x ← ε·(1 - (1-x)^(c-1))^(b-1).
func Evolution(erased float64, bitDegree, checkDegree, rounds int) (messages, bits []float64) {
	messages, bits = []float64{erased}, []float64{erased}
	for round := range rounds {
		y := unresolved(messages[round], checkDegree)
		x := erased * numeric.Pow(y, float64(bitDegree-1))
		messages, bits = append(messages, x), append(bits, x*y)
	}
	return messages, bits
}
