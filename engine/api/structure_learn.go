//go:build !core

package api

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"cascadelab/engine/graph"
	"cascadelab/engine/mrf"
	"cascadelab/engine/numeric"
	"cascadelab/engine/parallel"
	"cascadelab/engine/rng"
	"cascadelab/engine/structure"
)

var (
	_ = define(Operation{Name: "learn", Help: "learn the graph of a Markov random field from its samples"}, learnGraph)
	_ = define(Operation{Name: "learncurve", Help: "chart how many samples it takes to learn an Ising model's graph"}, learnCurve)
)

var learnMethods = map[string]func(context.Context, structure.Samples, parallel.Progress) (structure.Learned, error){
	"chowliu": structure.ChowLiu, "neighbourhood": structure.Neighbourhoods,
}

// LearnModel names the true graph, and the Ising model on it that gives samples.
type LearnModel struct {
	Network  string   `json:"network" help:"the true network, built in or generated; trap is five nodes that fool Chow-Liu (default: the open network, else trap)"`
	Coupling *float64 `json:"coupling" min:"-5" max:"5" help:"the coupling J of every edge (default 0.3, and ln 2 for trap)"`
	RNG      int      `json:"rng" default:"1" help:"the random seed"`
}

func (m *LearnModel) truth(job *Job, file *File) (*graph.Graph, GraphEcho, error) {
	g, echo, coupling := structure.FromEnds(5, 0, 2, 0, 3, 0, 4, 1, 2, 1, 3, 1, 4), GraphEcho{RNG: m.RNG, Notes: []string{}}, math.Ln2
	if file != nil || m.Network != "trap" && (m.Network != "" || job.graph != nil) {
		source := OnGraph{File: file, Network: m.Network, RNG: m.RNG}
		source.Directed, coupling = new(false), 0.3
		var err error
		if g, echo, err = source.graph(job); err != nil {
			return nil, echo, err
		}
	}
	if m.Coupling == nil {
		m.Coupling = &coupling
	}
	return g, echo, nil
}

// sampler returns a source of up to most samples. They are exact where the model can be
// solved; otherwise a note says how they are made.
func (m *LearnModel) sampler(ctx context.Context, g *graph.Graph, most int, echo *GraphEcho) (func(count int, key rng.Key) structure.Samples, error) {
	const settling, spacing, perChain = 100, 10, 20
	n := g.Nodes()
	if n == 0 {
		return nil, errors.New("the network has no nodes")
	}
	if err := structure.CheckSamples(n, most); err != nil {
		return nil, err
	}
	model := mrf.Ising{Graph: g, Coupling: []float64{*m.Coupling}, Field: []float64{0}}
	solution, err := mrf.Solve(ctx, model.Model())
	if errors.Is(err, mrf.ErrTooLarge) {
		solution, echo.Notes = nil, append(echo.Notes, fmt.Sprintf("The network is too tangled for exact samples. They are states of Glauber dynamics %d sweeps apart, so not quite independent.", spacing))
	} else if err != nil {
		return nil, err
	}
	return func(count int, key rng.Key) structure.Samples {
		s := structure.Samples{Names: g.IDs, Columns: make([][]byte, n)}
		for v := range n {
			s.Columns[v] = make([]byte, count)
		}
		parallel.Each(ctx, (count+perChain-1)/perChain, func(_, chain int) {
			draws := key.At(chain).Stream()
			state, sweeps := model.Start(draws), settling
			for i := chain * perChain; i < min(count, (chain+1)*perChain); i++ {
				if solution != nil {
					solution.Sample(state, draws)
				} else {
					model.Update(state, sweeps*n, draws)
					sweeps = spacing
				}
				for v, x := range state {
					s.Columns[v][i] = x
				}
			}
		})
		return s
	}, nil
}

// OnSamples holds samples, or says how to draw them.
type OnSamples struct {
	File   *File `json:"file" arg:"1" help:"a table with a column for each variable and a row for each sample (default: sample an Ising model)"`
	Truth  *File `json:"truth" arg:"2" help:"the true network's file: to compare with or, with no table, to sample on"`
	Header *bool `json:"header" help:"whether the table starts with the variables' names (default: work it out)"`
	LearnModel
	Samples int `json:"samples" default:"5000" min:"2" max:"10000000" help:"how many samples to draw"`
}

