package ldpc

// Undecided is the decision on a bit whose odds are even.
const Undecided = 2

// A Decoder runs belief propagation, all checks at once and then all bits:
//
//	bit → check:  L + the sum of the other checks' messages
//	check → bit:  2·atanh(∏ over the other bits of tanh(message/2))
//
// It keeps odds e^L in place of L. Since tanh(L/2) = (e^L - 1)/(e^L + 1), a round needs
// two divisions per edge and no logarithm. On the erasure channel this is peeling.
type Decoder struct {
	Rounds   int
	Odds     []float64 // on each bit being 0, given all that it has heard
	Decision []byte    // 0, 1 or Undecided
	ToBit    []float64 // each edge's message, as odds
	ToCheck  []float64 // each edge's message, as tanh(L/2) = P(0) - P(1)

	code     *Code
	erasures bool
	channel  []float64
	next     []float64
	stalled  bool
}

// NewDecoder returns a decoder, which can be started many times.
func NewDecoder(c *Code, ch Channel) *Decoder {
	n := len(c.Bits)
	return &Decoder{
		Odds: make([]float64, n), Decision: make([]byte, n), ToBit: make([]float64, c.Edges), ToCheck: make([]float64, c.Edges),
		code: c, erasures: ch == Erasure, next: make([]float64, n),
	}
}

// Start begins on a word, given the channel's odds on each bit.
func (d *Decoder) Start(odds []float64) {
	d.Rounds, d.channel = 0, odds
	copy(d.Odds, odds)
	for e := range d.ToBit {
		d.ToBit[e], d.ToCheck[e] = 1, 0
	}
	d.decide()
	d.stalled = false
}

// Step makes one round.
func (d *Decoder) Step() {
	const almost, huge = 1 - 1e-12, 1e280
	odds, next, e := d.Odds, d.next, 0
	copy(next, d.channel)
	for _, bits := range d.code.Checks {
		toBit, toCheck := d.ToBit[e:][:len(bits)], d.ToCheck[e:][:len(bits)]
		e += len(bits)
		// Products from both ends leave each bit out without dividing by a tanh that may be 0.
		product := 1.0
		for k, i := range bits {
			t := (odds[i] - toBit[k]) / (odds[i] + toBit[k])
			toCheck[k], toBit[k] = t, product
			product *= t
		}
		product = almost
		for k := len(bits) - 1; k >= 0; k-- {
			t := float64(toBit[k] * product)
			product *= toCheck[k]
			message := (1 + t) / (1 - t)
			toBit[k] = message
			if total := next[bits[k]] * message; total < huge && total > 1/huge {
				next[bits[k]] = total
			}
		}
	}
	d.Odds, d.next = next, odds
	d.Rounds++
	d.decide()
}

func (d *Decoder) decide() {
	d.stalled = d.erasures
	for i, odds := range d.Odds {
		decision, sure := byte(Undecided), 1.0
		if odds > 1 {
			decision, sure = 0, certain
		} else if odds < 1 {
			decision, sure = 1, 1/certain
		}
		if d.erasures { // what is known is certain, and must not fade along a chain of checks
			d.Odds[i], d.stalled = sure, d.stalled && decision == d.Decision[i]
		}
		d.Decision[i] = decision
	}
}

// Holds reports whether a check's bits are all decided and add up to 0.
func (d *Decoder) Holds(check int) bool {
	var sum, union byte
	for _, i := range d.code.Checks[check] {
		sum, union = sum^d.Decision[i], union|d.Decision[i]
	}
	return sum == 0 && union < Undecided
}

// Codeword reports whether every check holds. It may be another word than was sent.
func (d *Decoder) Codeword() bool {
	for a := range d.code.Checks {
		if !d.Holds(a) {
			return false
		}
	}
	return true
}

// Finished reports whether more rounds are pointless: every check holds, or peeling is stuck.
func (d *Decoder) Finished() bool { return d.stalled || d.Codeword() }

// Wrong counts the bits that are undecided or not as sent.
func (d *Decoder) Wrong(sent []byte) (count int) {
	for i, bit := range sent {
		if d.Decision[i] != bit {
			count++
		}
	}
	return count
}
