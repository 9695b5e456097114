package ldpc

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/parallel"
)

// Limits on a transmission.
const (
	MaxSent   = 2_000_000 // bits, parity included
	maxFrames = 32 << 20  // bytes in all the frames of a trace
)

// Drawable reports whether the code is small enough to have its messages traced.
func (c *Code) Drawable() bool { return max(c.Edges, len(c.Bits), len(c.Checks)) <= 2000 }

// A Transmission sends a message, in as many words as it needs, and decodes them in step.
type Transmission struct {
	Code    *Code
	Encoder *Encoder
	Channel Channel
	// Noise returns the channel's odds for the word of the given number.
	Noise  func(number int, word []byte) []float64
	Rounds int
	Trace  bool
}

// A History has one entry for what was received and one for each round, over all words.
type History struct {
	Round       []int32 `json:"round"`
	Wrong       []int32 `json:"wrong"`       // bits undecided or not as sent
	WrongPixels []int32 `json:"wrongPixels"` // those of them that carry the message
	Failing     []int32 `json:"failing"`     // checks that do not hold
}

// A Frame shows one round. Chances of being 1 run from 0 to 255, and 128 is undecided.
type Frame struct {
	Round  int    `json:"round"`
	Pixels []byte `json:"pixels"` // the message's chances
	Bits   []byte `json:"bits"`   // the chances of the first word
	Checks []byte `json:"checks"` // 1 for each of its checks that does not hold
	// For a small code, the chance in each edge's message.
	ToCheck []byte `json:"toCheck,omitempty"`
	ToBit   []byte `json:"toBit,omitempty"`
}

// A Reception tells how a transmission went.
type Reception struct {
	Words   int
	First   []byte // the first word as sent
	Decoded []byte // the message: 0, 1 or Undecided
	History History
	Frames  []Frame // every round; if they are too many, evenly spaced ones and the last
}

// Status is "decoded", "failed", or "wrong" if every check holds but not for the words sent.
func (r *Reception) Status() string {
	switch last := len(r.History.Round) - 1; {
	case r.History.Wrong[last] == 0:
		return "decoded"
	case r.History.Failing[last] == 0 && !slices.Contains(r.Decoded, Undecided):
		return "wrong"
	}
	return "failed"
}

// Send transmits a message of zeros and ones.
func (t Transmission) Send(ctx context.Context, message []byte, progress parallel.Progress) (*Reception, error) {
	k := len(t.Encoder.Message)
	if k == 0 {
		return nil, errors.New("the code has as many independent checks as bits, so it carries no message")
	}
	parts := slices.Collect(slices.Chunk(message, k))
	if len(parts) == 0 || len(parts)*len(t.Code.Bits) > MaxSent || len(parts)*t.Code.Edges > 4*MaxSent {
		return nil, fmt.Errorf("the picture takes %d words of this code, but must take at least one, and at most %d bits and %d edges in all", len(parts), MaxSent, 4*MaxSent)
	}
	sent, decoders := make([][]byte, len(parts)), make([]*Decoder, len(parts))
	for w, part := range parts {
		sent[w], decoders[w] = t.Encoder.Encode(part), NewDecoder(t.Code, t.Channel)
		decoders[w].Start(t.Noise(w, sent[w]))
	}
	r := &Reception{Words: len(parts), First: sent[0], Decoded: make([]byte, len(message))}
	every := 1 + t.Rounds*(len(message)+len(t.Code.Bits)+len(t.Code.Checks))/maxFrames
	for round := 0; ctx.Err() == nil; round++ {
		t.record(r, decoders, sent, parts)
		last := round == t.Rounds || !slices.ContainsFunc(decoders, func(d *Decoder) bool { return !d.Finished() })
		if t.Trace && (last || round%every == 0) {
			r.Frames = append(r.Frames, t.frame(round, decoders, len(message)))
		}
		if last {
			break
		}
		for _, d := range decoders {
			if !d.Finished() {
				d.Step()
			}
		}
		progress.Report(round, t.Rounds)
	}
	return r, ctx.Err()
}

func (t Transmission) record(r *Reception, decoders []*Decoder, sent, parts [][]byte) {
	var wrong, pixels, failing int32
	for w, d := range decoders {
		wrong += int32(d.Wrong(sent[w]))
		decoded := r.Decoded[w*len(t.Encoder.Message):]
		for k, bit := range parts[w] {
			if decoded[k] = d.Decision[t.Encoder.Message[k]]; decoded[k] != bit {
				pixels++
			}
		}
		for a := range t.Code.Checks {
			if !d.Holds(a) {
				failing++
			}
		}
	}
	h := &r.History
	h.Round, h.Wrong = append(h.Round, int32(len(h.Round))), append(h.Wrong, wrong)
	h.WrongPixels, h.Failing = append(h.WrongPixels, pixels), append(h.Failing, failing)
}

// shade maps odds on 0 to a chance of 1, as in a [Frame].
func shade(odds float64) byte {
	chance := byte(255/(1+odds) + 0.5)
	if chance == 128 && odds != 1 {
		return 129
	}
	return chance
}

func (t Transmission) frame(round int, decoders []*Decoder, pixels int) Frame {
	d, message := decoders[0], t.Encoder.Message
	f := Frame{Round: round, Pixels: make([]byte, pixels), Bits: make([]byte, len(d.Odds)), Checks: make([]byte, len(t.Code.Checks))}
	for p := range f.Pixels {
		f.Pixels[p] = shade(decoders[p/len(message)].Odds[message[p%len(message)]])
	}
	for i, odds := range d.Odds {
		f.Bits[i] = shade(odds)
	}
	for a := range f.Checks {
		if !d.Holds(a) {
			f.Checks[a] = 1
		}
	}
	if t.Code.Drawable() {
		for e, tanh := range d.ToCheck {
			f.ToCheck, f.ToBit = append(f.ToCheck, shade((1+tanh)/(1-tanh))), append(f.ToBit, shade(d.ToBit[e]))
		}
	}
	return f
}

// Face draws a smiling face, side × side pixels row by row, with 1 for ink.
func Face(side int) []byte {
	picture := make([]byte, side*side)
	for p := range picture {
		x, y := float64(2*(p%side)+1)/float64(side)-1, float64(2*(p/side)+1)/float64(side)-1
		from := func(cx, cy float64) float64 {
			dx, dy := math.Abs(x)-cx, y-cy
			return math.Sqrt(float64(dx*dx) + float64(dy*dy))
		}
		r := from(0, 0)
		if r > 0.8 && r < 0.94 || from(0.3, -0.28) < 0.14 || y > 0.18 && r > 0.42 && r < 0.58 {
			picture[p] = 1
		}
	}
	return picture
}