// LearnRequest asks for the graph behind samples.
type LearnRequest struct {
	OnSamples
	Method string `json:"method" default:"neighbourhood" options:"neighbourhood,chowliu" help:"neighbourhood selection, or the Chow-Liu tree"`
}

// LearnResult holds the learned edges, the strongest first. Nodes are numbered as in Names.
type LearnResult struct {
	Edges []LearnedEdge `json:"edges"`
	// Doubtful edges were chosen by their first end alone.
	Doubtful []LearnedEdge `json:"doubtful"`
	// Score is there if the true network is known.
	Score *LearnScore      `json:"score,omitempty"`
	Names []string         `json:"names" table:"-"`
	Moves []structure.Move `json:"moves" table:"-"`
	// Preview holds the first 32 samples, each with a state for every variable.
	Preview [][]int32 `json:"preview" table:"-"`
	// Sketch is the true network if the samples were drawn on it, and else the learned one.
	Sketch    *Diagram `json:"sketch,omitempty" table:"-"`
	Method    string   `json:"method"`
	Variables int      `json:"variables"`
	Samples   int      `json:"samples"`
	Coupling  *float64 `json:"coupling,omitempty"`
	GraphEcho
}

// A LearnedEdge has the information between its ends in nats: given their other neighbours,
// in neighbourhood selection.
type LearnedEdge struct {
	From    string  `json:"from"`
	To      string  `json:"to"`
	Score   float64 `json:"score"`
	Correct *bool   `json:"correct,omitempty"`
}

// A LearnScore compares the learned edges with the true ones.
type LearnScore struct {
	Right  int `json:"right"`
	False  int `json:"false"`
	Missed int `json:"missed"`
}

// learnEdges names the links and, if there is a true graph, marks them by it.
func learnEdges(links []structure.Link, names []string, truth *graph.Graph) ([]LearnedEdge, *LearnScore) {
	edges, right := []LearnedEdge{}, 0
	for _, link := range links {
		edge := LearnedEdge{From: names[link.U], To: names[link.V], Score: link.Score}
		if truth != nil {
			ends, err := truth.FindAll([]string{edge.From, edge.To})
			if edge.Correct = new(false); err == nil {
				_, *edge.Correct = truth.FindArc(ends[0], ends[1])
			}
			if *edge.Correct {
				right++
			}
		}
		edges = append(edges, edge)
	}
	if truth == nil {
		return edges, nil
	}
	return edges, &LearnScore{right, len(links) - right, truth.Edges() - right}
}

func (r *OnSamples) samples(ctx context.Context, job *Job) (s structure.Samples, truth *graph.Graph, echo GraphEcho, err error) {
	echo = GraphEcho{RNG: r.RNG, Notes: []string{}}
	if r.File == nil || r.Truth != nil || r.Network != "" {
		if truth, echo, err = r.truth(job, r.Truth); err != nil {
			return s, nil, echo, err
		}
	}
	if r.File == nil {
		job.Report(Progress{Stage: "Sampling"})
		draw, err := r.sampler(ctx, truth, r.Samples, &echo)
		if err != nil {
			return s, nil, echo, err
		}
		return draw(r.Samples, rng.New(r.RNG, "learn")), truth, echo, nil
	}
	s, notes, err := structure.ReadSamples(*r.File, r.Header)
	echo.Notes = append(echo.Notes, notes...)
	if err == nil && truth != nil {
		if i := slices.IndexFunc(truth.IDs, func(id string) bool { return !slices.Contains(s.Names, id) }); i >= 0 {
			err = fmt.Errorf("the true network has the node %q, but %s has no such column", truth.IDs[i], r.File.Name)
		}
	}
	return s, truth, echo, err
}

