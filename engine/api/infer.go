//go:build !core

package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"cascadelab/engine/cascades"
	"cascadelab/engine/graphio"
	"cascadelab/engine/netinfer"
	"cascadelab/engine/rng"
)

var (
	_ = define(Operation{Name: "infer", Help: "infer a network from the times of cascades"}, inferNetwork)
	_ = define(Operation{Name: "inferscores", Help: "compare the methods of network inference on the same cascades"}, inferScores)
	_ = define(Operation{Name: "cascades", Help: "tell what a file of cascades holds"}, describeCascades)
)

// Inferring is embedded in the request of every operation that infers from cascades.
type Inferring struct {
	File  *File `json:"file" arg:"1" help:"the cascades: a table of cascade, node and time, or a file of SNAP's NetInf or InfoPath"`
	Truth *File `json:"truth" arg:"2" help:"the true network, to score against"`
	cascades.Options
	Network string `json:"network" help:"in place of the files, make cascades on this built-in or generated network"`
	Planting
	Directed *bool   `json:"directed" help:"read the true network's edges as one-way arcs (default: what its file says, else false; SNAP's files are directed)"`
	Rounds   int     `json:"rounds" default:"20" min:"1" max:"1000" help:"dyference and plain: rounds of sampling, of which the later half count"`
	Horizon  float64 `json:"horizon" min:"0" help:"how long each cascade was watched from its first infection (default: as long as the longest lasts)"`
	Rate     float64 `json:"rate" min:"0" max:"1e100" help:"netinf and plain: the rate of the exponential delay (default 1, unless the times are on another scale)"`
	K        int     `json:"k" default:"5" min:"1" max:"1000" help:"how many guesses at the next node count, for Hits@k and MAP@k"`
	RNG      int     `json:"rng" default:"1" help:"the random seed"`
}

// InferringEcho tells what was read.
type InferringEcho struct {
	Nodes      int      `json:"nodes"`
	Cascades   int      `json:"cascades"`
	Infections int      `json:"infections"`
	RNG        int      `json:"rng"`
	Notes      []string `json:"notes"`
}

// inferInput is what the files of an [Inferring] hold.
type inferInput struct {
	set   *cascades.Set
	arcs  []cascades.Arc
	truth netinfer.Truth // over all time; nil if there is none
	opt   netinfer.Options
	echo  InferringEcho
}

func (r *Inferring) read(ctx context.Context, job *Job) (in *inferInput, err error) {
	in = &inferInput{opt: netinfer.Options{Rounds: r.Rounds, Rate: r.Rate, Key: rng.New(r.RNG, "infer"), Progress: job.Stage("Inferring")}}
	job.Report(Progress{Stage: "Reading"})
	var notes []string
	switch {
	case r.File != nil && r.Network != "":
		err = errors.New("give a file or a network, not both")
	case r.File != nil:
		in.opt.Horizon = r.Horizon
		notes, err = r.readFiles(in)
	case r.Network == "" && job.graph == nil:
		err = errors.New("there are no cascades: give a file of them, or a --network to make some on")
	default:
		in.set, in.arcs, _, err = r.plant(ctx, job, &OnGraph{Network: r.Network, RNG: r.RNG}, cmp.Or(r.Horizon, plantedHorizon))
	}
	if err != nil {
		return nil, err
	}
	in.echo = InferringEcho{in.set.Nodes(), in.set.Count(), len(in.set.Node), r.RNG, append(append([]string{}, in.set.Notes...), notes...)}
	if r.File == nil || r.Truth != nil {
		in.truth, err = netinfer.NewTruth(in.set, in.arcs, math.Inf(-1), math.Inf(1))
		in.opt.Want = len(in.truth)
	}
	return in, err
}

// readFiles reads the cascades and the true network, and returns the notes on the latter.
func (r *Inferring) readFiles(in *inferInput) (notes []string, err error) {
	if in.set, err = cascades.Read(*r.File, r.Options); err != nil || r.Truth == nil {
		return nil, err
	}
	in.arcs, notes, err = cascades.ReadTruth(*r.Truth, graphio.Options{Directed: r.Directed})
	for i := range notes {
		notes[i] = "True network: " + notes[i]
	}
	return notes, err
}

func describeCascades(ctx context.Context, job *Job, req *Inferring) (*InferringEcho, error) {
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	return &in.echo, nil
}

// InferChoice is the method, and how many of its edges to return.
type InferChoice struct {
	Method netinfer.Method `json:"method" default:"dyference" options:"dyference,netinf,netrate,plain" help:"plain is dyference without its survival term"`
	Edges  *int            `json:"edges" min:"0" help:"how many edges to return (default: those that the method believes in)"`
}

// options returns the options that rank enough edges for this choice.
func (c InferChoice) options(opt netinfer.Options) netinfer.Options {
	if opt.Method = c.Method; c.Edges != nil {
		opt.Want = max(opt.Want, *c.Edges)
	}
	return opt
}

func (c InferChoice) of(ranked []netinfer.Edge, suggested int) []netinfer.Edge {
	if c.Edges == nil {
		return ranked[:suggested]
	}
	return ranked[:min(*c.Edges, len(ranked))]
}

