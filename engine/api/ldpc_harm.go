//go:build !core

package api

import (
	"context"

	"cascadelab/engine/ldpc"
	"cascadelab/engine/subset"
)

var _ = define(Operation{Name: "harm", Help: "lose or flip the bits that an LDPC decoder mends least"}, ldpcHarm)

// HarmRequest asks for bits to harm, counted from 1. A random code is shortened until its bits fill its checks.
type HarmRequest struct {
	OnCode
	Channel ldpc.Channel `json:"channel" default:"erasure" options:"erasure,symmetric" help:"whether the bits are lost or flipped"`
	Noise   float64      `json:"noise" default:"0.075" min:"0" max:"0.5" help:"the chance of a flip that the receiver assumes"`
	Rounds  int          `json:"rounds" default:"100" min:"0" max:"10000" help:"the rounds of decoding"`
	Challenge
}

// HarmResult tells how long the harm lasts.
type HarmResult struct {
	ChallengeChoice
	// Score sums the bad bits over the arrival and all the rounds, so one that is never mended counts most.
	Score   int          `json:"score"`
	Left    int          `json:"left"`   // bad bits at the end
	Rounds  int          `json:"rounds"` // until every check held, or the decoder was stuck
	Channel ldpc.Channel `json:"channel"`
	CodeEcho
}

func ldpcHarm(ctx context.Context, job *Job, req *HarmRequest) (*HarmResult, error) {
	req.Bits = req.fitted(req.Bits)
	c, echo, err := req.code(ctx, 20)
	if err != nil {
		return nil, err
	}
	n, decoder := len(c.Bits), ldpc.NewDecoder(c, req.Channel)
	bits, choice, err := req.choose(ctx, job, challengeNumbered(n, "bits", ""), func() subset.Search {
		usualRounds := min(req.Rounds, map[ldpc.Channel]int{ldpc.Erasure: 4, ldpc.Symmetric: 30}[req.Channel])
		s := subset.Search{
			Items:  subset.Ranked(n, func(i int32) float64 { return -float64(len(c.Bits[i])) }),
			Trials: challengeTrials(10 * (n + c.Edges*usualRounds)),
			Score: func(bits []int32) float64 {
				total, _ := decoder.Harm(req.Channel, req.Noise, bits, req.Rounds)
				return float64(total)
			},
		}
		for _, first := range s.Items[:min(n, 1+min(s.Trials/2, 200_000/(req.K*req.K)))] {
			s.Starts = append(s.Starts, c.Huddle(first, req.K))
		}
		return s
	})
	if err != nil {
		return nil, err
	}
	total, left := decoder.Harm(req.Channel, req.Noise, bits, req.Rounds)
	return &HarmResult{choice, total, left, decoder.Rounds, req.Channel, echo}, nil
}