func learnGraph(ctx context.Context, job *Job, req *LearnRequest) (*LearnResult, error) {
	s, truth, echo, err := req.samples(ctx, job)
	if err != nil {
		return nil, err
	}
	learned, err := learnMethods[req.Method](ctx, s, job.Stage("Learning"))
	if err != nil {
		return nil, err
	}
	r := &LearnResult{Names: s.Names, Moves: append([]structure.Move{}, learned.Moves...), Method: req.Method, Variables: len(s.Names), Samples: s.Count(), GraphEcho: echo}
	r.Edges, r.Score = learnEdges(learned.Links, s.Names, truth)
	r.Doubtful, _ = learnEdges(learned.Doubtful, s.Names, truth)
	r.Preview = make([][]int32, min(32, s.Count()))
	for i := range r.Preview {
		for _, column := range s.Columns {
			r.Preview[i] = append(r.Preview[i], int32(column[i]))
		}
	}
	if req.File == nil {
		r.Sketch, r.Coupling = sketchOf(ctx, truth), req.Coupling
		return r, ctx.Err()
	}
	var records graph.Records
	for _, link := range learned.Links {
		records.Add(int(link.U), int(link.V))
	}
	r.Sketch = sketchOf(ctx, graph.New(s.Names, false, records))
	return r, ctx.Err()
}

// LearnCurveRequest asks how both methods fare as the samples grow.
type LearnCurveRequest struct {
	Truth *File `json:"truth" arg:"1" help:"the true network's file"`
	LearnModel
	Samples []int `json:"samples" default:"50,100,200,500,1000,2000,5000" min:"2" max:"10000000" help:"the numbers of samples to try"`
	Trials  int   `json:"trials" default:"20" min:"2" max:"10000" help:"data sets of each size"`
}

// LearnCurveResult holds a point for each size and method.
type LearnCurveResult struct {
	Points   []LearnPoint `json:"points"`
	Trials   int          `json:"trials"`
	Coupling float64      `json:"coupling"`
	Partial  bool         `json:"partial,omitempty"`
	GraphEcho
}

// A LearnPoint has the share of trials that found exactly the true graph, and the mean
// number of edges that were false or missed.
type LearnPoint struct {
	Samples   int              `json:"samples"`
	Method    string           `json:"method"`
	Recovered numeric.Estimate `json:"recovered"`
	Errors    numeric.Estimate `json:"errors"`
}

func learnCurve(ctx context.Context, job *Job, req *LearnCurveRequest) (*LearnCurveResult, error) {
	if len(req.Samples) == 0 {
		return nil, errors.New("samples: give at least one number")
	}
	truth, echo, err := req.truth(job, req.Truth)
	if err != nil {
		return nil, err
	}
	draw, err := req.sampler(ctx, truth, slices.Max(req.Samples), &echo)
	if err != nil {
		return nil, err
	}
	if err := checkWork("trials, samples or nodes", req.Trials, len(req.Samples), slices.Max(req.Samples), truth.Nodes(), truth.Nodes()); err != nil {
		return nil, err
	}
	r, methods := LearnCurveResult{Trials: req.Trials, Coupling: *req.Coupling, GraphEcho: echo}, [2]string{"neighbourhood", "chowliu"}
	for i, count := range req.Samples {
		var recovered [2]int
		var wrong [2]numeric.Tally
		for trial := range req.Trials {
			s := draw(count, rng.New(req.RNG, "learncurve").At(trial))
			for m, method := range methods {
				learned, err := learnMethods[method](ctx, s, nil)
				if err != nil {
					return nil, err
				}
				_, score := learnEdges(learned.Links, s.Names, truth)
				if wrong[m].Add(float64(score.False + score.Missed)); score.False+score.Missed == 0 {
					recovered[m]++
				}
			}
		}
		for m, method := range methods {
			r.Points = append(r.Points, LearnPoint{count, method, numeric.Proportion(recovered[m], req.Trials), wrong[m].Estimate()})
		}
		sofar := r
		sofar.Partial = true
		job.Report(Progress{Stage: "Learning", Done: float64(i+1) / float64(len(req.Samples)), Milestone: true, Partial: func() any { return &sofar }})
	}
	return &r, nil
}
