package ldpc

import (
	"context"

	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

// A Point holds the error rates at one noise level. An undecided bit is an error.
type Point struct {
	Noise      float64          `json:"noise"`
	WordErrors numeric.Estimate `json:"wordErrors"`
	BitErrors  numeric.Estimate `json:"bitErrors"`
	Undetected int              `json:"undetected"` // words decoded to a wrong codeword
	Rounds     float64          `json:"rounds"`     // on average
}

// Measure decodes the given number of noisy words. They are all zeros, which loses
// nothing: the channels and the decoder treat every codeword alike.
func Measure(ctx context.Context, c *Code, ch Channel, noise float64, words, rounds int, key rng.Key, progress parallel.Progress) (Point, error) {
	type outcome struct {
		wrong, rounds int
		codeword      bool
	}
	outcomes, zeros, decoders := make([]outcome, words), make([]byte, len(c.Bits)), make([]*Decoder, parallel.Workers())
	progress.Each(ctx, words, func(worker, w int) {
		if decoders[worker] == nil {
			decoders[worker] = NewDecoder(c, ch)
		}
		d := decoders[worker]
		for d.Start(ch.Send(zeros, noise, key.At(w))); d.Rounds < rounds && !d.Finished() && ctx.Err() == nil; {
			d.Step()
		}
		outcomes[w] = outcome{d.Wrong(zeros), d.Rounds, d.Codeword()}
	})
	point, failed := Point{Noise: noise}, 0
	var bits numeric.Tally
	for _, o := range outcomes {
		bits.Add(float64(o.wrong) / float64(len(zeros)))
		point.Rounds += float64(o.rounds)
		if o.wrong > 0 {
			if failed++; o.codeword {
				point.Undetected++
			}
		}
	}
	point.Rounds /= float64(words)
	point.WordErrors, point.BitErrors = numeric.Proportion(failed, words), bits.Estimate()
	interval := &point.BitErrors.Interval
	interval[0], interval[1] = max(0, interval[0]), min(1, interval[1])
	if failed == 0 || words == 1 { // no spread to go by, but bits fail no more often than words
		*interval = [2]float64{0, point.WordErrors.Interval[1]}
	}
	return point, ctx.Err()
}
