//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graphio"
	"cascadelab/engine/ldpc"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "alist", Help: "write a random LDPC code as an alist file"}, ldpcAlist)
	_ = define(Operation{Name: "decode", Help: "send a picture through noise with an LDPC code, and decode it"}, ldpcDecode)
	_ = define(Operation{Name: "errorcurve", Help: "measure an LDPC code's errors against noise, beside the threshold"}, ldpcErrorCurve)
)

// OnCode is embedded in the request of every operation on an LDPC code.
type OnCode struct {
	File        *File `json:"file" arg:"1" help:"the code's alist file (default: a random regular code)"`
	Bits        int   `json:"bits" min:"2" max:"200000" help:"the length of a random code (default 10000, or 2000 for errorcurve)"`
	BitDegree   int   `json:"bitDegree" default:"3" min:"1" max:"10" help:"its checks per bit"`
	CheckDegree int   `json:"checkDegree" default:"6" min:"2" max:"40" help:"its bits per check"`
	RNG         int   `json:"rng" default:"1" help:"the random seed"`
}

// CodeEcho is embedded in a result to describe the code. The degrees are absent if they vary.
type CodeEcho struct {
	Bits        int `json:"bits"`
	Checks      int `json:"checks"`
	BitDegree   int `json:"bitDegree,omitempty"`
	CheckDegree int `json:"checkDegree,omitempty"`
	RNG         int `json:"rng"`
}

// fitted returns a length of about so many bits that fills the checks of a random code.
func (r *OnCode) fitted(bits int) int {
	if bits*r.BitDegree%r.CheckDegree == 0 || bits < r.CheckDegree {
		return bits
	}
	return bits - bits%r.CheckDegree
}

func (r *OnCode) code(ctx context.Context, usualBits int) (c *ldpc.Code, echo CodeEcho, err error) {
	if r.File != nil {
		var text string
		if text, err = graphio.Text(*r.File); err == nil {
			c, err = ldpc.ReadAlist(r.File.Name, text)
		}
	} else {
		if r.Bits == 0 {
			r.Bits = r.fitted(usualBits)
		}
		c, err = ldpc.Regular(ctx, r.Bits, r.BitDegree, r.CheckDegree, rng.New(r.RNG, "code"))
	}
	if err != nil {
		return nil, echo, err
	}
	echo = CodeEcho{Bits: len(c.Bits), Checks: len(c.Checks), RNG: r.RNG}
	echo.BitDegree, echo.CheckDegree = c.Degrees()
	return c, echo, nil
}

// OnChannel is embedded in the request of every operation that decodes.
type OnChannel struct {
	OnCode
	Channel ldpc.Channel `json:"channel" default:"symmetric" options:"erasure,symmetric,gaussian" help:"whether bits are lost, flipped or blurred"`
	Rounds  int          `json:"rounds" default:"100" min:"0" max:"10000" help:"the most rounds of decoding"`
}

// ChannelEcho is embedded in a result to give the noise levels that matter.
type ChannelEcho struct {
	Channel ldpc.Channel `json:"channel"`
	// Threshold is where belief propagation fails on long random codes of these degrees, if that is known.
	Threshold *float64 `json:"threshold,omitempty"`
	// Limit is where every code of the design rate fails.
	Limit float64 `json:"limit"`
	CodeEcho
}

func (r *OnChannel) link(ctx context.Context, usualBits int) (*ldpc.Code, ChannelEcho, error) {
	c, codeEcho, err := r.code(ctx, usualBits)
	if err != nil {
		return nil, ChannelEcho{}, err
	}
	echo := ChannelEcho{Channel: r.Channel, Limit: r.Channel.Limit(c.DesignRate()), CodeEcho: codeEcho}
	if threshold := r.Channel.Threshold(c.Degrees()); threshold > 0 {
		echo.Threshold = &threshold
	}
	return c, echo, nil
}

// noiseAt returns a multiple of the noise at which decoding should fail, to three decimals.
func (e ChannelEcho) noiseAt(multiple float64) float64 {
	failing := 0.85 * e.Limit
	if e.Threshold != nil {
		failing = *e.Threshold
	}
	return min(e.Channel.MaxNoise(), math.Round(1000*multiple*failing)/1000)
}

// AlistRequest asks for a code.
type AlistRequest struct {
	OnCode
	Diagram bool `json:"diagram" help:"also lay out its Tanner graph, if it has at most 2000 edges (with --json)"`
}

// AlistResult is a code as a file and, if asked for, as bits and then checks to draw.
type AlistResult struct {
	Text    string   `json:"text"`
	Diagram *Diagram `json:"diagram,omitempty"`
	CodeEcho
}

// Content returns the alist file.
func (r *AlistResult) Content() []byte { return []byte(r.Text) }

func ldpcAlist(ctx context.Context, _ *Job, req *AlistRequest) (*AlistResult, error) {
	c, echo, err := req.code(ctx, 10000)
	if err != nil {
		return nil, err
	}
	r := &AlistResult{CodeEcho: echo}
	if r.Text = c.Alist(); req.Diagram && c.Drawable() {
		r.Diagram = factorDiagram(ctx, len(c.Bits), c.Checks, "c")
	}
	return r, ctx.Err()
}

// DecodeRequest asks for one transmission.
type DecodeRequest struct {
	OnChannel
	Noise   *float64 `json:"noise" min:"0" help:"the chance of losing or flipping a bit, or the standard deviation (default: 90% of the threshold)"`
	Hit     []int32  `json:"hit" help:"the bits of each word to lose or flip, counted from 1, in place of random ones"`
	Picture []byte   `json:"picture" help:"the message, as a list of 0 and 1 (default: a square face that fits one word)"`
	Side    int      `json:"side" min:"1" max:"700" help:"the side of that face, which then takes as many words as it needs"`
	Trace   bool     `json:"trace" help:"return a frame for each round (with --json)"`
}