// InferRequest asks for the network behind some cascades.
type InferRequest struct {
	Inferring
	InferChoice
	Holdout bool `json:"holdout" help:"also infer without every fifth cascade, and rate the guesses at the next node on those"`
	Trace   bool `json:"trace" help:"also return a drawing, and the state after each round"`
}

// InferResult holds edges, best first.
type InferResult struct {
	Edges      []InferredEdge       `json:"edges"`
	Method     netinfer.Method      `json:"method"`
	Candidates int                  `json:"candidates"`
	Rate       *float64             `json:"rate,omitempty"`
	Accuracy   *netinfer.Accuracy   `json:"accuracy,omitempty"`
	Prediction *netinfer.Prediction `json:"prediction,omitempty"`
	Trace      *InferTrace          `json:"trace,omitempty" table:"-"`
	InferringEcho
}

// An InferredEdge is a [netinfer.Edge] with its ends named.
type InferredEdge struct {
	From   string  `json:"from"`
	To     string  `json:"to"`
	Score  float64 `json:"score"`
	Uses   float64 `json:"uses"`
	Chance float64 `json:"chance"`
}

func (in *inferInput) name(edges []netinfer.Edge) []InferredEdge {
	named := make([]InferredEdge, len(edges))
	for i, e := range edges {
		named[i] = InferredEdge{in.set.IDs[e.From], in.set.IDs[e.To], e.Score, e.Uses, e.Chance}
	}
	return named
}

func inferAccuracy(truth netinfer.Truth, ranked []netinfer.Edge, returned int) *netinfer.Accuracy {
	if truth == nil {
		return nil
	}
	return new(truth.Score(ranked, returned))
}

func inferNetwork(ctx context.Context, job *Job, req *InferRequest) (*InferResult, error) {
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	opt, progress := req.options(in.opt), in.opt.Progress
	if opt.Trace = req.Trace; req.Holdout {
		opt.Progress = progress.Part(0, 0.55)
	}
	found, err := netinfer.Infer(ctx, in.set, opt)
	if err != nil {
		return nil, err
	}
	edges := req.of(found.Ranked, found.Suggested)
	r := &InferResult{
		Edges: in.name(edges), Method: req.Method, Candidates: found.Candidates,
		Accuracy: inferAccuracy(in.truth, found.Ranked, len(edges)), InferringEcho: in.echo,
	}
	if req.Method == netinfer.NetInf || req.Method == netinfer.Plain {
		r.Rate = &found.Rate
	}
	if found.Candidates == 0 {
		r.Notes = append(r.Notes, "No cascade has two infections at different times, so nothing can be inferred.")
	} else if req.Edges != nil && len(edges) < *req.Edges {
		r.Notes = append(r.Notes, fmt.Sprintf("The cascades speak for only %d of the %d edges asked for.", len(edges), *req.Edges))
	}
	if req.Trace {
		r.Trace = in.trace(ctx, found, req.InferChoice)
	}
	if opt.Progress = progress.Part(0.55, 1); req.Holdout {
		r.Prediction, err = netinfer.HoldOut(ctx, in.set, req.K, opt)
	}
	return r, cmp.Or(err, ctx.Err())
}

// InferScoresResult has a row for each method.
type InferScoresResult struct {
	Methods []InferScore `json:"methods"`
	K       int          `json:"k"`
	InferringEcho
}

// An InferScore rates one method: against the truth if there is one, and on its guesses
// at every fifth cascade after it saw only the others.
type InferScore struct {
	Method    netinfer.Method `json:"method"`
	Edges     int             `json:"edges"`
	Precision *float64        `json:"precision,omitempty"`
	Recall    *float64        `json:"recall,omitempty"`
	F1        *float64        `json:"f1,omitempty"`
	BreakEven *float64        `json:"breakEven,omitempty"`
	Hits      *float64        `json:"hits,omitempty"`
	MAP       *float64        `json:"map,omitempty"`
	// Prediction holds the intervals of Hits and MAP.
	Prediction *netinfer.Prediction `json:"prediction,omitempty" table:"-"`
}

func inferScores(ctx context.Context, job *Job, req *Inferring) (*InferScoresResult, error) {
	in, err := req.read(ctx, job)
	if err != nil {
		return nil, err
	}
	r := &InferScoresResult{K: req.K, InferringEcho: in.echo}
	for i, method := range netinfer.Methods {
		opt, part := in.opt, in.opt.Progress.Part(float64(i)/float64(len(netinfer.Methods)), float64(i+1)/float64(len(netinfer.Methods)))
		opt.Method, opt.Progress = method, part.Part(0, 0.5)
		found, err := netinfer.Infer(ctx, in.set, opt)
		if err != nil {
			return nil, err
		}
		row := InferScore{Method: method, Edges: found.Suggested}
		if a := inferAccuracy(in.truth, found.Ranked, found.Suggested); a != nil {
			row.Precision, row.Recall, row.F1, row.BreakEven = &a.Precision, &a.Recall, &a.F1, &a.BreakEven
		}
		opt.Progress = part.Part(0.5, 1)
		if row.Prediction, err = netinfer.HoldOut(ctx, in.set, req.K, opt); err != nil {
			return nil, err
		}
		if row.Prediction != nil {
			row.Hits, row.MAP = &row.Prediction.Hits.Mean, &row.Prediction.MAP.Mean
		}
		r.Methods = append(r.Methods, row)
	}
	return r, nil
}