// DecodeResult tells how a transmission went.
type DecodeResult struct {
	// Status is "decoded", "failed", or "wrong" if every check holds but not for the words sent.
	Status      string       `json:"status"`
	Rounds      int          `json:"rounds"`
	Noise       float64      `json:"noise"`
	Words       int          `json:"words"`
	MessageBits int          `json:"messageBits"`    // of a word
	Side        int          `json:"side,omitempty"` // of the face, if that was sent
	History     ldpc.History `json:"history"`
	// Predicted is the erased share of the bits of an endless regular code, for each entry of History.
	Predicted []float64    `json:"predicted,omitempty" table:"-"`
	Picture   []byte       `json:"picture" table:"-"`
	Decoded   []byte       `json:"decoded" table:"-"`  // 0, 1, or 2 for undecided
	Word      []byte       `json:"word" table:"-"`     // the first, as sent
	Carriers  []int32      `json:"carriers" table:"-"` // the bits of a word, from 0, that carry the message
	Frames    []ldpc.Frame `json:"frames,omitempty" table:"-"`
	ChannelEcho
}

func ldpcDecode(ctx context.Context, job *Job, req *DecodeRequest) (*DecodeResult, error) {
	c, echo, err := req.link(ctx, 10000)
	if err != nil {
		return nil, err
	}
	r := &DecodeResult{Noise: echo.noiseAt(0.9), Picture: req.Picture, ChannelEcho: echo}
	if req.Noise != nil {
		r.Noise = *req.Noise
	}
	noise, err := req.noise(r.Noise, len(c.Bits))
	if err != nil {
		return nil, err
	}
	encoder, err := ldpc.NewEncoder(ctx, c)
	if err != nil {
		return nil, err
	}
	if r.MessageBits, r.Carriers = len(encoder.Message), encoder.Message; len(r.Picture) == 0 {
		r.Side = cmp.Or(req.Side, int(math.Sqrt(float64(r.MessageBits))))
		r.Picture = ldpc.Face(r.Side)
	}
	t := ldpc.Transmission{Code: c, Encoder: encoder, Channel: req.Channel, Noise: noise, Rounds: req.Rounds, Trace: req.Trace}
	got, err := t.Send(ctx, r.Picture, job.Stage("Decoding"))
	if err != nil {
		return nil, err
	}
	r.Status, r.Rounds, r.History, r.Frames = got.Status(), len(got.History.Round)-1, got.History, got.Frames
	r.Words, r.Decoded, r.Word = got.Words, got.Decoded, got.First
	if req.Channel == ldpc.Erasure && echo.Threshold != nil && req.Hit == nil {
		_, r.Predicted = ldpc.Evolution(r.Noise, echo.BitDegree, echo.CheckDegree, r.Rounds)
	}
	return r, nil
}

// noise checks the request, and returns what the channel does to each word.
func (r *DecodeRequest) noise(level float64, bits int) (func(number int, word []byte) []float64, error) {
	switch err := r.Channel.Check(level); {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(r.Picture, func(pixel byte) bool { return pixel > 1 }):
		return nil, errors.New("picture: every pixel must be 0 or 1")
	case r.Hit == nil:
		key := rng.New(r.RNG, "noise")
		return func(number int, word []byte) []float64 { return r.Channel.Send(word, level, key.At(number)) }, nil
	case r.Channel == ldpc.Gaussian:
		return nil, errors.New("hit needs the erasure or the symmetric channel")
	case slices.ContainsFunc(r.Hit, func(bit int32) bool { return bit < 1 || int(bit) > bits }):
		return nil, fmt.Errorf("hit: the bits are numbered from 1 to %d", bits)
	}
	return func(_ int, word []byte) []float64 { return r.Channel.Hit(word, level, r.Hit) }, nil
}

// ErrorCurveRequest asks for error rates at several noise levels.
type ErrorCurveRequest struct {
	OnChannel
	Noises []float64 `json:"noises" min:"0" help:"the noise levels to try (default: nine around the threshold)"`
	Words  int       `json:"words" default:"40" min:"1" max:"1e6" help:"how many words to send at each"`
}

// ErrorCurveResult is a curve of errors against noise.
type ErrorCurveResult struct {
	Points  []ldpc.Point `json:"points"`
	Words   int          `json:"words"`
	Rounds  int          `json:"rounds"`
	Partial bool         `json:"partial,omitempty"`
	ChannelEcho
}

func ldpcErrorCurve(ctx context.Context, job *Job, req *ErrorCurveRequest) (*ErrorCurveResult, error) {
	c, echo, err := req.link(ctx, 2000)
	if err != nil {
		return nil, err
	}
	if len(req.Noises) == 0 {
		for _, multiple := range []float64{0.7, 0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.2} {
			req.Noises = append(req.Noises, echo.noiseAt(multiple))
		}
	}
	for _, noise := range req.Noises {
		if err := req.Channel.Check(noise); err != nil {
			return nil, err
		}
	}
	if err := checkWork("words, noises or bits", req.Words, len(req.Noises), c.Edges, min(req.Rounds+1, 10)); err != nil {
		return nil, err
	}
	with := func(points []ldpc.Point, partial bool) *ErrorCurveResult {
		return &ErrorCurveResult{points, req.Words, req.Rounds, partial, echo}
	}
	return traceCurve(ctx, job, "Decoding", req.Noises, with, func(noise float64, progress parallel.Progress) (ldpc.Point, error) {
		return ldpc.Measure(ctx, c, req.Channel, noise, req.Words, req.Rounds, rng.New(req.RNG, "noise"), progress)
	})
}
